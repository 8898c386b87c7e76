//! A change to a source, and what it comes to.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::support::text;
use crate::tools::syntax::spacing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    Change,
    ChangeEvery,
    /// A change that is best left until the code is simple.
    ChangeLate,
    /// A `?` becomes a `map`.
    Chain,
    Delete,
    Fold,
    /// A constant or an operator changes for no reason.
    Guess,
    Hoist,
    Infer,
    Inline,
    Merge,
    MoveAcross,
    Reduce,
    Reorder,
    /// Several places change together, as the text says.
    Rework(&'static str),
    /// A variable stands for an expression that may have its value.
    Substitute,
    Unwrap,
}

/// The order in which edits are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Likely,
    /// These work as often, but make code that other edits no longer fit.
    Packing,
    Unlikely,
    Bold,
}

impl EditKind {
    pub fn tier(self) -> Tier {
        match self {
            Self::Chain | Self::ChangeLate | Self::Hoist | Self::Merge => Tier::Packing,
            Self::Delete | Self::Reduce | Self::Substitute => Tier::Unlikely,
            Self::Guess => Tier::Bold,
            _ => Tier::Likely,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::Change | Self::ChangeLate | Self::Guess | Self::Substitute => "change",
            Self::ChangeEvery => "change every",
            Self::Chain => "chain",
            Self::Delete => "delete",
            Self::Fold => "fold",
            Self::Hoist => "hoist",
            Self::Infer => "infer",
            Self::Inline => "inline",
            Self::Merge => "merge",
            Self::MoveAcross => "move across",
            Self::Reduce => "reduce",
            Self::Reorder => "reorder",
            Self::Rework(what) => what,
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

    /// Whether it can make a tightened source shorter. This is much quicker than making it.
    pub fn may_shorten(&self, source: &str) -> bool {
        let most_saved = |(range, new): &(Range<usize>, String)| {
            let space_before = usize::from(source[..range.start].ends_with(' '));
            let space_after = usize::from(source[range.end..].starts_with(' '));
            let added = new.chars().filter(|&c| c != ' ').count();
            (range.len() + space_before + space_after) as i64 - added as i64
        };
        self.parts.iter().map(most_saved).sum::<i64>() > 0
    }

    /// The edit in words, by its first part.
    pub fn describe(&self, source: &str) -> String {
        if let EditKind::Rework(what) = self.kind {
            return what.into();
        }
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
    pub fn identity(&self, source: &str) -> u64 {
        const CONTEXT: usize = 5;
        let mut hasher = DefaultHasher::new();
        for (range, new) in &self.parts {
            let before = source.floor_char_boundary(range.start.saturating_sub(CONTEXT));
            let after = source.ceil_char_boundary(range.end + CONTEXT);
            (&source[before..after], range.start - before, range.len(), new).hash(&mut hasher);
        }
        // A change anywhere may be what a rework was waiting for.
        if let EditKind::Rework(_) = self.kind {
            source.len().hash(&mut hasher);
        }
        hasher.finish()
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
