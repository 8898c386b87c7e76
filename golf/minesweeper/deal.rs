const COVERED: usize = 9;
const COVERED_MINE: usize = 10;

board.fill(COVERED);
let mut mines = 0;
while mines < 10 {
    let cell = random(64);
    if board[cell] == COVERED {
        board[cell] = COVERED_MINE;
        mines += 1;
    }
}
