// Runs, checks or marks a file, and says what came of it.
import { course, element, make, plural } from "./common.js";
import { files, isLessonFile, kindOf } from "./files.js";
import { exerciseNumber, markSolved } from "./lessons.js";
import * as panels from "./panels.js";
import { Runner, STOPPED } from "./runner.js";
import { filesFor, readingFlags, runFlags } from "./scripts.js";

/** @import { Problem } from "./editor.js" */
/** @import { Recording } from "./panels.js" */

const { REPLAY, showProblems, showStatus } = panels;
const OUTPUT_LIMIT = 60_000;
/** The game time after which `dodo run` gives up on a script. */
const RUN_MS = 3_600_000;

const runner = new Runner();
element("stop").addEventListener("click", () => runner.stop());

/**
 * Empties the panels, and gives a function that runs one command on a file after another. That
 * gives nothing once the run has been stopped or replaced.
 * @param {string} name
 * @param {string} doing
 */
export function begin(name, doing) {
  const replaced = panels.clearResults(), readable = filesFor(name);
  replaced.onabort = () => runner.stop();
  showStatus("running", doing);
  if (!isLessonFile(name)) panels.showLog(false);
  /**
   * @param {string[]} command
   * @param {string} [style] the class with which its results are printed; without one they are returned
   */
  return async (command, style, given = readable) => {
    let text = "";
    if (!isLessonFile(name)) panels.log(`$ dodo ${command.join(" ")}\n`);
    const job = { files: given, command, limit: style === undefined ? Infinity : OUTPUT_LIMIT };
    const ending = await runner.run(job, (more, stream) => {
      if (stream === "stdout" && style === undefined) text += more;
      else if (stream === "stderr") panels.log(more);
      else panels.print(more, stream === "page" ? "faint" : style ?? "");
    });
    if (replaced.aborted) return;
    panels.flush();
    return ending.status === STOPPED ? void showStatus("note", "Stopped.") : { ...ending, text };
  };
}

/**
 * @param {string} verdict
 * @param {Problem[]} problems
 */
function showFailure(verdict, problems) {
  showStatus("bad", verdict);
  showProblems(problems);
  if (!problems.some(({ severity }) => severity === "error")) panels.showLog(true);
}

/**
 * Checks files or folders, and then measures the file that is shown, if it is a path or a table of weapons.
 * @param {string} name
 * @param {string[]} all
 */
export async function check(name, all = [name]) {
  const perform = begin(name, "Checking…");
  const checked = await perform(["check", ...all, "--format", "json", ...readingFlags(name)]);
  if (!checked) return;
  /** @type {Problem[]} */
  const problems = JSON.parse(checked.text || "[]");
  if (checked.status !== 0) return showFailure("The check found errors.", problems);
  const viewer = /flight[^/]*\.dat$/i.test(name) ? "path" : /weapon[^/]*\.dat$/i.test(name) && "weapons";
  if (viewer && !await perform([viewer, name], viewer)) return;
  showStatus(problems.length ? "note" : "good", "Checked:",
    problems.length ? `no errors, but ${plural(problems.length, "warning")}.` : "no faults.");
  showProblems(problems);
  const twin = name.replace(/[^/]*$/, (base) => base.toLowerCase());
  if (twin !== name && files.has(twin)) panels.addRemark(`Scripts read ${twin} instead. Remove it to use this file.`);
}

/**
 * Marks an exercise as `dodo test` does in a folder of lessons, having run it for its replay.
 * @param {number} number
 * @param {string} name
 * @param {string[]} flags
 */
async function mark(number, name, flags) {
  const perform = begin(name, "Marking…");
  const ran = await perform(["run", name, "--replay", REPLAY, ...flags], flags.length ? "trace" : "");
  if (!ran) return;
  const page = ran.written[REPLAY], { problems, games } = panels.readReplay(page);
  const test = ["test", "progress_test.lua", "--filter", course.lessons[number].title];
  const marked = ran.status === 0 ? await perform(test) : ran;
  if (!marked) return;
  if (marked.status !== 0) {
    const unmarked = { file: name, line: 0, message: "nothing is marked. Keep the line that starts with marks" };
    showStatus("note", "Not yet.", "Change your answer, and press Run again.");
    showProblems([{ ...problems.find(({ severity }) => severity === "error") ?? unmarked, severity: "hint" }]);
    // The replay of a wrong answer speaks of a failed test, so it does not come before the hint is read.
    if (games.length) panels.addRemark(make("button", { onclick: () => panels.showReplay(page) }, "Watch what it did"));
    return;
  }
  panels.showReplay(page);
  markSolved(number);
  const next = course.lessons[number + 1];
  showStatus("good", "Solved.",
    next ? make("a", { href: `#lesson=${number + 1}` }, `Next: ${next.title}`) : "That was the last lesson.");
}

/**
 * The verdict on a run without an error. It is green only if nothing was left running, or was failed.
 * @param {string} name
 * @param {Recording} recording
 */
function showEnding(name, { games }) {
  const outcomes = new Set(games.map(({ outcome }) => outcome));
  const isTest = !isLessonFile(name) && games.some((game) => game.isTest);
  const decided = ["failed", "passed"].find((outcome) => outcomes.has(outcome));
  // A script may pass or fail its mission, and then go on for ever.
  const isEndless = outcomes.has("running") || (kindOf(name) !== "lua" && decided && games[0].endMs >= RUN_MS);
  const remark = decided ? `Its mission was ${decided}.` : "";
  if (isEndless && isTest) showStatus("note", "The test passed,", "but its script never ended.");
  else if (isEndless) showStatus("note", "It never ended.", "It was still running when its time was up. ", remark);
  else if (isTest) showStatus("good", "The test passed.", remark);
  else if (decided === "failed") showStatus("note", "The mission was failed.", "The script ran without an error.");
  else showStatus("good", decided ? "The mission was passed." : "Finished.");
}

/**
 * @param {string} name
 * @param {string[]} flags
 */
export async function run(name, flags) {
  if (kindOf(name) === "data" || kindOf(name) === "texts") return check(name);
  if (exerciseNumber(name) >= 0) return mark(exerciseNumber(name), name, flags);
  const command = ["run", name, "--replay", REPLAY, ...flags, ...runFlags(name)];
  const ran = await begin(name, "Running…")(command, command.includes("--trace") ? "trace" : "");
  if (!ran) return;
  panels.showReplay(ran.written[REPLAY]);
  const recording = panels.readReplay(ran.written[REPLAY]), { games } = recording;
  // A crash's cause, without the opcode, thread and frame that the replay shows.
  const crash = games.find((game) => game.crash)?.crash;
  const problems = recording.problems
    .map((one) => (crash && one.message.endsWith(crash) ? { ...one, message: crash } : one));
  const isMeant = course.lessons.some(({ listing, crashes }) => crashes && listing === name);
  if (ran.status === 0) {
    showEnding(name, recording);
    showProblems(isLessonFile(name) && files.get(name) === course.files[name] ? [] : problems);
  } else if (crash && isMeant && files.get(name) === course.files[name]) {
    showStatus("note", "It crashed, as this lesson means it to.", "You did nothing wrong.");
    showProblems(problems.filter(({ severity }) => severity === "error").map((one) => ({ ...one, severity: "cause" })));
  } else {
    showFailure(crash ? "The script crashed." : "Failed.", problems);
  }
  if (problems.length && games.some(({ usesSample }) => usesSample)) panels.addRemark(panels.SAMPLE_NOTE);
}
