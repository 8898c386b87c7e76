//! What changed in an entry, token by token. An entry is often one line, so a diff by lines is no help.

use std::ops::Range;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::course::language::Language;
use crate::engines::pieces::{self, Difference, Piece};
use crate::support::escape::printable;
use crate::support::style::{BAD, GOOD};
use crate::support::text::{clipped, clipped_start, counted};

/// How many characters are shown on each side of a hunk, and the most of one change.
const CONTEXT: usize = 16;
const LONGEST_CHANGE: usize = 300;

/// Changes with at most this many characters between them are marked as one.
const NEAR: usize = 3;
/// A hunk takes no further change that would make it wider than this, without its context.
const WIDEST_HUNK: usize = 50;
const MOST_HUNKS: usize = 12;

/// For each hunk, the old text and the new in their context, with the tokens that differ marked.
/// Changes whose contexts would meet share a hunk, so no part of the source is shown twice.
pub fn text(language: Language, old: &str, new: &str) -> String {
    let (old, new) = (pieces::split(language, old), pieces::split(language, new));
    let hunks = hunks(&old, &new);
    let mut text = String::new();
    for (index, hunk) in hunks.iter().enumerate().take(MOST_HUNKS) {
        let (first, last) = (&hunk[0], &hunk[hunk.len() - 1]);
        let previous = index.checked_sub(1).and_then(|previous| hunks[previous].last());
        let before = match previous {
            Some(previous) => halves(&old[previous.old.end..first.old.start]).1,
            None => clipped_start(&pieces::joined(&old[..first.old.start]), CONTEXT),
        };
        let after = match hunks.get(index + 1) {
            Some(next) => halves(&old[last.old.end..next[0].old.start]).0,
            None => clipped(&pieces::joined(&old[last.old.end..]), CONTEXT),
        };
        let context = [before, after].map(|text| printable(&text));
        text += &excerpt('-', BAD, &old, hunk.iter().map(|change| &change.old), &context);
        text += &excerpt('+', GOOD, &new, hunk.iter().map(|change| &change.new), &context);
    }
    let unshown: usize = hunks.iter().skip(MOST_HUNKS).map(Vec::len).sum();
    if unshown > 0 {
        text += &format!("  and {}\n", counted(unshown, "more change"));
    }
    text
}

fn hunks(old: &[Piece], new: &[Piece]) -> Vec<Vec<Difference>> {
    let length = |pieces: &[Piece]| pieces::joined(pieces).chars().count();
    let mut hunks = Vec::<Vec<Difference>>::new();
    for next in pieces::differences(old, new) {
        if let Some(hunk) = hunks.last_mut() {
            let width = length(&old[hunk[0].old.start..next.old.end])
                .max(length(&new[hunk[0].new.start..next.new.end]));
            let last = hunk.last_mut().expect("a hunk has a change");
            let gap = length(&old[last.old.end..next.old.start]);
            if gap <= NEAR {
                (last.old.end, last.new.end) = (next.old.end, next.new.end);
                continue;
            }
            if gap <= 2 * CONTEXT && width <= WIDEST_HUNK {
                hunk.push(next);
                continue;
            }
        }
        hunks.push(vec![next]);
    }
    hunks
}

/// What lies between two hunks, as the context after the first and that before the second.
fn halves(gap: &[Piece]) -> (String, String) {
    let gap = pieces::joined(gap);
    let shown = CONTEXT.min(gap.chars().count().div_ceil(2));
    let rest = CONTEXT.min(gap.chars().count() - shown);
    (clipped(&gap, shown), clipped_start(&gap, rest))
}

fn excerpt<'a>(
    sign: char,
    style: Style,
    source: &[Piece],
    changes: impl Iterator<Item = &'a Range<usize>>,
    [before, after]: &[String; 2],
) -> String {
    let (mut line, mut marks) = (before.clone(), " ".repeat(before.width()));
    let mut done = None;
    for change in changes {
        let same = printable(&pieces::joined(&source[done.unwrap_or(change.start)..change.start]));
        let changed = printable(&clipped(&pieces::joined(&source[change.clone()]), LONGEST_CHANGE));
        line += &format!("{same}{style}{changed}{style:#}");
        marks += &(" ".repeat(same.width()) + &"^".repeat(changed.width()));
        done = Some(change.end);
    }
    let mut lines = format!("{style}{sign}{style:#} {line}{after}\n");
    if marks.contains('^') {
        lines += &format!("  {style}{}{style:#}\n", marks.trim_end());
    }
    lines
}

#[cfg(test)]
mod tests {
    use caddie::Random;

    use super::*;
    use crate::support::style::plain;

    #[test]
    fn changes_that_are_close_share_a_hunk() {
        let diff = text(Language::Rust, "let a=false;let b=0u64;a", "let a=1<0;let b=0;a");
        let lines = [
            "- let a=false;let b=0u64;a",
            "        ^^^^^       ^^^^",
            "+ let a=1<0;let b=0;a",
            "        ^^^       ^",
        ];
        assert_eq!(plain(&diff).lines().collect::<Vec<_>>(), lines);
    }

    #[test]
    fn no_part_of_a_source_is_shown_twice() {
        let old: Vec<_> = ('一'..).take(150).map(String::from).collect();
        for seed in 0..200 {
            let mut random = Random::new(seed);
            let edit = |name: &String| if random.one_in(8) { "x".into() } else { name.clone() };
            let new: Vec<_> = old.iter().map(edit).collect();
            let diff = plain(&text(Language::JavaScript, &old.join("+"), &new.join("+")));
            let shown: String = diff.lines().filter(|line| line.starts_with('-')).collect();
            assert!(old.iter().all(|name| shown.matches(name).count() <= 1), "{diff}");
        }
    }
}
