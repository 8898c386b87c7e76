//! The pieces on a board, and the lines that they make.

use crate::Rules;
use crate::rules::DIRECTIONS;

/// Who holds each cell. A board knows nothing of turns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    digits: Vec<u8>,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self { rules, digits: vec![0; rules.cells()] }
    }

    /// The rules that give the board its shape.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every cell: 0 where it is empty, else its player counted from 1.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    /// The player, from 0, who holds `cell`.
    ///
    /// # Panics
    ///
    /// If the rules have no such cell.
    pub fn get(&self, cell: usize) -> Option<usize> {
        usize::from(self.digits[cell]).checked_sub(1)
    }

    /// Gives `cell` to a player, or empties it.
    ///
    /// # Panics
    ///
    /// If the rules have no such cell or player.
    pub fn set(&mut self, cell: usize, player: Option<usize>) {
        assert!(player < Some(self.rules.players()), "no such player");
        self.digits[cell] = player.map_or(0, |player| player as u8 + 1);
    }

    /// Empties every cell.
    pub fn clear(&mut self) {
        self.digits.fill(0);
    }

    /// Whether no cell is empty.
    pub fn is_full(&self) -> bool {
        !self.digits.contains(&0)
    }

    /// Where a click would put a piece. There is nowhere for a full column, a taken cell or a
    /// click that is out of range.
    pub fn landing(&self, click: usize) -> Option<usize> {
        let is_free = |&cell: &usize| self.get(cell).is_none();
        if click >= self.rules.clicks() {
            None
        } else if self.rules.gravity() {
            (0..self.rules.rows()).rev().map(|row| row * self.rules.columns() + click).find(is_free)
        } else {
            Some(click).filter(is_free)
        }
    }

    /// Whether a piece of `player` on `cell` is, or would be, part of a winning line.
    ///
    /// # Panics
    ///
    /// It may, if the rules have no such cell or player.
    pub fn makes_line(&self, cell: usize, player: usize) -> bool {
        let position = self.rules.position(cell);
        DIRECTIONS.into_iter().any(|(down, right)| {
            let ahead = self.run(position, (down, right), player);
            let behind = self.run(position, (-down, -right), player);
            behind + 1 + ahead >= self.rules.connect()
        })
    }

    /// The cells, in rising order, of all winning lines through `cell`; empty if there is none.
    ///
    /// # Panics
    ///
    /// If the rules have no such cell.
    pub fn lines_through(&self, cell: usize) -> Vec<usize> {
        let Some(player) = self.get(cell) else { return Vec::new() };
        let mut cells = Vec::new();
        let position = self.rules.position(cell);
        let side = |direction| {
            self.rules.ray(position, direction).take(self.run(position, direction, player))
        };
        for (down, right) in DIRECTIONS {
            let run: Vec<_> =
                side((down, right)).chain(side((-down, -right))).chain([cell]).collect();
            if run.len() >= self.rules.connect() {
                cells.extend(run);
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The players who have a line, in rising order.
    pub fn winners(&self) -> Vec<usize> {
        let has_line = |&player: &usize| {
            (0..self.rules.cells())
                .any(|cell| self.get(cell) == Some(player) && self.makes_line(cell, player))
        };
        (0..self.rules.players()).filter(has_line).collect()
    }

    /// How many unbroken pieces of `player` come after a position, in one direction.
    #[inline(always)]
    fn run(&self, position: (usize, usize), direction: (isize, isize), player: usize) -> usize {
        let digit = player as u8 + 1;
        self.rules.ray(position, direction).take_while(|&cell| self.digits[cell] == digit).count()
    }
}
