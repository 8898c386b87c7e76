//! A page's module: the entry behind the `Engine` trait, exported through wasm-bindgen.
//!
//! All the game's logic is here, so that the page's script only paints. The sandbox's `page.rs`
//! reads the same answers. caddie appends `closure-storage.rs`, and brings in the entry's function
//! as `new`. A module has one thread, which is why the statics are sound.

use wasm_bindgen::prelude::wasm_bindgen;

// Each kind of hole uses a part of this.
#[allow(dead_code)]
#[path = "engine.rs"]
mod engine;
#[path = "page-rules.rs"]
mod rules;

#[cfg(not(board))]
use engine::Fault;

#[wasm_bindgen]
extern "C" {
    pub fn is_match(pattern: &str, text: &str) -> bool;
}

/// An entry's closure, and the function that makes it.
#[cfg(not(board))]
struct Entry<F> {
    new: fn() -> F,
    closure: *mut F,
}

#[cfg(not(board))]
fn entry<F>(new: fn() -> F) -> Entry<F> {
    Entry { new, closure: aligned_place_for(new) }
}

/// Room that the linker aligns, which spares a page the code that `place_for` needs for that.
#[repr(align(8))]
struct AlignedRoom(#[allow(dead_code)] [u8; room_for(new)]);

static mut ALIGNED_ROOM: AlignedRoom = AlignedRoom([0; room_for(new)]);

fn aligned_place_for<F>(new: fn() -> F) -> *mut F {
    let fits = align_of::<F>() <= align_of::<AlignedRoom>();
    if fits { (&raw mut ALIGNED_ROOM).cast() } else { place_for(new) }
}

#[cfg(game)]
mod game {
    use core::mem::ManuallyDrop;

    use super::engine::{Answer, Engine, Move};
    use super::{Entry, Fault, entry, new, rules, wasm_bindgen};

    impl<F: FnMut(usize) -> Option<(usize, usize, bool)>> Engine for Entry<F> {
        #[inline(always)]
        fn start(&mut self) -> Result<(), Fault> {
            unsafe { self.closure.write((self.new)()) };
            Ok(())
        }

        #[inline(always)]
        fn play(&mut self, click: usize) -> Result<Answer, Fault> {
            Ok(unsafe { (*self.closure)(click) }.into())
        }
    }

    static mut PIECES: usize = 0;

    #[wasm_bindgen(js_name = s)]
    pub fn start() {
        // No call fails, and dropping a `Fault` would bring the allocator into every page.
        let _ = ManuallyDrop::new(entry(new).start());
    }

    /// Plays a click on any cell, and answers as `page-answer.rs` says.
    #[wasm_bindgen(js_name = c)]
    pub fn click(cell: usize) -> usize {
        let Ok(Answer::Placed(Move { cell, player, won })) =
            *ManuallyDrop::new(entry(new).play(cell % rules::CLICKS))
        else {
            return 0;
        };
        let pieces = unsafe {
            PIECES += 1;
            PIECES
        };
        rules::packed(cell, player, won, pieces)
    }
}

#[cfg(winner)]
mod winner {
    use super::engine::WinnerEngine;
    use super::rules::{CELLS, PLAYERS};
    use super::{Entry, Fault, entry, new, rules, wasm_bindgen};

    impl<F: Fn([usize; CELLS]) -> usize> WinnerEngine for Entry<F> {
        fn start(&mut self) -> Result<(), Fault> {
            unsafe { self.closure.write((self.new)()) };
            Ok(())
        }

        fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
            Ok(unsafe { (*self.closure)(core::array::from_fn(|cell| cells[cell].into())) })
        }
    }

    static mut BOARD: [u8; CELLS] = [0; CELLS];

    #[wasm_bindgen(js_name = s)]
    pub fn start() {
        entry(new).start().ok();
    }

    /// Gives a cell to the next player, or empties it, and answers with what it now holds.
    #[wasm_bindgen(js_name = c)]
    pub fn click(cell: usize) -> u8 {
        let cell = unsafe { &mut BOARD[cell % CELLS] };
        *cell = (*cell + 1) % (PLAYERS as u8 + 1);
        *cell
    }

    /// The entry's answer; or, on a board that no entry need handle, one more than the last player.
    #[wasm_bindgen(js_name = a)]
    pub fn answer() -> usize {
        let board = unsafe { BOARD };
        if rules::has_two_winners(|cell| board[cell]) {
            return PLAYERS + 1;
        }
        entry(new).winner(&board).unwrap_or(0)
    }
}

/// The closure is called directly: a `Position` would bring the allocator into every page.
#[cfg(board)]
mod board {
    use super::rules::CELLS;
    use super::{aligned_place_for, new, wasm_bindgen};

    static mut BOARD: [usize; CELLS] = [0; CELLS];

    #[wasm_bindgen(js_name = s)]
    pub fn start() {
        unsafe { aligned_place_for(new).write(new()) };
    }

    /// Sets a cell of the first board.
    #[wasm_bindgen(js_name = b)]
    pub fn set(cell: usize, value: usize) {
        unsafe { BOARD[cell % CELLS] = value };
    }

    /// Plays a click, and answers with the status.
    #[wasm_bindgen(js_name = c)]
    pub fn click(click: usize) -> usize {
        let board = &raw mut BOARD;
        unsafe { (*aligned_place_for(new))(click, &mut *board) }
    }

    /// What a cell holds.
    #[wasm_bindgen(js_name = a)]
    pub fn value(cell: usize) -> usize {
        unsafe { BOARD[cell % CELLS] }
    }
}
