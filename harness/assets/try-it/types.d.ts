// The data of a "Try it" page.

/** What `render/site/try_it.rs` writes into the page. */
interface Settings extends Omit<Setup, "source"> {
  hole: string;
  rows: number;
  columns: number;
  /** The rules of k in a row. A board hole has none. */
  lines: { connect: number; players: number; gravity: boolean };
  /** In a board hole, the statuses' names and the referee's module in base 64. */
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
  /** The suite, as `page/suite.rs` packs it, in base 64. */
  cases: string;
}

declare const settings: Settings;

interface Score {
  chars: number;
  bytes: number;
}

/** What plays cases on an entry. */
interface Player {
  /** The outcome of each case, up to the first with a fault. */
  play(cases: Case[]): Promise<Outcome[]>;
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
