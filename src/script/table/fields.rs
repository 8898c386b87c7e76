//! Splits a line of a table into its fields.

use super::names::Name;
use crate::script::text::{self, QUOTES};

/// What separates the fields of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Delimiter {
    /// A space stands for any run of white space.
    pub mark: char,
    /// False where a spreadsheet has put each whole line in quotes.
    quotes_fields: bool,
}

pub(super) struct Fields {
    /// In lower case, without their quotes.
    pub values: Vec<String>,
    /// Whether the line ends within quotes.
    pub is_open: bool,
}

impl Delimiter {
    pub const SPACE: Self = Self { mark: ' ', quotes_fields: true };
    /// That of a table with one column.
    const NONE: Self = Self { mark: '\n', quotes_fields: false };

    /// The mark that gives a header the most fields. Without one, spaces separate its names,
    /// unless they are all one name, as `move list` is.
    pub fn of(header: &str) -> Self {
        let count = |delimiter: &Self| delimiter.names(header).len();
        for quotes_fields in [true, false] {
            let all = ['|', ',', ';', '\t'].map(|mark| Self { mark, quotes_fields });
            if let Some(best) = all.into_iter().max_by_key(count).filter(|best| count(best) > 1) {
                return best;
            }
        }
        let is_known = Name::of(&Self::NONE.names(header).concat()) != Name::Unknown;
        if is_known || count(&Self::SPACE) == 1 { Self::NONE } else { Self::SPACE }
    }

    /// The fields of a header, in which `game #` and `#` are names.
    pub fn names(self, header: &str) -> Vec<String> {
        let mark = if self == Self::SPACE { Self::NONE.mark } else { self.mark };
        let header = header.replace(&format!("#{mark}"), &format!("no{mark}"));
        let mut names = self.split(&header, |_| false).values;
        while names.pop_if(|name| name.is_empty()).is_some() {}
        names
    }

    /// A `#` starts a comment, unless it is in quotes or in a column for which `is_free_text`.
    pub fn split(self, line: &str, is_free_text: impl Fn(usize) -> bool) -> Fields {
        let (mut values, mut field) = (Vec::new(), String::new());
        let (mut is_quoted, mut is_open) = (false, false);
        for character in line.chars() {
            let is_mark =
                character == self.mark || self == Self::SPACE && character.is_whitespace();
            match character {
                '"' | '“' | '”' if self.quotes_fields => {
                    is_quoted |= matches!(field.trim_start(), "" | "=");
                    is_open = is_quoted && !is_open;
                    field.push(character);
                }
                _ if is_open => field.push(character),
                '#' if !is_free_text(values.len()) => break,
                _ if is_mark && self == Self::SPACE && field.is_empty() => {}
                _ if is_mark => {
                    values.push(value(&std::mem::take(&mut field)));
                    is_quoted = false;
                }
                _ => field.push(character),
            }
        }
        if self != Self::SPACE || !field.is_empty() {
            values.push(value(&field));
        }
        Fields { values, is_open }
    }
}

fn value(field: &str) -> String {
    let field = field.trim();
    let field = field.strip_prefix("=\"").unwrap_or(field);
    let field = field.trim_matches(|edge: char| edge.is_whitespace() || QUOTES.contains(&edge));
    text::without_point(field).to_lowercase()
}

/// Takes the `#` from a spreadsheet's errors, which would make their rows into comments.
pub(super) fn without_error_marks(line: &str) -> String {
    let errors = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().fold(line.to_owned(), |line, error| line.replace(error, &error[1..]))
}

/// Whether a line is the rule under a Markdown table's header, or a fence around the table.
pub(super) fn is_markdown(line: &str) -> bool {
    line.trim() == "```" || line.contains("--") && line.chars().all(|mark| "-:+| \t".contains(mark))
}

/// Whether a field is what tables write for no value.
pub(super) fn is_missing(field: &str) -> bool {
    matches!(field, "?" | "na" | "n/a" | "<na>" | "nan" | "null" | "\\n") || field.is_empty()
}

/// Whether a field fills a column of moves after its game has ended.
pub(super) fn is_padding(field: &str) -> bool {
    is_missing(field)
        || matches!(field, "none" | "-1")
        || field.chars().all(|dash| "-–—".contains(dash))
}
