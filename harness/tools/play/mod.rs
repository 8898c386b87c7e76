//! A game between people and the computer, with an entry playing along if there is one.

mod board;
mod game;

use clap::ValueEnum;

pub use self::board::BoardSession;
pub use self::game::GameSession;
use crate::course::kinds::Shape;
use crate::engines::verdict::MarkedBoard;

#[derive(Clone, Copy, ValueEnum)]
pub enum Opponent {
    Random,
    Minimax,
}

/// What a click comes to.
pub enum Played {
    Move,
    Ignored,
    Wrongly(Disagreement),
}

/// Why a typed line is no click.
pub enum NoMove {
    Unreadable,
    /// Under gravity, a square whose column would put the piece on this other square.
    LandsOn(String),
}

/// The answers to a click on which the entry went wrong.
pub struct Disagreement {
    pub expected: String,
    pub got: String,
    /// The referee's board and the entry's, where the entry has one.
    pub boards: Vec<MarkedBoard>,
}

/// A game under way. An error is a fault of the hole's referee.
pub trait Session {
    fn is_over(&self) -> bool;

    /// The game so far as a line of a script, unless it has no click.
    fn script_line(&self) -> Option<String>;

    /// The computer's click, if it is the computer's turn.
    fn computers_click(&mut self) -> Option<usize>;

    fn click(&mut self, click: usize) -> anyhow::Result<Played>;

    /// Takes back the last move that a person made and all since, unless there is none.
    fn undo(&mut self) -> anyhow::Result<bool>;

    /// The click that a typed line means.
    fn read_move(&mut self, line: &str) -> Result<usize, NoMove>;
}

/// A number from 1 to `most`, as an index.
fn read_number(word: &str, most: usize) -> Option<usize> {
    word.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < most)
}

/// A column by its number or its letter.
fn read_column(word: &str, columns: usize) -> Option<usize> {
    match word.as_bytes() {
        [letter @ b'a'..=b'z'] => {
            Some(usize::from(letter - b'a')).filter(|&column| column < columns)
        }
        _ => read_number(word, columns),
    }
}

/// A cell by its number, by its square, or by its row and its column.
fn read_cell(shape: Shape, line: &str) -> Option<usize> {
    let cell = |row, column| {
        Some(read_number(row, shape.rows)? * shape.columns + read_column(column, shape.columns)?)
    };
    match line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [word] if word.starts_with(|first: char| first.is_ascii_lowercase()) => {
            cell(&word[1..], &word[..1])
        }
        [word] => read_number(word, shape.cells()),
        [row, column] => cell(row, column),
        _ => None,
    }
}
