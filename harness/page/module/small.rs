// The start of a small module's crate: `core` and `alloc` stand in for `std`, a panic is a bare
// trap, and memory is never freed, since a game is short and gets a fresh instance.
#![no_std]

extern crate core as std;

use alloc::borrow::ToOwned;
use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

const _: () = {
    use core::alloc::{GlobalAlloc, Layout};
    use core::arch::wasm32;

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        wasm32::unreachable()
    }

    const PAGE: usize = 1 << 16;

    struct Bump;

    #[global_allocator]
    static BUMP: Bump = Bump;

    /// The first free address, or 0 before the first allocation.
    static mut FREE: usize = 0;

    // SAFETY: there is one thread, and each block is above all earlier ones and within the memory.
    unsafe impl GlobalAlloc for Bump {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            let end = wasm32::memory_size(0) * PAGE;
            let free = unsafe { FREE };
            let start = if free == 0 { end } else { free }.next_multiple_of(layout.align());
            let free = start + layout.size();
            if free > end && wasm32::memory_grow(0, (free - end).div_ceil(PAGE)) == usize::MAX {
                wasm32::unreachable();
            }
            unsafe { FREE = free };
            start as *mut u8
        }

        unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
    }
};
