//! The names that are in scope at one point of a walk through an entry.

use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NameKind {
    Variable,
    /// A function or a static: only an expression names it.
    Value,
    /// A constant, which a pattern or a generic argument can name too.
    Constant,
    /// A type, which can start any path.
    Type,
}

/// What a use of a name refers to.
#[derive(PartialEq)]
pub enum Meaning {
    Declared,
    /// It is declared, but a `use` with a `*` further in may hide that.
    InDoubt,
    Foreign,
}

/// A point to go back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    declared: usize,
    /// Variables that were declared before this many names are out of an item's reach.
    item_start: usize,
    /// Names that were declared before this many may be hidden.
    glob_start: usize,
}

#[derive(Default)]
pub struct Scopes {
    declared: Vec<(String, NameKind)>,
    /// Where each name is in `declared`, the innermost last.
    positions: HashMap<(String, NameKind), Vec<usize>>,
    item_start: usize,
    glob_start: usize,
}

impl Scopes {
    pub fn mark(&self) -> Mark {
        let (item_start, glob_start) = (self.item_start, self.glob_start);
        Mark { declared: self.declared.len(), item_start, glob_start }
    }

    pub fn go_back_to(&mut self, mark: Mark) {
        for name in self.declared.drain(mark.declared..) {
            self.positions.entry(name).or_default().pop();
        }
        (self.item_start, self.glob_start) = (mark.item_start, mark.glob_start);
    }

    pub fn enter_item(&mut self) {
        self.item_start = self.declared.len();
    }

    pub fn import_glob(&mut self) {
        self.glob_start = self.declared.len();
    }

    pub fn declare(&mut self, name: &str, kind: NameKind) {
        self.positions.entry((name.into(), kind)).or_default().push(self.declared.len());
        self.declared.push((name.into(), kind));
    }

    /// What `name` refers to, where only these kinds can be meant.
    pub fn meaning(&self, name: &str, kinds: &[NameKind]) -> Meaning {
        let innermost = |&kind: &NameKind| {
            let position = *self.positions.get(&(name.into(), kind))?.last()?;
            (kind != NameKind::Variable || position >= self.item_start).then_some(position)
        };
        match kinds.iter().filter_map(innermost).max() {
            Some(position) if position >= self.glob_start => Meaning::Declared,
            Some(_) => Meaning::InDoubt,
            None => Meaning::Foreign,
        }
    }
}
