//! A heap for an entry that keeps a growing list for each column.
//!
//! In the standard heap, the order of the moves decides where each list lies, which defeats a proof.
//! Here each column has a place of its own, for the first small block that a click on it asks for.

use std::alloc::{GlobalAlloc, Layout, System};

const MOST_COLUMNS: usize = 19;

type Place = [u64; 32];

static mut PLACES: [Place; MOST_COLUMNS] = [[0; 32]; MOST_COLUMNS];
static mut IS_TAKEN: [bool; MOST_COLUMNS] = [false; MOST_COLUMNS];
/// The column that is being clicked.
static mut CLICKED: Option<usize> = None;

pub fn during_click<T>(column: usize, play: impl FnOnce(usize) -> T) -> T {
    unsafe { CLICKED = Some(column) };
    let answer = play(column);
    unsafe { CLICKED = None };
    answer
}

fn column_of(block: *mut u8) -> Option<usize> {
    let column = block.addr().wrapping_sub((&raw const PLACES).addr()) / size_of::<Place>();
    (column < MOST_COLUMNS).then_some(column)
}

struct ColumnHeap;

#[global_allocator]
static HEAP: ColumnHeap = ColumnHeap;

// SAFETY: there is one thread, and a place holds one block at a time, which fits it.
unsafe impl GlobalAlloc for ColumnHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let fits = layout.size() <= size_of::<Place>() && layout.align() <= align_of::<Place>();
        unsafe {
            match CLICKED {
                Some(column) if fits && !IS_TAKEN[column] => {
                    IS_TAKEN[column] = true;
                    (&raw mut PLACES[column]).cast()
                }
                _ => System.alloc(layout),
            }
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            if column_of(block).is_none() {
                return System.realloc(block, layout, size);
            }
            if size <= size_of::<Place>() {
                return block;
            }
            let moved = System.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size());
                self.dealloc(block, layout);
            }
            moved
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe {
            match column_of(block) {
                Some(column) => (PLACES[column], IS_TAKEN[column]) = ([0; 32], false),
                None => System.dealloc(block, layout),
            }
        }
    }
}
