/**
 * A JavaScript entry, answering as the module of `rust/page-runtime.rs` does.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $instantiate = () => {
  const $play = $load();
  const $board = $array([...START].map(Number));
  return {
    s() {},
    /** @param {number} $index */
    c: ($index) => Number($play($index, $board)),
    a: ($index = 0) => Number($board[$index]),
  };
};
