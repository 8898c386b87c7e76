// What caddie puts in place of these names when it writes a page. A line that uses one for which
// the page has no need is left out.

/** The elements of `page.html`, by their ids. */
declare const BOARD: HTMLTableElement;
declare const STATUS: HTMLElement;
declare const RESTART: HTMLButtonElement;

/** The module, deflated if that makes the page smaller. */
declare const BASE_64: string;
/** `$imports`, for a module that has any. */
declare const IMPORTS: WebAssembly.Imports;
/** A JavaScript entry's worker, and the parts of its `Setup`. */
declare const WORKER: string;
declare const SOURCE: string;
declare const KIND: "game" | "winner" | "board";
declare const FIRST_BOARD: number[];
declare const NEWER_BUILT_INS: [string[], string[]][];
/** `$paint` for a module, which answers at once; `$queue` for a worker, which does not. */
declare const PAINT_AT_ONCE: (answer: number, cell: number) => void;
declare const QUEUE_CLICK: (cell: number) => void;
/** In a winner hole, each line's cells. */
declare const LINES: number[][];
/** In a board hole, `$paint`. */
declare const PAINT_FIRST_BOARD: (status: number) => void;
declare const CELLS: number;
declare const PLAYERS: number;
declare const ROWS: number;
declare const COLUMNS: number;
/** How many different clicks there are: the columns where there is gravity, else the cells. */
declare const CLICKS: number;
/** Where there is gravity, the last cell of the top row. */
declare const LAST_TAB_STOP: number;
/** For each player, from 0; outside a game hole, for each value of a cell. */
declare const COLOURS: string[];
declare const MARKS: ArrayLike<string>;
/** Likewise the marks' colours, where a piece is too dark for black. */
declare const INKS: string[];
/** As HTML, by the numbers that the module gives. */
declare const MESSAGES: string[];

/** The parts of an answer in a game hole. See `rust/page-answer.rs`. */
declare const MESSAGE_MASK: number;
declare const PLACED: number;
declare const WON: number;
declare const PLAYER_SHIFT: number;
declare const PLAYER_MASK: number;
declare const CELL_SHIFT: number;

/** The module's exports: start, click and answer. See `rust/page-runtime.rs`. */
interface Exports {
  s(): void;
  c(cell: number): number;
  a(cell?: number): number;
  memory: WebAssembly.Memory;
}
