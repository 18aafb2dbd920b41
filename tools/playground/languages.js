// How Lua and .sasm are highlighted and completed.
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

export const sasmLanguage = StreamLanguage.define({ token: sasmToken, languageData: { commentTokens: { line: ";" } } });

// Scripts and exercises keep their .sasm between [[ and ]], so that is highlighted as .sasm.
export const luaLanguage = StreamLanguage.define({
  startState: (unit) => ({ lua: lua.startState?.(unit), inSasm: false }),
  copyState: (state) => ({ ...state, lua: { ...Object(state.lua) } }),
  token(stream, state) {
    if (state.inSasm && !stream.match("]]", false)) return sasmToken(stream);
    if (stream.match(state.inSasm ? "]]" : /^\[\[$/)) {
      state.inSasm = !state.inSasm;
      return "string";
    }
    const isOpcode = /\bop\.$/.test(stream.string.slice(0, stream.pos));
    const token = lua.token(stream, state.lua);
    return isOpcode && token === "variable" ? "typeName" : token;
  },
  indent: (state, after, context) => (state.inSasm ? null : lua.indent?.(state.lua, after, context) ?? null),
  languageData: lua.languageData,
});

/**
 * The .sasm in a Lua text, on the lines that it has there: the first [[ ]] in which a line starts
 * with an opcode.
 * @param {string} text
 */
export function embeddedSasm(text) {
  for (const { 1: inside, index } of text.matchAll(/(?<!-)\[\[(.*?)\]\]/gs))
    if (/^[ \t]*([A-Z][A-Z_]{3,}\b|[0-9A-F]{4}:)/m.test(inside))
      return text.slice(0, index + 2).replace(/[^\n]/g, " ") + inside;
}

/**
 * Offers opcodes: in Lua after `op.`, and in .sasm at the start of an instruction, by name or number.
 * @param {Promise<Opcode[]>} opcodes
 * @param {boolean} isLua
 * @returns {CompletionSource}
 */
export const completeOpcodes = (opcodes, isLua) => async (context) => {
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, context.pos);
  const inSasm = !isLua || /\[\[(?!.*\]\])/s.test(context.state.sliceDoc(0, context.pos));
  const word = (inSasm ? /^\s*(?::\w+\s+)?(?:NOT\s+|\w{4}:\s*)?(\w*)$/i : /\bop\.(\w*)$/).exec(before)?.[1];
  // Two digits may be a byte or part of a path; from three on they can be an opcode's number.
  if (word === undefined || (inSasm && !context.explicit && !/^([a-z_]\w|0\w\w)/i.test(word))) return null;
  if (inSasm && !context.explicit && /^[a-f][0-9a-f]$/i.test(word)) return null;
  const isNumber = /^\d/.test(word);
  const options = (await opcodes).map(({ id, name, operands, summary }) => {
    const spelled = inSasm ? name : name.toLowerCase();
    const label = isNumber ? `${hexId(id)} ${spelled}` : spelled;
    return { label, apply: spelled, detail: operands.join(" "), info: summary || undefined };
  });
  return { from: context.pos - word.length, options, validFor: isNumber ? /^\d\w*$/ : /^[a-z_]\w*$/i };
};
