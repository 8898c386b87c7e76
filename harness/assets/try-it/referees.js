// The right answers, in each kind of hole.

/** @type {(text: string) => Uint8Array<ArrayBuffer>} */
const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * Whether the piece on `cell` is in a line.
 * @type {(board: number[], cell: number) => boolean}
 */
const isInLine = (board, cell) => {
  const { rows, columns, lines } = settings;
  /** @type {(down: number, right: number) => number} */
  const runLength = (down, right) => {
    for (let steps = 1; ; steps++) {
      const row = Math.floor(cell / columns) + steps * down;
      const column = (cell % columns) + steps * right;
      const isInside = row >= 0 && row < rows && column >= 0 && column < columns;
      if (!isInside || board[row * columns + column] !== board[cell]) return steps - 1;
    }
  };
  const directions = [[0, 1], [1, 0], [1, 1], [1, -1]];
  return directions.some(([down, right]) => 1 + runLength(down, right) + runLength(-down, -right) >= lines.connect);
};

/** @type {(game: Case) => Answer[]} */
// biome-ignore lint/correctness/noUnusedVariables: kinds.js uses it
const refereeGame = (game) => {
  const { rows, columns, lines } = settings;
  const board = Array(rows * columns).fill(0);
  let pieces = 0;
  let isOver = false;
  return game.map((click) => {
    if (isOver || board[click]) return [];
    let cell = click;
    while (lines.gravity && board[cell + columns] === 0) cell += columns;
    const player = pieces++ % lines.players;
    board[cell] = player + 1;
    isOver = isInLine(board, cell);
    return [cell, player, Number(isOver)];
  });
};

/** @type {(board: Case) => Answer[]} */
// biome-ignore lint/correctness/noUnusedVariables: kinds.js uses it
const refereeWinner = (board) => [[board.find((value, cell) => value && isInLine(board, cell)) ?? 0]];

/** @type {WebAssembly.Module} */
let refereeModule;

/** A board hole's referee must be compiled before `refereeBoard` is called. */
// biome-ignore lint/correctness/noUnusedVariables: judge.js uses it
const compileReferee = async () => {
  if (settings.referee) refereeModule = await WebAssembly.compile(fromBase64(settings.referee));
};

/**
 * The module's exports start a game, play a click and read a cell. See `rust/page-runtime.rs`.
 * @type {(game: Case) => Answer[]}
 */
// biome-ignore lint/correctness/noUnusedVariables: kinds.js uses it
const refereeBoard = (game) => {
  /** @type {(address: number, length: number) => string} */
  const text = (address, length) => new TextDecoder().decode(new Uint8Array(referee.memory.buffer, address, length));
  /** @type {(...strings: number[]) => boolean} */
  const isMatch = (...strings) => RegExp(text(strings[0], strings[1])).test(text(strings[2], strings[3]));
  /** @type {any} */
  const referee = new WebAssembly.Instance(refereeModule, { h: { is_match: isMatch } }).exports;
  referee.s();
  return game.map((click) => {
    const status = referee.c(click);
    const answer = settings.firstBoard.map((_, cell) => referee.a(cell));
    answer.push(status);
    return answer;
  });
};
