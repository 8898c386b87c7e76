// What caddie puts in place of these names when it writes a page.

/** The module, in base 64. */
declare const WASM: string;
/** A JavaScript entry's text. */
declare const SOURCE: string;
/** In a winner hole, each line's cells. */
declare const LINES: number[][];
/** In a board hole, the first board's digits, and the function that shows a status and the board. */
declare const START: string;
declare const SHOW: (status: number) => void;
declare const CELLS: number;
declare const PLAYERS: number;
declare const ROWS: number;
declare const COLUMNS: number;
/** How many cells, from the first, the Tab key visits: the top row where there is gravity. */
declare const CLICKS: number;
/** For each player, from 0; outside a game hole, for each value of a cell. */
declare const COLOURS: string[];
declare const MARKS: string[];
/** By the numbers that the module gives. */
declare const MESSAGES: string[];
/** `$imports`, or nothing for a module that has none. */
declare const IMPORTS: WebAssembly.Imports;

/** The module's exports: start, click and answer. See `rust/page-runtime.rs`. */
interface Exports {
  s(): void;
  c(cell: number): number;
  a(cell?: number): number;
  memory: WebAssembly.Memory;
}
