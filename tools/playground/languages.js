// How Lua, .sasm and GTA3script are highlighted and completed.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";

/** @import { CompletionSource } from "@codemirror/autocomplete" */
/** @import { StringStream } from "@codemirror/language" */
/** @typedef {{id: number, name: string, operands: string[], summary: string}} Opcode */

/** @param {number} id */
export const hexId = (id) => id.toString(16).toUpperCase().padStart(4, "0");

/** @type {[RegExp, string | null][]} */
const SASM_TOKENS = [
  [/^(;|\/\/).*/, "comment"],
  [/^(['"])(\\.|.)*?(\1|$)/, "string"],
  [/^[0-9A-F]{4}:(?!\w)/i, "typeName"],
  [/^(\$\w+|&\d+|\d+@)/, "variableName.special"],
  [/^[:@]\w+/, "labelName"],
  [/^(-?\d[\w.]*(:\w+)?|[0-9A-F]{2}\b|#\w+)/, "number"],
  [/^(NOT\b|\.\w+)/i, "keyword"],
  [/^\w+/, "typeName"],
  [/^./, null],
];

/** @param {StringStream} stream */
function sasmToken(stream) {
  if (stream.sol() && stream.match(/^\s*#.*/)) return "comment";
  return SASM_TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null;
}

const KEYWORD = /^((END)?(IF|WHILE|REPEAT|SWITCH)|ELSE|AND|OR|NOT|CASE|DEFAULT|BREAK|CONTINUE|RETURN)\b/i;

/** @type {[RegExp, string | null][]} */
const SC_TOKENS = [
  [/^\/\/.*/, "comment"],
  [/^"(\\.|.)*?("|$)/, "string"],
  [/^\w+:/, "labelName"],
  [KEYWORD, "keyword"],
  [/^(#\w+|(L?VAR|CONST)_(INT|FLOAT)|(MISSION|SCRIPT)_(START|END))\b/i, "keyword"],
  [/^-?\.?\d[\w.]*/, "number"],
  [/^[A-Z][A-Z\d_]+\b/, "typeName"],
  [/^\w[\w.]*/, "variableName.special"],
  [/^./, null],
];

/**
 * @param {StringStream} stream
 * @param {{comments: number}} state how many comments of the kind that nests are open
 */
function scToken(stream, state) {
  if (stream.match("/*")) state.comments++;
  else if (!state.comments) return SC_TOKENS.find(([pattern]) => stream.match(pattern))?.[1] ?? null;
  else if (stream.match("*/")) state.comments--;
  else stream.next();
  return "comment";
}

/** The line that opens a script inside Lua. It is GTA3script in the exercise on that, and else .sasm. */
const innerLanguage = (/** @type {string} */ line) => (/^\s*marks\.source\b/.test(line) ? "sc" : "sasm");

export const languages = {
  sasm: StreamLanguage.define({ token: sasmToken, languageData: { commentTokens: { line: ";" } } }),
  sc: StreamLanguage.define({
    startState: () => ({ comments: 0 }), token: scToken, languageData: { commentTokens: { line: "//" } },
  }),
  // Scripts and exercises keep a script between [[ and ]], which is highlighted as one.
  lua: StreamLanguage.define({
    startState: (unit) => ({ lua: lua.startState?.(unit), inner: "", comments: 0 }),
    copyState: (state) => ({ ...state, lua: { ...Object(state.lua) } }),
    token(stream, state) {
      if (state.inner && !stream.match("]]", false))
        return state.inner === "sc" ? scToken(stream, state) : sasmToken(stream);
      if (stream.match(state.inner ? "]]" : /^\[\[$/)) {
        state.inner = state.inner ? "" : innerLanguage(stream.string);
        return "string";
      }
      const isOpcode = /\bop\.$/.test(stream.string.slice(0, stream.pos));
      const token = lua.token(stream, state.lua);
      return isOpcode && token === "variable" ? "typeName" : token;
    },
    indent: (state, after, context) => (state.inner ? null : lua.indent?.(state.lua, after, context) ?? null),
    languageData: lua.languageData,
  }),
};

/**
 * The script in a Lua text, on the lines that it has there: the first [[ ]] in which a line starts
 * with an opcode.
 * @param {string} text
 */
export function embeddedScript(text) {
  for (const { 1: inside, index } of text.matchAll(/(?<!-)\[\[(.*?)\]\]/gs)) {
    if (!/^[ \t]*([A-Z][A-Z_]{3,}\b|[0-9A-F]{4}:)/m.test(inside)) continue;
    const before = text.slice(0, index + 2);
    return { language: innerLanguage(before.replace(/^[^]*\n/, "")), text: before.replace(/[^\n]/g, " ") + inside };
  }
}

/** What may stand before an opcode on its line, and as much of the opcode as is typed. */
const START = /^\s*(?::\w+\s+|(?:IF|WHILE|AND|OR)\s+)?(?:NOT\s+|\w{4}:\s*)?(\w*)$/i;

/**
 * Offers opcodes: in Lua after `op.`, and in a script at the start of an instruction, by name or number.
 * @param {Promise<Opcode[]>} opcodes
 * @param {boolean} isLua
 * @returns {CompletionSource}
 */
export const completeOpcodes = (opcodes, isLua) => async (context) => {
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const inScript = !isLua || /\[\[(?!.*\]\])/s.test(context.state.sliceDoc(0, context.pos));
  const word = (inScript ? START : /\bop\.(\w*)$/).exec(before)?.[1];
  // Two digits may be a byte or part of a path; from three on they can be an opcode's number.
  if (word === undefined || (inScript && !context.explicit && !/^([a-z_]\w|0\w\w)/i.test(word))) return null;
  if (inScript && !context.explicit && (/^[a-f][0-9a-f]$/i.test(word) || KEYWORD.test(word))) return null;
  const isNumber = /^\d/.test(word);
  const options = (await opcodes).map(({ id, name, operands, summary }) => {
    const spelled = inScript ? name : name.toLowerCase();
    const label = isNumber ? `${hexId(id)} ${spelled}` : spelled;
    return { label, apply: spelled, detail: operands.join(" "), info: summary || undefined };
  });
  /** @param {string} typed */
  const isName = (typed) => /^[a-z_]\w*$/i.test(typed) && !(inScript && KEYWORD.test(typed));
  return { from: context.pos - word.length, options, validFor: isNumber ? /^\d\w*$/ : isName };
};
