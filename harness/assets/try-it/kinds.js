// All that differs by the kind of hole. The mistakes have the words that `caddie check` has.

/** @type {(one: Answer, other: Answer) => boolean} */
const isSame = (one, other) => one.length === other.length && one.every((number, index) => number === other[index]);

/** @type {Record<Settings["kind"], Kind>} */
const KINDS = {
  game: {
    noun: "game",
    referee: refereeGame,
    mistake(expected, got) {
      const right = expected[expected.length - 1];
      if (!right.length) return "plays a click that must be ignored";
      if (!got.length) return "ignores a legal click";
      if (got[0] !== right[0]) return "puts the piece on the wrong cell";
      if (got[1] !== right[1]) return "gives the piece to the wrong player";
      return right[2] ? "misses a win" : "claims a win without a line";
    },
    board(_, answers) {
      const board = Array(settings.rows * settings.columns).fill(0);
      for (const [cell, player] of answers) {
        if (cell < board.length) board[cell] = player + 1;
      }
      return board;
    },
    describe: ([cell, player, won]) =>
      cell === undefined ? "falsy: the click is ignored" : `[${cell}, ${player}, ${Boolean(won)}]`,
    clickName: (click) => String(click + 1),
  },

  winner: {
    noun: "board",
    referee: refereeWinner,
    mistake([[right]], [got]) {
      if (!got) return "misses a win";
      return right ? "names the wrong winner" : "claims a win without a line";
    },
    board: (board) => board,
    describe: ([player]) => String(player),
    clickName: null,
  },

  board: {
    noun: "game",
    referee: refereeBoard,
    mistake(expected, got) {
      const right = expected[expected.length - 1];
      const before = expected[expected.length - 2] ?? [...settings.firstBoard, 0];
      if (isSame(got.slice(0, -1), right.slice(0, -1))) return "gives the wrong status";
      if (isSame(right, before)) return "plays a click that must be ignored";
      return isSame(got, before) ? "ignores a legal click" : "leaves the wrong board";
    },
    board: (_, answers) => answers.at(-1)?.slice(0, -1) ?? settings.firstBoard,
    describe(answer) {
      const status = answer[answer.length - 1];
      return `status ${status} (${settings.statuses[status] ?? "there is no such status"})`;
    },
    clickName: (cell) =>
      String.fromCharCode("a".charCodeAt(0) + (cell % settings.columns)) + (Math.floor(cell / settings.columns) + 1),
  },
};

// biome-ignore lint/correctness/noUnusedVariables: judge.js uses it
const kind = KINDS[settings.kind];
