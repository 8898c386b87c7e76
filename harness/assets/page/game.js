/**
 * Paints what the module answers to a click.
 * @type {(answer: number, cell: number) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $paint = ($answer) => {
  if ($answer) {
    $cells[$answer >> 8].style.background = COLOURS[$answer >> 6 & 3];
    $cells[$answer >> 8].style.color = INKS[$answer >> 6 & 3];
    $cells[$answer >> 8].textContent = MARKS[$answer >> 6 & 3];
    STATUS.innerHTML = MESSAGES[$answer & 15];
    if ($answer & 32) console.log("WINNER!");
  }
};
