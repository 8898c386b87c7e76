// An entry is a script whose last statement is a function that plays one game:
//
//     click => [cell, player, won]
//
// The function gets each click. It answers `[cell, player, won]` when a piece lands, and anything
// falsy when the click is ignored. Cells count from 0, row by row, from the top left.

const ROWS = 4;
const COLUMNS = 4;
const CONNECT = 3;
const PLAYERS = 3;
const GRAVITY = false;

/** @type {(number | null)[]} */
const board = Array(ROWS * COLUMNS).fill(null);
let turns = 0;
let over = false;

/**
 * Under gravity a click is a column, and the piece falls. Without it, a click is a cell.
 *
 * @param {number} click
 * @returns {number | null} the cell that the piece lands on, or null if there is no room
 */
function landing(click) {
  if (!GRAVITY) {
    return board[click] === null ? click : null;
  }
  for (let row = ROWS - 1; row >= 0; row--) {
    const cell = row * COLUMNS + click;
    if (board[cell] === null) {
      return cell;
    }
  }
  return null;
}

/**
 * Counts a player's unbroken pieces from the one on `cell`, one way along a direction.
 *
 * @param {number} cell
 * @param {number} down
 * @param {number} right
 * @returns {number} the count, without `cell` itself
 */
function run(cell, down, right) {
  let row = Math.floor(cell / COLUMNS) + down;
  let column = (cell % COLUMNS) + right;
  let count = 0;
  while (
    row >= 0 &&
    row < ROWS &&
    column >= 0 &&
    column < COLUMNS &&
    board[row * COLUMNS + column] === board[cell]
  ) {
    count += 1;
    row += down;
    column += right;
  }
  return count;
}

/**
 * @param {number} click
 * @returns {[cell: number, player: number, won: boolean] | null}
 */
(click) => {
  if (over) {
    return null;
  }

  const cell = landing(click);
  if (cell === null) {
    return null;
  }
  const player = turns % PLAYERS;
  board[cell] = player;
  turns += 1;

  for (const [down, right] of [[0, 1], [1, 0], [1, 1], [1, -1]]) {
    if (run(cell, down, right) + 1 + run(cell, -down, -right) >= CONNECT) {
      over = true;
    }
  }

  return [cell, player, over];
};
