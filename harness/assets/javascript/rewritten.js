/**
 * What a script needs in QuickJS once `javascript/rewriting.rs` has rewritten it.
 * @param {string} name
 * @param {(code: string) => string} rewrite
 * @param {(code: string) => string | undefined} original
 */
(name, rewrite, original) => {
  const { apply, construct, defineProperty } = Reflect;
  const { eval: run } = globalThis;
  const textOf = Function.prototype.toString;
  defineProperty(globalThis, name, { value: { rewrite, eval: (/** @type {string} */ code) => run(rewrite(code)) } });
  defineProperty(Array.prototype, name, {
    get() {
      return this;
    },
  });

  Function.prototype.toString = function () {
    const text = apply(textOf, this, []);
    return original(text) ?? text;
  };

  /** @type {(made: Function) => Function} */
  const remake = (made) => {
    const code = `(${apply(textOf, made, [])})`;
    const rewritten = rewrite(code);
    return rewritten === code ? made : run(rewritten);
  };
  globalThis.Function = Function.prototype.constructor = new Proxy(Function, {
    apply: (maker, _, parts) => remake(construct(maker, parts)),
    construct: (maker, parts, target) => remake(construct(maker, parts, target)),
  });
};
