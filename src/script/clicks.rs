//! Clicks: numbers, columns' letters, squares, or rows and columns, as a hole's board has them.

use super::record::{Landing, Move};
use super::squares::{Square, squares};
use super::text::{self, is_digits, shortened};
use super::{Remark, inputs};
use crate::BoardRules;

/// Clicks may stand unseparated where there are at most this many different ones.
pub(super) const MOST_CLICKS_IN_RUNS: usize = 9;

/// What a script may say where a player of a board hole had no move. The longest comes first.
const PASSES: [&str; 3] = ["pass", "pa", "--"];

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

#[derive(Clone, Copy)]
pub(super) struct ClickReader<'a> {
    pub rows: usize,
    pub columns: usize,
    pub gravity: bool,
    /// Absent in a board hole, where only the referee knows the players.
    pub players: Option<usize>,
    /// The rules, in a board hole.
    pub board: Option<&'a BoardRules>,
    pub numbering: Numbering,
}

/// How clicks are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Number,
    Letter,
    Square,
    Pair,
}

/// The row and column of a word such as `2-3`.
pub(super) fn pair(word: &str) -> Option<(&str, &str)> {
    word.split_once(['-', ':', '/']).filter(|(row, column)| is_digits(row) && is_digits(column))
}

impl ClickReader<'_> {
    /// Whether a word is one of a board hole's buttons, or has an action or a roll.
    pub fn is_input(&self, word: &str) -> bool {
        self.board.is_some_and(|rules| inputs::is_input(rules, word))
    }

    /// In a board hole, a word of squares and passes, such as `c1pae3`, as the runs of squares
    /// before, between and after its passes.
    fn split_at_passes(&self, word: &str) -> Option<Vec<Vec<Square>>> {
        let passes = PASSES.into_iter().filter(|pass| self.board.is_some() && !self.is_input(pass));
        let spaced = passes.fold(word.to_owned(), |word, pass| word.replace(pass, " "));
        let run = |run: &str| if run.is_empty() { Some(Vec::new()) } else { squares(run) };
        spaced.split(' ').map(run).collect::<Option<Vec<_>>>().filter(|runs| runs.len() > 1)
    }

    /// Whether a word is passes and nothing else.
    pub fn is_pass(&self, word: &str) -> bool {
        self.split_at_passes(word).is_some_and(|runs| runs.iter().all(Vec::is_empty))
    }

    /// The form of a word that is clicks, which may still be off the board.
    pub fn form(&self, word: &str) -> Option<Form> {
        match word {
            _ if self.is_input(word) || self.split_at_passes(word).is_some() => Some(Form::Square),
            _ if is_digits(word) => Some(Form::Number),
            _ if squares(word).is_some() => Some(Form::Square),
            _ if pair(word).is_some() => Some(Form::Pair),
            _ => self.is_letters(word).then_some(Form::Letter),
        }
    }

    pub fn is_clicks(&self, word: &str) -> bool {
        self.form(word).is_some()
    }

    /// How many moves such a word is.
    pub fn count(&self, word: &str) -> usize {
        if let Some(runs) = self.split_at_passes(word) {
            return runs.concat().len() + runs.len() - 1;
        }
        match squares(word) {
            Some(squares) => squares.len(),
            None if self.is_run(word) && pair(word).is_none() && !self.is_input(word) => word.len(),
            None => 1,
        }
    }

    /// Reads such a word.
    pub fn moves(&self, word: &str, line: usize) -> Result<Vec<Move>, Remark> {
        if let Some(rules) = self.board
            && !self.is_pass(word)
            && (self.is_input(word) || rules.inputs().actions().is_empty())
        {
            let click = inputs::click(rules, word).map_err(|message| Remark::new(line, message))?;
            return Ok(vec![Move { line, click, landing: None, player: None }]);
        }
        if let Some(runs) = self.split_at_passes(word) {
            let mut moves = Vec::new();
            for run in runs {
                for square in run {
                    moves.push(self.at_square(square, line)?);
                }
                moves.push(Move { line, click: Move::PASS, landing: None, player: None });
            }
            moves.pop();
            return Ok(moves);
        }
        if let Some(squares) = squares(word) {
            return squares.into_iter().map(|square| self.at_square(square, line)).collect();
        }
        if let Some((row, column)) = pair(word) {
            return Ok(vec![self.at_row_and_column(row, column, line)?]);
        }
        let one = |word: &str| {
            let click = self.click(word).map_err(|message| Remark::new(line, message))?;
            Ok(Move { line, click, landing: None, player: None })
        };
        if self.is_run(word) {
            (0..word.len()).map(|at| one(&word[at..=at])).collect()
        } else {
            Ok(vec![one(word)?])
        }
    }

    fn at_square(&self, square: Square, line: usize) -> Result<Move, Remark> {
        if square.column >= self.columns || !(1..=self.rows).contains(&square.row) {
            let last = Square { column: self.columns - 1, row: self.rows };
            let message = format!("there is no square {square}: they run from a1 to {last}");
            return Err(Remark::new(line, message));
        }
        Ok(self.at(square.row - 1, square.column, Landing::Square(square.row), line))
    }

    /// Reads two words of digits.
    pub fn at_row_and_column(&self, row: &str, column: &str, line: usize) -> Result<Move, Remark> {
        let index = |word, noun, count| {
            self.index(word, noun, count).map_err(|message| Remark::new(line, message))
        };
        let (row, column) = (index(row, "row", self.rows)?, index(column, "column", self.columns)?);
        Ok(self.at(row, column, Landing::Row(row + 1), line))
    }

    fn at(&self, row: usize, column: usize, landing: Landing, line: usize) -> Move {
        let click = if self.gravity { column } else { row * self.columns + column };
        Move { line, click, landing: self.gravity.then_some(landing), player: None }
    }

    /// Reads a word that is digits, or the letter of a column.
    fn click(&self, word: &str) -> Result<usize, String> {
        if let [letter @ b'a'..=b'z'] = word.as_bytes() {
            return Ok(usize::from(letter - b'a'));
        }
        self.index(word, self.noun(), self.different_clicks()).map_err(|message| {
            if word.len() > 1 && !message.contains(';') {
                message + "; with more than nine, the clicks must be separated"
            } else {
                message
            }
        })
    }

    /// Reads the number of one of `count` rows, columns or cells.
    fn index(&self, word: &str, noun: &str, count: usize) -> Result<usize, String> {
        let first = usize::from(self.numbering == Numbering::FromOne);
        let last = first + count - 1;
        let number = text::number(word).unwrap_or(usize::MAX);
        if (first..=last).contains(&number) {
            return Ok(number - first);
        }
        let hint = match number {
            0 => "; if the script counts from 0, pass --zero-based",
            _ if first == 0 && number == last + 1 => "; if it counts from 1, drop --zero-based",
            _ => "",
        };
        Err(format!(
            "there is no {noun} {}: they run from {first} to {last}{hint}",
            shortened(word)
        ))
    }

    pub fn has_row_and_column(&self, row: &str, column: &str) -> bool {
        self.at_row_and_column(row, column, 0).is_ok()
    }

    pub fn are_numbers_on_board(&self, word: &str) -> bool {
        is_digits(word) && self.moves(word, 0).is_ok()
    }

    pub fn are_squares_on_board(&self, word: &str) -> bool {
        squares(word).is_some() && self.moves(word, 0).is_ok()
    }

    fn different_clicks(&self) -> usize {
        if self.gravity { self.columns } else { self.rows * self.columns }
    }

    pub fn noun(&self) -> &'static str {
        if self.gravity { "column" } else { "cell" }
    }

    fn is_run(&self, word: &str) -> bool {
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
