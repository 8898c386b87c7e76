// Making a worker's globals those of the contract.
//
// An entry may change any built-in, so what runs after it uses only copies, and loops by index.

/** @type {any} */
const globals = globalThis;
const { defineProperty, deleteProperty, getPrototypeOf, ownKeys } = Reflect;
// biome-ignore lint/correctness/noUnusedVariables: each worker uses `run`
const { eval: run, Function: compile } = globals;

const ES2023_GLOBALS = `AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array
  Boolean DataView Error EvalError FinalizationRegistry Float32Array Float64Array Function Infinity
  Int16Array Int32Array Int8Array JSON Map Math NaN Number Object Promise Proxy RangeError
  ReferenceError Reflect RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError
  Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef WeakSet decodeURI
  decodeURIComponent encodeURI encodeURIComponent escape eval globalThis isFinite isNaN parseFloat
  parseInt undefined unescape`.split(/\s+/);

/** @type {(setup: Setup) => void} */
const prepareGlobals = (setup) => {
  for (const [path, names] of setup.newerBuiltIns) {
    const owner = path.reduce((owner, name) => owner?.[name], globals);
    for (const name of owner ? names : []) deleteProperty(owner, name);
  }
  for (let owner = globals; owner !== Object.prototype; owner = getPrototypeOf(owner)) {
    for (const key of ownKeys(owner)) {
      if (!ES2023_GLOBALS.includes(String(key))) deleteProperty(owner, key);
    }
  }
  /** @type {(name: string) => never} */
  const refuse = (name) => fail("refused", `uses \`${name}\`, which is refused: an entry must play the same game every time`);
  Math.random = () => refuse("Math.random");
  defineProperty(globals, "Date", { get: () => refuse("Date"), configurable: true });
  defineProperty(globals, "console", { value: { log() {} }, writable: true, configurable: true });
};

/** Makes `RegExp.$1` and its kin empty, as they are in a fresh realm. */
// biome-ignore lint/correctness/noUnusedVariables: each worker uses it
const forgetLastMatch = RegExp.prototype.exec.bind(/^/, "");

/** @type {(code: string) => boolean} */
const compiles = (code) => {
  try {
    return !!compile(code);
  } catch {
    return false;
  }
};

/**
 * What makes other code as strict as a script is.
 * @type {(source: string) => string}
 */
// biome-ignore lint/correctness/noUnusedVariables: each worker uses it
const directiveOf = (source) => (compiles(source) && !compiles(`${source}\nwith(0);`) ? '"use strict";' : "");

/**
 * Takes the port from the frame, and the setup from the page. `start` gives what deals with each
 * later message.
 * @type {(start: (setup: Setup, port: MessagePort) => (message: any) => void) => void}
 */
// biome-ignore lint/correctness/noUnusedVariables: each worker uses it
const serve = (start) => {
  globals.onmessage = (/** @type {MessageEvent} */ { ports: [port] }) => {
    port.onmessage = ({ data: setup }) => {
      port.postMessage({});
      prepareGlobals(setup);
      setup.source = setup.source.replace(/^#!/, "//");
      const receive = start(setup, port);
      port.onmessage = (event) => receive(event.data);
    };
  };
  globals.postMessage(0);
};
