/**
 * A JavaScript entry, answering as the module of `rust/page-runtime.rs` does.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: refereed.js uses it
const $instantiate = () => {
  const $play = $load();
  let $board = VALUES;
  return {
    s() {},
    b() {},
    /** @param {number} $index */
    async c($index) {
      $board = await $play($index);
      return $board[CELLS];
    },
    a: ($index = 0) => $board[$index],
  };
};
