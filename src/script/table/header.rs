//! Recognises the line that names a table's columns.

use super::columns::{Columns, Slot};
use super::fields::Delimiter;
use super::names::Name;
use crate::script::clicks::ClickReader;
use crate::script::squares::squares;
use crate::script::text::{self, Line, quoted};
use crate::script::{Remark, results};

pub(in crate::script) struct Header {
    pub(super) line: Line,
    pub(super) delimiter: Delimiter,
    pub(super) texts: Vec<String>,
    pub(super) names: Vec<Name>,
    /// Never empty.
    pub(super) moves: Vec<Slot>,
}

impl Header {
    /// The header that `line` is, unless it is a title, a game or a comment.
    pub fn of(line: &Line, below: &[Line], reader: &ClickReader) -> Result<Option<Self>, Remark> {
        let (text, is_comment) = match line.text.trim_start().strip_prefix('#') {
            Some(rest) if !rest.starts_with([',', ';', '\t', '|']) => (rest, true),
            _ => (line.text.as_str(), false),
        };
        let (delimiter, texts) = split(text);
        let names: Vec<_> = texts.iter().map(|text| Name::of(text)).collect();
        if names.iter().all(|name| matches!(name, Name::Unknown | Name::Other))
            && !are_squares(&texts)
        {
            return Ok(None);
        }
        if is_comment && !below.first().is_some_and(Line::has_words) {
            return Ok(None);
        }
        let next = below.iter().find(|line| line.has_words());
        let next =
            next.map(|line| delimiter.split(&line.text, |_| false).values).unwrap_or_default();
        let fits_next =
            next.len() >= texts.len() && next[texts.len()..].iter().all(String::is_empty);

        let columns = Columns { texts: &texts, names: &names };
        let unknown = names.iter().filter(|&&name| name == Name::Unknown).count();
        let has_ids = [Name::Game, Name::GameId, Name::Id, Name::MoveNumber]
            .iter()
            .any(|name| names.contains(name));
        let is_header = if is_comment {
            // numpy writes its header as a comment.
            delimiter != Delimiter::SPACE && unknown == 0 && has_ids && fits_next
        } else if are_squares(&texts) {
            are_squares_names(&texts, &next, delimiter, reader)
        } else if delimiter == Delimiter::SPACE {
            // A title may well have the word `moves`.
            unknown == 0
                || fits_next
                    && 2 * unknown < names.len()
                    && !texts.iter().any(|it| text::is_digits(it))
        } else {
            numbers_count_up(&texts)
        };
        if !is_header {
            return Ok(None);
        }

        let mut moves =
            columns.named_moves(reader.gravity).map_err(|message| line.remark(message))?;
        let has_results = names.contains(&Name::Winner) || names.contains(&Name::Result);
        if moves.is_empty() && (has_ids || has_results || are_squares(&texts)) {
            moves = columns.unnamed_moves();
            if moves.is_empty() && fits_next && texts.len() > 1 {
                return Err(line.remark(format!(
                    "it is ambiguous which column of {} has the moves; name it `moves`, or `move` if a row has one",
                    quoted(text.trim())
                )));
            }
        }
        Ok((!moves.is_empty()).then(|| Self { line: line.clone(), delimiter, texts, names, moves }))
    }

    /// The first column with one of these names, in their order, that does not hold the moves.
    pub(super) fn find(&self, names: &[Name]) -> Option<usize> {
        names.iter().find_map(|&name| {
            (0..self.names.len())
                .find(|&index| self.names[index] == name && !self.has_moves_in(index))
        })
    }

    pub(super) fn has_moves_in(&self, index: usize) -> bool {
        self.moves.iter().any(|slot| slot.columns().contains(&index))
    }
}

/// A line's names, and what separates them.
pub(super) fn split(text: &str) -> (Delimiter, Vec<String>) {
    let delimiter = Delimiter::of(text).unwrap_or_else(|| {
        let whole = Delimiter::NONE.names(text).concat();
        let is_one_name =
            Delimiter::SPACE.names(text).len() == 1 || Name::of(&whole) != Name::Unknown;
        if is_one_name { Delimiter::NONE } else { Delimiter::SPACE }
    });
    (delimiter, delimiter.names(text))
}

/// Whether the fields could be a game of squares, with its result.
fn are_squares(texts: &[String]) -> bool {
    let words: Vec<_> = texts.iter().flat_map(|text| text::words(text)).collect();
    let is_square = |word: &&str| squares(word).is_some();
    words.first().is_some_and(is_square)
        && words
            .iter()
            .all(|word| is_square(word) || results::is_result(word) || word.starts_with('='))
}

/// Whether fields such as `m1,m2,m3` are names after all: they count up, and are no likely game.
fn are_squares_names(
    texts: &[String],
    next: &[String],
    delimiter: Delimiter,
    reader: &ClickReader,
) -> bool {
    let numbers: Option<Vec<_>> = texts.iter().map(|text| text::number(text.get(1..)?)).collect();
    let counts_up = numbers.is_some_and(|numbers| {
        numbers.len() > 1
            && numbers[0] <= 1
            && numbers.is_sorted()
            && numbers[0] < numbers[numbers.len() - 1]
    });
    let are_moves = texts.iter().all(|text| text.starts_with('m'));
    let is_off_board = !texts.iter().all(|text| reader.are_squares_on_board(text));
    let are_rows_unlike = next.len() > 1 && !are_squares(next) && delimiter != Delimiter::SPACE;
    counts_up
        && (are_moves && is_off_board && !next.is_empty()
            || (are_moves || is_off_board) && are_rows_unlike)
}

/// Whether the fields that are numbers, if any, could number the moves, as in `game,1,2,3`.
fn numbers_count_up(texts: &[String]) -> bool {
    let numbers: Vec<_> = texts.iter().filter_map(|text| text::number(text)).collect();
    match numbers[..] {
        [] => true,
        [first @ (0 | 1), _, ..] => numbers.iter().copied().eq(first..first + numbers.len()),
        _ => false,
    }
}
