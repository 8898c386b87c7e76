//! Merging two golfers' changes to one entry, token by token. Git merges by lines, and an entry has one.

use std::ops::Range;

use crate::course::language::Language;
use crate::engines::pieces::{self, Piece, PieceKind};

/// A range of the base's pieces, and what one side has in its place.
#[derive(PartialEq)]
struct Replacement<'a> {
    range: Range<usize>,
    pieces: &'a [Piece<'a>],
}

impl Replacement<'_> {
    /// Whether both can be made, this one first. An insertion that touches another change has no
    /// sure place before or after it.
    fn is_clear_of(&self, later: &Self) -> bool {
        let has_insertion = self.range.is_empty() || later.range.is_empty();
        self.range.end < later.range.start || self.range.end == later.range.start && !has_insertion
    }
}

/// `base` with the changes of both sides, unless they conflict.
pub fn merged(language: Language, base: &str, ours: &str, theirs: &str) -> Option<String> {
    let [base, ours, theirs] = [base, ours, theirs].map(|source| pieces::split(language, source));
    let mut replacements = Vec::new();
    for side in [&ours, &theirs] {
        for difference in pieces::differences(&base, side) {
            replacements.push(Replacement { range: difference.old, pieces: &side[difference.new] });
        }
    }
    replacements.sort_by_key(|replacement| (replacement.range.start, replacement.range.end));
    replacements.dedup();
    if !replacements.windows(2).all(|pair| pair[0].is_clear_of(&pair[1])) {
        return None;
    }

    let (mut result, mut copied) = (Vec::new(), 0);
    for Replacement { range, pieces } in replacements {
        result.extend_from_slice(&base[copied..range.start]);
        result.extend_from_slice(pieces);
        copied = range.end;
    }
    result.extend_from_slice(&base[copied..]);

    // Two tokens that the changes have brought together may read as one.
    let text = pieces::joined(&result);
    (tokens(&pieces::split(language, &text)) == tokens(&result)).then_some(text)
}

fn tokens<'a>(pieces: &[Piece<'a>]) -> Vec<&'a str> {
    pieces.iter().filter(|piece| piece.kind != PieceKind::Gap).map(|piece| piece.text).collect()
}

/// Both sides whole, between git's usual markers.
pub fn conflict(ours: &str, theirs: &str) -> String {
    let [ours, theirs] = [ours, theirs].map(|side| side.strip_suffix('\n').unwrap_or(side));
    format!("<<<<<<< ours\n{ours}\n=======\n{theirs}\n>>>>>>> theirs\n")
}

#[cfg(test)]
mod tests {
    fn merged(base: &str, ours: &str, theirs: &str) -> Option<String> {
        super::merged(super::Language::Rust, base, ours, theirs)
    }

    #[test]
    fn independent_savings_are_both_kept() {
        let base = "let w=false;if a==0{b=b+1}\n";
        for (ours, theirs, both) in [
            (
                "let w=1<0;if a==0{b=b+1}\n",
                "let w=false;if a<1{b+=1}\n",
                "let w=1<0;if a<1{b+=1}\n",
            ),
            ("let w=1<0;if a<1{b=b+1}\n", "let w=1<0;if a==0{b+=1}\n", "let w=1<0;if a<1{b+=1}\n"),
            (base, "x", "x"),
        ] {
            assert_eq!(merged(base, ours, theirs).as_deref(), Some(both));
            assert_eq!(merged(base, theirs, ours).as_deref(), Some(both));
        }
    }

    #[test]
    fn changes_to_one_token_conflict() {
        assert_eq!(merged("w=false;", "w=1<0;", "w=0>1;"), None);
        assert_eq!(merged("f(a)", "f(a,b)", "f(a,c)"), None);
    }

    #[test]
    fn tokens_are_never_run_together() {
        assert_eq!(merged("a>(b)", "a-(b)", "a>>(b)"), None);
        assert_eq!(merged("x&*y", "x|*y", "x&|y"), None);
    }
}
