//! A solution that lists a sequence without end. Each of its few runs answers for all the terms that it has reached.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use parking_lot::Mutex;

use crate::judge::compare::{Actual, Coercion, Comparison, GAPS, Sequence};
use crate::lang::drivers::protocol::Reply;
use crate::lang::{Program, Request};
use crate::sandbox::{Allowance, End, Ran};

/// A slow list must otherwise be waited out, though it has long had enough terms.
const BRIEF: Duration = Duration::from_secs(1);
/// A longer run has room for so much more between its terms.
const ROOM: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Try {
    Brief,
    /// With the whole time limit, if the brief one gave too few terms for a case.
    Whole,
    /// For a hunt, past the terms of the cases.
    Further,
}

pub(in crate::judge) struct Endless {
    program: Arc<dyn Program>,
    comparison: Arc<Comparison>,
    limit: Duration,
    tries: [Mutex<Option<TermsSoFar>>; 3],
}

struct TermsSoFar {
    ran: Ran,
    /// If the run stopped part of the way: the whole terms that it had printed, and their count.
    partial: Option<(Vec<u8>, usize)>,
}

impl Endless {
    pub(in crate::judge) fn new(program: Arc<dyn Program>, comparison: Arc<Comparison>, limit: Duration) -> Endless {
        Endless { program, comparison, limit, tries: Default::default() }
    }

    fn sequence(&self) -> &Sequence {
        self.comparison.sequence.as_ref().expect("only a sequence is listed")
    }

    /// The run of one try, which is made only once. It counts as whole if it has the terms that are asked for.
    fn after_try(&self, request: &Request<'_>, turn: Try) -> Result<Ran> {
        let mut tried = self.tries[turn as usize].lock();
        let TermsSoFar { ran, partial } = match &mut *tried {
            Some(listed) => listed,
            untried => untried.insert(self.list(request, turn)?),
        };
        let Some((terms, _)) = partial.as_ref().filter(|(_, count)| *count >= request.least_items) else {
            return Ok(ran.clone());
        };
        let (stdout, stderr) = (terms.clone(), ran.stderr.clone());
        Ok(Ran { stdout, stderr, end: End::Exit(0), time: ran.time, hint: ran.hint.clone() })
    }

    fn list(&self, request: &Request<'_>, turn: Try) -> Result<TermsSoFar> {
        let time = if turn == Try::Whole { self.limit } else { BRIEF.min(self.limit) };
        let output = 256 + 2 * self.sequence().bytes();
        let output = if turn == Try::Brief { output } else { ROOM * output + (4 << 10) };
        let mut ran = self.program.run(request, Allowance { may_flush: true, ..Allowance::new(time, output) })?;
        let (printed, reply) = (Reply::printed_before(&ran.stdout), Reply::read(&ran.stdout).1);
        let has_failed = ran.end != End::Exit(0) || matches!(reply, Reply::Failed(_));
        let is_partial = was_cut(&ran) || turn == Try::Further && has_failed;
        if !is_partial {
            return Ok(TermsSoFar { ran, partial: None });
        }
        // Its last term may be cut short.
        let printed = &printed[..printed.rfind_byteset(GAPS.concat()).unwrap_or(0)];
        // An endless list never gets its closing bracket.
        let terms = printed.strip_prefix(b"[").filter(|rest| !rest.contains(&b']')).unwrap_or(printed).to_vec();
        let count = self.sequence().lists(&Actual::Printed(&terms), Coercion::default()).iter().map(Vec::len).max();
        // Past the cases a limit shows nothing, nor does an error that does not show which term it is in.
        if turn == Try::Further && (was_cut(&ran) || terms.is_empty()) {
            ran = Ran::nothing(End::OutOfTime);
        }
        Ok(TermsSoFar { ran, partial: Some((terms, count.unwrap_or(0))) })
    }
}

impl Program for Endless {
    /// It is late only for a term that it has not reached.
    fn run(&self, request: &Request<'_>, _: Allowance) -> Result<Ran> {
        if request.least_items > self.sequence().hunted_length() {
            return Ok(Ran::nothing(End::OutOfTime));
        } else if request.least_items > self.sequence().length() {
            return self.after_try(request, Try::Further);
        }
        let brief = self.after_try(request, Try::Brief)?;
        if was_cut(&brief) { self.after_try(request, Try::Whole) } else { Ok(brief) }
    }
}

fn was_cut(ran: &Ran) -> bool {
    matches!(ran.end, End::OutOfTime | End::OutOfOutput)
}
