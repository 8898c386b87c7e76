// What every page does. Names that start with $ are shortened, and `$paint` is the hole's own.

/** @type {Exports} */
let $exports;

/** @type {NodeListOf<HTMLElement>} */
let $cells;

// Each game gets a fresh instance, and a fresh board.
const $start = () => {
  $exports = $instantiate();
  $exports.s();
  STATUS.innerHTML = MESSAGES[0];
  BOARD.innerHTML = `<tr>${"<td><button>".repeat(COLUMNS)}`.repeat(ROWS);
  $cells = BOARD.querySelectorAll("td>*");
  $cells.forEach(($cell, $index) => {
    // A screen reader says this, after the mark if the cell has one.
    $cell.title = `Row ${$index / COLUMNS + 1 | 0}, column ${$index % COLUMNS + 1}`;
    if ($index > LAST_TAB_STOP) $cell.tabIndex = -1;
    $cell.onclick = () => {
      // After a move by digit, Space must not find the focus still on "New game".
      $cell.focus();
      PAINT_AT_ONCE($exports.c($index), $index);
      QUEUE_CLICK($index);
    };
  });
  PAINT_FIRST_BOARD(0);
};
RESTART.onclick = $start;

// A digit plays that column, or that cell of a phone pad.
self.onkeydown = ($event) => {
  // A held Enter would click again and again, so it is cancelled. A held Tab still moves on.
  if ($event.repeat) return $event.key !== "Enter";
  if (+$event.key <= CLICKS && !($event.ctrlKey || $event.altKey || $event.metaKey)) {
    $cells[+$event.key - 1]?.click();
  }
};
