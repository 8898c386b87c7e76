//! Splits a line of a table into its fields.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, Terminator};

use super::names::Name;
use crate::script::text::{self, QUOTES};

/// The mark of a table with one column, since no line has it.
const NO_MARK: char = '\r';

/// What separates the fields of a table.
pub(super) struct Delimiter {
    /// A space stands for any run of white space.
    pub mark: char,
    /// Kept from line to line, since it takes longer to build than a line takes to split.
    reader: RefCell<Reader<Cursor<String>>>,
}

pub(super) struct Fields {
    /// In lower case, without their quotes.
    pub values: Vec<String>,
    /// Whether the line ends within quotes.
    pub is_open: bool,
}

impl Delimiter {
    /// `quotes_fields` is false where a spreadsheet has put each whole line in quotes.
    fn new(mark: char, quotes_fields: bool) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).terminator(Terminator::Any(b'\n'));
        builder.delimiter(mark as u8).quoting(quotes_fields);
        Self { mark, reader: RefCell::new(builder.from_reader(Cursor::default())) }
    }

    /// The mark that gives a header the most fields. Without one, spaces separate its names,
    /// unless they are all one name, as `move list` is.
    pub fn of(header: &str) -> Self {
        let count = |delimiter: &Self| delimiter.names(header).len();
        for quotes_fields in [true, false] {
            let marks = ['|', ',', ';', '\t'].into_iter().filter(|&mark| header.contains(mark));
            let all = marks.map(|mark| Self::new(mark, quotes_fields));
            if let Some(best) = all.max_by_key(count).filter(|best| count(best) > 1) {
                return best;
            }
        }
        let (none, space) = (Self::new(NO_MARK, false), Self::new(' ', true));
        let is_known = Name::of(&none.names(header).concat()) != Name::Unknown;
        if is_known || count(&space) == 1 { none } else { space }
    }

    pub fn is_space(&self) -> bool {
        self.mark == ' '
    }

    /// The fields of a header, in which `game #` and `#` are names.
    pub fn names(&self, header: &str) -> Vec<String> {
        let mark = if self.is_space() { NO_MARK } else { self.mark };
        let header = header.replace(&format!("#{mark}"), &format!("no{mark}"));
        let mut names = self.split(&header, |_| false).values;
        while names.pop_if(|name| name.is_empty()).is_some() {}
        names
    }

    /// A `#` starts a comment, unless it is in quotes or in a column for which `is_free_text`.
    pub fn split(&self, line: &str, is_free_text: impl Fn(usize) -> bool) -> Fields {
        // Each `#` outside quotes starts a record, and a field left open takes in the last break.
        let text = self.as_csv(line).replace('#', "\n#") + "\n";
        let mut reader = self.reader.borrow_mut();
        *reader.get_mut() = Cursor::new(text);
        reader.seek_raw(SeekFrom::Start(0), Position::new()).expect("the text is in memory");

        let mut fields = vec![String::new()];
        for record in reader.records() {
            let record = record.expect("text that is split at ASCII marks is still text");
            let column = fields.len() - 1;
            if record[0].starts_with('#') && !is_free_text(column) {
                // The space before a comment starts no field.
                fields.pop_if(|field| field.is_empty() && self.is_space());
                break;
            }
            fields[column] += &record[0];
            fields.extend(record.iter().skip(1).map(String::from));
        }
        let is_open = fields.last().is_some_and(|field| field.ends_with('\n'));
        Fields { values: fields.iter().map(|field| value(field)).collect(), is_open }
    }

    fn as_csv(&self, line: &str) -> String {
        let mut line = line.replace(['“', '”'], "\"");
        if self.is_space() {
            line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        }
        line.split_inclusive([self.mark, '#']).map(with_strict_quotes).collect()
    }
}

/// People put a space or `=` before a field's quote, and do not double the quotes within it.
/// So only an odd quote between two marks is left to open or close a field.
fn with_strict_quotes(piece: &str) -> String {
    let bare = piece.trim_start_matches(|it: char| it.is_whitespace() || it == '=');
    let piece = if bare.starts_with('"') { bare } else { piece };
    let is_odd = piece.matches('"').count() % 2 == 1;
    let (kept, rest) = piece.split_at(piece.find('"').filter(|_| is_odd).map_or(0, |at| at + 1));
    kept.to_owned() + &rest.replace('"', "'")
}

fn value(field: &str) -> String {
    let field = field.replace('\n', "");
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
