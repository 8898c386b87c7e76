// Runs beside a page, in a world of its own where the page's globals cannot get in its way.

/**
 * Clicks on cells, and after each step reports the board and the status line. The report reaches
 * caddie in its place among the page's own logs and errors.
 *
 * @param {(state: string) => void} report
 * @param {number} rows
 * @param {number} columns
 * @param {number[][]} steps The cells to click in each step; -1 is a click between cells.
 * @param {string[]} colours Each player's, as `getComputedStyle` writes them.
 * @returns {Promise<string>} What is wrong with the table, if anything.
 */
// biome-ignore lint/correctness/noUnusedVariables: caddie adds the call
async function drive(report, rows, columns, steps, colours) {
  const table = () => document.querySelector("table");
  const grid = () => [...(table()?.rows ?? [])].map((row) => [...row.cells]);
  const isReady = () => grid().length === rows && grid().every((row) => row.length === columns);

  // A page may build its board after it has loaded.
  for (let waits = 0; !isReady(); waits++) {
    if (waits === 400) return `its first <table> is not ${rows} rows of ${columns} cells`;
    await new Promise((resolve) => setTimeout(resolve, 5));
  }

  const still = new CSSStyleSheet();
  still.replaceSync("*{transition:none!important;animation:none!important}");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, still];

  /**
   * Clicks as a mouse would: on whatever is at that point, if it is in the cell.
   * @param {number} index
   */
  const click = (index) => {
    const cell = table()?.rows[Math.trunc(index / columns)]?.cells[Math.max(index, 0) % columns];
    if (!cell) return;
    const box = cell.getBoundingClientRect();
    const clientX = index < 0 ? box.right + 0.9 : box.x + box.width / 2;
    const clientY = box.y + box.height / 2;
    const hit = document.elementFromPoint(clientX, clientY);
    const isGap = hit?.closest("table") && !hit.closest("td,th");
    if (index < 0 && !isGap) return;
    const target = hit && (index < 0 || cell.contains(hit)) ? hit : cell;
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      const details = { bubbles: true, cancelable: true, view: window, clientX, clientY };
      target.dispatchEvent(new PointerEvent(type, details));
    }
  };

  const channel = new MessageChannel();
  for (const step of steps) {
    step.forEach(click);
    // The page gets until the next task to answer.
    await new Promise((resolve) => {
      channel.port1.onmessage = resolve;
      channel.port2.postMessage(0);
    });
    const cells = grid().flat().map((cell) => colours.indexOf(getComputedStyle(cell).backgroundColor) + 1);
    report(JSON.stringify({ cells, status: document.querySelector("[role=status]")?.textContent ?? "" }));
  }
  return "";
}
