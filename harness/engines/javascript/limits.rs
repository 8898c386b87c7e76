//! What a JavaScript entry may use. Steps and memory decide; the clocks are only a backstop.

use std::time::Duration;

/// A step is a call or a branch. It takes about as long as this many wasm instructions.
pub const FUEL_PER_STEP: u64 = 50;

/// QuickJS counts its steps in lots of this many.
pub const STEPS_PER_POLL: u64 = 10_000;

/// The steps for starting a game, on top of those for its clicks: a second or so.
pub const GAME_STEPS: u64 = 40_000_000;

pub const HEAP_BYTES: usize = 128 << 20;
pub const STACK_BYTES: usize = 8 << 20;

/// For the whole worker, should QuickJS get memory in some way that is not counted.
pub const PROCESS_BYTES: u64 = 512 << 20;

/// The processor time for one game. A built-in function can take any time in one step.
pub const GAME_TIME: Duration = Duration::from_secs(20);

/// The processor time for a whole run, to which each click adds so much for each unit of its fuel.
pub const RUN_TIME: Duration = Duration::from_secs(100);
pub const NANOSECONDS_PER_FUEL: u64 = 2;
