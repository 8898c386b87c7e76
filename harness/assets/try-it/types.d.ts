// The data of a "Try it" page, and the messages between it and its worker.

/** What `render/site/try_it.rs` writes into the page. */
interface Settings {
  hole: string;
  kind: "game" | "winner" | "board";
  rows: number;
  columns: number;
  /** The rules of k in a row. A board hole has none. */
  lines: { connect: number; players: number; gravity: boolean };
  /** In a board hole, the first board, the statuses' names and the referee's module in base 64. */
  firstBoard: number[];
  statuses: string[];
  referee: string | null;
  /** How each value of a cell looks. */
  pieces: { face: string; ink: string; mark: string | null }[];
  ranksByBytes: boolean;
  /** The record in JavaScript. */
  record: Score | null;
  /** The largest source that is an entry. */
  mostBytes: number;
  starter: string;
  takenNames: string[];
  /** The form for a new file, up to the file's own name. */
  newFileUrl: string | null;
  /** What is newer than ES2023: a path from the globals, and names there. */
  newerBuiltIns: [string[], string[]][];
  /** The suite, as `page/suite.rs` packs it, in base 64. */
  cases: string;
}

declare const settings: Settings;

interface Score {
  chars: number;
  bytes: number;
}

/** The clicks of a game or, in a winner hole, the cells of a board. */
type Case = number[];

/**
 * In a game hole `[cell, player, won]`, or `[]` for an ignored click. In a winner hole `[player]`.
 * In a board hole the cells, and then the status.
 */
type Answer = number[];

interface Fault {
  /** As `check` has it; or `unjudged`, where this page cannot tell. */
  verdict: string;
  message: string;
}

/** The worker's first message. Each later one is a list of cases. */
type Setup = Pick<Settings, "kind" | "firstBoard" | "newerBuiltIns"> & { source: string };

/** The worker's reply for each case: the answers, up to any fault. */
interface Outcome {
  answers: Answer[];
  fault?: Fault;
  /** Whether the worker had to be stopped, and so the answers are lost. */
  isStopped?: boolean;
}

interface Failure extends Fault {
  /** It ends with the click that went wrong, unless `isStopped`. */
  game: Case;
  expected: Answer[];
  /** The last answer, if there was one. */
  got?: Answer;
  isStopped?: boolean;
}

/** All that differs by the kind of hole. */
interface Kind {
  /** What a case is called. */
  noun: string;
  referee(game: Case): Answer[];
  /** How an answer is wrong, given the referee's answers up to and with that click. */
  mistake(expected: Answer[], got: Answer): string;
  /** The board after these answers to a case. */
  board(game: Case, answers: Answer[]): number[];
  describe(answer: Answer): string;
  /** A click as a script has it. A winner hole has no clicks. */
  clickName: ((click: number) => string) | null;
}
