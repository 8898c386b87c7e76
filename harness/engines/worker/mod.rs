//! Entries that an interpreter runs, in a child process within limits: a *worker*.
//!
//! An interpreter is native code and entries come from strangers, so even a crash must be only one
//! entry's verdict. A language supplies an [`Interpreter`], whose process speaks [`messages`].

mod engine;
pub mod messages;
mod process;

use std::io;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use self::engine::WorkerEngine;
use self::messages::{Problem, Setup};
use self::process::WorkerProcess;
use super::verdict::{Finding, Verdict};
use super::{AnyEngine, Build, Loaded, LoadedEntry};
use crate::course::HoleSpec;
use crate::course::language::Language;
use crate::support::error::MachineError;
use crate::support::parallel;

/// The processor time for one game, which a worker keeps itself. A built-in function can take any time.
const GAME_TIME: Duration = Duration::from_secs(20);

/// The processor time for a whole run, to which each click adds so much for each unit of its fuel.
const RUN_TIME: Duration = Duration::from_secs(100);
const NANOSECONDS_PER_FUEL: u64 = 2;

/// What differs between the languages that have a worker.
pub trait Interpreter: Send + Sync {
    fn language(&self) -> Language;

    /// What starts a worker. Its environment, its streams and its limits are seen to here.
    fn command(&self) -> io::Result<Command>;

    /// An entry that any working interpreter can load.
    fn trivial_entry(&self) -> &'static str;
}

struct LoadedScript {
    interpreter: Box<dyn Interpreter>,
    setup: Setup,
    /// What all its engines have used so far.
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    time: Duration,
    clicks: u32,
}

fn setup(source: &str, click_fuel: u64, keeps_printed: bool) -> Setup {
    Setup { source: source.into(), click_fuel, game_time: GAME_TIME, keeps_printed }
}

pub fn load(
    interpreter: impl Interpreter + 'static,
    source: &str,
    spec: &HoleSpec,
    build: Build,
) -> Result<Loaded> {
    let setup = setup(source, spec.click_fuel(), build == Build::Printing);
    let mut worker = WorkerProcess::start(&interpreter, &setup)
        .map_err(|fault| MachineError(fault.to_string()))?;
    // Any other problem comes again in the first game, which is where it is reported.
    if let Some(Problem::DoesNotCompile { message, place }) =
        worker.check().and_then(|reply| reply.problem)
    {
        return Ok(Err(Finding::at(Verdict::CompileError, message, place)));
    }
    let interpreter = Box::new(interpreter);
    Ok(Ok(Box::new(LoadedScript { interpreter, setup, spent: Mutex::default() })))
}

impl LoadedScript {
    /// Counts the time of some clicks, and says whether the run may go on.
    fn spend(&self, time: Duration, clicks: usize) -> bool {
        let click_time = Duration::from_nanos(self.setup.click_fuel * NANOSECONDS_PER_FUEL);
        let mut spent = self.spent.lock().unwrap_or_else(PoisonError::into_inner);
        spent.time += time;
        spent.clicks = spent.clicks.saturating_add(clicks as u32);
        spent.time <= RUN_TIME + click_time * spent.clicks
    }
}

impl LoadedEntry for LoadedScript {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(WorkerEngine::new(self))
    }

    fn threads(&self) -> usize {
        parallel::cores()
    }
}
