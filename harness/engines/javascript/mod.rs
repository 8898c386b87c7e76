//! JavaScript entries, run by QuickJS.
//!
//! Entries come from strangers and QuickJS is native code, so it runs in a worker: caddie, started
//! again as a child process within limits. `engine` is this side of it, and `worker` the other.

mod engine;
pub mod lexer;
mod limits;
mod messages;
pub mod worker;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use self::engine::{ScriptEngine, WorkerProcess};
use self::messages::{Problem, Request, Setup};
use super::verdict::{Finding, Verdict};
use super::{AnyEngine, Build, Loaded, LoadedEntry};
use crate::course::HoleSpec;
use crate::support::error::MachineError;
use crate::support::parallel;

pub struct LoadedScript {
    setup: Setup,
    /// The processor time that each click adds to that for the whole run.
    click_time: Duration,
    /// What all its engines have used so far.
    spent: Mutex<Spent>,
}

#[derive(Default)]
struct Spent {
    time: Duration,
    clicks: u32,
}

pub fn load(source: &str, spec: &HoleSpec, build: Build) -> Result<Loaded> {
    let setup = Setup {
        source: source.into(),
        click_steps: spec.click_fuel() / limits::FUEL_PER_STEP,
        keeps_printed: build == Build::Printing,
    };
    let mut worker =
        WorkerProcess::start(&setup).map_err(|fault| MachineError(fault.to_string()))?;
    // Any other problem comes again in the first game, which is where it is reported.
    if let Some(Problem::DoesNotCompile { message, place }) =
        worker.ask(&Request::Check).and_then(|reply| reply.problem)
    {
        return Ok(Err(Finding::at(Verdict::CompileError, message, place)));
    }
    let click_time = Duration::from_nanos(spec.click_fuel() * limits::NANOSECONDS_PER_FUEL);
    Ok(Ok(Box::new(LoadedScript { setup, click_time, spent: Mutex::default() })))
}

impl LoadedScript {
    /// Counts the time of some clicks, and says whether the run may go on.
    fn spend(&self, time: Duration, clicks: usize) -> bool {
        let mut spent = self.spent.lock().unwrap_or_else(PoisonError::into_inner);
        spent.time += time;
        spent.clicks = spent.clicks.saturating_add(clicks as u32);
        spent.time <= limits::RUN_TIME + self.click_time * spent.clicks
    }
}

impl LoadedEntry for LoadedScript {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(ScriptEngine::new(self))
    }

    fn threads(&self) -> usize {
        parallel::cores()
    }
}
