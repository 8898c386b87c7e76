/**
 * A fresh instance of the hole's deal, whose module comes first in the page's bytes.
 * @type {() => any}
 */
// biome-ignore lint/correctness/noUnusedVariables: refereed.js uses it
const $dealer = () =>
  new WebAssembly.Instance(
    new WebAssembly.Module($wasm().slice(0, DEAL_BYTES)),
    IMPORTS,
  ).exports;
