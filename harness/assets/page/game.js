/**
 * Hands a click to the module, and paints what it answers.
 * @type {(cell: number) => undefined}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $paint = ($index) => {
  const $answer = $exports.c($index);
  if ($answer) {
    $cells[$answer >> 8].style.background = COLOURS[$answer >> 6 & 3];
    $cells[$answer >> 8].textContent = MARKS[$answer >> 6 & 3];
    $status.textContent = MESSAGES[$answer & 15];
    if ($answer & 32) console.log("WINNER!");
  }
};
