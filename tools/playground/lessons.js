// The lesson beside the editor, and the row of lessons with those that are solved.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { course, element, make } from "./common.js";
import { recall, remember } from "./files.js";
import { luaLanguage, sasmLanguage } from "./languages.js";

export let lesson = 0;

/** @param {string} name */
export const exerciseNumber = (name) => course.lessons.findIndex((_, number) => name === `${number}-exercise.lua`);

/** Solved in this visit, in case the browser keeps nothing. @type {Set<number>} */
const solved = new Set();

/** @param {number} number */
const isSolved = (number) => solved.has(number) || recall(`solved:${number}`) === true;

const links = course.lessons.map((_, number) => make("a", { href: `#lesson=${number}` }, String(number)));
element("lessons").append(...links);

export function showProgress() {
  links.forEach((link, number) => {
    link.classList.toggle("solved", isSolved(number));
    link.title = link.ariaLabel = course.lessons[number].title + (isSolved(number) ? ", solved" : "");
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
  for (const listing of article.querySelectorAll("pre.lua, pre.sasm")) {
    const text = listing.textContent, { parser } = listing.matches(".lua") ? luaLanguage : sasmLanguage;
    listing.replaceChildren();
    highlightCode(text, parser.parse(text), classHighlighter,
      (piece, className) => listing.append(make("span", { className }, piece)), () => listing.append("\n"));
  }
  showProgress();
}
