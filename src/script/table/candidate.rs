//! Tells a header from a title, a comment or a game that has some of a header's words.

use super::fields::{self, Delimiter};
use super::names::{Name, Part};
use crate::script::clicks::ClickReader;
use crate::script::squares::squares;
use crate::script::text::{self, Line};
use crate::script::{headings, results};

/// Words that a title has, and no column is named.
const SMALL_WORDS: [&str; 9] = ["and", "by", "for", "from", "in", "of", "the", "to", "with"];

/// A line that may be a header.
pub(super) struct Candidate<'a> {
    /// Without a comment's `#`.
    pub text: &'a str,
    is_comment: bool,
    pub delimiter: Delimiter,
    pub texts: Vec<String>,
    pub names: Vec<Name>,
    /// The fields of the next line.
    next: Vec<String>,
}

impl<'a> Candidate<'a> {
    pub fn new(line: &'a Line, below: &[Line]) -> Self {
        let (text, is_comment) = match line.text.trim_start().strip_prefix('#') {
            Some(rest) if !rest.starts_with([',', ';', '\t', '|']) => (rest, true),
            _ => (line.text.as_str(), false),
        };
        let (delimiter, texts) = fields::of_header(text);
        let names = texts.iter().map(|text| Name::of(text)).collect();
        let reach = if line.has_words() { below.len() } else { 1 };
        let next = below.iter().take(reach).find(|line| line.has_words());
        let next =
            next.map(|line| delimiter.split(&line.text, |_| false).values).unwrap_or_default();
        Self { text, is_comment, delimiter, texts, names, next }
    }

    pub fn is_header(&self, reader: &ClickReader) -> bool {
        if self.names.is_empty() {
            false
        } else if self.is_comment {
            // numpy writes its header as a comment.
            self.delimiter != Delimiter::SPACE
                && self.unknown_names() == 0
                && self.has_ids()
                && self.fits_next()
        } else if are_squares(&self.texts) {
            self.are_squares_names(reader)
        } else if !self.has_plain_name()
            && !self.has_series()
            && headings::looks_like_moves(&self.text.to_lowercase(), reader)
        {
            false
        } else {
            !self.is_title() && self.numbers_count_up()
        }
    }

    /// Whether the line is prose that has a word such as `moves`.
    fn is_title(&self) -> bool {
        let unknown = self.unknown_names();
        if self.delimiter != Delimiter::SPACE {
            return self.text.contains(", ") && unknown > 0 && !self.has_ids() && !self.fits_next();
        }
        let is_prose =
            |word: &String| text::is_digits(word) || SMALL_WORDS.contains(&word.as_str());
        if self.texts.iter().any(is_prose) {
            true
        } else if self.fits_next() {
            2 * unknown >= self.names.len()
        } else {
            unknown > 0
                || !self.has_ids() && !matches!(self.names[0], Name::Moves | Name::Numbered(..))
        }
    }

    fn unknown_names(&self) -> usize {
        self.names.iter().filter(|&&name| name == Name::Unknown).count()
    }

    /// Whether the line is a table's header even if no name in it means moves.
    pub fn needs_moves(&self) -> bool {
        let has_results = self.names.iter().any(|name| matches!(name, Name::Winner | Name::Result));
        self.has_ids() || has_results || are_squares(&self.texts)
    }

    /// Whether the next line has as many fields.
    pub fn fits_next(&self) -> bool {
        self.next.get(self.texts.len()..).is_some_and(|rest| rest.iter().all(String::is_empty))
    }

    fn has_ids(&self) -> bool {
        let is_id =
            |name: &Name| matches!(name, Name::Game | Name::GameId | Name::Id | Name::MoveNumber);
        self.names.iter().any(is_id)
    }

    /// Whether it has fields such as `m1,m2`, though they are also squares.
    fn has_series(&self) -> bool {
        let series =
            self.names.iter().filter(|name| matches!(name, Name::Numbered(_, Part::Whole)));
        self.delimiter != Delimiter::SPACE && series.count() > 1 && !text::is_numeric(self.text)
    }

    /// Whether some name is known and has a word that no game has, unlike `c`, `c1` or `black`.
    fn has_plain_name(&self) -> bool {
        let is_plain = |word: &str| word.len() > 1 && !results::is_player(word);
        self.names.iter().zip(&self.texts).any(|(name, text)| {
            !matches!(name, Name::Unknown | Name::Other)
                && text.split(|character: char| !character.is_alphabetic()).any(is_plain)
        })
    }

    /// Whether fields such as `m1,m2,m3` are names after all: they count up, and are no likely game.
    fn are_squares_names(&self, reader: &ClickReader) -> bool {
        let texts = || self.texts.iter().filter(|text| !text.is_empty());
        let numbers: Option<Vec<_>> = texts().map(|text| text::number(text.get(1..)?)).collect();
        let counts_up = numbers.is_some_and(|numbers| {
            matches!(numbers[..], [first @ (0 | 1), .., last] if first < last)
                && numbers.is_sorted()
        });
        // They stand for `move`, `ply` or `turn`.
        let mean_moves = texts().all(|text| text.starts_with(['m', 'p', 't']));
        let is_off_board = !texts().all(|text| reader.are_squares_on_board(text));
        let are_rows_unlike =
            self.delimiter != Delimiter::SPACE && self.next.len() > 1 && !are_squares(&self.next);
        let signs = [mean_moves, is_off_board, are_rows_unlike].into_iter().filter(|&sign| sign);
        counts_up && !self.next.is_empty() && signs.count() >= 2
    }

    /// Whether the fields that are numbers, if any, could number the moves, as in `game,1,2,3`.
    fn numbers_count_up(&self) -> bool {
        let numbers: Vec<_> = self.texts.iter().filter_map(|text| text::number(text)).collect();
        match numbers[..] {
            [] => true,
            [first @ (0 | 1), _, ..] => numbers.iter().copied().eq(first..first + numbers.len()),
            _ => false,
        }
    }
}

/// Whether the fields could be a game of squares, with its result.
fn are_squares(fields: &[String]) -> bool {
    let words: Vec<_> = fields.iter().flat_map(|field| text::words(field)).collect();
    let is_square = |word: &&str| squares(word).is_some();
    words.first().is_some_and(is_square)
        && words.iter().all(|word| is_square(word) || results::is_result_or_status(word))
}
