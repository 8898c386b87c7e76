/** @type {Isolated | null} */
let $worker = null;

/**
 * Settles when each click so far has been painted.
 * @type {Promise<unknown>}
 */
let $painted;

/** @type {(cause: unknown) => void} */
const $fail = (cause) => {
  // The cause may be in the entry's words, which have no place on the page.
  STATUS.textContent = "The entry has failed";
  reportError(cause);
};

/**
 * Starts a JavaScript entry in a new worker, and gives what puts a question to it.
 * @type {() => (question: Question) => Promise<Answer>}
 */
// biome-ignore lint/correctness/noUnusedVariables: an adapter uses it
const $load = () => {
  $worker?.stop();
  $worker = isolate(WORKER);
  const { ask } = $worker;
  /** @type {(message: Setup | Question) => Promise<Answer>} */
  const $ask = async (message) => {
    const { answer, fault } = await ask(message);
    if (fault) throw fault.message;
    return answer?.map(Number);
  };
  $painted = $ask({ source: SOURCE, kind: KIND, firstBoard: FIRST_BOARD, newerBuiltIns: NEWER_BUILT_INS }).catch($fail);
  BOARD.ariaBusy = null;
  return $ask;
};

/**
 * Plays a click after those before it. The board is busy until the last is painted.
 * @type {(index: number) => Promise<void>}
 */
// biome-ignore lint/correctness/noUnusedVariables: the board's script uses it
const $queue = async ($index) => {
  const click = $exports.c;
  const painted = $painted.then(async () => $paint(await click($index), $index)).catch($fail);
  $painted = painted;
  BOARD.ariaBusy = "true";
  await painted;
  if ($painted === painted) BOARD.ariaBusy = null;
};
