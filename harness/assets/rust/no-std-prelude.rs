// The start of a small module's crate: `core` and `alloc` stand in for `std`, a panic is a bare
// trap. caddie appends `stack-heap.rs`.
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
    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
};
