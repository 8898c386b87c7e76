/**
 * Has the module change a cell, and shows the entry's answer for the new board.
 * @type {(cell: number) => undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $paint = ($index) => {
  const $answer = $exports.c($index);
  $cells[$index].style.background = COLOURS[$answer];
  $cells[$index].textContent = MARKS[$answer];
  $status.textContent = MESSAGES[$exports.a()];
};
