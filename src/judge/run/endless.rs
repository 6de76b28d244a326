//! A solution that lists a sequence without end. It runs once, until it has given enough.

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
    ran: Mutex<Option<Ran>>,
}

impl Endless {
    pub(in crate::judge) fn new(program: Arc<dyn Program>, comparison: Arc<Comparison>, limit: Duration) -> Endless {
        Endless { program, comparison, limit, ran: Mutex::default() }
    }

    fn run_until_enough(&self, request: &Request<'_>) -> Result<Ran> {
        let sequence = self.comparison.sequence.as_ref().expect("only a sequence is listed");
        let output = 256 + 2 * sequence.bytes();
        let mut ran = Ran::nothing(End::OutOfTime);
        for (time, output) in [(BRIEF.min(self.limit), output), (self.limit, ROOM * output + (4 << 10))] {
            ran = self.program.run(request, Allowance { time, output, until: None })?;
            if !matches!(ran.end, End::OutOfTime | End::OutOfOutput) {
                break;
            }
            // Its last term may be cut short.
            let whole = ran.stdout.iter().rposition(|byte| b" \t\n,".contains(byte)).unwrap_or(0);
            let printed = Reply::read(&ran.stdout[..whole]).0;
            // An endless list never gets its closing bracket.
            let printed = printed.strip_prefix(b"[").filter(|rest| !rest.contains(&b']')).unwrap_or(printed);
            let lists = sequence.lists(&Actual::Printed(printed), Coercion::default());
            if lists.iter().any(|terms| terms.len() >= sequence.length()) {
                return Ok(Ran { stdout: printed.to_vec(), end: End::Exit(0), ..ran });
            }
        }
        Ok(ran)
    }
}

impl Program for Endless {
    fn run(&self, request: &Request<'_>, _: Allowance) -> Result<Ran> {
        let ran = &mut *self.ran.lock();
        ran.clone().map_or_else(|| self.run_until_enough(request).inspect(|first| *ran = Some(first.clone())), Ok)
    }
}

/// A program without its fast path, which does not tell one exit status from another.
pub(in crate::judge) struct Unhurried(pub(in crate::judge) Arc<dyn Program>);

impl Program for Unhurried {
    fn run(&self, request: &Request<'_>, allowance: Allowance) -> Result<Ran> {
        self.0.run(request, allowance)
    }
}
