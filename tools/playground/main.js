// Joins the parts of the page: which file is shown, and what the buttons, keys, drops and links do.
import { course, element, make, notify } from "./common.js";
import { focusEditor, goToLine, readText, shownText, showText } from "./editor.js";
import { explore, missionFlags, showMissions } from "./explore.js";
import * as store from "./files.js";
import { lesson, showLesson, showProgress } from "./lessons.js";
import { clearResults } from "./panels.js";
import { check, run } from "./results.js";
import { Runner } from "./runner.js";
import { filesFor, mainOf, readingFlags } from "./scripts.js";
import { download, fromDrop, fromPicker, take } from "./transfer.js";

const { files, folderOf, isLessonFile, kindOf } = store;
const BLANKS = {
  "script.lua": 'local dodo = require "dodo"\n\ndodo.mission("my mission", function(game)\n' +
    "  game.op.start_drug_run()\n  game:wait(10000)\nend)\n",
  "script.sasm": "START_DRUG_RUN\nWAIT 10000\nTERMINATE_THIS_SCRIPT\n",
};

const chooser = element("file", HTMLSelectElement);
const trace = element("trace", HTMLInputElement);
const flags = element("flags", HTMLInputElement);
const converter = new Runner();
let current = "";

// ---- The file that is shown ----

