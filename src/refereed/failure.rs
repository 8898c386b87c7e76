//! How a game of a board hole goes wrong: by the engine's fault, or by the referee's.

use std::fmt;

use crate::{Fault, Position};

/// The first click of a game that an engine got wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardFailure {
    /// The game, which ends with that click.
    pub clicks: Vec<usize>,
    /// How the game stood before that click.
    pub before: Position,
    /// What the referee answered.
    pub expected: Position,
    /// What came from the engine.
    pub got: Result<Position, Fault>,
}

/// The way in which a position is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardMistake {
    /// A click changed something that must change nothing.
    PlayedIgnoredClick,
    /// A click changed nothing that must change something.
    IgnoredLegalClick,
    /// A cell has the wrong value.
    WrongBoard,
    /// The board is right, and the status is not.
    WrongStatus,
}

impl fmt::Display for BoardMistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::PlayedIgnoredClick => "plays a click that must be ignored",
            Self::IgnoredLegalClick => "ignores a legal click",
            Self::WrongBoard => "leaves the wrong board",
            Self::WrongStatus => "gives the wrong status",
        })
    }
}

impl BoardFailure {
    /// The way in which the position is wrong, or the fault that came in place of one.
    pub fn mistake(&self) -> Result<BoardMistake, &Fault> {
        let got = self.got.as_ref()?;
        Ok(if got.board == self.expected.board {
            BoardMistake::WrongStatus
        } else if self.expected == self.before {
            BoardMistake::PlayedIgnoredClick
        } else if *got == self.before {
            BoardMistake::IgnoredLegalClick
        } else {
            BoardMistake::WrongBoard
        })
    }
}

/// A game in which the referee broke down or answered out of range. No engine is to blame for it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the referee {fault}")]
#[non_exhaustive]
pub struct RefereeFailure {
    /// The game, which ends with the click at which it did.
    pub clicks: Vec<usize>,
    /// The cause.
    pub fault: Fault,
}
