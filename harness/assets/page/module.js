/**
 * A fresh instance of the entry's module.
 * @type {() => Exports}
 */
// biome-ignore lint/correctness/noUnusedVariables: board.js uses it
const $instantiate = () =>
  /** @type {Exports & WebAssembly.Exports} */ (
    new WebAssembly.Instance(
      new WebAssembly.Module(Uint8Array.from(atob(WASM), ($byte) => $byte.charCodeAt(0))),
      IMPORTS,
    ).exports
  );
