/**
 * Shows a status, and the board as the entry has it.
 * @type {(status: number) => undefined}
 */
const $show = ($answer) => {
  $status.textContent = MESSAGES[$answer];
  $cells.forEach(($cell, $index) => {
    $cell.style.background = COLOURS[$exports.a($index)];
    $cell.textContent = MARKS[$exports.a($index)];
  });
};

/** @type {(cell: number) => undefined} */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $paint = ($index) => $show($exports.c($index));
