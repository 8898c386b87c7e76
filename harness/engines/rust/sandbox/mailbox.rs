//! The mailbox's layout, and all that is written into it before a call. The sandbox and the prover
//! both go by this, so they cannot disagree on what an entry finds there.

#[path = "../../../assets/rust/mailbox.rs"]
mod layout;

pub use self::layout::*;

/// Each word that is written to ask about some clicks of a game, and its value.
pub fn asking_clicks(clicks: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let slots = (CONTENTS..).step_by(SLOT_WORDS);
    [(ANSWERED, 0)].into_iter().chain(slots.zip(clicks.iter().copied()))
}

/// Likewise to hand over a board.
pub fn holding_board<T>(cells: impl Iterator<Item = T>) -> impl Iterator<Item = (usize, T)> {
    (CONTENTS..).zip(cells)
}
