//! What a page's module knows of the rules. caddie appends `page-answer.rs`, and the hole's
//! `CELLS`, `CLICKS` and `PLAYERS`, with a winner hole's `LINES`.

// Each kind of hole uses a part of this.
#![allow(dead_code)]

/// The answer to a click that has placed a piece, which makes so many `pieces` in all.
#[inline(always)]
pub fn packed(cell: usize, player: usize, won: bool, pieces: usize) -> usize {
    let message = match (won, pieces) {
        (true, _) => WON + PLAYERS + player,
        (_, CELLS) => 2 * PLAYERS,
        _ => pieces % PLAYERS,
    };
    (cell << CELL_SHIFT) + (player << PLAYER_SHIFT) + PLACED + message
}

/// Whether the board is one that no entry need handle.
#[cfg(winner)]
#[inline(always)]
pub fn has_two_winners(holder_of: impl Fn(usize) -> u8) -> bool {
    let has_line = |&player: &u8| {
        LINES.iter().any(|line| line.iter().all(|&cell| holder_of(cell.into()) == player))
    };
    (1..=PLAYERS as u8).filter(has_line).count() > 1
}
