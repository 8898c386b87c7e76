//! One test of an entry.

use caddie::{Board, Rules};

/// Where a case starts, and the inputs that follow.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    start: Start,
    /// Each as the number that the entry gets, which only the hole's kind can read as a place.
    inputs: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Start {
    /// Where the hole's games start.
    OfHole,
    /// A board of the case's own, as digits. A winner hole asks about it, with no input.
    Board(Box<[u8]>),
}

impl Case {
    pub fn of_clicks(clicks: &[usize]) -> Self {
        Self { start: Start::OfHole, inputs: clicks.iter().map(|&click| click as u16).collect() }
    }

    pub fn of_board(board: &Board) -> Self {
        Self { start: Start::Board(board.digits().into()), inputs: Vec::new() }
    }

    /// How many answers it asks for.
    pub fn questions(&self) -> usize {
        match self.start {
            Start::OfHole => self.inputs.len(),
            Start::Board(_) => 1,
        }
    }

    pub fn clicks(&self) -> Vec<usize> {
        self.inputs.iter().map(|&click| click.into()).collect()
    }

    /// The cells of its own board, if it has one.
    fn digits(&self) -> &[u8] {
        match &self.start {
            Start::OfHole => &[],
            Start::Board(digits) => digits,
        }
    }

    pub fn board(&self, rules: Rules) -> Board {
        let mut board = Board::new(rules);
        for (cell, &digit) in self.digits().iter().enumerate() {
            board.set(cell, usize::from(digit).checked_sub(1));
        }
        board
    }

    /// All of it as one row of numbers: any board, and then the inputs.
    pub fn numbers(&self) -> Vec<u16> {
        self.digits().iter().map(|&digit| digit.into()).chain(self.inputs.clone()).collect()
    }
}
