//! What exploring a referee gives: a suite and its measurements, or the reason why there is none.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Click;
use super::starts::Start;

/// A referee's suite, and how thorough it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploration {
    pub games: Vec<ExploredGame>,
    /// The first this many games are a varied sample, small enough for a slow browser.
    pub essential: usize,
    /// The branches of the referee's wasm, apart from those that can only panic.
    pub branches: usize,
    pub branches_reached: usize,
    /// How many copies of the referee with one instruction changed were tried. Some such changes
    /// alter no answer, so no suite catches them all.
    pub mutants: usize,
    pub mutants_caught: usize,
    /// The statuses that no game came to.
    pub missing_statuses: Vec<usize>,
    /// How many states the referee has, if every click is played from every one.
    pub states: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExploredGame {
    pub purpose: Purpose,
    /// The number of its start.
    pub start: usize,
    pub clicks: Vec<usize>,
}

/// The same while the suite is made, when the start's board is still needed.
#[derive(Clone, Debug)]
pub(super) struct SuiteGame {
    pub purpose: Purpose,
    pub start: Start,
    pub clicks: Vec<Click>,
}

impl SuiteGame {
    pub fn new(purpose: Purpose, start: &Start, clicks: &[Click]) -> Self {
        Self { purpose, start: start.clone(), clicks: clicks.to_vec() }
    }
}

impl From<SuiteGame> for ExploredGame {
    fn from(game: SuiteGame) -> Self {
        Self { purpose: game.purpose, start: game.start.number, clicks: widened(&game.clicks) }
    }
}

/// Why a game is in the suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Branch,
    LoopCount,
    Extreme,
    Status,
    Change,
    Values,
    Rarity,
    Line,
    OnlyMove,
    IgnoredClicks,
    Burst,
    WholeGame,
    EveryState,
    Mutant,
}

impl fmt::Display for Purpose {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Branch => "a new branch of the referee",
            Self::LoopCount => "a new loop count in the referee",
            Self::Extreme => "an extreme",
            Self::Status => "a new way to a status",
            Self::Change => "a new kind of change on the board",
            Self::Values => "values that meet in a new way",
            Self::Rarity => "something rare, on another board",
            Self::Line => "a new line, or combination of lines",
            Self::OnlyMove => "a move that is the only one",
            Self::IgnoredClicks => "ignored clicks",
            Self::Burst => "a long burst of ignored clicks",
            Self::WholeGame => "a whole game",
            Self::EveryState => "every click from every state",
            Self::Mutant => "a game that exposes a mutant of the referee",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExploreError {
    /// On the last of these clicks the referee trapped, ran out of fuel, or left a cell or
    /// a status out of range. With no clicks, it failed to start a game.
    RefereeFails {
        start: usize,
        clicks: Vec<usize>,
    },
    DealFails {
        start: usize,
    },
    /// The module is not one that the explorer's runtime makes.
    Unreadable(String),
}

impl ExploreError {
    pub(super) fn fails(start: &Start, clicks: &[Click]) -> Self {
        Self::RefereeFails { start: start.number, clicks: widened(clicks) }
    }

    pub(super) fn unreadable(cause: impl fmt::Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl fmt::Display for ExploreError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RefereeFails { start, clicks } => {
                write!(formatter, "the referee fails on {clicks:?} from start {start}")
            }
            Self::DealFails { start } => write!(formatter, "the deal fails on start {start}"),
            Self::Unreadable(cause) => write!(formatter, "cannot read the referee: {cause}"),
        }
    }
}

impl std::error::Error for ExploreError {}

fn widened(clicks: &[Click]) -> Vec<usize> {
    clicks.iter().map(|&click| click.into()).collect()
}
