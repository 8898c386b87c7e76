//! QuickJS's memory, counted so that running out ends the game even if the entry catches the error.

use std::ptr;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

use super::meter::Meter;
use crate::engines::javascript::limits::HEAP_BYTES;
use crate::engines::worker::messages::Problem;

pub struct CountingAllocator {
    meter: Rc<Meter>,
    used: usize,
}

impl CountingAllocator {
    pub fn new(meter: Rc<Meter>) -> Self {
        Self { meter, used: 0 }
    }

    /// Has `allocate` put a block of `size` in the place of one of `old_size`, if that fits.
    fn counted(
        &mut self,
        old_size: usize,
        size: usize,
        allocate: impl FnOnce() -> *mut u8,
    ) -> *mut u8 {
        if (self.used - old_size).saturating_add(size) > HEAP_BYTES {
            self.meter.stop(Problem::Limit(format!(
                "needs more than {} MiB of memory",
                HEAP_BYTES >> 20
            )));
            return ptr::null_mut();
        }
        let block = allocate();
        if block.is_null() {
            // The machine lacks memory that the entry is entitled to, which must not read as its fault.
            std::process::abort();
        }
        // SAFETY: the block has just come from this allocator.
        self.used = self.used - old_size + unsafe { Self::usable_size(block) };
        block
    }
}

// SAFETY: each block is one of `RustAllocator`'s, and a null pointer is an allowed refusal.
unsafe impl Allocator for CountingAllocator {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.counted(0, size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.counted(0, count.saturating_mul(size), || {
            RustAllocator.calloc(count.max(1), size.max(1))
        })
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller vouches for the block.
        unsafe {
            self.used -= Self::usable_size(block);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller vouches for the block.
        unsafe {
            self.counted(Self::usable_size(block), size, || RustAllocator.realloc(block, size))
        }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller vouches for the block.
        unsafe { RustAllocator::usable_size(block) }
    }
}
