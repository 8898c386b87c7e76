// An entry is the body of a function that starts one game:
//
//     fn new() -> impl FnMut(usize) -> Option<(usize, usize, bool)>
//
// The closure gets each click. It answers `Some((cell, player, won))` when a piece lands, and
// `None` when the click is ignored. Cells count from 0, row by row, from the top left.

const ROWS: usize = {{ rules.rows() }};
const COLUMNS: usize = {{ rules.columns() }};
const CONNECT: usize = {{ rules.connect() }};
const PLAYERS: usize = {{ rules.players() }};
const GRAVITY: bool = {{ rules.gravity() }};

let mut board: [Option<usize>; ROWS * COLUMNS] = [None; ROWS * COLUMNS];
let mut turns = 0;
let mut over = false;

move |click| {
    if over {
        return None;
    }

    // Under gravity a click is a column, and the piece falls. Without it, a click is a cell.
    let cell = if GRAVITY {
        (0..ROWS).rev().map(|row| row * COLUMNS + click).find(|&cell| board[cell].is_none())?
    } else {
        board[click].is_none().then_some(click)?
    };
    let player = turns % PLAYERS;
    board[cell] = Some(player);
    turns += 1;

    // Counts the player's unbroken pieces from the new one, one way along a direction.
    let run = |down: isize, right: isize| {
        let mut row = (cell / COLUMNS) as isize + down;
        let mut column = (cell % COLUMNS) as isize + right;
        let mut count = 0;
        while (0..ROWS as isize).contains(&row)
            && (0..COLUMNS as isize).contains(&column)
            && board[row as usize * COLUMNS + column as usize] == Some(player)
        {
            count += 1;
            row += down;
            column += right;
        }
        count
    };
    for (down, right) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
        if run(down, right) + 1 + run(-down, -right) >= CONNECT {
            over = true;
        }
    }

    Some((cell, player, over))
}


