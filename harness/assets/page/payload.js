/**
 * The bytes that the page carries: its module, deflated or not.
 * @type {() => Uint8Array<ArrayBuffer>}
 */
// biome-ignore lint/correctness/noUnusedVariables: inflate.js or plain.js uses it
const $payload = () => Uint8Array.from(atob(BASE_64), ($byte) => $byte.charCodeAt(0));
