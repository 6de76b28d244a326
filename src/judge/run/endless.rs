//! A solution that lists a sequence without end. It runs briefly, and once more if that gave too few terms.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use crate::judge::compare::{Actual, Coercion, Comparison};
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
    tries: [Mutex<Option<Listed>>; 2],
}

/// A run, and the whole terms that it printed before a limit ended it, with their count.
#[derive(Clone)]
struct Listed {
    ran: Ran,
    terms: Vec<u8>,
    count: usize,
}

impl Endless {
    pub(in crate::judge) fn new(program: Arc<dyn Program>, comparison: Arc<Comparison>, limit: Duration) -> Endless {
        Endless { program, comparison, limit, tries: Default::default() }
    }

    fn list(&self, request: &Request<'_>, turn: usize) -> Result<Listed> {
        let sequence = self.comparison.sequence.as_ref().expect("only a sequence is listed");
        let output = 256 + 2 * sequence.bytes();
        let (time, output) = [(BRIEF.min(self.limit), output), (self.limit, ROOM * output + (4 << 10))][turn];
        let ran = self.program.run(request, Allowance { may_flush: true, ..Allowance::new(time, output) })?;
        // Its last term may be cut short.
        let printed = Reply::read(&ran.stdout).0;
        let printed = &printed[..printed.iter().rposition(|byte| b" \t\n,".contains(byte)).unwrap_or(0)];
        // An endless list never gets its closing bracket.
        let terms = printed.strip_prefix(b"[").filter(|rest| !rest.contains(&b']')).unwrap_or(printed).to_vec();
        let count = sequence.lists(&Actual::Printed(&terms), Coercion::default()).iter().map(Vec::len).max();
        Ok(Listed { ran, terms, count: count.unwrap_or(0) })
    }
}

impl Program for Endless {
    /// It is late only for a term that it has not reached.
    fn run(&self, request: &Request<'_>, _: Allowance) -> Result<Ran> {
        let mut last = Ran::nothing(End::OutOfTime);
        for (turn, tried) in self.tries.iter().enumerate() {
            let Listed { ran, terms, count } = match &mut *tried.lock() {
                Some(listed) => listed,
                untried => untried.insert(self.list(request, turn)?),
            }
            .clone();
            if !matches!(ran.end, End::OutOfTime | End::OutOfOutput) {
                return Ok(ran);
            } else if count >= request.least_items {
                return Ok(Ran { stdout: terms, end: End::Exit(0), ..ran });
            }
            last = ran;
        }
        Ok(last)
    }
}

/// A program without its fast path, which does not tell one exit status from another.
pub(in crate::judge) struct Unhurried(pub(in crate::judge) Arc<dyn Program>);

impl Program for Unhurried {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.0.run(request, allowance)
    }
}
