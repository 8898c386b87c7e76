/**
 * Shows what a cell now holds, and the entry's answer for the new board.
 * @type {(value: number, cell: number) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: lines.js uses it
const $paint = ($value, $index) => {
  $cells[$index].style.background = COLOURS[$value];
  $cells[$index].style.color = INKS[$value];
  $cells[$index].textContent = MARKS[$value];
  STATUS.innerHTML = MESSAGES[$exports.a()];
};
