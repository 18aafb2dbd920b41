// The list of a script's missions, and what `dodo explore` finds in them.
import { element, make, notify, plural } from "./common.js";
import { markRun } from "./editor.js";
import { decode, kindOf } from "./files.js";
import * as panels from "./panels.js";
import { begin } from "./results.js";
import { Runner } from "./runner.js";
import { filesFor, readingFlags } from "./scripts.js";
import { download } from "./transfer.js";

/** @import { Listing, Problem } from "./editor.js" */
/** @import { Job } from "./worker.js" */
/** @typedef {{assumed: boolean, test?: string}} Result an ending or a finding, and the file that has its test */

/**
 * What `dodo explore --format json` says of a mission.
 * @typedef {object} Report
 * @property {boolean} passed
 * @property {number} branches
 * @property {number} branches_taken
 * @property {string[]} sample_data
 * @property {(Result & {ending: string})[]} endings
 * @property {(Result & Problem & {cause: string})[]} findings
 */

const ENDINGS = {
  passed: ["It can be won", "No way to win was found"],
  failed: ["It can be failed", "No way to fail was found"],
};

const chooser = element("mission", HTMLSelectElement);
/** Makes replays while the search goes on. */
const recorder = new Runner();
/** Counts the presses of Watch, so that only the last shows its replay. */
let watches = 0;
/** What the list calls each mission. A CLEO script is explored as one. @type {string[]} */
let titles = [];

/**
 * Fills the list of missions, and keeps the choice if it is still there.
 * @param {Listing} [listing] nothing while the script has not been read
 */
export function showMissions(listing) {
  const chosen = chooser.value, names = listing?.missions ?? [];
  titles = listing?.isCleo ? ["This script"] : names.map((name, number) => `Mission ${number}${name && `: ${name}`}`);
  const whole = !listing ? "Missions" : titles.length ? "The whole script" : "It has no missions";
  const options = names.map((_, number) => new Option(titles[number], String(number)));
  if (chooser.textContent === whole + options.map(({ text }) => text).join("")) return;
  chooser.replaceChildren(new Option(whole, ""), ...options);
  chooser.value = options.some(({ value }) => value === chosen) ? chosen : "";
  chooser.disabled = !names.length;
  element("explore", HTMLButtonElement).disabled = !titles.length;
}

/** The flags with which `dodo run` runs the mission that is chosen. */
export const missionFlags = () => (chooser.value ? ["--mission", chooser.value, "--boot"] : []);

/**
 * @param {HTMLElement} button
 * @param {Job["files"]} files
 * @param {string} test the name of one of them
 */
async function watch(button, files, test) {
  const mine = ++watches;
  recorder.stop();
  for (const other of element("found").querySelectorAll(".watch"))
    other.ariaPressed = other.ariaBusy = String(other === button);
  const { written, text } = await recorder.read({ files, command: ["run", test, "--replay", panels.REPLAY] });
  if (!button.isConnected || mine !== watches) return;
  button.ariaBusy = "false";
  if (!written[panels.REPLAY]) return notify(`The replay could not be made. ${text}`);
  panels.showReplay(written[panels.REPLAY]);
  button.scrollIntoView({ block: "nearest" });
  element("replay-panel").scrollIntoView({ block: "nearest" });
}

/**
 * One mission's endings and findings, each with its buttons.
 * @param {string} title
 * @param {Report} report
 * @param {Job["files"]} files those that the search read and wrote
 */
function reportRows(title, report, files) {
  /** @param {Result} result */
  function controls(result) {
    const { test, assumed } = result;
    const remark = assumed ? [make("span", { className: "faint" }, "assuming what dodo does not simulate")] : [];
    if (!test) return remark;
    // Findings of one rule share a file, which has their tests in order after its opening.
    const name = test.replace(/.*\//, "");
    /** @type {Result[]} */
    const sharers = [...report.endings, ...report.findings].filter((other) => other.test === test);
    const [opening, ...tests] = decode(files[name]).text.split(/\n\n(?=(?:--.*\n)*dodo\.mission\()/);
    const text = `${opening}\n\n${tests[sharers.indexOf(result)]}\n`;
    const button = make("button", { className: "watch", ariaPressed: "false" }, "Watch");
    button.onclick = () => void watch(button, { ...files, [name]: text }, name);
    const getter = make("button", { onclick: () => download(name, files[name]) }, "Get test");
    return [...remark, make("span", { className: "tools" }, button, getter)];
  }
  const endings = Object.entries(ENDINGS).map(([kind, [found, missing]]) => {
    const result = report.endings.find(({ ending }) => ending === kind);
    return make("li", { className: result ? kind : "faint" },
      make("p", { className: "tools" }, ...(result ? [make("b", {}, found), ...controls(result)] : [missing])));
  });
  const reach = report.branches ? `${report.branches_taken} of ${report.branches} branches taken` : "";
  return [
    make("li", { className: "mission" }, make("h3", {}, title), make("span", { className: "faint" }, reach)),
    ...endings,
    ...report.findings.toSorted(panels.errorsFirst).map((one) => panels.problemRow(one, ...controls(one))),
  ];
}

/** @param {Report[]} reports */
function showTotals(reports) {
  const findings = reports.flatMap((report) => report.findings);
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const won = reports.filter(({ passed }) => passed).length;
  panels.showStatus(errors ? "bad" : findings.length || won < reports.length ? "note" : "good", "Explored:",
    `${won} of ${plural(reports.length, "mission")} won. `,
    `It found ${plural(errors, "error")} and ${plural(findings.length - errors, "warning")}.`);
  if (reports.some((report) => report.sample_data.length)) panels.addRemark(panels.SAMPLE_NOTE);
}

/**
 * Explores the mission that is chosen, or else all. Each is a job of its own, so Stop loses only one.
 * @param {string} name
 */
export async function explore(name) {
  const missions = [...titles.entries()].filter(([number]) => !chooser.value || String(number) === chooser.value);
  const perform = begin(name, "Exploring…"), files = filesFor(name, (other) => kindOf(other) !== "lua");
  const flags = ["--format", "json", "-o", ".", ...readingFlags(name)];
  /** @type {Report[]} */
  const reports = [];
  for (const [number, title] of missions) {
    const done = reports.length, bar = make("progress", done ? { max: missions.length, value: done } : {});
    panels.showStatus("running", "Exploring…", `${title} (${done + 1} of ${missions.length})`, bar);
    const ending = await perform(["explore", name, "--mission", String(number), ...flags], undefined, files);
    if (!ending) return;
    if (!ending.text) {
      panels.showStatus("bad", "It could not be explored.");
      return panels.showLog(true);
    }
    /** @type {Report[]} */
    const [report] = JSON.parse(ending.text);
    for (const finding of report.findings) finding.message = finding.cause;
    reports.push(report);
    element("found").append(...reportRows(title, report, { ...files, ...ending.written }));
    markRun(reports.flatMap(({ findings }) => findings));
  }
  showTotals(reports);
}
