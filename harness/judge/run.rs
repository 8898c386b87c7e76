//! Playing a test plan on one engine. Nothing here knows what is behind the trait.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};
use caddie::{Engine, Failure, Fault, Judge, WinnerEngine, winner};

use super::evidence;
use super::plan::TestPlan;
use crate::course::Kind;
use crate::engines::verdict::{Finding, Judgement, PlayStats, Verdict};
use crate::support::error::MachineError;
use crate::support::{parallel, text};

/// Games go to the threads in batches of this size, each on an engine of its own. It is fixed so
/// that the fuel used does not depend on the number of threads.
const BATCH: usize = 256;

/// A game that runs into a limit is slow, so in shrinking it counts as this many.
const COST_OF_A_LIMIT: usize = 200;

pub struct TestRun<'a> {
    pub plan: &'a TestPlan,
    /// What seeds the entry's own games.
    pub fingerprint: u64,
    pub threads: usize,
    /// How many games shrinking a failure may try.
    pub shrink_tries: usize,
    /// Told how many games are done, and of how many.
    pub progress: &'a dyn Fn(usize, usize),
}

impl TestRun<'_> {
    /// Judges engines from `new_engine`, in the way of the hole's kind.
    pub fn judge<E: Engine + WinnerEngine>(
        &self,
        new_engine: impl Fn() -> E + Sync,
    ) -> Result<Judgement> {
        match self.plan.spec.kind {
            Kind::Game => self.play(new_engine),
            Kind::Winner => self.ask(&mut new_engine()),
        }
    }

    /// Plays every game, up to the first in order that fails.
    fn play<E: Engine>(&self, new_engine: impl Fn() -> E + Sync) -> Result<Judgement> {
        let (plan, fingerprint) = (self.plan, self.fingerprint);
        let (total, budget) = (plan.len(), plan.fuel_budget());
        // The fuel of the batches that have been added up. It lags, so no batch is cut too early.
        let spent = AtomicU64::new(0);
        let play_batch = |batch: usize| {
            let positions = batch * BATCH..total.min((batch + 1) * BATCH);
            let has_fuel = |used| spent.load(Relaxed) + used <= budget;
            play_some(plan, fingerprint, positions, &mut new_engine(), has_fuel)
        };

        let mut played = PlayStats::default();
        let add_up = |(more, failure): (PlayStats, Option<(usize, Failure)>)| {
            if played.fuel + more.fuel > budget {
                return ControlFlow::Break(None);
            }
            played += more;
            spent.store(played.fuel, Relaxed);
            (self.progress)(played.games, total);
            failure.map_or(ControlFlow::Continue(()), |failure| ControlFlow::Break(Some(failure)))
        };
        let finding =
            match parallel::in_order(total.div_ceil(BATCH), self.threads, play_batch, add_up) {
                None => None,
                Some(None) => Some(over_budget(budget)),
                Some(Some((position, failure))) => {
                    check_not_lost(&failure.got)?;
                    let is_slow = matches!(failure.got, Err(Fault::Limit(_)));
                    let tries = self.shrink_tries / if is_slow { COST_OF_A_LIMIT } else { 1 };
                    let failure =
                        Judge::new(plan.spec.rules).shrink(&mut new_engine(), failure, tries);
                    Some(evidence::of_game(plan.spec.rules, &failure, plan.origin(position)))
                }
            };
        Ok(Judgement { finding, played })
    }

    /// Asks about every board, on one instance.
    fn ask(&self, engine: &mut impl WinnerEngine) -> Result<Judgement> {
        let (total, budget) = (self.plan.len(), self.plan.fuel_budget());
        let mut played = PlayStats::default();
        for position in 0..total {
            let board = self.plan.board(position, self.fingerprint);
            let result = if position == 0 {
                winner::ask_first(engine, &board)
            } else {
                winner::ask(engine, &board)
            };
            played =
                PlayStats { games: position + 1, clicks: position + 1, fuel: engine.fuel_used() };
            if let Err(failure) = result {
                check_not_lost(&failure.got)?;
                let finding = evidence::of_board(
                    &winner::shrink(engine, failure),
                    self.plan.origin(position),
                );
                return Ok(Judgement { finding: Some(finding), played });
            }
            if played.fuel > budget {
                return Ok(Judgement { finding: Some(over_budget(budget)), played });
            }
            if position.is_multiple_of(BATCH) {
                (self.progress)(position, total);
            }
        }
        Ok(Judgement { finding: None, played })
    }
}

fn play_some(
    plan: &TestPlan,
    fingerprint: u64,
    positions: Range<usize>,
    engine: &mut impl Engine,
    has_fuel: impl Fn(u64) -> bool,
) -> (PlayStats, Option<(usize, Failure)>) {
    let mut judge = Judge::new(plan.spec.rules);
    let mut played = PlayStats::default();
    for position in positions {
        let clicks = plan.game(position, fingerprint);
        let result = judge.play(engine, &clicks);
        played = PlayStats {
            games: played.games + 1,
            clicks: played.clicks + clicks.len(),
            fuel: engine.fuel_used(),
        };
        if result.is_err() || !has_fuel(played.fuel) {
            return (played, result.err().map(|failure| (position, failure)));
        }
    }
    (played, None)
}

fn over_budget(budget: u64) -> Finding {
    let millions = text::grouped(budget / 1_000_000);
    Finding::new(
        Verdict::Limit,
        format!("is too slow: it uses up the whole suite's fuel budget of {millions} million"),
    )
}

/// A lost engine says nothing about the entry.
fn check_not_lost<T>(got: &Result<T, Fault>) -> Result<()> {
    match got {
        Err(Fault::Lost(cause)) => bail!(MachineError(cause.clone())),
        _ => Ok(()),
    }
}
