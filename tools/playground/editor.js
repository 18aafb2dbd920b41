// The editor, with what dodo says of its text as it is typed: bytes, mistakes and explanations.
// None of that runs the script.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { bytesField, instructionsAt, setBytes } from "./bytes.js";
import { element, make } from "./common.js";
import { completeOpcodes, embeddedScript, hexId, languages } from "./languages.js";
import { Runner } from "./runner.js";
import { filesFor, mainOf, readingFlags } from "./scripts.js";

/** @import { Instruction } from "./bytes.js" */
/** @import { Opcode } from "./languages.js" */

/**
 * A finding or an error, with the fields that `dodo check --format json` gives it.
 * @typedef {object} Problem
 * @property {string} file
 * @property {number} line 0 if it has none
 * @property {number} [column]
 * @property {number} [offset]
 * @property {"error" | "warning" | "hint" | "cause"} severity the last two are the lessons'
 * @property {string} message
 */

/**
 * What editing.c says of a script.
 * @typedef {object} Listing
 * @property {boolean} isRead whether it could be compiled
 * @property {boolean} isCleo
 * @property {string[]} missions their names
 * @property {Problem[]} problems
 * @property {Instruction[]} instructions
 */

/**
 * @typedef {object} Source
 * @property {string} name
 * @property {keyof languages} [language]
 * @property {(text: string) => void} [edited] without this it is read-only
 * @property {(listing: Listing) => void} [listed] is called whenever its script has been compiled
 */

const PAUSE_MS = 250;
/** A whole game's script has too many bytes to show, so only the lines this near the window get theirs. */
const MARGIN_LINES = 200;

const helper = new Runner();
const view = new EditorView({ parent: element("editor"), extensions: bytesField });

/** @type {Promise<Opcode[]>} */
const opcodes = helper.read({ files: {}, call: "print_opcodes" }).then(({ text }) => JSON.parse(text));
const spellings = opcodes.then((all) => new Set(all.flatMap(({ id, name }) => [hexId(id), name])));

/** @type {Source} */
let source = { name: "" };
/** What was found by reading this text, and by running any file. @type {{read: Problem[], run: Problem[]}} */
const problems = { read: [], run: [] };
let listed = { first: 0, last: 0 };
let timer = 0;

// ---- Mistakes and bytes ----

function shownProblems() {
  const { read, run } = problems;
  const ran = run.filter(({ file, line }) => file === source.name && !read.some((other) => other.line === line));
  const placed = [...read, ...ran].filter(({ line }) => line);
  return [...new Map(placed.map((one) => [one.line + one.message, one])).values()];
}

function markProblems() {
  const { doc } = view.state;
  view.dispatch(setDiagnostics(view.state, shownProblems().map(({ line, column, severity, message }) => {
    const { from, to, text } = doc.line(Math.min(line, doc.lines));
    const start = column && column <= text.length ? column - 1 : Math.max(text.search(/\S/), 0);
    return { from: from + start, to, severity: severity === "error" ? severity : "warning", message };
  })));
  void describeLine();
}

/**
 * Marks what a run has found, in whichever of its files is shown, until that is edited.
 * @param {Problem[]} found
 */
export function markRun(found) {
  problems.run = found;
  markProblems();
}

/**
 * Compiles the script of a file, and keeps the problems that are that file's.
 * @param {string} name
 * @param {import("./worker.js").Job["files"]} files
 * @returns {Promise<Listing | undefined>} nothing if the flags are wrong
 */
async function list(name, files) {
  const lines = [listed.first, listed.last].map(String);
  const command = ["listing", ...readingFlags(source.name), "--", mainOf(name), name, ...lines];
  const { status, text } = await helper.read({ files, command });
  if (status !== 0) return;
  /** @type {Listing} */
  const listing = JSON.parse(text);
  return { ...listing, problems: listing.problems.filter(({ file }) => file === name) };
}

/** @type {(text: string, language: string) => ReturnType<list>} */
const listText = (text, language) =>
  list(`text.${language}`, { ...filesFor(source.name), [`text.${language}`]: text });

