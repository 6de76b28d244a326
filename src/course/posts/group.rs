//! Posts with their hole, ready for the judge.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use crate::course::open::HoleFlags;
use crate::course::select::Group;
use crate::course::{Hole, Listed, Solution};
use crate::post::{Agreement, Company, PostFacts};
use crate::text::count;

/// What a thread has besides its solutions.
#[derive(Clone)]
pub(crate) struct ThreadFacts {
    pub(crate) unrun: Arc<[Unrun]>,
    /// The file of its question, if that is named beside those of its answers.
    pub(crate) question_file: Option<PathBuf>,
}

/// An answer that never reaches the judge.
pub(crate) struct Unrun {
    pub(crate) path: PathBuf,
    pub(crate) facts: Arc<PostFacts>,
    pub(crate) why: String,
}

/// Each post as a solution, or with the reason that it is none.
pub(in crate::course) struct Joined {
    pub(super) answers: Vec<(PathBuf, Arc<PostFacts>, Result<Solution, String>)>,
    pub(super) question_file: Option<PathBuf>,
    pub(super) company: Company,
}

impl Joined {
    /// One post that cannot be run is an error. In a thread it is only unverified.
    pub(in crate::course) fn group(
        &self,
        flags: &HoleFlags,
        mut open: impl FnMut(&HoleFlags) -> Result<Hole>,
    ) -> Result<Group> {
        let mut hole = open(flags).or_else(|refusal| self.as_sequence(flags, open).ok_or(refusal))?;
        hole.thread = self.thread(|solution| solution.as_ref().err().cloned());
        hole.other_readings.iter_mut().for_each(|other| other.thread.clone_from(&hole.thread));
        let listed = |(path, facts, solution): &(PathBuf, Arc<PostFacts>, Result<Solution, String>)| Listed {
            name: path.to_string_lossy().into_owned(),
            path: path.clone(),
            solution: solution.clone().map_err(|why| format!("{}: {why}{}", path.display(), counted(facts))),
        };
        let solutions =
            self.answers.iter().map(listed).filter(|listed| listed.solution.is_ok() || hole.thread.is_none());
        Ok(Group { solutions: solutions.collect(), hole })
    }

    /// A thread with no cases can still be counted.
    pub(in crate::course) fn counted_only(&self) -> Option<Group> {
        let thread =
            self.thread(|solution| Some(solution.clone().err().unwrap_or_else(|| "there are no cases".to_owned())))?;
        let hole = Hole { name: "the thread".to_owned(), thread: Some(thread), ..Hole::default() };
        Some(Group { hole, solutions: Vec::new() })
    }

    /// A question that has no cases may list the terms of a sequence.
    fn as_sequence(&self, flags: &HoleFlags, mut open: impl FnMut(&HoleFlags) -> Result<Hole>) -> Option<Hole> {
        let mut flags = Some(flags.clone()).filter(|flags| self.company == Company::Thread && flags.cases.is_some())?;
        flags.settings.sequence.get_or_insert(true);
        let mut hole = open(&flags).ok()?;
        hole.understood.push("the tests are taken as the terms of a sequence, as with --sequence".to_owned());
        Some(hole)
    }

    fn thread(&self, why_unrun: impl Fn(&Result<Solution, String>) -> Option<String>) -> Option<ThreadFacts> {
        let unrun = self.answers.iter().filter_map(|(path, facts, solution)| {
            Some(Unrun { path: path.clone(), facts: facts.clone(), why: why_unrun(solution)? })
        });
        (self.company == Company::Thread)
            .then(|| ThreadFacts { unrun: unrun.collect(), question_file: self.question_file.clone() })
    }
}

/// What can still be said of a lone post that cannot be run.
fn counted(facts: &PostFacts) -> String {
    let plain = facts.count.bytes.filter(|_| facts.count.agreement != Agreement::Differs);
    let plain = plain.map(|bytes| format!("it has {}", count(bytes, "byte")));
    plain.iter().chain(&facts.count.note).map(|said| format!("; {said}")).collect()
}
