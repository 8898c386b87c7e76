//! Turning an entry's source into an engine that can be played: one folder a language.

pub mod javascript;
pub mod pieces;
pub mod rust;
pub mod verdict;

use caddie::{Answer, Engine, Fault, WinnerEngine};

/// An engine that can play a hole of any kind.
pub trait AnyEngine: Engine + WinnerEngine {
    /// What the entry has printed since this was last asked, where that is kept.
    fn take_printed(&mut self) -> String {
        String::new()
    }
}

/// [`Engine::play`] for an engine that plays many clicks at a time, as `play_on` does.
pub fn play_one(
    click: usize,
    play_on: impl FnOnce(&[usize], &mut Vec<Answer>) -> Result<(), Fault>,
) -> Result<Answer, Fault> {
    let mut answers = Vec::new();
    play_on(&[click], &mut answers)?;
    answers.pop().ok_or_else(|| Fault::Garbled("left a click without an answer".into()))
}
