/**
 * Shows a status, and the board as the entry has it.
 * @type {(status: number, cell: number) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $paint = ($status) => {
  STATUS.innerHTML = MESSAGES[$status];
  $cells.forEach(($cell, $index) => {
    $cell.style.background = COLOURS[$exports.a($index)];
    $cell.style.color = INKS[$exports.a($index)];
    $cell.textContent = MARKS[$exports.a($index)];
  });
};
