/** The module's bytes, in a page that carries them as they are. */
// biome-ignore lint/correctness/noUnusedVariables: module.js uses it
const $wasm = () => $payload();
