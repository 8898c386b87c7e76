//! Writing a source's tokens and comments with new gaps between them.

use super::essence::Part;
use super::spacing;
use crate::engines::rust::source::lexer::TokenKind;

/// Code that is nested deeper than this stays on one line.
const MOST_LEVELS: usize = 16;
/// No more lines are begun once the text is this many times as long as its source.
const MOST_GROWTH: usize = 10;
/// However short the source, the text may have this many bytes.
const LEAST_ROOM: usize = 4096;

/// What goes before a token.
#[derive(Clone, Copy)]
pub enum Gap {
    None,
    Space,
    /// A new line, indented by this many levels.
    Line(usize),
}

/// A layout that needs no syntax: a line for each statement, and spaces where they were.
pub fn plain_gaps(parts: &[Part]) -> Vec<Gap> {
    let mut gaps = Vec::with_capacity(parts.len());
    let (mut open, mut level, mut before) = (Vec::new(), 0, "");
    for part in parts {
        let text = part.token.text;
        let is_in_block = open.last().is_none_or(|&bracket| bracket == "{");
        level -= usize::from(text == "}");
        let starts_line = match (before, text) {
            ("{", "}") => false,
            ("{", _) | (_, "}") => true,
            (";", _) => is_in_block,
            ("}", _) => is_in_block && part.token.kind == TokenKind::Word && text != "else",
            _ => false,
        };
        gaps.push(if starts_line || part.gap.contains('\n') {
            Gap::Line(level)
        } else if part.gap.is_empty() {
            Gap::None
        } else {
            Gap::Space
        });
        level += usize::from(text == "{");
        if part.token.kind == TokenKind::Open {
            open.push(text);
        } else if part.token.kind == TokenKind::Close {
            open.pop();
        }
        before = text;
    }
    gaps
}

/// The `parts` of `source`, each after its gap. A comment stays between the same two tokens.
pub fn write(source: &str, parts: &[Part], gaps: &[Gap]) -> String {
    let room = LEAST_ROOM + MOST_GROWTH * source.len();
    let mut writer = Writer { text: String::new(), level: 0, room };
    for (index, (part, &gap)) in parts.iter().zip(gaps).enumerate() {
        if part.is_gap_fixed {
            writer.text.push_str(part.gap);
        } else if !part.gap.trim().is_empty() {
            writer.comments(part.gap, gap);
        } else if !writer.gap(gap) && spacing::needs_space(parts, index) {
            writer.text.push(' ');
        }
        writer.text.push_str(part.token.text);
    }
    let tail = &source[parts.last().map_or(0, |last| last.token.span().end)..];
    writer.comments(tail, Gap::Line(0));
    writer.text.trim().to_owned()
}

struct Writer {
    text: String,
    /// That of the current line.
    level: usize,
    room: usize,
}

impl Writer {
    /// Says whether it wrote anything.
    fn gap(&mut self, gap: Gap) -> bool {
        match gap {
            Gap::Line(level) if level <= MOST_LEVELS && self.text.len() < self.room => {
                self.level = level;
                self.new_line();
            }
            Gap::Space => self.text.push(' '),
            Gap::Line(_) | Gap::None => return false,
        }
        true
    }

    fn new_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        if self.text.len() < self.room {
            self.text.push_str(&"    ".repeat(self.level));
        }
    }

    /// Writes the comments of `old_gap`, and then `gap`.
    fn comments(&mut self, old_gap: &str, gap: Gap) {
        let ends_a_line = old_gap.split_once('\n').is_some_and(|(end, _)| !end.trim().is_empty());
        let mut lines = old_gap.trim().lines().map(str::trim);
        if ends_a_line || !matches!(gap, Gap::Line(_)) {
            self.text.extend([" ", lines.next().unwrap_or_default()]);
        }
        if let Gap::Line(level) = gap {
            self.level = level.min(MOST_LEVELS);
        }
        for line in lines {
            self.new_line();
            self.text.push_str(line);
        }
        if matches!(gap, Gap::Line(_)) || old_gap.contains("//") {
            self.new_line();
        } else {
            self.text.push(' ');
        }
    }
}
