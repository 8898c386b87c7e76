// Reversi. A move places a disc so that a straight run of the opponent's discs lies between it and
// another of the mover's own, and flips every such run. A player without a move passes. When
// neither has one, the player with more discs wins.

const SIDE: usize = 8;
type Board = [usize; SIDE * SIDE];

// What a cell can hold.
const EMPTY: usize = 0;
const BLACK: usize = 1;
const WHITE: usize = 2;

// The statuses, in the order of hole.toml.
const BLACK_TO_MOVE: usize = 0;
const WHITE_TO_MOVE: usize = 1;
const BLACK_WINS: usize = 2;
const WHITE_WINS: usize = 3;
const DRAW: usize = 4;

/// Rows down, and columns to the right.
type Direction = (isize, isize);
const DIRECTIONS: [Direction; 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

fn opponent(player: usize) -> usize {
    if player == BLACK { WHITE } else { BLACK }
}

/// The cell that is `steps` away in a direction, unless that is off the board.
fn cell_at(cell: usize, (down, right): Direction, steps: usize) -> Option<usize> {
    let row = (cell / SIDE).wrapping_add_signed(down * steps as isize);
    let column = (cell % SIDE).wrapping_add_signed(right * steps as isize);
    if row < SIDE && column < SIDE { Some(row * SIDE + column) } else { None }
}

/// How many discs a move on `cell` would flip in one direction.
fn flips(board: &Board, player: usize, cell: usize, direction: Direction) -> usize {
    let mut run = 0;
    while let Some(next) = cell_at(cell, direction, run + 1) {
        if board[next] == player {
            return run;
        }
        if board[next] == EMPTY {
            break;
        }
        run += 1;
    }
    0
}

fn is_legal(board: &Board, player: usize, cell: usize) -> bool {
    board[cell] == EMPTY
        && DIRECTIONS.iter().any(|&direction| flips(board, player, cell, direction) > 0)
}

fn can_move(board: &Board, player: usize) -> bool {
    (0..board.len()).any(|cell| is_legal(board, player, cell))
}

fn play(board: &mut Board, player: usize, cell: usize) {
    for direction in DIRECTIONS {
        for steps in 1..=flips(board, player, cell, direction) {
            board[cell_at(cell, direction, steps).unwrap()] = player;
        }
    }
    board[cell] = player;
}

/// The status after a move by `player`, who moves again if the opponent has to pass.
fn status_after(board: &Board, player: usize) -> usize {
    for next in [opponent(player), player] {
        if can_move(board, next) {
            return if next == BLACK { BLACK_TO_MOVE } else { WHITE_TO_MOVE };
        }
    }
    let discs = |player| board.iter().filter(|&&value| value == player).count();
    match discs(BLACK).cmp(&discs(WHITE)) {
        std::cmp::Ordering::Greater => BLACK_WINS,
        std::cmp::Ordering::Less => WHITE_WINS,
        std::cmp::Ordering::Equal => DRAW,
    }
}

// The status says whose turn it is, so there is nothing else to remember between clicks.
let mut status = BLACK_TO_MOVE;
move |cell: usize, board: &mut Board| {
    let player = match status {
        BLACK_TO_MOVE => BLACK,
        WHITE_TO_MOVE => WHITE,
        _ => return status,
    };
    if is_legal(board, player, cell) {
        play(board, player, cell);
        status = status_after(board, player);
    }
    status
}
