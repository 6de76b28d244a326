//! What the runs of one program may reach.
//!
//! Each run has a cell: a scratch folder, and walls that let it write there. Making one costs as
//! much as a quick run, so a cell that a run left untouched serves the next.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use parking_lot::Mutex;

use super::platform::{CageUse, Guards, Walls};
use super::scratch::Scratch;

/// Where a variable is `{seed}`, a program's processes take this many values in turn. So any so many runs in a row
/// try the same ones, and a failure that one of them causes is found again.
pub(crate) const SEEDS: usize = 12;

/// The default confines nothing, and has no scratch folder.
#[derive(Default)]
pub(crate) struct Cage {
    plan: Option<Blueprint>,
    idle: Mutex<Vec<Compartment>>,
    has_room_for_threads: AtomicBool,
    seeded_runs: AtomicUsize,
}

struct Blueprint {
    guards: Guards,
    readable: Vec<PathBuf>,
    /// A build writes in its own folder, and needs no scratch.
    build_folder: Option<PathBuf>,
}

#[derive(Default)]
pub(super) struct Compartment {
    pub(super) scratch: Option<Scratch>,
    pub(super) walls: Arc<Walls>,
}

impl Cage {
    /// The system and `readable` can be read.
    pub(crate) fn for_runs(guards: &Guards, readable: Vec<PathBuf>) -> Cage {
        Cage { plan: Some(Blueprint { guards: guards.clone(), readable, build_folder: None }), ..Cage::default() }
    }

    pub(crate) fn for_a_build(guards: &Guards, readable: Vec<PathBuf>, folder: &Path) -> Cage {
        let plan = Blueprint { guards: guards.clone(), readable, build_folder: Some(folder.to_owned()) };
        Cage { plan: Some(plan), ..Cage::default() }
    }

    /// The kernel counts the whole of each thread's stack as allocated. From now on that is allowed
    /// for, and the memory limit holds for what is used.
    pub(crate) fn make_room_for_threads(&self) {
        self.has_room_for_threads.store(true, Ordering::Relaxed);
    }

    pub(super) fn has_room_for_threads(&self) -> bool {
        self.has_room_for_threads.load(Ordering::Relaxed)
    }

    pub(super) fn next_seed(&self) -> usize {
        self.seeded_runs.fetch_add(1, Ordering::Relaxed) % SEEDS
    }

    pub(super) fn confines(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.guards.is_on())
    }

    /// Whether a run is kept from writing in the folder that holds its program.
    pub(super) fn guards_its_folder(&self) -> bool {
        self.confines() && self.plan.as_ref().is_some_and(|plan| plan.build_folder.is_none())
    }

    pub(super) fn take_cell(&self) -> Result<Compartment> {
        let Some(Blueprint { guards, readable, build_folder }) = &self.plan else { return Ok(Compartment::default()) };
        if let Some(folder) = build_folder {
            return Ok(Compartment {
                scratch: None,
                walls: Arc::new(guards.walls(CageUse::Building, readable, folder)?),
            });
        }
        if let Some(cell) = self.idle.lock().pop() {
            return Ok(cell);
        }
        let scratch = Scratch::new()?;
        Ok(Compartment {
            walls: Arc::new(guards.walls(CageUse::Running, readable, scratch.path())?),
            scratch: Some(scratch),
        })
    }

    /// Nothing may still be running in it.
    pub(super) fn give_back(&self, cell: Compartment) {
        if cell.scratch.as_ref().is_some_and(|scratch| !scratch.is_used()) {
            self.idle.lock().push(cell);
        }
    }
}
