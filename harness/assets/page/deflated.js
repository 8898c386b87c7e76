/** @type {ArrayBuffer} */
let $inflated;

/** The module's bytes, in a page that carries them deflated. inflate.js provides them. */
// biome-ignore lint/correctness/noUnusedVariables: module.js uses it
const $wasm = () => $inflated;
