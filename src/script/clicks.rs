//! The clicks of a line: numbers, columns' letters or squares, separated or in a run.

use super::squares::{Square, squares};
use super::text::{QUOTED, is_digits};
use crate::clip::clipped;

/// Clicks may stand unseparated where there are at most this many different ones.
pub(super) const MOST_CLICKS_IN_RUNS: usize = 9;

/// The number of the first column or cell in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// As people count.
    #[default]
    FromOne,
    /// As programs count.
    FromZero,
}

pub(super) struct ClickReader {
    pub rows: usize,
    pub columns: usize,
    pub gravity: bool,
    pub numbering: Numbering,
}

impl ClickReader {
    /// Whether a word has the form of clicks, which may still be off the board.
    pub fn is_clicks(&self, word: &str) -> bool {
        is_digits(word) || self.is_letters(word) || squares(word).is_some()
    }

    /// The squares that the words are, unless any is something else.
    pub fn squares(&self, words: &[&str]) -> Option<Result<Vec<Square>, String>> {
        let each: Option<Vec<_>> = words.iter().map(|word| squares(word)).collect();
        let all = each.filter(|each| !each.is_empty())?.concat();
        Some(all.iter().try_for_each(|&square| self.check(square)).map(|()| all))
    }

    fn check(&self, square: Square) -> Result<(), String> {
        if square.column < self.columns && (1..=self.rows).contains(&square.row) {
            return Ok(());
        }
        let last = Square { column: self.columns - 1, row: self.rows };
        Err(format!("there is no square {square}: they run from a1 to {last}"))
    }

    /// Reads words that are each clicks. Under gravity, a square's row is not looked at.
    pub fn clicks(&self, words: &[&str]) -> Result<Vec<usize>, String> {
        if let Some(squares) = self.squares(words) {
            let row_start =
                |square: &Square| if self.gravity { 0 } else { (square.row - 1) * self.columns };
            return Ok(squares?.iter().map(|square| row_start(square) + square.column).collect());
        }
        match words {
            [] => Err("there is a result, but no clicks".into()),
            _ if words.iter().any(|word| squares(word).is_some()) => {
                Err("some clicks are squares and some are not; use one form on a line".into())
            }
            [run] if self.is_run(run) => {
                (0..run.len()).map(|at| self.click(&run[at..=at])).collect()
            }
            _ if let Some(run) = words.iter().find(|word| self.is_run(word)) => Err(format!(
                "`{}` is a run of clicks among other clicks; separate them all, or none",
                clipped(run, QUOTED)
            )),
            _ if words.iter().any(|word| is_digits(word) != is_digits(words[0])) => {
                Err("the clicks mix letters and numbers; use one or the other".into())
            }
            _ => words.iter().map(|word| self.click(word)).collect(),
        }
    }

    /// Reads a word that is digits, or the letter of a column.
    fn click(&self, word: &str) -> Result<usize, String> {
        let first = usize::from(self.numbering == Numbering::FromOne);
        let last = first + self.different_clicks() - 1;
        let number = match word.as_bytes() {
            [letter @ b'a'..=b'z'] => return Ok(usize::from(letter - b'a')),
            _ => word.parse().unwrap_or(usize::MAX),
        };
        if (first..=last).contains(&number) {
            return Ok(number - first);
        }
        let hint = match number {
            0 => "; if the script counts from 0, pass --zero-based",
            _ if first == 0 && number == last + 1 => "; if it counts from 1, drop --zero-based",
            _ if word.len() > 1 => "; with more than nine, the clicks must be separated",
            _ => "",
        };
        let noun = self.noun();
        Err(format!(
            "there is no {noun} {}: they run from {first} to {last}{hint}",
            clipped(word, QUOTED)
        ))
    }

    fn different_clicks(&self) -> usize {
        if self.gravity { self.columns } else { self.rows * self.columns }
    }

    pub fn noun(&self) -> &'static str {
        if self.gravity { "column" } else { "cell" }
    }

    pub fn is_run(&self, word: &str) -> bool {
        self.different_clicks() <= MOST_CLICKS_IN_RUNS && word.len() > 1
    }

    /// Whether `word` is one column's letter, or a run of them.
    pub fn is_letters(&self, word: &str) -> bool {
        let letters = b'a'..b'a' + self.columns as u8;
        self.gravity
            && (word.len() == 1 || self.is_run(word))
            && word.bytes().all(|byte| letters.contains(&byte))
    }
}
