//! How each kind of hole is judged: which cases it gets, and what a wrong answer is.

pub mod board;
pub mod game;
mod winner;

use std::sync::Arc;

use anyhow::Result;
use caddie::Fault;
use caddie::suite::Tally;
use serde::{Deserialize, Serialize};

use super::options::Depth;
use super::replay::Replay;
use crate::course::Hole;
use crate::course::kinds::{GameHole, Kind, WinnerHole};
use crate::course::scripts::Case;
use crate::engines::rust::Compiler;
use crate::engines::verdict::{Finding, Origin};
use crate::engines::{AnyEngine, Notation};
use crate::proof::Claim;
use crate::support::observer::Observer;

/// An error is the hole's fault, or the machine's. Only a board hole needs the compiler, and only
/// its suite is generated here, unless `depth` asks for none.
pub fn judge_of(
    hole: &Hole,
    depth: Depth,
    compiler: &Compiler,
    observer: &dyn Observer,
) -> anyhow::Result<Arc<dyn KindJudge>> {
    Ok(match &hole.spec.kind {
        Kind::Game(GameHole(rules)) => Arc::new(game::GameJudge(*rules)),
        Kind::Winner(WinnerHole(rules)) => Arc::new(winner::WinnerJudge(*rules)),
        Kind::Board(board) => {
            Arc::new(board::RefereedJudge::new(hole, board, depth, compiler, observer)?)
        }
    })
}

pub trait KindJudge: Send + Sync {
    fn whole_suite(&self) -> Generated;

    /// The part of that suite that a browser has time for.
    fn essential_suite(&self) -> Generated;

    /// How many cases an entry's hash seeds.
    fn entry_seeded_count(&self) -> usize;

    /// The `index`th of the endless cases that `seed` stands for.
    fn seeded_case(&self, seed: u64, index: u64) -> Case;

    /// More clicks than a seeded case has on average.
    fn seeded_clicks(&self) -> usize;

    /// How many answers a case asks for.
    fn clicks_in(&self, case: &Case) -> usize {
        case.len()
    }

    /// Whether all cases go to one engine, in order, rather than each to a fresh one.
    fn is_sequential(&self) -> bool {
        false
    }

    /// Fails unless a case ends with the status that its script states.
    fn check_status(&self, _: &Case, _: usize) -> anyhow::Result<()> {
        Ok(())
    }

    /// Fails if the hole's own referee does in this case.
    fn check_referee(&self, _: &Case) -> anyhow::Result<()> {
        Ok(())
    }

    /// What a proof of an entry would show, where the prover knows the rules.
    fn claim(&self) -> Option<Claim> {
        None
    }

    /// A tester for the cases that one engine gets.
    fn tester(&self) -> Box<dyn Tester + '_>;

    /// Plays one case to its end, beside the referee.
    fn replay(
        &self,
        engine: &mut dyn AnyEngine,
        case: &Case,
        replay: &mut Replay,
    ) -> Result<(), Fault>;
}

pub trait Tester {
    fn test(&mut self, engine: &mut dyn AnyEngine, case: &Case) -> Result<(), TestError>;
}

pub enum TestError {
    Engine(Box<dyn CaseFailure>),
    /// The hole is at fault, and no entry can be judged.
    Hole(anyhow::Error),
}

/// A case that an engine got wrong.
pub trait CaseFailure: Send {
    /// What came in place of an answer, if anything did.
    fn fault(&self) -> Option<&Fault>;

    /// Looks for a smaller case that fails in the same way, playing at most `tries`.
    fn shrink(&mut self, engine: &mut dyn AnyEngine, tries: usize);

    fn finding(&self, origin: Origin, notation: Notation) -> Finding;
}

/// The cases that are generated from a hole's rules.
#[derive(Default)]
pub struct Generated {
    pub cases: Vec<GeneratedCase>,
    pub coverage: Vec<CoverageItem>,
}

pub struct GeneratedCase {
    /// What it is there to test, if it is more than one of many.
    pub purpose: Option<String>,
    pub case: Case,
}

/// How much of one kind of thing a suite covers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CoverageItem {
    pub text: String,
    pub covered: usize,
    pub total: Option<usize>,
    /// Whether a report shows it even without `--verbose`.
    pub is_headline: bool,
}

/// The library's tallies. The first is a headline, and so is any other that counts a player's lines.
fn coverage_of(tallies: &[Tally]) -> Vec<CoverageItem> {
    let item = |(index, tally): (usize, &Tally)| CoverageItem {
        text: tally.to_string(),
        covered: tally.covered,
        total: tally.total,
        is_headline: index == 0 || tally.what.starts_with("lines for player"),
    };
    tallies.iter().enumerate().map(item).collect()
}

const NO_ANSWER: &str = "no answer";
