//! Squares: a column's letter and a row's number, as in `h8`.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    /// From 0, and below 26.
    pub column: usize,
    /// As it is written, from 1.
    pub row: usize,
}

impl Square {
    /// A cell's square, where row 1 is the top row.
    pub fn of_cell(cell: usize, columns: usize) -> Self {
        Self { column: cell % columns, row: cell / columns + 1 }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", char::from(b'a' + self.column as u8), self.row)
    }
}

/// The squares of a word that is one, or a run of them.
pub(super) fn squares(word: &str) -> Option<Vec<Square>> {
    let mut squares = Vec::new();
    let mut rest = word;
    while let Some(letter) = rest.bytes().next() {
        let after_letter = rest.strip_prefix(|first: char| first.is_ascii_lowercase())?;
        rest = after_letter.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let row = after_letter[..after_letter.len() - rest.len()].parse().ok()?;
        squares.push(Square { column: usize::from(letter - b'a'), row });
    }
    Some(squares).filter(|squares| !squares.is_empty())
}
