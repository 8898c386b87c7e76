/** @type {HTMLIFrameElement | null} */
let $frame = null;

/**
 * Runs a JavaScript entry in a fresh realm, which is a hidden frame's, and gives its function.
 * @type {() => (...question: unknown[]) => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: an adapter uses it
const $load = () => {
  $frame?.remove();
  $frame = document.body.appendChild(document.createElement("iframe"));
  $frame.hidden = true;
  const $realm = /** @type {Window & typeof globalThis} */ ($frame.contentWindow);
  // A browser's own globals, such as `name` and `status`, would not hold an entry's values.
  for (const $name in $realm) Reflect.deleteProperty($realm, $name);
  // The few that cannot be deleted are hidden behind parameters.
  return $realm.Function("console,top,window,location,document", "return eval(arguments[5])")(
    { log() {} }, ...Array(4), SOURCE,
  );
};

/**
 * A copy of a board, as an array of the entry's own realm.
 * @type {(board: number[]) => number[]}
 */
// biome-ignore lint/correctness/noUnusedVariables: an adapter uses it
const $array = ($board) => {
  const $realm = /** @type {Window & typeof globalThis} */ ($frame?.contentWindow);
  return $realm.Array.of(...$board);
};
