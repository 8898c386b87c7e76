/**
 * A JavaScript entry, answering as the module of `rust/page-runtime.rs` does.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: lines.js uses it
const $instantiate = () => {
  const $play = $load();
  let $pieces = 0;
  return {
    s() {},
    /** @param {number} $index */
    async c($index) {
      const $answer = await $play($index % CLICKS);
      if (!$answer.length) return 0;
      const $player = $answer[1];
      const $next = ++$pieces < CELLS ? $pieces % PLAYERS : 2 * PLAYERS;
      return $answer[0] << CELL_SHIFT | $player << PLAYER_SHIFT | PLACED | ($answer[2] ? WON + PLAYERS + $player : $next);
    },
  };
};
