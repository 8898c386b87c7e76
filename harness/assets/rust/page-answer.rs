// How a game page's module packs its answer to a click, unless that is 0 for an ignored one. This
// file is compiled both into the module and into caddie, which hands its numbers to the script.

/// The bits that number the message. Those are each player's turn, each player's win, and a draw.
pub const MESSAGE_MASK: usize = 15;
/// Always set.
pub const PLACED: usize = 16;
pub const WON: usize = 32;
pub const PLAYER_SHIFT: usize = 6;
pub const PLAYER_MASK: usize = 3;
pub const CELL_SHIFT: usize = 8;
