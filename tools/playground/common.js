// Small helpers for the page. Text from users reaches it only through `make` and `textContent`.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {...(Node | string)} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Shows a message at the top of the window, until it is closed or another comes.
 * @param {...(Node | string)} message
 */
export function notify(...message) {
  element("notice").hidden = false;
  element("notice-text").replaceChildren(...message);
}

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @type {Course} */
export const course = JSON.parse(element("course").textContent);

/**
 * What tools/build/playground.js has put in the page. Files are given by name.
 * @typedef {object} Course
 * @property {Lesson[]} lessons
 * @property {Record<string, string>} files the lessons' scripts, exercises and solutions
 * @property {Record<string, string>} marker the files that mark the exercises
 * @property {Record<string, string>} starter a small mod to begin with
 */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} html
 * @property {string} listing the name of its script
 * @property {boolean} isTraced whether it runs that script with --trace
 * @property {boolean} crashes whether that script is meant to crash
 */
