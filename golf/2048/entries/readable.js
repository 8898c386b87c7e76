// A cell holds 0, or n for the tile 2 to the power of n.
const GOAL = 11;
const [PLAYING, WON, LOST] = [0, 1, 2];

/** The cells of a row or a column, from the side that `button` slides towards. */
function line(button, number) {
  const cells = [0, 1, 2, 3].map((step) => (button % 2 ? 4 * step + number : 4 * number + step));
  return button < 2 ? cells : cells.reverse();
}

function slid(board, button) {
  const after = Array(16).fill(0);
  for (let number = 0; number < 4; number++) {
    const cells = line(button, number);
    const tiles = cells.map((cell) => board[cell]).filter((tile) => tile !== 0);
    for (let place = 0; place < tiles.length; place++) {
      if (tiles[place] === tiles[place + 1]) {
        tiles.splice(place, 2, tiles[place] + 1);
      }
      after[cells[place]] = tiles[place];
    }
  }
  return after;
}

function canSlide(board, button) {
  return slid(board, button).some((tile, cell) => tile !== board[cell]);
}

/** The roll's last digit makes the tile a 4 if it is 9. The other digits count round the empty cells. */
function addTile(board, roll) {
  const empty = [...board.keys()].filter((cell) => board[cell] === 0);
  board[empty[Math.floor(roll / 10) % empty.length]] = roll % 10 === 9 ? 2 : 1;
}

function statusOf(board) {
  if (board.includes(GOAL)) {
    return WON;
  }
  return board.includes(0) || canSlide(board, 0) || canSlide(board, 1) ? PLAYING : LOST;
}

(click, board) => {
  const button = click % 4;
  const after = slid(board, button);
  if (!board.includes(GOAL) && after.some((tile, cell) => tile !== board[cell])) {
    board.splice(0, 16, ...after);
    addTile(board, Math.floor(click / 4));
  }
  return statusOf(board);
};
