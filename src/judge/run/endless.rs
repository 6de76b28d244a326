//! A solution that lists a sequence without end. It runs briefly, and once more if that gave too few terms.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use parking_lot::Mutex;

use crate::judge::compare::{Actual, Coercion, Comparison, GAPS};
use crate::lang::drivers::protocol::Reply;
use crate::lang::{Program, Request};
use crate::sandbox::{Allowance, End, Ran};

/// The first try is this brief, as a slow list must otherwise be waited out, though it has long had enough terms.
const BRIEF: Duration = Duration::from_secs(1);
/// The second has room for so much more between its terms.
const ROOM: usize = 16;

pub(in crate::judge) struct Endless {
    program: Arc<dyn Program>,
    comparison: Arc<Comparison>,
    limit: Duration,
    tries: [Mutex<Option<TermsSoFar>>; 2],
}

/// A run, and the whole terms that it printed before a limit ended it, with their count.
struct TermsSoFar {
    ran: Ran,
    terms: Vec<u8>,
    count: usize,
}

impl Endless {
    pub(in crate::judge) fn new(program: Arc<dyn Program>, comparison: Arc<Comparison>, limit: Duration) -> Endless {
        Endless { program, comparison, limit, tries: Default::default() }
    }

    /// The run of one try, which is made only once. It counts as whole if it has the terms that are asked for.
    fn after_try(&self, request: &Request<'_>, turn: usize) -> Result<Ran> {
        let mut tried = self.tries[turn].lock();
        let TermsSoFar { ran, terms, count } = match &mut *tried {
            Some(listed) => listed,
            untried => untried.insert(self.list(request, turn)?),
        };
        if !was_cut(ran) || *count < request.least_items {
            return Ok(ran.clone());
        }
        let (stdout, stderr) = (terms.clone(), ran.stderr.clone());
        Ok(Ran { stdout, stderr, end: End::Exit(0), time: ran.time, hint: ran.hint.clone() })
    }

    fn list(&self, request: &Request<'_>, turn: usize) -> Result<TermsSoFar> {
        let sequence = self.comparison.sequence.as_ref().expect("only a sequence is listed");
        let output = 256 + 2 * sequence.bytes();
        let (time, output) = [(BRIEF.min(self.limit), output), (self.limit, ROOM * output + (4 << 10))][turn];
        let ran = self.program.run(request, Allowance { may_flush: true, ..Allowance::new(time, output) })?;
        // Its last term may be cut short.
        let printed = Reply::read(&ran.stdout).0;
        let printed = &printed[..printed.rfind_byteset(GAPS.concat()).unwrap_or(0)];
        // An endless list never gets its closing bracket.
        let terms = printed.strip_prefix(b"[").filter(|rest| !rest.contains(&b']')).unwrap_or(printed).to_vec();
        let count = sequence.lists(&Actual::Printed(&terms), Coercion::default()).iter().map(Vec::len).max();
        Ok(TermsSoFar { ran, terms, count: count.unwrap_or(0) })
    }
}

impl Program for Endless {
    /// It is late only for a term that it has not reached.
    fn run(&self, request: &Request<'_>, _: Allowance) -> Result<Ran> {
        let brief = self.after_try(request, 0)?;
        if was_cut(&brief) { self.after_try(request, 1) } else { Ok(brief) }
    }
}

fn was_cut(ran: &Ran) -> bool {
    matches!(ran.end, End::OutOfTime | End::OutOfOutput)
}
