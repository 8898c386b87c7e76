//! Turning an entry's source into an engine that can be played: one folder a language.

pub mod javascript;
pub mod pieces;
pub mod program;
pub mod rust;
pub mod verdict;

use anyhow::Result;
use caddie::{Engine, Fault, WinnerEngine};

use self::rust::Compiler;
use self::verdict::{Blame, Finding, Verdict};
use crate::course::language::Language;
use crate::course::{Entry, HoleSpec};

/// What an entry is loaded for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Build {
    /// For a quick verdict, which may be provisional.
    Quick,
    /// With all that the contract promises, and a panic's message.
    Full,
    /// Like `Full`, and keeping what the entry prints.
    Printing,
}

/// An entry that is ready to play, or why it cannot be.
pub type Loaded = Result<Box<dyn LoadedEntry>, Finding>;

/// Readies an entry to play. A Rust compiler is looked for only if it is needed.
pub fn load(compiler: &Compiler, entry: &Entry, spec: &HoleSpec, build: Build) -> Result<Loaded> {
    let source = match &entry.source {
        Ok(source) => source,
        Err(reason) => return Ok(Err(Finding::new(Verdict::Refused, reason))),
    };
    match entry.language {
        Language::Rust => rust::load(compiler.get()?, source, spec, build),
        Language::JavaScript => javascript::load(source, spec, build),
    }
}

/// What a language's verdicts depend on beside caddie itself, for the cache's keys.
pub fn identity(compiler: &Compiler, language: Language) -> Result<&str> {
    match language {
        Language::Rust => Ok(&compiler.get()?.identity),
        Language::JavaScript => Ok("built in"),
    }
}

pub trait LoadedEntry: Send + Sync {
    fn new_engine(&self) -> Box<dyn AnyEngine + '_>;

    /// How many of its engines may play at once.
    fn threads(&self) -> usize;

    /// Whether a panic or a limit calls for another run, on [`Build::Full`].
    fn is_provisional(&self) -> bool {
        false
    }

    /// Whether any of its engines has.
    fn has_called_is_match(&self) -> bool {
        false
    }
}

/// How a language writes an answer.
#[derive(Clone, Copy, Debug)]
pub enum Notation {
    Rust,
    JavaScript,
    /// The lines of `--program`.
    Lines,
}

/// An engine that can play a hole of any kind.
pub trait AnyEngine: Engine + WinnerEngine + caddie::BoardEngine {
    fn notation(&self) -> Notation {
        Notation::Rust
    }

    /// What the entry has printed since this was last asked, where that is kept.
    fn take_printed(&mut self) -> String {
        String::new()
    }

    /// What its latest fault rests on.
    fn blame(&self) -> Blame {
        Blame::Entry
    }
}

/// The answer to one click, from an engine that plays many clicks at a time, as `play_on` does.
pub fn play_one<T>(
    click: usize,
    play_on: impl FnOnce(&[usize], &mut Vec<T>) -> Result<(), Fault>,
) -> Result<T, Fault> {
    let mut answers = Vec::new();
    play_on(&[click], &mut answers)?;
    answers.pop().ok_or_else(|| Fault::Garbled("left a click without an answer".into()))
}
