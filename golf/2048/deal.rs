// Two tiles on different cells. One in ten is a 4, and the others are a 2.
for _ in 0..2 {
    let mut cell = random(16);
    while board[cell] != 0 {
        cell = random(16);
    }
    board[cell] = if random(10) == 9 { 2 } else { 1 };
}
