// Runs a file, or checks it, and shows what came of it: output, marks in the editor, and the replay.
import { course, element, make } from "./common.js";
import { markProblems, problemsIn, shownText } from "./editor.js";
import { files, isGameData, kindOf } from "./files.js";
import { exerciseNumber, markSolved } from "./lessons.js";
import { Runner } from "./runner.js";

/** @import { Problem } from "./editor.js" */

const REPLAY = "/tmp/replay.html";
const OUTPUT_LIMIT = 60_000;
const STOPPED = -1;

const runner = new Runner();
const output = element("output");
const stopButton = element("stop", HTMLButtonElement);

/** Counts the runs, so that one that has been replaced shows nothing more. */
let runs = 0;
/** Output waits for the next frame, since a loop prints much faster than a page is drawn. */
const waiting = document.createDocumentFragment();

function flush() {
  const isAtEnd = output.scrollTop + output.clientHeight >= output.scrollHeight - 4;
  output.append(waiting);
  if (isAtEnd) output.scrollTop = output.scrollHeight;
}

/**
 * @param {string} text
 * @param {string} className
 */
function print(text, className) {
  if (!waiting.lastElementChild) requestAnimationFrame(flush);
  if (waiting.lastElementChild?.className === className) waiting.lastElementChild.append(text);
  else waiting.append(make("span", { className }, text));
}

/**
 * @param {"" | "running" | "good" | "bad"} className
 * @param {...(Node | string)} message
 */
function showStatus(className, ...message) {
  Object.assign(element("status"), { className }).replaceChildren(...message);
  if (className !== "running" && document.activeElement === stopButton) element("run").focus();
  stopButton.disabled = className !== "running";
  if (className) element("status").scrollIntoView({ block: "nearest" });
}

/**
 * A new frame each time, since changing one adds to the browser's history.
 * @param {Uint8Array} [page]
 */
function showReplay(page) {
  const frame = make("iframe", { title: "Replay" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = new TextDecoder().decode(page);
  element("replay").replaceChildren(...(page ? [frame] : []));
}

/** Ends any run, and empties the panels. */
export function clearResults() {
  runs++;
  runner.stop();
  waiting.replaceChildren();
  output.replaceChildren();
  showReplay();
  showStatus("");
}

export const stop = () => runner.stop();

/**
 * Runs commands on a file, one after another while they succeed.
 * @param {string} name
 * @param {string[][]} commands
 * @returns {Promise<{status: number, problems: Problem[]} | undefined>} nothing if it was stopped
 */
async function perform(name, commands) {
  clearResults();
  showStatus("running", "Running…");
  const mine = runs, content = files.get(name);
  let status = 0, said = "";
  for (const command of commands) {
    if (status !== 0) break;
    print(`$ dodo ${command.join(" ")}\n`, "command");
    const job = { files: Object.fromEntries(files), collect: REPLAY, limit: OUTPUT_LIMIT };
    const replay = command[0] === "run" ? ["--replay", REPLAY] : [];
    const style = command[0] === "weapons" ? "table" : command.includes("--trace") ? "trace" : "";
    const ending = await runner.run({ ...job, command: command.toSpliced(1, 0, ...replay) }, (text, isError) => {
      said += text;
      print(text, isError ? "error" : style);
    });
    if (mine !== runs) return;
    if (ending.collected) showReplay(ending.collected);
    status = ending.status;
  }
  flush();
  if (status === STOPPED) return void showStatus("bad", "Stopped.");
  const problems = problemsIn(name, said);
  if (files.get(name) === content) markProblems("run", problems);
  if (problems.length) output.scrollTop = said.length < 2000 ? 0 : output.scrollHeight;
  return { status, problems };
}

/**
 * A hint about a whole answer is placed on the line that starts it, which is not the one to mend.
 * @param {Problem[]} problems
 */
function firstError(problems) {
  const first = problems.find(({ severity }) => severity === "error");
  if (!first) return " The output says why.";
  const isHint = shownText().split("\n")[first.line - 1]?.startsWith("marks.");
  return ` ${isHint ? "Hint" : `Line ${first.line}`}: ${first.message}`;
}

/**
 * Checks files, and then measures the one that is shown, if it is a path or a table of weapons.
 * @param {string} name
 * @param {string[]} all
 */
export async function check(name, all = [name]) {
  const viewer = /flight.*\.dat$/i.test(name) ? "path" : /weapon.*\.dat$/i.test(name) && "weapons";
  const result = await perform(name, [["check", ...all], ...(viewer ? [[viewer, name]] : [])]);
  if (result?.status === 0) showStatus("good", "Checked: no errors.");
  else if (result) showStatus("bad", make("b", {}, "The check found errors."), firstError(result.problems));
}

/**
 * Marks an exercise as `dodo test` does in a folder of lessons, having run it for its replay.
 * @param {number} number
 * @param {string[]} command
 */
async function mark(number, command) {
  const result = await perform(command[1], [command, ["test", "progress_test.lua", "--filter", `${number}. `]]);
  if (!result) return;
  if (result.status !== 0) return showStatus("bad", make("b", {}, "Not yet."), firstError(result.problems));
  markSolved(number);
  const next = course.lessons[number + 1];
  showStatus("good", make("b", {}, "Solved. "),
    next ? make("a", { href: `#lesson=${number + 1}` }, `Next: ${next.title}`) : "That was the last lesson.");
}

/**
 * @param {string} name
 * @param {string[]} flags
 */
export async function run(name, flags) {
  if (kindOf(name) === "data") return check(name);
  if (exerciseNumber(name) >= 0) return mark(exerciseNumber(name), ["run", name, ...flags]);
  const data = [...files.keys()].some(isGameData) ? ["--data", ".", "--data", "@sample"] : [];
  const result = await perform(name, [["run", name, ...data, ...flags]]);
  if (result?.status === 0) showStatus("good", "Finished.");
  else if (result) showStatus("bad", make("b", {}, "Failed."), firstError(result.problems));
}
