// An entry is a script whose last statement is a function:
//
//     board => player
//
// The function gets a board, row by row. A cell holds 0 or a player counted from 1. It answers with
// the player who has a line, or 0. No board has lines of two players.

const ROWS = 3;
const COLUMNS = 3;
const CONNECT = 3;

/**
 * @param {number[]} board
 * @param {number} row
 * @param {number} column
 * @returns {number} the player at a position, or 0 if it is empty or off the board
 */
function at(board, row, column) {
  const inside = row >= 0 && row < ROWS && column >= 0 && column < COLUMNS;
  return inside ? board[row * COLUMNS + column] : 0;
}

/**
 * @param {number[]} board
 * @returns {number}
 */
(board) => {
  // Tries a line from every piece, in every direction.
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const player = at(board, row, column);
      if (player === 0) {
        continue;
      }
      for (const [down, right] of [[0, 1], [1, 0], [1, 1], [1, -1]]) {
        let count = 1;
        while (at(board, row + count * down, column + count * right) === player) {
          count += 1;
        }
        if (count >= CONNECT) {
          return player;
        }
      }
    }
  }
  return 0;
};