/**
 * @param {string} text
 * @returns {Promise<Listing>}
 */
async function listLua(text) {
  const file = "text.lua", script = embeddedScript(text);
  const files = { [file]: text, "compile.lua": `io.write(select(2, loadfile("${file}", "t")) or "")` };
  const mistake = await helper.read({ files, command: ["run", "compile.lua"] });
  const listing = script && await listText(script.text, script.language);
  // Lua gives the line of a mistake nowhere but in its message.
  const [, line, message] = /^text\.lua:(\d+): (.*)/.exec(mistake.text) ?? [];
  /** @type {Problem[]} */
  const own = line ? [{ file, line: Number(line), severity: "error", message }] : [];
  const { isRead = true, instructions = [], problems: inner = [] } = listing ?? {};
  return { isRead, instructions, isCleo: false, missions: [], problems: [...own, ...inner] };
}

async function readOnce() {
  const { doc } = view.state, { from, to } = view.viewport, { name, language } = source;
  if (!language) return;
  listed = { first: doc.lineAt(from).number - MARGIN_LINES, last: doc.lineAt(to).number + MARGIN_LINES };
  const listing = await (language === "lua" ? listLua(doc.toString())
    : language === "sc" ? list(name, filesFor(name)) : listText(doc.toString(), language));
  if (!listing || view.state.doc !== doc) return;
  // While the text has a mistake, the other lines keep the bytes that they had, greyed.
  element("editor").classList.toggle("stale", !listing.isRead);
  if (listing.isRead) {
    view.dispatch({ effects: setBytes.of(listing.instructions) });
    source.listed?.(listing);
  }
  problems.read = listing.problems;
  markProblems();
}

/** @type {Promise<unknown>} */
let reading = Promise.resolve();
let requests = 0;

/** A large mod is compiled more slowly than it is typed, so of the requests that wait only the last is met. */
export function readText() {
  const mine = ++requests;
  reading = reading.then(() => (mine === requests ? readOnce() : undefined)).catch(reportError);
}

// ---- The panel under the editor ----

/** @type {Map<string, Promise<string>>} */
const explanations = new Map();

/**
 * What `dodo explain` says, with the lines that it broke for a terminal joined again.
 * @param {string[]} words
 */
function explain(words) {
  const text = explanations.get(words.join()) ?? helper.read({ files: {}, command: ["explain", ...words] })
    .then((answer) => answer.text.replace(/(?<=^( *)(\S+(?: \S+)*))\n\1(?=(\S+))/gm,
      (gap, indent, line, next) => (`${indent}${line} ${next}`.length > 79 ? " " : gap)));
  explanations.set(words.join(), text);
  return text;
}

/**
 * The words for `dodo explain` about the opcode at a position, or else the first on its line.
 * @param {EditorState} state
 * @param {number} position
 */
