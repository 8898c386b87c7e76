/**
 * A JavaScript entry, answering as the module of `rust/page-runtime.rs` does.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $instantiate = () => {
  const $play = $load();
  let $pieces = 0;
  return {
    s() {},
    /** @param {number} $index */
    c($index) {
      const $answer = $play($index % CLICKS);
      if (!$answer) return 0;
      const $player = Number($answer[1]);
      const $next = ++$pieces < CELLS ? $pieces % PLAYERS : 2 * PLAYERS;
      return Number($answer[0]) << CELL_SHIFT | $player << PLAYER_SHIFT | PLACED | ($answer[2] ? WON + PLAYERS + $player : $next);
    },
  };
};
