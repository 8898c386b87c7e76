// Playing the suite on an entry, and shrinking a game that it fails.

/** The referee runs on the page's thread, so it gets only this many cases at a time. */
const BATCH = 100;

/** Shrinking tries this many batches at most. */
const SHRINK_BATCHES = 50;

/** A prime that is larger than any suite. */
const STRIDE = 15_485_863;

/** @type {() => Promise<Case[]>} */
const unpackCases = async () => {
  const stream = new Blob([fromBase64(settings.cases)]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  const words = new Uint16Array(await new Response(stream).arrayBuffer());
  /** @type {Case[]} */
  const cases = [];
  for (let start = 0; start < words.length; ) {
    const end = start + 2 + words[start] + words[start + 1] * 2 ** 16;
    cases.push(Array.from(words.subarray(start + 2, end)));
    start = end;
  }
  // Games of one family are side by side. Striding through them finds any fault early.
  return kind.clickName ? cases.map((_, index) => cases[(index * STRIDE) % cases.length]) : cases;
};

const suite = compileReferee().then(unpackCases);

/** @type {(game: Case, outcome: Outcome) => Failure | null} */
const failureOf = (game, { answers, fault, isStopped }) => {
  const expected = kind.referee(game);
  /** @type {(index: number) => Pick<Failure, "game" | "expected">} */
  const upTo = (index) => ({ game: kind.clickName ? game.slice(0, index + 1) : game, expected: expected.slice(0, index + 1) });
  const index = answers.findIndex((answer, index) => !isSame(answer, expected[index]));
  if (index >= 0) {
    const message = kind.mistake(upTo(index).expected, answers[index]);
    return { verdict: "wrong", message, got: answers[index], ...upTo(index) };
  }
  if (!fault) return null;
  return isStopped ? { ...fault, game, expected, isStopped } : { ...fault, ...upTo(answers.length) };
};

/** @type {(runner: Player, cases: Case[]) => Promise<Failure[]>} */
const failuresIn = async (runner, cases) =>
  (await runner.play(cases)).flatMap((outcome, index) => failureOf(cases[index], outcome) ?? []);

/** @type {(runner: Player, onProgress: (share: number) => void) => Promise<Failure | null>} */
// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
const playSuite = async (runner, onProgress) => {
  const cases = await suite;
  for (let start = 0; start < cases.length; start += BATCH) {
    const [failure] = await failuresIn(runner, cases.slice(start, start + BATCH));
    if (failure) return failure;
    onProgress((start + BATCH) / cases.length);
  }
  return null;
};

/**
 * `game` without a run of its clicks, the longest runs first; and then without any two of them.
 * @param {Case} game
 * @returns {Generator<Case>}
 */
function* shorterGames(game) {
  for (let length = game.length >> 1; length > 0; length = length > 4 ? length >> 1 : length - 1) {
    for (let start = 0; start + length < game.length; start += length > 4 ? length : 1) {
      yield game.filter((_, index) => index < start || index >= start + length);
    }
  }
  for (let first = 0; first < game.length; first++) {
    for (let second = first + 2; second < game.length - 1; second++) {
      yield game.filter((_, index) => index !== first && index !== second);
    }
  }
}

/**
 * A shorter game that fails in the same way, if one is found.
 * @type {(runner: Player, failure: Failure) => Promise<Failure>}
 */
// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
const shrink = async (runner, failure) => {
  if (!kind.clickName || !["wrong", "panic"].includes(failure.verdict)) return failure;
  let best = failure;
  let candidates = shorterGames(best.game);
  for (let round = 0; round < SHRINK_BATCHES; round++) {
    /** @type {Case[]} */
    const games = Array.from({ length: BATCH }, () => candidates.next().value).filter(Boolean);
    if (!games.length) break;
    const failures = await failuresIn(runner, games);
    const alike = failures.filter(({ message }) => message === failure.message);
    if (alike.length) {
      [best] = alike.sort((one, other) => one.game.length - other.game.length);
      candidates = shorterGames(best.game);
    }
    if (failures.at(-1)?.isStopped) break;
  }
  return best;
};
