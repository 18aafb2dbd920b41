// Joins the parts of the page: which file is shown, and what the buttons, keys, drops and links do.
import { course, element, make, notify } from "./common.js";
import { focusEditor, shownText, showText } from "./editor.js";
import * as store from "./files.js";
import { lesson, showLesson, showProgress } from "./lessons.js";
import { check, clearResults, run, stop } from "./results.js";
import { Runner } from "./runner.js";

const { files, isLessonFile, kindOf } = store;
const MAX_FILE_BYTES = 16 << 20;
const BLANKS = {
  "script.lua": 'local dodo = require "dodo"\n\ndodo.mission("my mission", function(game)\n' +
    "  game.op.start_drug_run()\n  game:wait(10000)\nend)\n",
  "script.sasm": "START_DRUG_RUN\nWAIT 10000\nTERMINATE_THIS_SCRIPT\n",
};

const chooser = element("file", HTMLSelectElement);
const picker = element("picker", HTMLInputElement);
const trace = element("trace", HTMLInputElement);
const flags = element("flags", HTMLInputElement);
const converter = new Runner();
let current = "";

// ---- The file that is shown ----

function listFiles() {
  /** @type {(label: string, names: string[]) => Node[]} */
  const group = (label, names) =>
    names.length ? [make("optgroup", { label }, ...names.map((value) => make("option", { value }, value)))] : [];
  const taught = new Set([course.lessons[lesson].listing, `${lesson}-exercise.lua`, current].filter(isLessonFile));
  chooser.replaceChildren(...group("This lesson", [...taught]),
    ...group("Your files", [...files.keys()].filter((name) => !isLessonFile(name))));
  chooser.value = current;
}

/** Bytecode is shown as its disassembly. That and data that an edit would re-encode are read-only. */
async function showContent() {
  const name = current, kind = kindOf(name), content = files.get(name) ?? "";
  if (kind === "bytecode") {
    showText({ name }, "");
    const { text, status } = await converter.read({ files: { [name]: content }, command: ["disasm", name] });
    if (name === current) showText({ name, language: status === 0 ? "sasm" : undefined }, text);
    return;
  }
  const { text, isExact } = store.decode(content), lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  /** @param {string} typed */
  const edited = (typed) => store.save(name, typed.replaceAll("\n", lineEnd));
  showText(kind === "data" ? { name, edited: isExact ? edited : undefined } : { name, language: kind, edited }, text);
}

/** @param {string} name */
function open(name) {
  if (name !== current) {
    clearResults();
    trace.checked = course.lessons.some(({ listing, isTraced }) => isTraced && listing === name);
    flags.value = "";
  }
  current = name;
  const kind = kindOf(name);
  element("discard").textContent = isLessonFile(name) ? "Start again" : "Remove";
  element("edit-copy").hidden = kind !== "bytecode";
  element("share").hidden = kind !== "lua" && kind !== "sasm";
  element("assemble").hidden = kind !== "sasm";
  store.remember("place", { lesson, file: name });
  listFiles();
  void showContent();
}

/** @param {string} name */
function edit(name) {
  open(name);
  focusEditor();
  element("source-panel").scrollIntoView({ block: "nearest" });
}

function runCurrent() {
  void run(current, [...(trace.checked ? ["--trace"] : []), ...flags.value.match(/\S+/g) ?? []]);
}

// ---- Files in and out ----

/** @param {File[]} dropped */
async function take(dropped) {
  const taken = [], remarks = [];
  for (const file of dropped) {
    const name = store.plainName(file.name);
    const bytes = kindOf(name) && file.size <= MAX_FILE_BYTES && await file.arrayBuffer().catch(() => undefined);
    if (bytes) {
      store.save(name, new Uint8Array(bytes));
      taken.push(name);
      if (kindOf(name) === "data" && !store.isGameData(name))
        remarks.push(`Scripts will not use ${name}: the game reads weapon.dat, and flight.dat to flight4.dat.`);
    } else if (!kindOf(name)) {
      remarks.push(`${name} is no .lua, .sasm, .cs, .scm, .dat or .ide file.`);
    } else {
      remarks.push(`${name} ${file.size > MAX_FILE_BYTES ? "is larger than 16 MB" : "cannot be read"}.`);
    }
  }
  if (remarks.length) notify(remarks.join(" "));
  if (!taken.length) return;
  open(taken[0]);
  const checkable = taken.filter((name) => kindOf(name) !== "lua");
  if (checkable.length) await check(current, checkable);
  else clearResults();
}

/**
 * @param {string} name
 * @param {import("./files.js").Content} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function assemble() {
  const name = current.replace(/sasm$/i, /^\s*\.cleo\b/im.test(shownText()) ? "cs" : "scm");
  const job = { files: { [current]: shownText() }, command: ["asm", current, "-o", name], collect: name };
  const { collected, text } = await converter.read(job);
  if (collected) download(name, collected);
  if (text) notify(text);
}

async function share() {
  const field = make("input", { value: store.linkTo(current, shownText()), readOnly: true, ariaLabel: "Link" });
  const isCopied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  notify(isCopied ? "This link is copied. It carries the script:" : "Copy this link. It carries the script:", field);
  field.select();
  field.focus();
}

function discard() {
  if (isLessonFile(current)) {
    store.discard(current);
    clearResults();
    return edit(current);
  }
  if (!confirm(`Remove ${current} from this page?`)) return;
  store.discard(current);
  open(course.lessons[lesson].listing);
}

/** Follows the part of the address after the #, and then drops it, so that a reload keeps the place. */
function followLink() {
  if (!location.hash) return;
  const link = new URLSearchParams(location.hash.slice(1)), number = Number(link.get("lesson") ?? NaN);
  history.replaceState(null, "", location.href.split("#")[0]);
  if (course.lessons[number]) {
    setLessonShown(true);
    showLesson(number);
    open(course.lessons[number].listing);
    element("lesson").focus();
    return;
  }
  const shared = store.readLink(link);
  if (!shared) return notify("This link is damaged or cut short, so nothing was opened.");
  open(store.addBeside(shared.name, shared.text));
  notify(`${current} came with the link. Nothing runs until you press Run.`);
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
  stop,
  share,
  assemble,
  discard,
  "download": () => download(current, files.get(current) ?? ""),
  "edit-copy": () => edit(store.addBeside(current.replace(/\w+$/, "sasm"), shownText())),
  "new-lua": () => edit(store.addBeside("script.lua", BLANKS["script.lua"])),
  "new-sasm": () => edit(store.addBeside("script.sasm", BLANKS["script.sasm"])),
  "pick": () => picker.click(),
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
picker.onchange = () => void take([...picker.files ?? []]).then(() => (picker.value = ""));
flags.addEventListener("keydown", ({ key }) => key === "Enter" && runCurrent());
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
  void take([...event.dataTransfer.files]);
}, true);
addEventListener("hashchange", followLink);

store.watchOtherTabs((name) => {
  showProgress();
  listFiles();
  if (name === current && files.has(name)) void showContent();
});

if (store.recall("dark") !== null) setTheme(store.recall("dark"));
const place = store.recall("place");
showLesson(course.lessons[place?.lesson] ? place.lesson : 0);
open(files.has(place?.file) ? place.file : course.lessons[lesson].listing);
followLink();
