/**
 * A fresh instance of the entry's module.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: the board's script uses it
const $instantiate = () =>
  new WebAssembly.Instance(
    new WebAssembly.Module(
      $wasm()
        .slice(DEAL_BYTES)
    ),
    IMPORTS,
  ).exports;
