// The form: the draft, its size, its verdict, and the link that enters it.

/** Judging starts this long after the last key. */
const PAUSE_MILLISECONDS = 300;

/** GitHub turns away an address that is much longer. */
const LONGEST_URL = 8000;

/** Several courses may share a host. */
const DRAFT_KEY = `caddie draft ${location.pathname.replace(/index\.html$/, "")}`;

/** @type {Runner[]} */
let runners = [];
let pause = 0;

/**
 * What caddie would count of a file with the draft in it.
 * @type {() => string}
 */
const currentSource = () => element("source").value.replace(/^\ufeff/, "").replace(/\n$/, "");

/** @type {(source: string) => Score} */
const scoreOf = (source) => ({ chars: [...source].length, bytes: new TextEncoder().encode(source).length });

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(score: Score) => string} */
const againstRecord = (score) => {
  const { record, ranksByBytes } = settings;
  if (!record) return "There is no record in JavaScript yet.";
  /** @type {[keyof Score, string][]} */
  const sizes = [["chars", "character"], ["bytes", "byte"]];
  if (ranksByBytes) sizes.reverse();
  const [key, unit] = sizes.find(([key]) => score[key] !== record[key]) ?? sizes[0];
  const gap = score[key] - record[key];
  const stated = `The record is ${counted(record.chars, "character")}, ${counted(record.bytes, "byte")}`;
  if (!score.chars) return `${stated}.`;
  if (!gap) return `${stated}: a tie, which the earlier entry keeps.`;
  return `${stated}: yours is ${counted(Math.abs(gap), unit)} ${gap < 0 ? "shorter" : "longer"}.`;
};

const showSize = () => {
  const score = scoreOf(currentSource());
  const size = withText("b", `${counted(score.chars, "character")}, ${counted(score.bytes, "byte")}.`);
  element("size").replaceChildren(size, ` ${againstRecord(score)}`);
  element("starter").hidden = element("source").value !== "";
};

/** @type {(verdict: string | null, text: string) => void} */
const showVerdict = (verdict, text) => {
  element("verdict").textContent = verdict ? `${verdict}: ${text}` : text;
  element("verdict").dataset.verdict = verdict;
  if (!verdict) delete element("verdict").dataset.verdict;
  element("progress").hidden = true;
  element("failure").hidden = true;
  element("entering").hidden = verdict !== "pass";
};

const showLink = () => {
  if (!settings.newFileUrl) return;
  const file = `${element("name").value}.js`;
  let advice = "GitHub forks the repository for you, and then offers to open a pull request.";
  element("enter").removeAttribute("href");
  if (!/^[a-z0-9-]+\.js$/.test(file)) {
    advice = "A name has lower-case letters, digits and hyphens.";
  } else if (file === "readable.js" || settings.takenNames.includes(file)) {
    advice = "That name is taken. Choose another, or shorten that entry in the repository.";
  } else {
    // One line ending at the end is not counted, so this keeps any that the source ends with.
    const filledIn = `${settings.newFileUrl}${file}&value=${encodeURIComponent(`${currentSource()}\n`)}`;
    const fits = filledIn.length <= LONGEST_URL;
    element("enter").href = fits ? filledIn : settings.newFileUrl + file;
    if (!fits) advice = `Your entry is too long for a link, so paste it into the form. ${advice}`;
  }
  element("advice").textContent = advice;
};

const stopJudging = () => {
  clearTimeout(pause);
  for (const runner of runners) runner.stop();
  runners = [];
  showVerdict(null, "");
};

/** @type {(runner: Player, text: string) => Promise<Failure | null>} */
const playWithProgress = (runner, text) => {
  showVerdict(null, text);
  Object.assign(element("progress"), { hidden: false, value: 0 });
  return playSuite(runner, (share) => {
    element("progress").value = share;
  });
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
    if (failure && failure.verdict !== "limit" && !(await failuresIn(exact, [failure.game])).length) {
      exact.stop();
      runner = exact;
      failure = await playWithProgress(runner, "Judging slowly, since this entry needs a new worker for each game…");
    }
    if (!runners.includes(quick)) return;
    if (failure) {
      showVerdict(failure.verdict, failure.message.slice(0, 500));
      if (!["compile-error", "unjudged"].includes(failure.verdict)) {
        showFailure(failure);
        showFailure(await shrink(runner, failure));
      }
    } else {
      showVerdict("pass", `right in all ${counted((await suite).length, kind.noun)}`);
      showLink();
    }
    quick.stop();
    exact.stop();
  } catch (error) {
    showVerdict("unjudged", `${error}`);
  }
};

const onEdit = () => {
  try {
    localStorage.setItem(DRAFT_KEY, element("source").value);
  } catch {
    // A browser may keep no data for this site, and judging needs none.
  }
  stopJudging();
  showSize();
  if (currentSource()) pause = setTimeout(judge, PAUSE_MILLISECONDS);
};

element("source").oninput = onEdit;
element("judge").onclick = judge;
element("name")?.addEventListener("input", showLink);
element("starter").onclick = () => {
  element("source").value = settings.starter;
  element("source").focus();
  onEdit();
};

// A draft is not judged until asked, since it may be what crashed the tab.
try {
  element("source").value = localStorage.getItem(DRAFT_KEY) ?? "";
} catch {
  // As above.
}
showSize();
