// Runs beside a page, in a world of its own where the page's globals cannot get in its way. Only on
// caddie's page for a board hole does it share the page's world, to choose the start and the rolls.

/**
 * @typedef {object} Task
 * @property {number} rows
 * @property {number} columns
 * @property {string | null} selector What finds the cells, if they are not the first table's.
 * @property {string[]} facets Which of `FACETS` to report of each cell.
 * @property {boolean} wantsTexts Whether to report the page's text too.
 * @property {number[][]} steps The cells to click in each step; -1 is a click between cells.
 * @property {BoardGame | null} game In a board hole, where a step has clicks as an entry gets them.
 */

/**
 * @typedef {object} BoardGame
 * @property {number} actions
 * @property {number} inputs How many there are, without a roll.
 * @property {number} dice
 * @property {number} levels
 * @property {number} lastDeal
 * @property {[number, number[]] | null} start The number and the board of a game that starts now.
 */

/**
 * Clicks on cells, and after each step reports how the page looks. The report reaches caddie in its
 * place among the page's own logs and errors.
 *
 * @param {(state: string) => void} report
 * @param {Task} task
 * @returns {Promise<string>} What is wrong with the board, if anything.
 */
// biome-ignore lint/correctness/noUnusedVariables: caddie adds the call
async function drive(report, { rows, columns, selector, facets, wantsTexts, steps, game }) {
  /** @type {(element: Element, part?: string) => string} */
  const paint = (element, part) => {
    const { content, backgroundColor, backgroundImage, color, fill } = getComputedStyle(element, part);
    return part && content === "none" ? "" : [content, backgroundColor, backgroundImage, color, fill].join(" ");
  };

  /**
   * The ways in which a cell can show a piece.
   * @type {Record<string, (cell: Element) => string>}
   */
  const FACETS = {
    colour: (cell) => getComputedStyle(cell).backgroundColor,
    mark: (cell) => cell.textContent?.trim() ?? "",
    value: (cell) => (cell.querySelector("input") ?? /** @type {HTMLInputElement} */ (cell)).value?.toString() ?? "",
    child: (cell) =>
      [...cell.querySelectorAll("*")].map((child) => `${child.localName} ${child.getAttribute("src") ?? ""} ${paint(child)}`).join(),
    style: (cell) => [paint(cell), paint(cell, "::before"), paint(cell, "::after")].join(),
    class: (cell) => [cell, ...cell.querySelectorAll("*")].map((element) => element.getAttribute("class")).join(),
  };

  /** @type {() => Element[]} */
  const findCells = () => {
    if (selector === null) {
      const grid = [...(document.querySelector("table")?.rows ?? [])].map((row) => [...row.cells]);
      return grid.every((row) => row.length === columns) ? grid.flat() : [];
    }
    // A board may be built column by column, or bottom up, so its cells go by where they are.
    const placed = [...document.querySelectorAll(selector)].map((cell) => {
      const { x, y, width, height } = cell.getBoundingClientRect();
      return { cell, x: x + width / 2, y: y + height / 2 };
    });
    const downwards = placed.toSorted((one, other) => one.y - other.y);
    const grid = Array.from({ length: rows }, (_, row) =>
      downwards.slice(row * columns, (row + 1) * columns).sort((one, other) => one.x - other.x),
    );
    const isGrid = placed.length === rows * columns && grid.every((row) => row.at(-1)?.x !== row[0].x);
    return (isGrid ? grid.flat() : placed).map(({ cell }) => cell);
  };

  /** Lets the page's animation frames run, which a tab that no one sees would never do. */
  const drawFrame = () => document.dispatchEvent(new Event("caddie-frame"));

  try {
    // A page may build its board after it has loaded.
    for (let waits = 0; findCells().length !== rows * columns; waits++) {
      if (waits < 400) await new Promise((resolve) => setTimeout(resolve, 5));
      else if (selector !== null) return `\`${selector}\` finds ${findCells().length} elements, and the board has ${rows * columns} cells`;
      else if (document.querySelector("table")) return `its first <table> is not ${rows} rows of ${columns} cells`;
      else return "it has no <table>";
      drawFrame();
    }
  } catch {
    return `\`${selector}\` is no CSS selector`;
  }

  /** @type {any} */
  const page = globalThis;

  if (!page.stillSheet) {
    page.stillSheet = new CSSStyleSheet();
    page.stillSheet.replaceSync("*,::before,::after{transition:none!important;animation:none!important}");
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, page.stillSheet];
  }
  // The rings round changed cells would only slow the game down.
  if (game) Object.assign(Element.prototype, { animate() {} });

  /**
   * Clicks as a mouse would: on whatever is at the cell's middle, even if that covers the cell.
   * @type {(cells: Element[], index: number) => void}
   */
  const click = (cells, index) => {
    const cell = cells[Math.max(index, 0)];
    if (!cell) return;
    const aim = () => {
      const box = cell.getBoundingClientRect();
      const clientX = index < 0 ? box.right + 0.9 : box.x + box.width / 2;
      const clientY = box.y + box.height / 2;
      // No pointer could hit a cell without a size, so that one gets its click directly.
      const hit = index < 0 || box.width * box.height > 0 ? document.elementFromPoint(clientX, clientY) : null;
      return { clientX, clientY, hit };
    };
    if (index >= 0 && !cell.contains(aim().hit)) cell.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const { clientX, clientY, hit } = aim();
    const isGap = selector === null && hit?.closest("table") && !hit.closest("td,th");
    if (index < 0 && !isGap) return;
    const target = hit ?? cell;
    if (target.closest(":disabled")) return;
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      const details = { bubbles: true, cancelable: true, view: window, clientX, clientY };
      target.dispatchEvent(new PointerEvent(type, details));
    }
  };

  /**
   * Makes the page draw `number`, when it next draws one below `count`.
   * @type {(number: number, count: number) => void}
   */
  const loadDice = (number, count) => {
    Math.random = () => (number + 0.5) / count;
  };

  /** @type {(game: BoardGame, start: [number, number[]]) => void} */
  const chooseStart = ({ levels, lastDeal }, [number, board]) => {
    loadDice(number - 1, lastDeal);
    const choice = document.querySelector("select");
    if (choice && number <= levels) {
      choice.selectedIndex = number - 1;
      choice.dispatchEvent(new Event("change"));
    } else if (number > levels) {
      // A page that has levels does not deal, so the deal takes their place for a moment.
      const own = page.L;
      if (levels) page.L = Array(levels).fill(board);
      page.R.click();
      page.L = own;
    }
  };

  /** @type {(game: BoardGame, cells: Element[], number: number) => void} */
  const giveInput = ({ actions, inputs, dice }, cells, number) => {
    loadDice(Math.floor(number / inputs), dice);
    const input = number % inputs;
    if (input >= actions * cells.length) return click([...page.K.children], input - actions * cells.length);
    document.querySelectorAll("input")[Math.floor(input / cells.length)]?.click();
    click(cells, input % cells.length);
  };

  /**
   * The page's lines of text, its fields, and each piece of text that can be seen; but not the pieces' marks.
   * @type {(cells: Element[]) => string[]}
   */
  const texts = (cells) => {
    const marks = [...new Set(cells.map(FACETS.mark))];
    /** @type {(line: string) => boolean} */
    const isMoreThanMarks = (line) => marks.reduce((rest, mark) => rest.replaceAll(mark, ""), line).trim() !== "";
    // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
    const found = document.body.innerText.split("\n").filter(isMoreThanMarks);
    for (const element of document.body.querySelectorAll("*")) {
      if (cells.some((cell) => cell.contains(element))) continue;
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      if (element instanceof HTMLInputElement) found.push(element.value);
      // The mark tells this from the same words in the lines, which hold transparent text too.
      else if (element.childElementCount === 0 && element.textContent?.trim()) found.push(`\0${element.textContent.trim()}`);
    }
    return found;
  };

  /** Waits while the board says that it is busy, as it does while a worker has the click. */
  const settle = async () => {
    const board = document.querySelector("table");
    while (board?.ariaBusy === "true") {
      await new Promise((resolve) => {
        const observer = new MutationObserver(() => resolve(observer.disconnect()));
        observer.observe(board, { attributeFilter: ["aria-busy"] });
      });
    }
  };

  const channel = new MessageChannel();
  if (game?.start) chooseStart(game, game.start);
  let cells = findCells();
  for (const step of steps) {
    for (const index of step) {
      if (game) giveInput(game, cells, index);
      else click(cells, index);
    }
    await settle();
    drawFrame();
    // The page gets until the next task to answer.
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(0);
    });
    // Pieces can change a board's layout, so its cells are looked for again only if they are new.
    if (selector === null || !cells.every((cell) => cell.isConnected)) cells = findCells();
    report(
      JSON.stringify({
        looks: facets.map((facet) => cells.map(FACETS[facet])),
        status: document.querySelector("[role=status]")?.textContent ?? "",
        texts: wantsTexts ? texts(cells) : [],
        values: game ? page.V : [],
      }),
    );
  }
  return "";
}
