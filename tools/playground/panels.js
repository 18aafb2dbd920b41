// The panels of results: the verdict, what was found, the output and the replay.
import { element, make } from "./common.js";
import { markRun } from "./editor.js";
import { decode, files } from "./files.js";

/** @import { Problem } from "./editor.js" */

/**
 * What the page needs of the data in a replay, which tools/replay/replay.c writes.
 * @typedef {object} Recording
 * @property {Problem[]} problems
 * @property {{isTest: boolean, usesSample: boolean, outcome: string, endMs: number, crash?: string}[]} games
 */

export const REPLAY = "replay.html";
export const SAMPLE_NOTE = "This rests on dodo's invented flight paths and weapons. The real game's numbers differ.";
const MAX_LISTED = 100;

const report = element("report"), output = element("output");
const stopButton = element("stop", HTMLButtonElement);

/** Output waits for the next frame, since a loop prints much faster than a page is drawn. */
const waiting = document.createDocumentFragment();

export function flush() {
  if (!waiting.firstChild) return;
  const isAtEnd = report.scrollTop + report.clientHeight >= report.scrollHeight - 4;
  output.append(waiting);
  if (isAtEnd) report.scrollTop = report.scrollHeight;
}

/**
 * @param {string} text
 * @param {string} className
 */
export function print(text, className) {
  if (!waiting.lastElementChild) requestAnimationFrame(flush);
  if (waiting.lastElementChild?.className === className) waiting.lastElementChild.append(text);
  else waiting.append(make("span", { className }, text));
}

/**
 * Adds to the command's own messages.
 * @param {string} text
 */
export const log = (text) => element("log").append(text);

/** @param {boolean} isOpen for a failure that nothing else explains */
export const showLog = (isOpen) => void Object.assign(element("messages"), { hidden: false, open: isOpen });

/**
 * @param {"" | "running" | "good" | "note" | "bad"} className
 * @param {string} [verdict]
 * @param {...(Node | string)} more
 */
export function showStatus(className, verdict, ...more) {
  const status = element("status"), isNews = status.className !== className;
  status.className = className;
  status.replaceChildren(...(verdict ? [make("b", {}, verdict), " ", ...more] : []));
  if (className !== "running" && document.activeElement === stopButton) element("run").focus();
  stopButton.disabled = className !== "running";
  if (className && isNews) status.scrollIntoView({ block: "nearest" });
}

/**
 * A problem with its line, and a button that main.js follows to there.
 * @param {Problem} problem
 * @param {...Node} more
 */
export function problemRow({ file, line, offset, severity, message }, ...more) {
  const content = files.get(file), name = file.replace(/.*\//, "");
  const source = content && line ? decode(content).text.split("\n")[line - 1]?.trim() : "";
  const place = make("button", { className: "place", value: `${line}:${file}` }, `${name}, line ${line}`);
  const bare = name + (offset === undefined ? "" : `+0x${offset.toString(16).toUpperCase()}`);
  const label = { error: "Error", warning: "Warning", hint: "Hint", cause: "Why" }[severity];
  return make("li", { className: severity },
    make("p", { className: "tools" }, make("b", {}, label), content && line ? place : bare, ...more),
    make("p", {}, message),
    source ? make("pre", {}, source) : "");
}

/** @type {(a: Problem, b: Problem) => number} */
export const errorsFirst = (a, b) => Number(b.severity === "error") - Number(a.severity === "error");

/**
 * Lists problems, errors first, and marks them in the editor.
 * @param {Problem[]} problems
 */
export function showProblems(problems) {
  const distinct = [...new Map(problems.map((one) => [[one.file, one.line, one.message].join(), one])).values()];
  distinct.sort(errorsFirst);
  element("found").append(...distinct.slice(0, MAX_LISTED).map((one) => problemRow(one)));
  if (distinct.length > MAX_LISTED) addRemark(`And ${distinct.length - MAX_LISTED} more.`);
  element("found").firstElementChild?.scrollIntoView({ block: "nearest" });
  markRun(distinct);
}

/** @param {Node | string} remark */
export const addRemark = (remark) => element("found").append(make("li", { className: "faint" }, remark));

/**
 * @param {Uint8Array} [page] a replay
 * @returns {Recording}
 */
export function readReplay(page) {
  const data = /<script id="data"[^>]*>(.*?)<\/script>/s.exec(new TextDecoder().decode(page))?.[1];
  return data ? JSON.parse(data) : { problems: [], games: [] };
}

/**
 * A new frame each time, since changing one adds to the browser's history.
 * @param {Uint8Array} [page]
 */
export function showReplay(page) {
  const frame = make("iframe", { title: "Replay" });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = new TextDecoder().decode(page);
  element("replay").replaceChildren(...(page ? [frame] : []));
}

let work = new AbortController();

/** Ends whatever fills the panels, and empties them. The signal says when the next call has come. */
export function clearResults() {
  work.abort();
  work = new AbortController();
  for (const holder of [waiting, output, element("found"), element("log")]) holder.replaceChildren();
  element("messages").hidden = true;
  markRun([]);
  showReplay();
  showStatus("");
  return work.signal;
}
