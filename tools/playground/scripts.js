// How the command is given a file of the page: with which main script, other files and flags.
import { course, element } from "./common.js";
import { files, folderOf, isGameData, isLessonFile, kindOf } from "./files.js";

const flags = element("flags", HTMLInputElement);

/**
 * The file that is compiled for this one. The parts of main.sc lie below the folder "main" beside it.
 * @param {string} name
 */
export function mainOf(name) {
  if (kindOf(name) !== "sc") return name;
  const mains = [...files.keys()]
    .filter((other) => kindOf(other) === "sc" && name.toLowerCase().startsWith(`${other.slice(0, -3).toLowerCase()}/`));
  return mains.sort((a, b) => a.length - b.length)[0] ?? name;
}

/**
 * The files that a command on this one can read. None of the user's can change how a lesson goes.
 * @param {string} name
 * @param {(other: string) => boolean} [isWanted]
 */
export function filesFor(name, isWanted = () => true) {
  const visible = [...files].filter(([other]) => (isLessonFile(name) ? other === name : isWanted(other)));
  return { ...course.marker, ...Object.fromEntries(visible) };
}

/**
 * dodo finds a mod's own data by itself, unless it is told of data files that were dropped singly.
 * @param {string} name
 */
function dataFlags(name) {
  const data = [...files.keys()].filter(isGameData), folder = folderOf(name);
  if (isLessonFile(name) || data.every(folderOf)) return [];
  const own = folder && data.some((path) => folderOf(path) === folder) ? [folder] : [];
  return [".", ...own, "@sample"].flatMap((path) => ["--data", path]);
}

/**
 * The flags for `dodo run`.
 * @param {string} name
 */
export const runFlags = (name) => [...dataFlags(name), ...flags.value.match(/\S+/g) ?? []];

/**
 * Those of them that say how to read a script, which the other commands need too.
 * @param {string} name
 */
export const readingFlags = (name) =>
  runFlags(name).flatMap((word, at, all) => (/^(--game|--data|--define|-D)$/.test(word) ? all.slice(at, at + 2) : []));
