/**
 * A JavaScript entry, answering as the module of `rust/page-runtime.rs` does.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: lines.js uses it
const $instantiate = () => {
  const $play = $load();
  /** @type {number[]} */
  const $board = Array(CELLS).fill(0);
  let $winner = 0;
  return {
    s() {},
    /** @param {number} $index */
    async c($index) {
      $board[$index] = ($board[$index] + 1) % (PLAYERS + 1);
      const $holders = new Set(LINES.map(($line) => $line.reduce(($holder, $index) => ($board[$index] === $holder ? $holder : 0), $board[$line[0]])));
      $holders.delete(0);
      $winner = $holders.size > 1 ? PLAYERS + 1 : (await $play($board))[0];
      return $board[$index];
    },
    a: () => $winner,
  };
};
