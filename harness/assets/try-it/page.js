// The form: the draft, its size and its verdict.

/** Judging starts this long after the last key. */
const PAUSE_MILLISECONDS = 300;

/** @type {Runner[]} */
let runners = [];
let pause = 0;

/**
 * What the menu offers to start from, by the values of its options.
 * @type {Omit<Draft, "time">[]}
 */
let offers = [];

/**
 * What caddie would count of a file with the draft in it.
 * @type {() => string}
 */
const currentSource = () => element("source").value.replace(/^\ufeff/, "").replace(/\n$/, "");

const showStanding = () => {
  const [source, file] = [currentSource(), `${element("name").value}.js`];
  element("size").replaceChildren(withText("b", `${sizeOf(source)}.`), ` ${againstRecord(source)}`);
  element("place").textContent = placeOf(source, file);
  showEntering(source, file);
};

const showOffers = () => {
  offers = [];
  /** @type {(label: string, source: string, name: string) => HTMLOptionElement} */
  const offer = (label, source, name) => new Option(label, `${offers.push({ source, name }) - 1}`);
  const entries = settings.entries.map((entry) => {
    const remark = entry === leaderboard[0] ? ", the record" : entry.standing === "failing" ? ", which fails" : "";
    const name = entry.standing === "readable" ? "" : entry.name.replace(/\.js$/, "");
    return offer(`${entry.name}${remark} (${sizeOf(entry.source)})`, entry.source, name);
  });
  const drafts = otherDrafts()
    .filter(({ source }) => source !== element("source").value && !originalOf(source))
    .map(({ source, name }) => offer(`your draft ${name} (${sizeOf(source)})`, source, name));
  element("starts").replaceChildren(new Option("Start from…", ""), ...entries, ...drafts);
  element("starts").hidden = !offers.length;
};

/** @type {(verdict: string | null, text: string) => void} */
const showVerdict = (verdict, text) => {
  element("verdict").textContent = verdict ? `${verdict}: ${text}` : text;
  element("verdict").dataset.verdict = verdict;
  if (!verdict) delete element("verdict").dataset.verdict;
  for (const id of ["progress", "excerpt", "failure"]) element(id).hidden = true;
  element("entering").hidden = verdict !== "pass";
};

const stopJudging = () => {
  clearTimeout(pause);
  for (const runner of runners) runner.close();
  runners = [];
};

/** @type {(runner: Player, text: string) => Promise<Failure | null>} */
const playWithProgress = (runner, text) => {
  showVerdict(null, text);
  Object.assign(element("progress"), { hidden: false, value: 0 });
  return playSuite(runner, (share) => {
    element("progress").value = share;
  });
};

/** @type {(source: string, failure: Failure, trace: Trace) => void} */
const showFinding = (source, failure, trace) => {
  showVerdict(failure.verdict, failure.message.slice(0, 500));
  if (trace.place && !failure.got) element("verdict").append(` (${showPlace(source, trace.place)})`);
  if (!["compile-error", "unjudged"].includes(failure.verdict)) showFailure(withRightClick(failure, trace), trace);
};

const judge = async () => {
  stopJudging();
  const source = currentSource();
  if (scoreOf(source).bytes > settings.mostBytes) {
    return showVerdict("refused", `the source is larger than ${settings.mostBytes / 1024} KiB`);
  }
  const [quick, exact] = [new QuickRunner(source), new ScriptRunner(source)];
  runners = [quick, exact];
  try {
    /** @type {Player} */
    let runner = quick;
    let failure = await playWithProgress(runner, "Judging…");
    // Both workers have the same limits.
    if (failure && failure.verdict !== "limit") {
      const isConfirmed = (await failuresIn(exact, [failure.game])).length > 0;
      exact.stop();
      if (!isConfirmed) {
        quick.stop();
        runner = exact;
        failure = await playWithProgress(runner, "Judging slowly, since this entry needs a new worker for each game…");
      }
    }
    if (failure) {
      // A game is shown only when it is final, so that it never changes under someone who steps through it.
      showVerdict(null, `It fails. Looking into the ${kind.noun}…`);
      failure = await shrink(runner, failure);
      exact.stop();
      showFinding(source, failure, await quick.traceOf(failure.game));
    } else {
      showVerdict("pass", `right in all ${counted((await suite).length, kind.noun)}`);
    }
  } catch (error) {
    showVerdict("unjudged", `${error}`);
  }
  stopJudging();
};

const keepDraft = () => {
  saveDraft(element("source").value, element("name").value);
  showStanding();
};

const onEdit = () => {
  keepDraft();
  stopJudging();
  showVerdict(null, "");
  if (currentSource()) pause = setTimeout(judge, PAUSE_MILLISECONDS);
};

/** @type {(draft?: Omit<Draft, "time">) => void} */
const fillForm = (draft) => {
  element("source").value = draft?.source ?? "";
  element("name").value = draft?.name || freeName();
};

element("source").oninput = onEdit;
element("name").oninput = keepDraft;
element("judge").onclick = judge;
element("starts").onchange = () => {
  // The draft so far stays, and joins the menu.
  beginDraft();
  fillForm(offers[element("starts").value]);
  onEdit();
  showOffers();
  element("source").focus();
};
element("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(`${currentSource()}\n`);
    element("copy").textContent = "Copied";
  } catch {
    element("source").select();
    element("advice").textContent = "This browser keeps the page from copying. Your entry is selected, for you to copy.";
  }
};
window.onstorage = showOffers;

fillForm(restoreDraft());
showStanding();
showOffers();
// It may be what crashed the tab.
if (currentSource()) showVerdict(null, "Your draft is back. Press Judge, or edit it, to get its verdict.");
