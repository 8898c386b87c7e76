// The end of an entry that deals: its first click is the number of a start, and it fills the board.
// The random numbers are SplitMix64's, seeded by that number. Stored scripts rest on them, so they
// must never change.
|number, board| {
    let mut state = number as u64;
    let mut random = |below: usize| {
        assert!(below > 0, "calls random(0)");
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % below as u64) as usize
    };
    board.fill(0);
    deal(board, &mut random);
    0
}
