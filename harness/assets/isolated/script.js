// The worker that runs an entry as a classic script, for one game.
//
// A browser gives no script's completion value, and `eval`, which does, keeps `let` and `const` to
// itself. So the script runs whole but for the statement that gives the value, which is evaluated
// in its turn.

const importScript = globals.importScripts.bind(globals);
const { Blob: ScriptFile, URL: Address } = globals;

/** White space and comments. */
const GAP = /^(\s|\/\/.*|\/\*[\s\S]*?\*\/)*/;

/** How a statement starts if it has no value. */
const NO_VALUE = /^($|;|\{\s*\}|(var|let|const|class|(async\s+)?function)(?![\w$]))/;

/**
 * Whether a statement of the script's top level starts at `at`. The browser's own parser decides.
 * @type {(source: string, at: number) => boolean}
 */
const startsStatement = (source, at) => {
  if (at === 0) return true;
  if (!";}\n\r".includes(source[at - 1])) return false;
  const [before, after] = [source.slice(0, at), source.slice(at)];
  // A comment would swallow the `@`.
  if (!compiles(after) || !compiles(before) || compiles(`${before}@`)) return false;
  // Without a semicolon, a bracket or a sign may go on from the expression before it.
  const next = after.replace(GAP, "");
  if (/^[([`]/.test(next)) return !compiles(`${before}.x`);
  return !(/^(\+(?!\+)|-(?!-)|\/)/.test(next) && compiles(`${before}*0`));
};

/**
 * Where the last statement that has a value starts and ends.
 * @type {(source: string) => number[]}
 */
const lastValue = (source) => {
  let end = source.length;
  for (let start = end; start--; ) {
    if (!startsStatement(source, start)) continue;
    if (!NO_VALUE.test(source.slice(start, end).replace(GAP, ""))) return [start, end];
    end = start;
  }
  return [0, 0];
};

/** @type {(source: string) => unknown} */
const runScript = (source) => {
  const [start, end] = lastValue(source);
  const statement = source.slice(start, end);
  const code = directiveOf(source) + statement;
  let value;
  globals.__caddie = () => {
    delete globals.__caddie;
    value = run(code);
  };
  defineProperty(globals, "__caddie", { enumerable: false });
  // The copy that never runs declares the statement's own `var`s.
  const script = `${source.slice(0, start)};__caddie();if(0){${statement}\n}${source.slice(end)}`;
  forgetLastMatch();
  importScript(Address.createObjectURL(new ScriptFile([script], { type: "text/javascript" })));
  return value;
};

serve((setup, port) => {
  /** @type {(action: () => any) => any} */
  const attempt = (action) => {
    try {
      if (!fault) return action();
    } catch (error) {
      fault ??= faultOf(error);
    }
  };
  const ask = attempt(() => askerOf(runScript(setup.source), setup));
  return (question) => port.postMessage({ answer: attempt(() => ask(question)), fault });
});
