// An open cell holds the number of mines round it, from 0 to 8.
const COVERED: usize = 9;
const COVERED_MINE: usize = 10;
const FLAG: usize = 11;
const FLAGGED_MINE: usize = 12;
const SHOWN_MINE: usize = 13;
const HIT_MINE: usize = 14;

const PLAYING: usize = 0;
const WON: usize = 1;
const LOST: usize = 2;

type Board = [usize; 64];

fn neighbours(cell: usize) -> Vec<usize> {
    let (row, column) = (cell / 8, cell % 8);
    let mut cells = Vec::with_capacity(8);
    for near_row in row.max(1) - 1..=row.min(6) + 1 {
        for near_column in column.max(1) - 1..=column.min(6) + 1 {
            if (near_row, near_column) != (row, column) {
                cells.push(8 * near_row + near_column);
            }
        }
    }
    cells
}

fn has_mine(value: usize) -> bool {
    value == COVERED_MINE || value == FLAGGED_MINE
}

/// Opens a cell that has no mine, and floods on from it if it has none round it. A flag stops that.
fn open(board: &mut Board, cell: usize) {
    if board[cell] != COVERED {
        return;
    }
    let round = neighbours(cell);
    board[cell] = round.iter().filter(|&&near| has_mine(board[near])).count();
    if board[cell] == 0 {
        for near in round {
            open(board, near);
        }
    }
}

/// Moves the mine under `cell` to the first cell that has none, which may have a flag.
fn move_mine(board: &mut Board, cell: usize) {
    if let Some(free) = board.iter_mut().find(|value| !has_mine(**value)) {
        *free = if *free == FLAG { FLAGGED_MINE } else { COVERED_MINE };
    }
    board[cell] = COVERED;
}

fn explode(board: &mut Board, cell: usize) {
    for value in board.iter_mut().filter(|value| **value == COVERED_MINE) {
        *value = SHOWN_MINE;
    }
    board[cell] = HIT_MINE;
}

let mut status = PLAYING;
let mut is_first = true;
move |click: usize, board: &mut Board| {
    let (is_flagging, cell) = (click >= 64, click % 64);
    if status != PLAYING {
        return status;
    }
    match (is_flagging, board[cell]) {
        (true, COVERED) => board[cell] = FLAG,
        (true, COVERED_MINE) => board[cell] = FLAGGED_MINE,
        (true, FLAG) => board[cell] = COVERED,
        (true, FLAGGED_MINE) => board[cell] = COVERED_MINE,
        (false, COVERED_MINE) if !is_first => {
            explode(board, cell);
            status = LOST;
        }
        (false, COVERED | COVERED_MINE) => {
            if board[cell] == COVERED_MINE {
                move_mine(board, cell);
            }
            is_first = false;
            open(board, cell);
            if !board.contains(&COVERED) && !board.contains(&FLAG) {
                status = WON;
            }
        }
        _ => {}
    }
    status
}
