// Showing a failing game on a board, one click at a time.

/** @type {(id: string) => any} */
const element = (id) => document.getElementById(id);

/** @type {(tag: string, text: string) => HTMLElement} */
const withText = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/**
 * A board, with the cells marked in which it differs from `other`.
 * @type {(caption: string, board: number[], other: number[]) => HTMLTableElement}
 */
const drawBoard = (caption, board, other) => {
  const table = document.createElement("table");
  table.style.setProperty("--columns", String(settings.columns));
  table.createCaption().textContent = caption;
  board.forEach((value, index) => {
    const row = table.rows[Math.floor(index / settings.columns)] ?? table.insertRow();
    const piece = settings.pieces[value] ?? { face: "#888", ink: "#000", mark: "?" };
    const cell = row.insertCell();
    cell.textContent = piece.mark;
    cell.style.background = piece.face;
    cell.style.color = piece.ink;
    cell.classList.toggle("marked", value !== other[index]);
  });
  return table;
};

/**
 * Shows the position after so many answers.
 * @type {(failure: Failure, count: number) => void}
 */
const showStep = ({ game, expected, got, isStopped }, count) => {
  const isLast = count === expected.length;
  const answers = expected.slice(0, count);
  const before = answers.slice(0, -1);
  const right = kind.board(game, answers);
  const claimed = isLast && got ? kind.board(game, [...before, got]) : right;
  element("boards").replaceChildren(
    ...(isSame(right, claimed)
      ? [drawBoard("The board", right, kind.board(game, before))]
      : [drawBoard("The referee's board", right, claimed), drawBoard("Yours", claimed, right)]),
  );

  /** @type {[string, string][]} */
  const fields = [];
  if (kind.clickName) {
    fields.push(["click", count ? `${count} of ${game.length}; the entry gets ${game[count - 1]}` : "none yet"]);
  }
  if (count) {
    const answer = isLast ? got : answers[count - 1];
    fields.push(["expected", kind.describe(answers[count - 1])]);
    if (!isStopped) fields.push(["got", answer ? kind.describe(answer) : "no answer"]);
  }
  fields.push(["script", kind.clickName ? game.map(kind.clickName).join(" ") : game.join("")]);
  element("account").replaceChildren(...fields.flatMap(([name, text]) => [withText("dt", name), withText("dd", text)]));
  element("step").value = count;
};

/** @type {(failure: Failure) => void} */
// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
const showFailure = (failure) => {
  const last = failure.expected.length;
  /** @type {(move: number) => () => void} */
  const stepBy = (move) => () => showStep(failure, Math.min(Math.max(element("step").valueAsNumber + move, 0), last));
  element("step").max = last;
  element("step").oninput = stepBy(0);
  element("back").onclick = stepBy(-1);
  element("forward").onclick = stepBy(1);
  element("stepping").hidden = !kind.clickName;
  element("failure").hidden = false;
  showStep(failure, last);
};
