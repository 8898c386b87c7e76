// The end of every runtime: where the entry's closure lives. On the heap, it would make each
// instance grow its memory, and bring an allocator into each page.

static mut ROOM: [u8; room_for(new)] = [0; room_for(new)];

const fn room_for<F>(_: fn() -> F) -> usize {
    size_of::<F>() + align_of::<F>()
}

fn place_for<F>(_: fn() -> F) -> *mut F {
    let mask = align_of::<F>() - 1;
    (&raw mut ROOM).map_addr(|address| (address + mask) & !mask).cast()
}
