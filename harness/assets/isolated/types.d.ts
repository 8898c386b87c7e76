// The messages between a page and the worker in which it runs a JavaScript entry.

/** The first message to a worker. Its reply is empty, unless the worker cannot start. */
interface Setup {
  source: string;
  kind: "game" | "winner" | "board";
  /** In a board hole, the first board. */
  firstBoard: number[];
  /** What is newer than ES2023: a path from the globals, and names there. */
  newerBuiltIns: [string[], string[]][];
}

/** A click or, in a winner hole, the cells of a board. */
type Question = number | number[];

/**
 * In a game hole `[cell, player, won]`, or `[]` for an ignored click. In a winner hole `[player]`.
 * In a board hole the cells, and then the status.
 */
type Answer = number[];

interface Fault {
  /** As `check` has it; or `unjudged`, where a browser cannot tell. */
  verdict: string;
  message: string;
}

/** The reply to a question. */
interface Reply {
  answer: Answer;
  fault?: Fault;
}

/** A page's hold on a worker. */
interface Isolated {
  port: MessagePort;
  /** Sends a message, and gives the next that comes back. */
  ask(message: Setup | Question): Promise<Reply>;
  /** Whoever waits for a reply then waits for ever, and so does nothing more. */
  stop(): void;
}
