// Reversi, by the rules of referee.rs. A cell holds 0, or 1 for black, or 2 for white.

const SIDE = 8;
const [EMPTY, BLACK, WHITE] = [0, 1, 2];
const [BLACK_TO_MOVE, WHITE_TO_MOVE, BLACK_WINS, WHITE_WINS, DRAW] = [0, 1, 2, 3, 4];

// Rows down, and columns to the right.
const DIRECTIONS = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

const opponent = (player) => (player === BLACK ? WHITE : BLACK);

// The discs that a move on `cell` would flip.
function flips(board, player, cell) {
  const flipped = [];
  if (board[cell] !== EMPTY) return flipped;
  for (const [down, right] of DIRECTIONS) {
    const run = [];
    let row = Math.floor(cell / SIDE) + down;
    let column = (cell % SIDE) + right;
    while (row >= 0 && row < SIDE && column >= 0 && column < SIDE) {
      const next = row * SIDE + column;
      if (board[next] === player) flipped.push(...run);
      if (board[next] !== opponent(player)) break;
      run.push(next);
      row += down;
      column += right;
    }
  }
  return flipped;
}

// The status after a move by `player`, who moves again if the opponent has to pass.
function statusAfter(board, player) {
  for (const next of [opponent(player), player]) {
    if (board.some((_, cell) => flips(board, next, cell).length > 0)) {
      return next === BLACK ? BLACK_TO_MOVE : WHITE_TO_MOVE;
    }
  }
  const discs = (colour) => board.filter((value) => value === colour).length;
  if (discs(BLACK) === discs(WHITE)) return DRAW;
  return discs(BLACK) > discs(WHITE) ? BLACK_WINS : WHITE_WINS;
}

let status = BLACK_TO_MOVE;

(click, board) => {
  if (status !== BLACK_TO_MOVE && status !== WHITE_TO_MOVE) return status;
  const player = status === BLACK_TO_MOVE ? BLACK : WHITE;
  const flipped = flips(board, player, click);
  if (flipped.length > 0) {
    for (const cell of [click, ...flipped]) board[cell] = player;
    status = statusAfter(board, player);
  }
  return status;
};
