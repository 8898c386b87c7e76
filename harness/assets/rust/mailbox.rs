// The mailbox: the words, of four bytes, through which an entry's module is asked and answers. This
// file is compiled both into the module and into caddie, whose sandbox and prover read it.

/// Where the address and the length of a panic's message are, and those of what has been printed.
pub const PANIC_MESSAGE: usize = 0;
// Only the build that prints uses it.
#[allow(dead_code)]
pub const PRINTED: usize = 2;
/// How many clicks of this call have their answer, which tells where a trap came. In a winner hole,
/// the winner, and in a board hole, the status.
pub const ANSWERED: usize = 4;
/// Where the slots of a game's clicks start, or the cells of a board.
pub const CONTENTS: usize = 5;

/// A slot starts with a click. It becomes 0 for `None`; or else 1 for a move or 2 for a win, and
/// then the cell and the player.
pub const SLOT_WORDS: usize = 3;
pub const CLICKS_PER_CALL: usize = 256;
pub const MAILBOX_WORDS: usize = CONTENTS + SLOT_WORDS * CLICKS_PER_CALL;
