/** @type {(address: number, length: number) => string} */
const $text = ($address, $length) =>
  new TextDecoder().decode(new Uint8Array($exports.memory.buffer, $address, $length));

/** What a module that calls `is_match` imports. wasm-bindgen passes a string as two numbers. */
// biome-ignore lint/correctness/noUnusedVariables: the board's script uses it
const $imports = {
  h: {
    /** @type {(...strings: number[]) => boolean} */
    is_match: (...$strings) =>
      RegExp($text($strings[0], $strings[1])).test($text($strings[2], $strings[3])),
  },
};
