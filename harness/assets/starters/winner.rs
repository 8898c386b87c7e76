// An entry is the body of a function that gives a closure:
//
//     fn new() -> impl Fn([usize; N]) -> usize
//
// The closure gets a board, row by row. A cell holds 0 or a player counted from 1. It answers with
// the player who has a line, or 0. No board has lines of two players.

const ROWS: usize = {{ rules.rows() }};
const COLUMNS: usize = {{ rules.columns() }};
const CONNECT: usize = {{ rules.connect() }};

|board| {
    // The player at a position, or 0 if it is empty or off the board.
    let at = |row: isize, column: isize| {
        let inside = (0..ROWS as isize).contains(&row) && (0..COLUMNS as isize).contains(&column);
        if inside { board[row as usize * COLUMNS + column as usize] } else { 0 }
    };

    // Tries a line from every cell, in every direction.
    for row in 0..ROWS as isize {
        for column in 0..COLUMNS as isize {
            let player = at(row, column);
            for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let holds = |step: isize| at(row + step * down, column + step * right) == player;
                if player != 0 && (1..CONNECT as isize).all(holds) {
                    return player;
                }
            }
        }
    }
    0
}


