//! What a JavaScript entry may use. Steps and memory decide; a worker's clocks are only a backstop.

/// A step is a call or a branch. It takes about as long as this many wasm instructions.
pub const FUEL_PER_STEP: u64 = 50;

/// QuickJS counts its steps in lots of this many.
pub const STEPS_PER_POLL: u64 = 10_000;

/// The steps for starting a game, on top of those for its clicks: a second or so.
pub const GAME_STEPS: u64 = 40_000_000;

pub const HEAP_BYTES: usize = 128 << 20;
pub const STACK_BYTES: usize = 8 << 20;
