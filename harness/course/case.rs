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
    /// One of the hole's own, by its number from 1. Only a board hole can have a second.
    OfHole(u32),
    /// A board of the case's own, as digits. A winner hole asks about it, with no input.
    Board(Box<[u8]>),
}

impl Case {
    pub fn of_clicks(clicks: &[usize]) -> Self {
        Self::of_game(1, clicks)
    }

    pub fn of_game(start: usize, clicks: &[usize]) -> Self {
        let inputs = clicks.iter().map(|&click| click as u16).collect();
        Self { start: Start::OfHole(start as u32), inputs }
    }

    pub fn of_board(board: &Board) -> Self {
        Self { start: Start::Board(board.digits().into()), inputs: Vec::new() }
    }

    /// How many answers it asks for.
    pub fn questions(&self) -> usize {
        match self.start {
            Start::OfHole(_) => self.inputs.len(),
            Start::Board(_) => 1,
        }
    }

    /// The number of its start.
    pub fn start(&self) -> usize {
        match self.start {
            Start::OfHole(number) => number as usize,
            Start::Board(_) => 1,
        }
    }

    pub fn clicks(&self) -> Vec<usize> {
        self.inputs.iter().map(|&click| click.into()).collect()
    }

    /// The cells of its own board, if it has one.
    fn digits(&self) -> &[u8] {
        match &self.start {
            Start::OfHole(_) => &[],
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
