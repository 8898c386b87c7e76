// The start of a small module's crate: `core` and `alloc` stand in for `std`, a panic is a bare
// trap, and memory is used again only once all of it has been freed.
#![no_std]
// The imports are the prelude that an entry expects, whether or not it uses them.
#![allow(unused_imports)]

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

    /// Where the heap starts, or 0 before the first allocation.
    static mut START: usize = 0;
    /// The bytes handed out since the heap was last empty, and the blocks that are still in use.
    static mut USED: usize = 0;
    static mut BLOCKS: usize = 0;

    // SAFETY: there is one thread, and each block is above all in use and within the memory.
    unsafe impl GlobalAlloc for Bump {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            let end = wasm32::memory_size(0) * PAGE;
            unsafe {
                if START == 0 {
                    START = end;
                }
                let block = (START + USED).next_multiple_of(layout.align());
                let lacking = (block + layout.size()).saturating_sub(end);
                if wasm32::memory_grow(0, lacking.div_ceil(PAGE)) == usize::MAX {
                    wasm32::unreachable();
                }
                USED = block + layout.size() - START;
                BLOCKS += 1;
                block as *mut u8
            }
        }

        unsafe fn dealloc(&self, _: *mut u8, _: Layout) {
            unsafe {
                BLOCKS -= 1;
                if BLOCKS == 0 {
                    USED = 0;
                }
            }
        }
    }
};
