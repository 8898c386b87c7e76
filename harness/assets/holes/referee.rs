// The rules of this hole. A click switches a light and the four next to it, until all are out.

const ROWS: usize = 3;
const COLUMNS: usize = 3;

// The statuses, in the order of hole.toml.
const PLAYING: usize = 0;
const SOLVED: usize = 1;

// What is declared here lasts for one game, as the board does.
let mut status = PLAYING;

move |click: usize, board: &mut [usize; ROWS * COLUMNS]| {
    if status == SOLVED {
        return status;
    }
    for (cell, light) in board.iter_mut().enumerate() {
        let rows_away = (cell / COLUMNS).abs_diff(click / COLUMNS);
        let columns_away = (cell % COLUMNS).abs_diff(click % COLUMNS);
        if rows_away + columns_away <= 1 {
            *light = 1 - *light;
        }
    }
    if !board.contains(&1) {
        status = SOLVED;
    }
    status
}
