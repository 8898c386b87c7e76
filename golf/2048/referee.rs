// A cell holds 0, or n for the tile 2 to the power of n.
const GOAL: usize = 11;

const PLAYING: usize = 0;
const WON: usize = 1;
const LOST: usize = 2;

/// The cells of a row or a column, from the side that `button` slides towards.
fn line(button: usize, number: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|step| match button {
        0 => 4 * number + step,
        1 => 4 * step + number,
        2 => 4 * number + 3 - step,
        _ => 4 * (3 - step) + number,
    })
}

fn slid(board: &[usize; 16], button: usize) -> [usize; 16] {
    let mut after = [0; 16];
    for number in 0..4 {
        let cells = line(button, number);
        let mut placed = 0;
        // The last tile that was placed, unless it has joined already.
        let mut joinable = None;
        for tile in cells.map(|cell| board[cell]) {
            if joinable == Some(tile) {
                after[cells[placed - 1]] = tile + 1;
                joinable = None;
            } else if tile != 0 {
                after[cells[placed]] = tile;
                placed += 1;
                joinable = Some(tile);
            }
        }
    }
    after
}

/// The roll's last digit makes the tile a 4 if it is 9. The other digits count round the empty cells.
fn add_tile(board: &mut [usize; 16], roll: usize) {
    let empty: Vec<usize> = (0..16).filter(|&cell| board[cell] == 0).collect();
    board[empty[roll / 10 % empty.len()]] = if roll % 10 == 9 { 2 } else { 1 };
}

fn status(board: &[usize; 16]) -> usize {
    if board.contains(&GOAL) {
        WON
    } else if board.contains(&0) || (0..4).any(|button| slid(board, button) != *board) {
        PLAYING
    } else {
        LOST
    }
}

|click: usize, board: &mut [usize; 16]| {
    let (button, roll) = (click % 4, click / 4);
    let after = slid(board, button);
    if after != *board && !board.contains(&GOAL) {
        *board = after;
        add_tile(board, roll);
    }
    status(board)
}
