//! What a board hole settles beside its referee.

use crate::{Position, Rules, RulesError};

/// The size of a board hole, its first board, and how many statuses it has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardRules {
    columns: usize,
    start: Vec<u8>,
    statuses: usize,
}

impl BoardRules {
    /// The largest value of a cell.
    pub const MAX_VALUE: usize = 9;
    /// The most clicks in a game.
    pub const MAX_CLICKS: usize = 1000;
    /// The most statuses.
    pub const MAX_STATUSES: usize = 256;

    /// Rules whose first board is all 0.
    pub fn new(rows: usize, columns: usize, statuses: usize) -> Result<Self, RulesError> {
        check("rows", rows, 1, Rules::MAX_SIDE)?;
        check("columns", columns, 1, Rules::MAX_SIDE)?;
        check("statuses", statuses, 1, Self::MAX_STATUSES)?;
        Ok(Self { columns, start: vec![0; rows * columns], statuses })
    }

    /// The same with another first board. An error gives its length, or a value that is too large.
    pub fn with_start(self, start: &[u8]) -> Result<Self, RulesError> {
        check("start", start.len(), self.cells(), self.cells())?;
        start.iter().try_for_each(|&value| check("start", value.into(), 0, Self::MAX_VALUE))?;
        Ok(Self { start: start.to_vec(), ..self })
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.cells() / self.columns
    }

    /// The board's width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How many cells there are, which is how many different clicks.
    pub fn cells(&self) -> usize {
        self.start.len()
    }

    /// How many statuses there are.
    pub fn statuses(&self) -> usize {
        self.statuses
    }

    /// The first board.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// How every game stands before its first click.
    pub fn first_position(&self) -> Position {
        Position { board: self.start.iter().map(|&value| value.into()).collect(), status: 0 }
    }

    /// Why no referee may answer with this position, if so.
    pub(super) fn objection(&self, position: &Position) -> Option<String> {
        let Position { board, status } = position;
        if board.len() != self.cells() {
            return Some(format!("gives a board of {} cells", board.len()));
        }
        if *status >= self.statuses {
            let last = self.statuses - 1;
            return Some(format!("answers {status}, and the statuses run from 0 to {last}"));
        }
        let value = board.iter().find(|&&value| value > Self::MAX_VALUE)?;
        Some(format!("puts {value} in a cell, and a cell holds 0 to {}", Self::MAX_VALUE))
    }
}

fn check(key: &'static str, value: usize, least: usize, most: usize) -> Result<(), RulesError> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(RulesError { key, value, least, most })
    }
}
