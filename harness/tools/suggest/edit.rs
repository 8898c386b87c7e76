//! A change to a source, and what it comes to.

use std::ops::Range;

use crate::engines::rust::source::spacing;
use crate::support::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Change,
    ChangeEvery,
    Delete,
    Fold,
    Hoist,
    Infer,
    Inline,
    Merge,
    MoveAcross,
    Reduce,
    Reorder,
    Unwrap,
}

impl EditKind {
    fn verb(self) -> &'static str {
        match self {
            Self::Change => "change",
            Self::ChangeEvery => "change every",
            Self::Delete => "delete",
            Self::Fold => "fold",
            Self::Hoist => "hoist",
            Self::Infer => "infer",
            Self::Inline => "inline",
            Self::Merge => "merge",
            Self::MoveAcross => "move across",
            Self::Reduce => "reduce",
            Self::Reorder => "reorder",
            Self::Unwrap => "unwrap",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: EditKind,
    /// Each range and the text that replaces it.
    pub parts: Vec<(Range<usize>, String)>,
}

impl Edit {
    pub fn new(kind: EditKind, range: Range<usize>, text: impl Into<String>) -> Self {
        Self { kind, parts: vec![(range, text.into())] }
    }

    pub fn and(mut self, range: Range<usize>, text: impl Into<String>) -> Self {
        self.parts.push((range, text.into()));
        self
    }

    /// The edit in words, by its first part.
    pub fn describe(&self, source: &str) -> String {
        let (range, new) = &self.parts[0];
        let old = text::clipped(&source[range.clone()], 40);
        let verb = self.kind.verb();
        match (old.is_empty(), new.trim()) {
            (_, "") => format!("{verb} `{old}`"),
            (true, new) => format!("{verb} `{new}`"),
            (_, new) => format!("{verb} `{old}` to `{new}`"),
        }
    }

    /// What tells this edit from others, even once the source has changed elsewhere.
    pub fn identity(&self, source: &str) -> String {
        const CONTEXT: usize = 5;
        let part = |(range, new): &(Range<usize>, String)| {
            let before = source.floor_char_boundary(range.start.saturating_sub(CONTEXT));
            let after = source.ceil_char_boundary(range.end + CONTEXT);
            format!(
                "{}\0{}\0{}\0{new}\0",
                &source[before..range.start],
                &source[range.clone()],
                &source[range.end..after]
            )
        };
        self.parts.iter().map(part).collect()
    }
}

/// `source` with all of `edits` made and tightened, unless they overlap or break its tokens.
pub fn apply<'a>(source: &str, edits: impl IntoIterator<Item = &'a Edit>) -> Option<String> {
    let mut parts: Vec<_> = edits.into_iter().flat_map(|edit| &edit.parts).collect();
    parts.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut copied) = (String::new(), 0);
    for (range, new) in parts {
        // Spaces keep the new tokens from running into their neighbours.
        edited.extend([source.get(copied..range.start)?, " ", new, " "]);
        copied = range.end;
    }
    spacing::tighten(&(edited + &source[copied..])).ok()
}
