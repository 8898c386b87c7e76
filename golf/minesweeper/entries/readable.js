// An open cell holds the number of mines round it, from 0 to 8.
const [COVERED, COVERED_MINE, FLAG, FLAGGED_MINE, SHOWN_MINE, HIT_MINE] = [9, 10, 11, 12, 13, 14];
const [PLAYING, WON, LOST] = [0, 1, 2];

const AFTER_FLAGGING = {
  [COVERED]: FLAG,
  [COVERED_MINE]: FLAGGED_MINE,
  [FLAG]: COVERED,
  [FLAGGED_MINE]: COVERED_MINE,
};

let currentStatus = PLAYING;
let isFirst = true;

function neighbours(cell) {
  const [row, column] = [Math.floor(cell / 8), cell % 8];
  const cells = [];
  for (let nearRow = Math.max(row - 1, 0); nearRow <= Math.min(row + 1, 7); nearRow++) {
    for (let near = Math.max(column - 1, 0); near <= Math.min(column + 1, 7); near++) {
      cells.push(8 * nearRow + near);
    }
  }
  return cells.filter((near) => near !== cell);
}

function hasMine(value) {
  return value === COVERED_MINE || value === FLAGGED_MINE;
}

/** Opens a cell that has no mine, and floods on from it if it has none round it. A flag stops that. */
function openCell(board, cell) {
  if (board[cell] !== COVERED) {
    return;
  }
  const round = neighbours(cell);
  board[cell] = round.filter((near) => hasMine(board[near])).length;
  if (board[cell] === 0) {
    round.forEach((near) => openCell(board, near));
  }
}

/** Moves the mine under `cell` to the first cell that has none, which may have a flag. */
function moveMine(board, cell) {
  const free = board.findIndex((value) => !hasMine(value));
  board[free] = board[free] === FLAG ? FLAGGED_MINE : COVERED_MINE;
  board[cell] = COVERED;
}

function explode(board, cell) {
  board.forEach((value, other) => {
    if (value === COVERED_MINE) {
      board[other] = other === cell ? HIT_MINE : SHOWN_MINE;
    }
  });
}

(click, board) => {
  const cell = click % 64;
  if (currentStatus !== PLAYING) {
    return currentStatus;
  }
  if (click >= 64) {
    board[cell] = AFTER_FLAGGING[board[cell]] ?? board[cell];
  } else if (board[cell] === COVERED_MINE && !isFirst) {
    explode(board, cell);
    currentStatus = LOST;
  } else if (board[cell] === COVERED || board[cell] === COVERED_MINE) {
    if (board[cell] === COVERED_MINE) {
      moveMine(board, cell);
    }
    isFirst = false;
    openCell(board, cell);
    if (!board.includes(COVERED) && !board.includes(FLAG)) {
      currentStatus = WON;
    }
  }
  return currentStatus;
};
