//! The traits that entries, the referee and pages in a browser all sit behind.
//!
//! This file needs only `core` and `alloc`, because each page's module is compiled with it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

/// A piece that landed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where it landed: from 0, row by row, from the top left.
    pub cell: usize,
    /// Whose it is, from 0.
    pub player: usize,
    /// Whether it won the game.
    pub won: bool,
}

/// What an engine did with a click.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Answer {
    /// A piece landed.
    Placed(Move),
    /// Nothing changed, and the turn did not pass.
    Ignored,
}

impl Answer {
    /// The piece that landed, if one did.
    pub fn placed(self) -> Option<Move> {
        match self {
            Self::Placed(landed) => Some(landed),
            Self::Ignored => None,
        }
    }
}

/// Reads the answer of an entry's closure.
impl From<Option<(usize, usize, bool)>> for Answer {
    fn from(answer: Option<(usize, usize, bool)>) -> Self {
        match answer {
            Some((cell, player, won)) => Self::Placed(Move { cell, player, won }),
            None => Self::Ignored,
        }
    }
}

/// Why an engine gave no answer. Each variant holds the cause, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It panicked, trapped or threw.
    Panic(String),
    /// It ran out of fuel, memory, stack or time.
    Limit(String),
    /// It did something that entries may not do.
    Refused(String),
    /// It did something that is no [`Answer`], such as colouring two cells.
    Garbled(String),
    /// What runs it broke down, through no fault of the engine's: a lost browser, say.
    Lost(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Panic(cause)
        | Self::Limit(cause)
        | Self::Refused(cause)
        | Self::Garbled(cause)
        | Self::Lost(cause)) = self;
        formatter.write_str(cause)
    }
}

impl core::error::Error for Fault {}

/// Something that plays a game, click by click.
pub trait Engine {
    /// Starts a game, forgetting all about the one before.
    fn start(&mut self) -> Result<(), Fault>;

    /// Plays a click: a column where there is gravity, else a cell; both from 0.
    fn play(&mut self, click: usize) -> Result<Answer, Fault>;

    /// Starts a game and plays `clicks`, adding one answer for each to `answers` until a fault.
    ///
    /// An engine that is costly to call overrides this, to make one call for the whole game.
    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        self.start()?;
        for &click in clicks {
            answers.push(self.play(click)?);
        }
        Ok(())
    }

    /// The work done in all games so far, for an engine that counts it.
    fn fuel_used(&self) -> u64 {
        0
    }
}

/// Something that names the winner on a board: the engine of a winner hole.
pub trait WinnerEngine {
    /// Starts afresh, forgetting the boards asked so far.
    fn start(&mut self) -> Result<(), Fault>;

    /// The player who has a line, counted from 1, or 0. A cell holds 0 or a player likewise.
    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault>;

    /// The work done on all boards so far, for an engine that counts it.
    fn fuel_used(&self) -> u64 {
        0
    }
}

/// How a board hole stands after a click.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each cell's value, row by row, from the top left.
    pub board: Vec<usize>,
    /// An index into the hole's statuses.
    pub status: usize,
}

/// Something that changes a board at each click: the engine of a board hole, or its referee.
pub trait BoardEngine {
    /// Starts a game on `board`, forgetting all about the one before.
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault>;

    /// Plays a click on a cell, from 0.
    fn click(&mut self, cell: usize) -> Result<Position, Fault>;

    /// Starts a game and plays `clicks`, adding a position for each to `positions` until a fault.
    ///
    /// An engine that is costly to call overrides this, to make one call for the whole game.
    fn click_through(
        &mut self,
        board: &[u8],
        clicks: &[usize],
        positions: &mut Vec<Position>,
    ) -> Result<(), Fault> {
        self.set_up(board)?;
        for &cell in clicks {
            positions.push(self.click(cell)?);
        }
        Ok(())
    }

    /// The work done in all games so far, for an engine that counts it.
    fn fuel_used(&self) -> u64 {
        0
    }
}
