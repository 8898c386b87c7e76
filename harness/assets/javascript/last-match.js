/** Gives QuickJS `RegExp.$1` and its kin. Every method that matches does so through `exec`. */
() => {
  const { apply, defineProperty } = Reflect;
  const { exec } = RegExp.prototype;
  let groups = [""];
  let index = 0;
  let text = "";
  let input = "";
  RegExp.prototype.exec = function (subject) {
    const match = apply(exec, this, [subject]);
    if (match) {
      groups = match.slice();
      index = match.index;
      text = input = match.input;
    }
    return match;
  };

  /** @type {(names: string[], get: () => string, set?: (value: unknown) => void) => void} */
  const provide = (names, get, set = () => {}) => {
    for (const name of names) defineProperty(RegExp, name, { get, set });
  };
  for (let group = 1; group <= 9; group++) provide([`$${group}`], () => groups[group] ?? "");
  provide(["$&", "lastMatch"], () => groups[0]);
  provide(["$+", "lastParen"], () => (groups.length > 1 && groups[groups.length - 1]) || "");
  provide(["$`", "leftContext"], () => text.slice(0, index));
  provide(["$'", "rightContext"], () => text.slice(index + groups[0].length));
  provide(["$_", "input"], () => input, (value) => {
    input = `${value}`;
  });
};
