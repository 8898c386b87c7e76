// All that differs by the kind of hole. The mistakes have the words that `caddie check` has.

/** @type {(one: Answer, other: Answer) => boolean} */
const isSame = (one, other) => one.length === other.length && one.every((number, index) => number === other[index]);

/** @type {Record<Settings["kind"], Kind>} */
const KINDS = {
  game: {
    noun: "game",
    hasClicks: true,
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
  },

  winner: {
    noun: "board",
    hasClicks: false,
    referee: refereeWinner,
    mistake([[right]], [got]) {
      if (!got) return "misses a win";
      return right ? "names the wrong winner" : "claims a win without a line";
    },
    board: (game) => game.numbers,
    describe: ([player]) => String(player),
  },

  board: {
    noun: "game",
    hasClicks: true,
    referee: refereeBoard,
    mistake(expected, got, game) {
      const right = expected[expected.length - 1];
      const before = expected[expected.length - 2] ?? [...game.firstBoard, 0];
      if (isSame(got.slice(0, -1), right.slice(0, -1))) return "gives the wrong status";
      if (isSame(right, before)) return "plays a click that must be ignored";
      return isSame(got, before) ? "ignores a legal click" : "leaves the wrong board";
    },
    board: (game, answers) => answers.at(-1)?.slice(0, -1) ?? game.firstBoard,
    describe(answer) {
      const status = answer[answer.length - 1];
      return `status ${status} (${settings.statuses[status] ?? "there is no such status"})`;
    },
  },
};

// biome-ignore lint/correctness/noUnusedVariables: judge.js uses it
const kind = KINDS[settings.kind];
