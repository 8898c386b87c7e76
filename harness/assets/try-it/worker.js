// The worker that runs an entry, and reads its answers as the contract says. As in realm.js, what
// runs after the entry uses only copies of the built-ins.

/** @type {(message: Outcome | "ready" | "again") => void} */
const reply = globals.postMessage.bind(globals);
const { eval: run, Number: toNumber, String: toText, RangeError: SizeError, SyntaxError: ParseError } = globals;

/** Firefox has an error of its own for recursion that goes too deep. */
const StackError = globals.InternalError ?? SizeError;
const isAboutSize = RegExp.prototype.exec.bind(/call stack|recursion|string length|too (big|large)|overflow|memory/i);

/** @type {Setup} */
let setup;
/** @type {Saved[]} */
let builtIns;
/** @type {((...question: unknown[]) => any) | undefined} */
let entry;
let hasPlayed = false;

/**
 * A fault that stands even if the entry catches what is thrown for it.
 * @type {Fault | undefined}
 */
let fault;

/** @type {(verdict: string, message: string) => never} */
const fail = (verdict, message) => {
  fault ??= { verdict, message };
  throw fault;
};

/** @type {(value: unknown) => string} */
const describe = (value) => {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value === "function") return "a function";
  return value && typeof value === "object" ? "an object" : toText(value);
};

/** @type {(value: unknown, what: string) => number} */
const wholeNumber = (value, what) => {
  const number = toNumber(value);
  if (number % 1 === 0 && number >= 0 && number < 2 ** 32) return number;
  return fail("wrong", `gives ${describe(value)} as ${what}, which is no whole number from 0`);
};

/** @type {(numbers: number[]) => number[]} */
const copyOf = (numbers) => {
  const copy = [];
  for (let index = 0; index < numbers.length; index++) copy[index] = numbers[index];
  return copy;
};

/** Parses the script without running it, which tells its own syntax errors from those of an `eval`. */
const checkSyntax = () => {
  const source = setup.source.replace(/^#!/, "//");
  const directive = /^\s*(["'])use strict\1/.test(source) ? '"use strict";' : "";
  try {
    run(`${directive}throw 0;${source}`);
  } catch (error) {
    if (error instanceof ParseError) fault = { verdict: "compile-error", message: toText(error) };
  }
};

/** @type {() => (...question: unknown[]) => any} */
const start = () => {
  if (!restoreWatched()) {
    fail("unjudged", "it changes a built-in for good, so this page cannot start it afresh; `caddie check` can");
  }
  const value = run(setup.source);
  if (typeof value === "function") return value;
  return fail("compile-error", `the script gives ${describe(value)} and no function; its last statement must be one`);
};

/** @type {Record<Setup["kind"], (game: Case, add: (answer: Answer) => void) => void>} */
const PLAYERS = {
  game(game, add) {
    const play = start();
    for (let index = 0; index < game.length; index++) {
      const answer = play(game[index]);
      if (answer && typeof answer !== "object" && typeof answer !== "function" && typeof answer !== "string") {
        fail("wrong", `answers ${describe(answer)}, which is neither \`[cell, player, won]\` nor falsy`);
      }
      add(answer ? [wholeNumber(answer[0], "the cell"), wholeNumber(answer[1], "the player"), answer[2] ? 1 : 0] : []);
    }
  },

  winner(board, add) {
    entry ??= start();
    add([wholeNumber(entry(copyOf(board)), "the winner")]);
  },

  board(game, add) {
    const play = start();
    const board = copyOf(setup.firstBoard);
    const cells = board.length;
    for (let index = 0; index < game.length; index++) {
      const status = wholeNumber(play(game[index], board), "the status");
      const answer = [];
      for (let cell = 0; cell < cells; cell++) answer[cell] = wholeNumber(board[cell], "a cell's value");
      answer[cells] = status;
      add(answer);
    }
  },
};

/** @type {(error: unknown) => Fault} */
const faultOf = (error) => {
  let words = "a value that has no text";
  try {
    words = toText(error);
  } catch {
    // The words above will do.
  }
  if (!(error instanceof SizeError || error instanceof StackError) || !isAboutSize(words)) {
    return { verdict: "panic", message: `throws: ${words}` };
  }
  return { verdict: "limit", message: `goes beyond this browser's limits, which may be tighter than CI's: ${words}` };
};

/** @type {(game: Case) => Outcome} */
const outcomeOf = (game) => {
  /** @type {Answer[]} */
  const answers = [];
  try {
    if (fault) throw fault;
    PLAYERS[setup.kind](game, (answer) => {
      if (fault) throw fault;
      answers[answers.length] = answer;
    });
  } catch (error) {
    fault ??= faultOf(error);
  }
  const outcome = { answers, fault };
  fault = undefined;
  return outcome;
};

/**
 * Replies for each case, up to the first with a fault. If it turns out that one game may have left
 * something in a built-in for the next, it says so and starts again.
 * @type {(cases: Case[]) => void}
 */
const playAll = (cases) => {
  for (let index = 0; index < cases.length; index++) {
    const outcome = outcomeOf(cases[index]);
    const isLast = outcome.fault || index === cases.length - 1;
    // Most entries that change a built-in do so in every game, and so in the very first.
    const isDue = setup.kind !== "winner" && (isLast || !hasPlayed);
    hasPlayed = true;
    if (isDue && watchChanged(builtIns)) {
      reply("again");
      return playAll(cases);
    }
    reply(outcome);
    if (isLast) return;
  }
};

globals.addEventListener("message", (/** @type {MessageEvent} */ event) => {
  const message = event.data;
  if (!setup) {
    setup = message;
    prepareGlobals(setup.newerBuiltIns, (name) =>
      fail("refused", `uses \`${name}\`, which is refused: an entry must play the same game every time`),
    );
    builtIns = saveBuiltIns();
    checkSyntax();
    return reply("ready");
  }
  playAll(message);
});
