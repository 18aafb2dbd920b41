// The lesson beside the editor, and the list of lessons with those that are solved.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { course, element, make } from "./common.js";
import { recall, remember } from "./files.js";
import { languages } from "./languages.js";

export let lesson = 0;

/** @param {string} name */
export const exerciseNumber = (name) => course.lessons.findIndex((_, number) => name === `${number}-exercise.lua`);

/** Solved in this visit, in case the browser keeps nothing. @type {Set<number>} */
const solved = new Set();

/** @param {number} number */
const isSolved = (number) => solved.has(number) || recall(`solved:${number}`) === true;

const links = course.lessons.map(({ title }, number) => make("a", { href: `#lesson=${number}` }, title));
element("lessons").append(...links);
element("lessons").onclick = () => element("lessons").hidePopover();

export function showProgress() {
  links.forEach((link, number) => {
    link.classList.toggle("solved", isSolved(number));
    link.ariaLabel = course.lessons[number].title + (isSolved(number) ? ", solved" : "");
    link.ariaCurrent = number === lesson ? "page" : null;
  });
  element("progress").textContent = `${links.filter((_, number) => isSolved(number)).length} of ${links.length} solved`;
}

/** @param {number} number */
export function markSolved(number) {
  solved.add(number);
  remember(`solved:${number}`, true);
  showProgress();
}

/** @param {number} number */
export function showLesson(number) {
  lesson = number;
  const article = element("lesson");
  article.innerHTML = course.lessons[number].html;
  article.scrollTop = 0;
  element("choose-lesson").textContent = course.lessons[number].title;
  document.title = `${course.lessons[number].title} - dodo playground`;
  for (const listing of article.querySelectorAll("pre.lua, pre.sasm, pre.sc")) {
    const text = listing.textContent, { parser } = languages[/** @type {keyof languages} */ (listing.className)];
    listing.replaceChildren();
    highlightCode(text, parser.parse(text), classHighlighter,
      (piece, className) => listing.append(make("span", { className }, piece)), () => listing.append("\n"));
  }
  showProgress();
}