async function opcodeAt(state, position) {
  const known = await spellings, line = state.doc.lineAt(position).text;
  const game = /^\s*\.game\s+(\w+)/im.exec(state.sliceDoc(0, 2000))?.[1];
  const word = state.wordAt(position);
  // In Lua a bare word such as `print` is no opcode, and nowhere is a number such as 1000.
  const candidates = [...line.matchAll(/(?<=\bop\.)\w+|\b[08][0-9A-F]{3}\b|(?<![$@:'.])\b[A-Z_]\w+/g)].map(String);
  if (source.language === "sasm") candidates.push(...line.match(/(?<![$@:'.])\b[a-z]\w+/g) ?? []);
  // A line such as `a += 1` names no opcode, but its bytes do.
  candidates.push(...instructionsAt(state, position).map(({ parts }) => parts[0].bytes.replace(/(..) (..)/, "$2$1")));
  const pointed = word && state.sliceDoc(word.from, word.to);
  const found = candidates.sort((a, b) => Number(b === pointed) - Number(a === pointed))
    .find((name) => known.has(name.toUpperCase().replace(/^8/, "0")));
  const isNegated = /^\s*(\w+\s+)?NOT\s/i.test(line) && !/^\d/.test(found ?? "");
  return found && [...(isNegated ? ["NOT"] : []), found, ...(game ? ["--game", game] : [])];
}

/**
 * A line that keeps its indent where it wraps.
 * @param {string} line
 */
const indented = (line) => make("span", { style: `padding-left: ${line.search(/\S|$/)}ch` }, line.trim());

async function describeLine() {
  const { state } = view, position = state.selection.main.head, number = state.doc.lineAt(position).number;
  const words = source.language && await opcodeAt(state, position);
  const explanation = words && await explain(words);
  if (view.state.doc !== state.doc || view.state.selection.main.head !== position) return;
  const mistakes = shownProblems().filter(({ line }) => line === number);
  const rows = instructionsAt(view.state, position).flatMap(({ parts }) => parts).map(({ bytes, meaning }) =>
    make("div", {}, make("dt", {}, bytes), make("dd", {}, meaning)));
  element("line-number").textContent = `Line ${number}`;
  element("line").replaceChildren(
    ...mistakes.map(({ severity, message }) => make("p", { className: severity }, message)),
    ...(rows.length ? [make("dl", {}, ...rows)] : []),
    ...(explanation ? [make("pre", {}, ...explanation.trim().split("\n").map(indented))] : []),
  );
}

// ---- The text ----

/** @param {import("@codemirror/view").ViewUpdate} update */
function follow({ docChanged, selectionSet, viewportChanged, state }) {
  if (docChanged) {
    source.edited?.(state.doc.toString());
    problems.read = [];
    problems.run = problems.run.filter(({ file }) => file !== source.name);
  }
  const { from, to } = view.viewport;
  const isListed = state.doc.lineAt(from).number >= listed.first && state.doc.lineAt(to).number <= listed.last;
  if (docChanged || (viewportChanged && !isListed)) {
    clearTimeout(timer);
    timer = window.setTimeout(readText, PAUSE_MS);
  }
  if (selectionSet) void describeLine();
}

// Tab only accepts a completion. Otherwise it leaves the editor, as it does any other field.
const common = [
  lineNumbers(), lintGutter(), history(), highlightActiveLine(), highlightSpecialChars(), bracketMatching(),
  indentOnInput(), syntaxHighlighting(classHighlighter), bytesField, EditorView.lineWrapping,
  EditorView.updateListener.of(follow), EditorView.contentAttributes.of({ "aria-label": "Source" }),
  [[{ key: "Tab", run: acceptCompletion }], defaultKeymap, historyKeymap, searchKeymap, lintKeymap]
    .map((keys) => keymap.of(keys)),
];
const perFile = new Compartment();

/** Each file keeps its cursor and its undo history while another is shown. @type {Map<string, EditorState>} */
const states = new Map();

/**
 * Shows a file. If its text has changed, Undo brings back the old.
 * @param {Source} next
 * @param {string} text
 */
export function showText(next, text) {
  states.set(source.name, view.state);
  source = next;
  const { language } = next;
  const extensions = [
    EditorState.readOnly.of(!next.edited),
    language ? languages[language] : [],
    language ? autocompletion({ override: [completeOpcodes(opcodes, language === "lua")], icons: false }) : [],
  ];
  const old = states.get(next.name) ?? EditorState.create({ doc: text, extensions: [common, perFile.of([])] });
  const isSame = old.doc.eq(old.toText(text));
  view.setState(old.update({
    effects: perFile.reconfigure(extensions),
    changes: isSame ? [] : { from: 0, to: old.doc.length, insert: text },
    annotations: isolateHistory.of("full"), // or it would be undone together with what was just typed
  }).state);
  problems.read = [];
  markProblems();
  readText();
}

export const shownText = () => view.state.doc.toString();

export const focusEditor = () => view.focus();

/** @param {number} number */
export function goToLine(number) {
  const { from } = view.state.doc.line(Math.min(number, view.state.doc.lines));
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
}
