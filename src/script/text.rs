//! From the bytes of a script to its lines, and their words.

use std::borrow::Cow;

use super::{MAX_LINE_CHARS, Remark};
use crate::clip::clipped;

/// How many characters of a script a message quotes.
const QUOTED: usize = 50;

/// Files that were joined have byte-order marks inside, and DOS ends a file with control-Z.
const INVISIBLE: [char; 3] = ['\u{feff}', '\u{200b}', '\u{1a}'];

pub(super) const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// A line that is not blank.
#[derive(Clone)]
pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub text: String,
}

impl Line {
    /// The text before any comment, in lower case.
    pub fn content(&self) -> String {
        self.text.split('#').next().unwrap_or_default().to_lowercase()
    }

    pub fn has_words(&self) -> bool {
        !words(&self.content()).is_empty()
    }

    pub fn remark(&self, message: impl Into<String>) -> Remark {
        Remark::new(self.number, message)
    }

    /// The notice that this line was skipped as `what`.
    pub fn skipped_as(&self, what: &str) -> Remark {
        self.remark(format!("skipped {} as {what}", quoted(self.text.trim())))
    }
}

/// Reads text that was saved as UTF-8, UTF-16 or Latin-1, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> String {
    characters(bytes).replace("\r\n", "\n").replace('\r', "\n").replace(INVISIBLE, "")
}

/// The lines of a script. Each is measured before it is copied.
pub(super) fn lines(bytes: &[u8]) -> Result<Vec<Line>, Remark> {
    let text = characters(bytes);
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        if line.chars().nth(MAX_LINE_CHARS).is_some() {
            let message = format!("the line is too long: the limit is {MAX_LINE_CHARS} characters");
            return Err(Remark::new(number, message));
        }
        let text = line.replace(INVISIBLE, "");
        if !text.trim().is_empty() {
            lines.push(Line { number, text });
        }
    }
    Ok(lines)
}

fn characters(bytes: &[u8]) -> Cow<'_, str> {
    // A script is mostly ASCII, so UTF-16 without its mark shows by its zero bytes.
    match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf_16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf_16(bytes, u16::from_be_bytes).into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.into(),
            Err(_) => {
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                bytes.iter().copied().map(char::from).collect()
            }
        },
    }
}

fn utf_16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, odd_byte) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .chain(odd_byte.iter().map(|_| char::REPLACEMENT_CHARACTER))
        .collect()
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|') || QUOTES.contains(&character)
}

/// The words of a text, without a spreadsheet's separators, quotes and `.0`.
pub(super) fn words(text: &str) -> Vec<&str> {
    text.split(is_separator).map(without_point).filter(|word| !matches!(*word, "" | "=")).collect()
}

/// `4` for a spreadsheet's `4.0`.
pub(super) fn without_point(word: &str) -> &str {
    word.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(word)
}

/// Whether `word` is nothing but ASCII digits.
pub(super) fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a word that is digits. One too large to hold is the largest.
pub(super) fn number(word: &str) -> Option<usize> {
    is_digits(word).then(|| word.parse().unwrap_or(usize::MAX))
}

/// The size of an integer, if `word` is one.
pub(super) fn magnitude(word: &str) -> Option<usize> {
    number(word.strip_prefix(['-', '+', '−']).unwrap_or(word))
}

/// Whether `word` starts as a number does.
pub(super) fn is_numeric(word: &str) -> bool {
    word.trim_start_matches(['-', '+']).starts_with(char::is_numeric)
}

/// A part of a script, as a message shows it.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", clipped(text, QUOTED))
}

/// The same without the quotes.
pub(super) fn shortened(text: &str) -> String {
    clipped(text, QUOTED)
}
