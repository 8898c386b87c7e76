// The page's side of the workers that run an entry.

/** A case may take this many ticks. They stop while the page does, which a clock would not. */
const MOST_TICKS = 30;
const TICK_MILLISECONDS = 100;

/** What both kinds of runner have: a worker, and a watch on its time. */
class Runner {
  /** @type {Isolated | undefined} */
  worker;
  ticks = 0;
  timer = 0;

  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }

  /**
   * @param {string} id The element that holds the worker's script.
   * @returns {Promise<Isolated>}
   */
  async start(id) {
    this.stop();
    const worker = isolate(document.getElementById(id)?.textContent ?? "");
    this.worker = worker;
    const { kind, firstBoard, newerBuiltIns } = settings;
    const { fault } = await worker.ask({ source: this.source, kind, firstBoard, newerBuiltIns });
    if (fault) throw new Error(fault.message);
    return worker;
  }

  /**
   * Stops the worker if `ticks` is not set back in time, and gives the outcome of that.
   * @returns {Promise<Outcome>}
   */
  watch() {
    this.ticks = 0;
    return new Promise((resolve) => {
      this.timer = setInterval(() => {
        if (++this.ticks <= MOST_TICKS) return;
        this.stop();
        const seconds = (MOST_TICKS * TICK_MILLISECONDS) / 1000;
        const message = `takes more than ${seconds} s over one ${kind.noun}; it may loop for ever`;
        resolve({ answers: [], fault: { verdict: "limit", message }, isStopped: true });
      }, TICK_MILLISECONDS);
    });
  }

  /** Whoever waits for `play` then waits for ever, and so does nothing more. */
  stop() {
    clearInterval(this.timer);
    this.worker?.stop();
    this.worker = undefined;
  }
}

/** Plays all the games in one worker. That is not quite a fresh script, so a failure needs confirming. */
// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
class QuickRunner extends Runner {
  /** @type {Player["play"]} */
  async play(cases) {
    const { port } = this.worker ?? (await this.start("quick-worker"));
    return new Promise((resolve) => {
      /** @type {Outcome[]} */
      const outcomes = [];
      /** @param {Outcome} outcome */
      const add = (outcome) => {
        this.ticks = 0;
        outcomes.push(outcome);
        if (outcome.fault || outcomes.length === cases.length) {
          clearInterval(this.timer);
          resolve(outcomes);
        }
      };
      port.onmessage = ({ data }) => {
        if (data === "again") outcomes.length = 0;
        else add(data);
      };
      this.watch().then(add);
      port.postMessage(cases);
    });
  }
}

/** Plays as an entry's page does, with a classic script in a new worker for each game. */
// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
class ScriptRunner extends Runner {
  /** @type {Player["play"]} */
  async play(cases) {
    /** @type {Outcome[]} */
    const outcomes = [];
    for (const game of cases) {
      // A winner hole's entry is started once.
      const worker = (!kind.clickName && this.worker) || (await this.start("script-worker"));
      const outcome = await Promise.race([this.watch(), askEach(worker, kind.clickName ? game : [game])]);
      clearInterval(this.timer);
      outcomes.push(outcome);
      if (outcome.fault) break;
    }
    return outcomes;
  }
}

/** @type {(worker: Isolated, questions: Question[]) => Promise<Outcome>} */
const askEach = async (worker, questions) => {
  const answers = [];
  for (const question of questions) {
    const { answer, fault } = await worker.ask(question);
    if (fault) return { answers, fault };
    answers.push(answer);
  }
  return { answers };
};