function listFiles() {
  /** @type {(label: string, names: string[]) => Node[]} */
  const group = (label, names) => (names.length
    ? [make("optgroup", { label }, ...names.map((name) => new Option(name.replace(/^[^/]*\//, ""), name)))] : []);
  const taught = new Set([course.lessons[lesson].listing, `${lesson}-exercise.lua`, current].filter(isLessonFile));
  const own = [...files.keys()].filter((name) => !isLessonFile(name)).sort();
  chooser.replaceChildren(...group("This lesson", [...taught]), ...[...new Set(own.map(folderOf))]
    .flatMap((folder) => group(folder || "Your files", own.filter((name) => folderOf(name) === folder))));
  chooser.value = current;
}

/** Bytecode is shown as its disassembly. That and data that an edit would re-encode are read-only. */
async function showContent() {
  const name = current, kind = kindOf(name), content = files.get(name) ?? "", listed = showMissions;
  if (/\.gxt$/i.test(name)) return showText({ name }, "The game's texts. Scripts use them, but they cannot be shown.");
  if (kind === "bytecode") {
    showText({ name }, "");
    const { text, status } = await converter.read({ files: { [name]: content }, command: ["disasm", name] });
    if (name === current) showText({ name, language: status === 0 ? "sasm" : undefined, listed }, text);
    return;
  }
  const { text, isExact } = store.decode(content), lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  /** @param {string} typed */
  const edited = (typed) => store.save(name, typed.replaceAll("\n", lineEnd));
  const isData = kind === "data" || kind === "texts";
  showText(isData ? { name, edited: isExact ? edited : undefined } : { name, language: kind, edited, listed }, text);
}

/**
 * Shows a file. The results and the settings stay for as long as the script is the same.
 * @param {string} name
 * @param {boolean} [keepsResults] even if it is another
 */
function open(name, keepsResults) {
  const kind = kindOf(name) ?? "", isOwn = !isLessonFile(name);
  if (mainOf(name) !== mainOf(current)) {
    if (!keepsResults) clearResults();
    showMissions();
    trace.checked = course.lessons.some(({ listing, isTraced }) => isTraced && listing === name);
    if (!folderOf(name) || folderOf(name) !== folderOf(current)) flags.value = "";
  }
  if (!current || isOwn === isLessonFile(current)) setLessonShown(!isOwn);
  current = name;
  element("discard").textContent = isOwn ? "Remove" : "Start again";
  element("discard-folder").hidden = !folderOf(name);
  element("edit-copy").hidden = kind !== "bytecode";
  element("share").hidden = !["lua", "sasm", "sc"].includes(kind) || mainOf(name) !== name;
  element("assemble").hidden = !["sasm", "sc"].includes(kind);
  element("missions").hidden = !isOwn || !["sasm", "sc", "bytecode"].includes(kind);
  element("options").hidden = !isOwn;
  element("lesson").classList.toggle("listing-is-open", name === course.lessons[lesson].listing);
  store.remember("place", { lesson, file: name });
  history.replaceState({ file: name }, "", `#lesson=${lesson}`);
  listFiles();
  void showContent();
}

/** @type {typeof open} */
const edit = (name, keepsResults) => {
  open(name, keepsResults);
  focusEditor();
  element("source-panel").scrollIntoView({ block: "nearest" });
};

function runCurrent() {
  void run(mainOf(current), [...(trace.checked ? ["--trace"] : []), ...missionFlags()]);
}

// ---- Files in and out ----

/**
 * Takes files in, opens the one that is most likely the main script, and checks them.
 * @param {import("./transfer.js").Arrival[]} arrivals
 */
async function receive(arrivals) {
  const taken = await take(arrivals);
  if (!taken.length) return;
  const likely = [/(^|\/)main\.sc$/i, /\.sc$/i, /(^|\/)main\.scm$/i, /\.(scm|cs|cm|sasm)$/i, /./];
  open(mainOf(likely.flatMap((pattern) => taken.filter((name) => pattern.test(name)))[0]));
  const checkable = taken.filter((name) => !["lua", "texts"].includes(kindOf(name) ?? ""));
  if (checkable.length) await check(current, [...new Set(checkable.map((name) => folderOf(name) || name))]);
  else clearResults();
}

function startMod() {
  let folder = "mymod";
  for (let copy = 2; store.namesIn(folder).length; copy++) folder = `mymod-${copy}`;
  for (const [path, text] of Object.entries(course.starter)) store.save(`${folder}/${path}`, text);
  edit(`${folder}/main/watch.sc`);
}

async function assemble() {
  const script = mainOf(current), { text: source } = store.decode(files.get(script) ?? "");
  const isSasm = kindOf(script) === "sasm";
  const isCleo = /^\s*(\.cleo|SCRIPT_START)\b/im.test(source), isMission = /^\s*MISSION_START\b/im.test(source);
  const name = script.replace(/.*\//, "").replace(/\w+$/, isCleo ? "cs" : isMission ? "cm" : "scm");
  const command = isSasm ? ["asm", script, "-o", name] : ["compile", script, "-o", name, ...readingFlags(script)];
  const { written, text } = await converter.read({ files: filesFor(script, (other) => other !== name), command });
  if (written[name]) download(name, written[name]);
  if (text) notify(text);
}

async function share() {
  const field = make("input", { value: store.linkTo(current, shownText()), readOnly: true, ariaLabel: "Link" });
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  notify(isCopied ? "This link is copied. It carries the script:" : "Copy this link. It carries the script:", field);
  field.select();
  field.focus();
}

/**
 * @param {string} what
 * @param {string[]} names
 */
function remove(what, names) {
  if (!confirm(`Remove ${what} from this page?`)) return;
  names.forEach(store.discard);
  clearResults();
  open(course.lessons[lesson].listing);
}

function discard() {
  if (!isLessonFile(current)) return remove(current, [current]);
  store.discard(current);
  clearResults();
  edit(current);
}

/**
 * @param {number} number
 * @param {string} [file] by default, the lesson's script
 */
function goToLesson(number, file = "") {
  showLesson(number);
  open(files.has(file) ? file : course.lessons[number].listing);
}

/** Follows the part of the address after the #. Each entry of the history also knows its file. */
function followLink(hash = location.hash, state = history.state) {
  const link = new URLSearchParams(hash.slice(1)), number = Number(link.get("lesson") ?? NaN);
  if (course.lessons[number]) {
    goToLesson(number, state?.file);
    setLessonShown(isLessonFile(current));
    element("lesson").focus({ preventScroll: true });
    return scrollTo(0, 0);
  }
  const shared = store.readLink(link);
  open(shared ? store.addBeside(shared.name, shared.text) : current);
  if (shared) notify(`${current} came with the link. Nothing runs until you press Run.`);
  else if (hash) notify("This link is damaged or cut short, so nothing was opened.");
}

// ---- The controls ----

/**
 * Sets a button that stays pressed, and the class of the page that has the button's name.
 * @param {string} id
 * @param {boolean} [isOn] by default, the other way
 */
function toggle(id, isOn) {
  element(id).ariaPressed = String(document.body.classList.toggle(id, isOn));
}

/** @param {boolean} [isShown] */
const setLessonShown = (isShown) => toggle("with-lesson", isShown);

/** @param {boolean} isDark */
const setTheme = (isDark) => (document.documentElement.style.colorScheme = isDark ? "dark" : "light");

/** @type {Record<string, () => unknown>} */
const buttons = {
  "run": runCurrent,
  "explore": () => explore(mainOf(current)),
  share,
  assemble,
  discard,
  "discard-folder": () => remove(`the folder ${folderOf(current)}`, store.namesIn(folderOf(current))),
  "download": () => download(current, files.get(current) ?? ""),
  "edit-copy": () => edit(store.addBeside(current.replace(/\w+$/, "sasm"), shownText())),
  "new-lua": () => edit(store.addBeside("script.lua", BLANKS["script.lua"])),
  "new-sasm": () => edit(store.addBeside("script.sasm", BLANKS["script.sasm"])),
  "new-mod": startMod,
  "pick": () => element("picker").click(),
  "pick-folder": () => element("folder-picker").click(),
  "with-lesson": () => setLessonShown(),
  "large-replay": () => toggle("large-replay"),
  "close-notice": () => (element("notice").hidden = true),
  "theme"() {
    const chosen = document.documentElement.style.colorScheme;
    const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    store.remember("dark", !isDark);
    setTheme(!isDark);
  },
  "forget"() {
    if (!confirm("Forget all edits, files and progress in this browser?")) return;
    store.forgetAll();
    location.reload();
  },
};
for (const [id, action] of Object.entries(buttons)) element(id).onclick = () => void action();

chooser.onchange = () => open(chooser.value);
chooser.onfocus = listFiles;
for (const picker of ["picker", "folder-picker"].map((id) => element(id, HTMLInputElement))) {
  picker.onchange = () => {
    void receive(fromPicker(picker.files ?? []));
    picker.value = "";
  };
}
flags.addEventListener("keydown", ({ key }) => key === "Enter" && runCurrent());
flags.onchange = readText;
element("found").onclick = ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.matches(".place"))) return;
  const [, line, name] = /(\d+):(.*)/.exec(target.value) ?? [];
  if (!files.has(name)) return;
  edit(name, true);
  goToLine(Number(line));
};
// A link to the address that the page already has would not bring its lesson back.
element("lessons").addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement) || event.target.hash !== location.hash) return;
  event.preventDefault();
  followLink(location.hash, null);
});
element("lesson").onclick = ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.matches(".run")) {
    open(target.value);
    runCurrent();
  } else {
    edit(target.value);
  }
};

// These three come before the editor's own handlers, which would add a line or paste the file.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  runCurrent();
}, true);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(), true);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  fromDrop(event.dataTransfer).then(receive, () => notify("That folder cannot be read."));
}, true);
addEventListener("popstate", () => followLink());

store.watchOtherTabs((name) => {
  showProgress();
  listFiles();
  if (name === current && files.has(name)) void showContent();
});

if (store.recall("dark") !== null) setTheme(store.recall("dark"));
history.scrollRestoration = "manual";
const place = store.recall("place"), { hash } = location, { state } = history;
goToLesson(course.lessons[place?.lesson] ? place.lesson : 0, place?.file);
if (hash) followLink(hash, state);
