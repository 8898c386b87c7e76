/**
 * Paints what the module answers to a click.
 * @type {(answer: number, cell: number) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: lines.js uses it
const $paint = ($answer) => {
  if ($answer) {
    $cells[$answer >> CELL_SHIFT].style.background = COLOURS[$answer >> PLAYER_SHIFT & PLAYER_MASK];
    $cells[$answer >> CELL_SHIFT].style.color = INKS[$answer >> PLAYER_SHIFT & PLAYER_MASK];
    $cells[$answer >> CELL_SHIFT].textContent = MARKS[$answer >> PLAYER_SHIFT & PLAYER_MASK];
    STATUS.innerHTML = MESSAGES[$answer & MESSAGE_MASK];
    if ($answer & WON) console.log("WINNER!");
  }
};
