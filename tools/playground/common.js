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
 * Shows a message above the page, until it is closed or another comes.
 * @param {...(Node | string)} message
 */
export function notify(...message) {
  element("notice").hidden = false;
  element("notice-text").replaceChildren(...message);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** What tools/build/playground.js has put in the page. */
export const course = /** @type {{lessons: Lesson[], files: Record<string, string>}} */ (
  JSON.parse(element("course").textContent)
);

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} html
 * @property {string} listing the name of its script
 * @property {boolean} isTraced whether it runs that script with --trace
 */
