// The page's side of the worker that runs an entry.

/** A case may take this many ticks. They stop while the page does, which a clock would not. */
const MOST_TICKS = 30;
const TICK_MILLISECONDS = 100;

const workerUrl = URL.createObjectURL(
  new Blob([document.getElementById("worker")?.textContent ?? ""], { type: "text/javascript" }),
);

// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
class Runner {
  #worker = new Worker(workerUrl);
  #timer = 0;

  /** @param {string} source */
  constructor(source) {
    const { kind, firstBoard, newerBuiltIns } = settings;
    this.ready = new Promise((resolve, reject) => {
      this.#worker.onmessage = resolve;
      this.#worker.onerror = () => reject(new Error("this browser cannot start a worker"));
    });
    this.#worker.postMessage({ source, kind, firstBoard, newerBuiltIns });
  }

  /**
   * The outcome of each case, up to the first with a fault.
   * @param {Case[]} cases
   * @returns {Promise<Outcome[]>}
   */
  async play(cases) {
    await this.ready;
    return new Promise((resolve) => {
      /** @type {Outcome[]} */
      const outcomes = [];
      let ticks = 0;
      /** @param {Outcome} outcome */
      const add = (outcome) => {
        ticks = 0;
        outcomes.push(outcome);
        if (outcome.fault || outcomes.length === cases.length) {
          clearInterval(this.#timer);
          resolve(outcomes);
        }
      };
      this.#worker.onmessage = ({ data }) => {
        if (data === "again") outcomes.length = 0;
        else add(data);
      };
      this.#timer = setInterval(() => {
        if (++ticks <= MOST_TICKS) return;
        this.stop();
        const seconds = (MOST_TICKS * TICK_MILLISECONDS) / 1000;
        const message = `takes more than ${seconds} s over one ${kind.noun}; it may loop for ever`;
        add({ answers: [], fault: { verdict: "limit", message }, isStopped: true });
      }, TICK_MILLISECONDS);
      this.#worker.postMessage(cases);
    });
  }

  /** Whoever waits for `play` then waits for ever, and so does nothing more. */
  stop() {
    clearInterval(this.#timer);
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }
}
