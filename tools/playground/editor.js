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
import { bytesField, instructionAt, setBytes } from "./bytes.js";
import { element, make } from "./common.js";
import { completeOpcodes, embeddedSasm, hexId, luaLanguage, sasmLanguage } from "./languages.js";
import { Runner } from "./runner.js";

/** @import { Instruction } from "./bytes.js" */
/** @import { Opcode } from "./languages.js" */
/** @typedef {{line: number, column?: number, severity: "error" | "warning", message: string}} Problem */
/** @typedef {{name: string, language?: "lua" | "sasm", edited?: (text: string) => void}} Source */

const PAUSE_MS = 250;
/** A whole game's script has too many bytes to show, so only the lines this near the window get theirs. */
const MARGIN_LINES = 200;

const helper = new Runner();
const view = new EditorView({ parent: element("editor") });

/** @type {Promise<Opcode[]>} */
const opcodes = helper.read({ files: {}, call: ["print_opcodes"] }).then(({ text }) => JSON.parse(text));
const spellings = opcodes.then((list) => new Set(list.flatMap(({ id, name }) => [hexId(id), name])));

/** @type {Source} */
let source = { name: "" };
/** What was found by reading the text, and by running it. @type {Record<string, Problem[]>} */
let problems = {};
let listed = { first: 0, last: 0 };
let timer = 0;

// ---- Mistakes and bytes ----

/**
 * @param {"read" | "run"} origin
 * @param {Problem[]} found
 */
export function markProblems(origin, found) {
  problems[origin] = found;
  const { doc } = view.state;
  const unread = (problems.run ?? []).filter(({ line }) => !problems.read?.some((other) => other.line === line));
  const distinct = new Map([...problems.read ?? [], ...unread].map((one) => [one.line + one.message, one]));
  view.dispatch(setDiagnostics(view.state, [...distinct.values()].map(({ line, column, severity, message }) => {
    const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
    const start = column && column <= text.length ? column - 1 : Math.max(text.search(/\S/), 0);
    return { from: from + start, to, severity, message };
  })));
  void describeLine();
}

/**
 * The places in a file that the command has named, in the form that it promises to editors.
 * @param {string} name
 * @param {string} text
 * @returns {Problem[]}
 */
export function problemsIn(name, text) {
  return text.split("\n").filter((line) => line.startsWith(name)).flatMap((line) => {
    const found = /^:(\d+)(?::(\d+))?: (error|warning): (.*)/.exec(line.slice(name.length));
    if (!found) return [];
    const severity = found[3] === "error" ? "error" : "warning";
    return { line: Number(found[1]), column: Number(found[2]), severity, message: found[4] };
  });
}

/**
 * @param {string} text
 * @returns {Promise<{instructions?: Instruction[], found: Problem[]}>}
 */
async function readSasm(text) {
  const name = "text.sasm", files = { [name]: text };
  const listing = await helper.read({ files, call: ["print_listing", name, listed.first, listed.last] });
  const findings = await helper.read({ files, command: ["check", name] });
  const isListed = listing.status === 0 && listing.text;
  return { instructions: isListed ? JSON.parse(listing.text) : undefined, found: problemsIn(name, findings.text) };
}

/**
 * @param {string} text
 * @returns {ReturnType<typeof readSasm>}
 */
async function readLua(text) {
  const name = "text.lua", sasm = embeddedSasm(text);
  const mistake = await helper.read({ files: { [name]: text }, call: ["print_lua_mistake", name] });
  const { instructions, found } = sasm ? await readSasm(sasm) : { instructions: [], found: [] };
  return { instructions, found: [...problemsIn(name, mistake.text.replace(": ", ": error: ")), ...found] };
}

async function readText() {
  if (!source.language) return;
  const { doc } = view.state, { from, to } = view.viewport;
  listed = { first: doc.lineAt(from).number - MARGIN_LINES, last: doc.lineAt(to).number + MARGIN_LINES };
  const { instructions, found } = await (source.language === "lua" ? readLua : readSasm)(doc.toString());
  if (view.state.doc !== doc) return;
  // While the text has a mistake, the other lines keep the bytes that they had, greyed.
  if (instructions) view.dispatch({ effects: setBytes.of(instructions) });
  element("editor").classList.toggle("stale", !instructions);
  markProblems("read", found);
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
  const pointed = word && state.sliceDoc(word.from, word.to);
  const found = candidates.sort((a, b) => Number(b === pointed) - Number(a === pointed))
    .find((name) => known.has(name.toUpperCase().replace(/^8/, "0")));
  return found && [...(/^\s*NOT\s/i.test(line) ? ["NOT"] : []), found, ...(game ? ["--game", game] : [])];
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
  const mistakes = new Set(Object.values(problems).flat().flatMap((one) => (one.line === number ? one.message : [])));
  const rows = instructionAt(view.state, position)?.parts.map(({ bytes, meaning }) =>
    make("div", {}, make("dt", {}, bytes), make("dd", {}, meaning)));
  element("line-number").textContent = `Line ${number}`;
  element("line").replaceChildren(
    ...[...mistakes].map((message) => make("p", { className: "error" }, message)),
    ...(rows ? [make("dl", {}, ...rows)] : []),
    ...(explanation ? [make("pre", {}, ...explanation.trim().split("\n").map(indented))] : []),
  );
}

// ---- The text ----

/** @param {import("@codemirror/view").ViewUpdate} update */
function follow({ docChanged, selectionSet, viewportChanged, state }) {
  if (docChanged) {
    source.edited?.(state.doc.toString());
    problems = {};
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
 * Shows a file; one without `edited` is read-only. If its text has changed, Undo brings back the old.
 * @param {Source} next
 * @param {string} text
 */
export function showText(next, text) {
  states.set(source.name, view.state);
  source = next;
  const { language } = next;
  const extensions = [
    EditorState.readOnly.of(!next.edited),
    language ? [{ lua: luaLanguage, sasm: sasmLanguage }[language]] : [],
    language ? autocompletion({ override: [completeOpcodes(opcodes, language === "lua")], icons: false }) : [],
  ];
  const old = states.get(next.name) ?? EditorState.create({ doc: text, extensions: [common, perFile.of([])] });
  const isSame = old.doc.eq(old.toText(text));
  view.setState(old.update({
    effects: perFile.reconfigure(extensions),
    changes: isSame ? [] : { from: 0, to: old.doc.length, insert: text },
    annotations: isolateHistory.of("full"), // or it would be undone together with what was just typed
  }).state);
  problems = {};
  markProblems("read", []);
  void readText();
}

export const shownText = () => view.state.doc.toString();

export const focusEditor = () => view.focus();
