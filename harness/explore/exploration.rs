//! What exploring a referee gives: a suite and its measurements, or the reason why there is none.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Click;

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
    pub clicks: Vec<usize>,
}

impl ExploredGame {
    pub(super) fn new(purpose: Purpose, clicks: &[Click]) -> Self {
        Self { purpose, clicks: widened(clicks) }
    }

    pub(super) fn narrow_clicks(&self) -> Vec<Click> {
        self.clicks.iter().map(|&click| click as Click).collect()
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
    /// On the last of these clicks the referee trapped, ran out of fuel, or left a cell above 9 or
    /// a status out of range. With no clicks, it failed to start a game.
    RefereeFails { clicks: Vec<usize> },
    /// The module is not one that the explorer's runtime makes.
    Unreadable(String),
}

impl ExploreError {
    pub(super) fn fails(clicks: &[Click]) -> Self {
        Self::RefereeFails { clicks: widened(clicks) }
    }

    pub(super) fn unreadable(cause: impl fmt::Display) -> Self {
        Self::Unreadable(cause.to_string())
    }
}

impl fmt::Display for ExploreError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::RefereeFails { clicks } => write!(formatter, "the referee fails on {clicks:?}"),
            Self::Unreadable(cause) => write!(formatter, "cannot read the referee: {cause}"),
        }
    }
}

impl std::error::Error for ExploreError {}

fn widened(clicks: &[Click]) -> Vec<usize> {
    clicks.iter().map(|&click| click.into()).collect()
}
