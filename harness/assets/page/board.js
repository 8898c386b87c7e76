// What every page does. Names that start with $ are shortened, and `$paint` is the hole's own.

/** @type {Exports} */
let $exports;

const [$table, $status, $button] = document.querySelectorAll("table,p,button");
$table.innerHTML = `<tr>${"<td>".repeat(COLUMNS)}`.repeat(ROWS);
const $cells = $table.querySelectorAll("td");

// Each game gets a fresh instance.
const $start = () => {
  $exports = /** @type {Exports} */ ($instantiate());
  $exports.s();
  $status.textContent = MESSAGES[0];
  $cells.forEach(($cell, $index) => {
    $cell.style.background = $cell.textContent = "";
    if ($index < CLICKS) $cell.tabIndex = 0;
    $cell.onclick = () => $paint($index);
    $cell.onkeydown = ($event) => !/^( |Enter)$/.test($event.key) || !!$paint($index);
  });
  SHOW(0);
};
$start();
/** @type {HTMLElement} */ ($button).onclick = $start;

// A digit plays that column, or that cell of a phone pad.
self.onkeydown = ($event) => void (+$event.key <= CLICKS && $cells[+$event.key - 1]?.click());
