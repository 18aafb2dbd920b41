// The files that the page holds: the lessons' and the user's. All changes are kept in the browser.
import { course, fromBase64, notify, plural, toBase64 } from "./common.js";

/** @typedef {string | Uint8Array<ArrayBuffer>} Content bytes as they were dropped, or text once it is edited */

const PREFIX = "dodo:";
const FILE = "file:";
const MAX_NAME = 60;

/**
 * Keeps a value over a reload, or forgets it if it is undefined. Says whether that worked.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} key
 * @returns {any} null if there is nothing, or nothing that can be read
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export const forgetAll = () => storedKeys().forEach((key) => remember(key, undefined));

/** @type {Map<string, Content>} */
export const files = new Map(Object.entries(course.files));

/** @param {string} name */
export const isLessonFile = (name) => Object.hasOwn(course.files, name);

/** @param {string} name */
function restore(name) {
  const stored = recall(FILE + name);
  if (typeof stored?.base64 === "string") files.set(name, fromBase64(stored.base64));
  else if (typeof stored === "string") files.set(name, stored);
  else if (isLessonFile(name)) files.set(name, course.files[name]);
  else files.delete(name);
}
for (const key of storedKeys().sort()) if (key.startsWith(FILE)) restore(key.slice(FILE.length));

/**
 * Follows the changes made in other tabs, which an edit here would otherwise undo.
 * @param {(name: string) => void} changed gets the file's name, or "" for any other change
 */
export function watchOtherTabs(changed) {
  addEventListener("storage", ({ key }) => {
    const name = key?.startsWith(PREFIX + FILE) ? key.slice((PREFIX + FILE).length) : "";
    if (name) restore(name);
    changed(name);
  });
}

/** The files that did not fit in the storage. @type {Set<string>} */
const unsaved = new Set();

/**
 * Warns that a file did not fit. Its older content gets another name, or a reload would pass it off as the new.
 * @param {string} name
 */
function giveUpSaving(name) {
  const stored = recall(FILE + name), older = freeName(name.replace(/\.\w+$/, "-older$&"));
  remember(FILE + name, undefined);
  if (stored !== null && remember(FILE + older, stored)) restore(older);
  if (unsaved.has(name)) return;
  unsaved.add(name);
  const others = unsaved.size > 1 ? ` and ${plural(unsaved.size - 1, "other file")}` : "";
  notify(`This browser's storage is full or switched off, so a reload will lose ${name}${others}. `,
    "Download what you want to keep.", files.has(older) ? ` What it held before is now ${older}.` : "");
}

/**
 * @param {string} name
 * @param {Content} content
 */
export function save(name, content) {
  files.set(name, content);
  const stored = typeof content === "string" ? content : { base64: toBase64(content) };
  const isUnchanged = isLessonFile(name) && content === course.files[name];
  if (remember(FILE + name, isUnchanged ? undefined : stored)) unsaved.delete(name);
  else giveUpSaving(name);
}

/**
 * Whether saving these bytes under this name would lose something of the user's.
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function hasWork(name, bytes) {
  const content = files.get(name);
  if (content === undefined || (isLessonFile(name) && content === course.files[name])) return false;
  const held = typeof content === "string" ? new TextEncoder().encode(content) : content;
  return held.length !== bytes.length || held.some((byte, at) => byte !== bytes[at]);
}

/**
 * Removes a file of the user's, or undoes all changes to one of the lessons'.
 * @param {string} name
 */
export function discard(name) {
  remember(FILE + name, undefined);
  unsaved.delete(name);
  restore(name);
}

const KINDS = /** @type {const} */ ([
  [/\.lua$/i, "lua"], [/\.sasm$/i, "sasm"], [/\.sc$/i, "sc"], [/\.(scm|cs|cm|s)$/i, "bytecode"],
  [/\.(dat|ide)$/i, "data"], [/\.[fg]xt$/i, "texts"],
]);

/** @param {string} name */
export const kindOf = (name) => KINDS.find(([pattern]) => pattern.test(name))?.[1];

/**
 * Whether the games would read a data file of this name.
 * @param {string} name
 */
export const isGameData = (name) => /(^|\/)(flight[234]?|weapon)\.dat$|\.(ide|fxt|gxt)$/i.test(name);

/**
 * A name that is no path and no flag, and that fits on a line.
 * @param {string} name
 */
export const plainName = (name) =>
  [...name].slice(-MAX_NAME).join("").replace(/^[-@]|[/\\\p{C}]/gu, "_");

/**
 * The name of the file that the games would take for this one, as they ignore letter case.
 * @param {string} name
 * @param {Map<string, unknown>} among
 */
export const findName = (name, among = files) =>
  (among.has(name) ? name : [...among.keys()].find((other) => other.toLowerCase() === name.toLowerCase()));

/**
 * This name, or else the first like it that is free or already holds the text.
 * @param {string} name
 * @param {string} [text]
 */
function freeName(name, text) {
  let free = name;
  for (let copy = 2; findName(free) && (text === undefined || files.get(free) !== text); copy++)
    free = name.replace(/\.\w+$/, `-${copy}$&`);
  return free;
}

/**
 * Adds a file without replacing any other, and returns the name that it got.
 * @param {string} name
 * @param {string} text
 */
export function addBeside(name, text) {
  const free = freeName(name, text);
  save(free, text);
  return free;
}

/**
 * The folder that was dropped with this file in it, or "".
 * @param {string} name
 */
export const folderOf = (name) => name.slice(0, Math.max(name.indexOf("/"), 0));

/** @param {string} folder */
export const namesIn = (folder) => [...files.keys()].filter((name) => folderOf(name) === folder);

/**
 * The text of a file, and whether saving that text would give the same bytes again.
 * @param {Content} content
 */
export function decode(content) {
  if (typeof content === "string") return { text: content, isExact: true };
  try {
    return { text: new TextDecoder("utf-8", { fatal: true }).decode(content), isExact: true };
  } catch {
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[content.subarray(0, 2).join()];
    return { text: new TextDecoder(encoding ?? "windows-1252").decode(content), isExact: false };
  }
}

/**
 * A link to this page that carries a script. It does so after the #, which browsers never send.
 * @param {string} name
 * @param {string} text
 */
export function linkTo(name, text) {
  const script = toBase64(new TextEncoder().encode(text)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fields = new URLSearchParams({ size: String(script.length), name: name.replace(/.*\//, ""), script });
  return `${location.href.split("#")[0]}#${fields}`;
}

/**
 * The script of a link. Chat programs cut long links short, which its size gives away.
 * @param {URLSearchParams} link
 * @returns {{name: string, text: string} | undefined} nothing if the link is damaged
 */
export function readLink(link) {
  const name = plainName(link.get("name") ?? ""), script = link.get("script") ?? "";
  if (!["lua", "sasm", "sc"].includes(kindOf(name) ?? "") || link.get("size") !== String(script.length)) return;
  try {
    return { name, text: decode(fromBase64(script.replaceAll("-", "+").replaceAll("_", "/"))).text };
  } catch {
    return undefined;
  }
}
