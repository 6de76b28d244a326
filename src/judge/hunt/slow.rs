//! Telling stuck from slow, when a hunted board takes long.
//!
//! Running out of time is a verdict on a board no larger than the largest case, and on one that
//! has a neighbour, nearly as large, that took a thousandth of the limit. To find such a pair
//! without waiting out the limit many times, the board is shrunk for as long as it stays slow.
//! Time that falls off smoothly on the way shows a solution that is only slow.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::input::grid::read::Board;
use crate::judge::generator::Supply;
use crate::judge::runnable::Player;
use crate::judge::{Failure, Judge};

/// Starting a process takes a few milliseconds, so a low limit's thousandth is raised to this.
const LEAST_QUICK: Duration = Duration::from_millis(5);
const SEARCH_TIME: Duration = Duration::from_secs(4);

impl Judge {
    pub(crate) fn largest_case(&self) -> usize {
        let covered = self.hole.cases.iter().filter(|case| self.hole.covers(&case.board));
        covered.map(|case| case.board.cells()).max().unwrap_or(0)
    }

    /// A failure on a board shrunk from this slow one, if there is a verdict to be had that way.
    pub(crate) fn stuck_near(&self, player: &Player, supply: &Supply<'_>, board: &Board) -> Result<Option<Failure>> {
        let limit = player.limits.time;
        let quick = (limit / 1000).max(LEAST_QUICK);
        // A solution may take its time on every board, to start up or to save a byte.
        let first = self.hole.cases.iter().find(|case| self.hole.covers(&case.board));
        let usual = first.map(|case| player.timed(&case.board, &case.output, limit, None)).transpose()?;
        let usual = usual.map_or(Duration::ZERO, |(time, _)| time);
        let is_small = board.cells() <= self.largest_case();
        if !is_small && usual > quick {
            return Ok(None);
        }
        let slow = ((usual * 2).max(quick) * 4).min(limit);
        let deadline = Instant::now() + SEARCH_TIME;
        let (mut smallest, mut largest_quick) = (board.clone(), Vec::new());
        let mut is_smooth = false;
        supply.shrink(board, 0, &mut |candidate| {
            if Instant::now() > deadline {
                return Ok(None);
            }
            // The clock is for a solution that waits and so uses no CPU.
            let until = Some(Instant::now() + slow * 8);
            let (time, failure) = player.timed(candidate, &self.solve(candidate)?, slow, until)?;
            if failure.is_some_and(|failure| failure.was_stopped()) {
                smallest = candidate.clone();
                return Ok(Some(true));
            }
            largest_quick.extend((time <= quick).then(|| candidate.cells()));
            is_smooth = !is_small && time > quick.max(slow / 2);
            Ok((!is_smooth).then_some(false))
        })?;
        let cells = smallest.cells();
        let has_quick_neighbour = !is_smooth && largest_quick.iter().any(|&quick| quick * 4 >= cells * 3);
        if cells > self.largest_case() && !has_quick_neighbour {
            return Ok(None);
        }
        let failure = player.play(&smallest, &self.solve(&smallest)?, limit)?;
        Ok(failure.map(|failure| Failure { shrunk_from: (smallest != *board).then(|| board.cells()), ..failure }))
    }
}
