/**
 * A fresh instance of the entry's module.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $instantiate = () =>
  new WebAssembly.Instance(
    new WebAssembly.Module($wasm()),
    IMPORTS,
  ).exports;
