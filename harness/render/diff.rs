//! What changed in an entry, token by token. An entry is often one line, so a diff by lines is no help.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::course::language::Language;
use crate::engines::pieces::{self, Difference, Piece};
use crate::support::escape::printable;
use crate::support::style::{BAD, GOOD};
use crate::support::text::{clipped, clipped_start, counted};

/// How many characters are shown on each side of a change, and the most of a change itself.
const CONTEXT: usize = 16;
const LONGEST_CHANGE: usize = 300;

/// Changes with at most this many characters between them are shown as one.
const NEAR: usize = 3;
const MOST_CHANGES: usize = 12;

/// For each change, the old text and the new in their context, with the tokens that differ marked.
pub fn text(language: Language, old: &str, new: &str) -> String {
    let (old, new) = (pieces::split(language, old), pieces::split(language, new));
    let mut changes = Vec::<Difference>::new();
    for next in pieces::differences(&old, &new) {
        match changes.last_mut() {
            Some(last) if pieces::joined(&old[last.old.end..next.old.start]).len() <= NEAR => {
                (last.old.end, last.new.end) = (next.old.end, next.new.end);
            }
            _ => changes.push(next),
        }
    }
    let mut text = String::new();
    for change in changes.iter().take(MOST_CHANGES) {
        text += &excerpt('-', BAD, &old, change.old.clone());
        text += &excerpt('+', GOOD, &new, change.new.clone());
    }
    if changes.len() > MOST_CHANGES {
        text += &format!("  and {}\n", counted(changes.len() - MOST_CHANGES, "more change"));
    }
    text
}

fn excerpt(sign: char, style: Style, source: &[Piece], changed: Range<usize>) -> String {
    let before = printable(&clipped_start(&pieces::joined(&source[..changed.start]), CONTEXT));
    let after = printable(&clipped(&pieces::joined(&source[changed.end..]), CONTEXT));
    let changed = printable(&clipped(&pieces::joined(&source[changed]), LONGEST_CHANGE));
    let mut lines = format!("{style}{sign}{style:#} {before}{style}{changed}{style:#}{after}\n");
    if !changed.is_empty() {
        lines += &format!(
            "  {}{style}{}{style:#}\n",
            " ".repeat(before.width()),
            "^".repeat(changed.width())
        );
    }
    lines
}
