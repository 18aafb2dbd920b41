// Files on their way in and out of the page.
import { element, make, notify, plural } from "./common.js";
import { findName, hasWork, isGameData, kindOf, plainName, save } from "./files.js";

/** @typedef {{path: string, file: File}} Arrival a file, and its path from the folder that was dropped */

const MAX_FILE_BYTES = 16 << 20;

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Arrival[]>}
 */
async function unpack(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader(), found = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return found;
    for (const inner of batch) if (!inner.name.startsWith(".")) found.push(...await unpack(inner));
  }
}

/** @param {Iterable<File>} picked */
export const fromPicker = (picked) => [...picked].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/**
 * Call it during the drop, after which the browser empties the list.
 * @param {DataTransfer} dropped
 */
export async function fromDrop(dropped) {
  const entries = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return fromPicker(dropped.files);
  return (await Promise.all(entries.map(unpack))).flat();
}

/**
 * Reads the files that dodo has a use for, and adds a remark for what it leaves out.
 * @param {Arrival[]} arrivals
 * @param {string[]} remarks
 */
async function read(arrivals, remarks) {
  /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
  const contents = new Map();
  let others = 0;
  for (const { path, file } of arrivals) {
    const given = path.split("/").map(plainName).join("/"), name = findName(given) ?? given;
    const bytes = kindOf(name) && file.size <= MAX_FILE_BYTES && await file.arrayBuffer().catch(() => undefined);
    if (findName(name, contents)) remarks.push(`${given} is left out: to the game, it has come twice.`);
    else if (bytes) contents.set(name, new Uint8Array(bytes));
    else if (kindOf(name)) remarks.push(`${name} ${file.size > MAX_FILE_BYTES ? "is over 16 MB" : "cannot be read"}.`);
    else if (name.includes("/")) others++;
    else remarks.push(`${name} is no .sc, .lua, .sasm, .cs, .scm or data file.`);
    if (contents.has(name) && name !== given) remarks.push(`To the game, ${given} and ${name} are the same file.`);
    if (kindOf(name) === "data" && !name.includes("/") && !isGameData(name))
      remarks.push(`Scripts will not use ${name}: the game reads weapon.dat, and flight.dat to flight4.dat.`);
  }
  if (others) remarks.push(`Left out, as neither script nor data: ${plural(others, "file")}.`);
  return contents;
}

/**
 * Adds files to the page, and asks before any work is replaced. Returns their names there.
 * @param {Arrival[]} arrivals
 */
export async function take(arrivals) {
  /** @type {string[]} */
  const remarks = [];
  const contents = await read(arrivals, remarks);
  const clashes = [...contents].filter(([name, bytes]) => hasWork(name, bytes)).map(([name]) => name);
  const listed = clashes.slice(0, 5).join(", ") + (clashes.length > 5 ? ` and ${clashes.length - 5} more` : "");
  if (clashes.length && !confirm(`Replace ${listed}? What this page holds under that name will be lost.`)) {
    for (const name of clashes) contents.delete(name);
    remarks.push(`This page has kept its own ${listed}.`);
  }
  if (remarks.length) notify(remarks.join(" "));
  else element("notice").hidden = true;
  for (const [name, bytes] of contents) save(name, bytes);
  return [...contents.keys()];
}

/**
 * @param {string} name
 * @param {import("./files.js").Content} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name.replace(/.*\//, "") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
