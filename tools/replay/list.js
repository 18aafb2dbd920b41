// A scrolling list of any length, whose rows wrap. It makes elements for only a window of the rows.

const WINDOW_ROWS = 160;

/** @typedef {{cells: (string | Part[])[], style?: string}} Row */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** What each element was last given. @type {WeakMap<Element, string>} */
const shownTexts = new WeakMap();

/**
 * Sets text, never HTML. Text that is the same is left alone, so that a selection in it lasts.
 * @param {Element} element
 * @param {string | Part[]} content
 */
function setText(element, content) {
  const signature = JSON.stringify(content);
  if (shownTexts.get(element) === signature) return;
  shownTexts.set(element, signature);
  const styled = (/** @type {Part} */ part) =>
    typeof part === "string"
      ? part
      : Object.assign(document.createElement("span"), { textContent: part.text, className: part.style });
  element.replaceChildren(...[content].flat().map(styled));
}

/**
 * Shows the text, or hides the element if there is none.
 * @param {string} id
 * @param {string | Part[] | undefined} content
 */
function say(id, content) {
  setText(byId(id), content ?? "");
  byId(id).hidden = !content?.length;
}

class RowList {
  /**
   * @param {string} id
   * @param {(index: number) => void} pick called for a click on a row, or for Enter
   */
  constructor(id, pick) {
    this.box = byId(id);
    this.pick = pick;
    this.count = 0;
    /** @type {(index: number) => Row} */
    this.describe = () => ({ cells: [] });
    /** The row that stands for the moment shown, and the one that the arrow keys are on. */
    this.current = this.active = -1;
    /** The first row of the window. */
    this.first = 0;
    this.isPicking = this.isPointedAt = false;
    this.box.addEventListener("scroll", () => this.slide());
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.box.addEventListener("click", (event) => this.click(event));
    this.box.addEventListener("pointerenter", ({ pointerType }) => (this.isPointedAt = pointerType === "mouse"));
    this.box.addEventListener("pointerleave", () => (this.isPointedAt = false));
  }

  get isVisible() {
    return this.box.offsetParent !== null;
  }

  /** @param {number} index */
  row(index) {
    return /** @type {HTMLElement | undefined} */ (this.box.children[index - this.first]);
  }

  /**
   * Scrolls to a new current row, except where that would move the list under the pointer.
   * @param {number} count
   * @param {(index: number) => Row} describe
   * @param {number} current or -1
   * @param {boolean} isPlaying
   */
  show(count, describe, current, isPlaying) {
    const moves = (current !== this.current || count !== this.count) && !this.isPicking;
    if (current !== this.current) this.active = current;
    Object.assign(this, { count, describe, current });
    if (moves && current >= 0 && !(isPlaying && this.isPointedAt)) this.reveal(current);
    else this.draw(this.first);
  }

  /** @param {number} index */
  reveal(index) {
    const { box } = this;
    this.draw(this.row(index) ? this.first : index - WINDOW_ROWS / 2);
    const { offsetTop = 0, offsetHeight = 0 } = this.row(index) ?? {};
    const [top, room] = [offsetTop - box.scrollTop, box.clientHeight - offsetHeight];
    if (top < room / 8 || top > room - room / 8) box.scrollTop = offsetTop - room / 2;
  }

  /** Moves the window when the reader has scrolled near to one of its ends, and keeps the rows in view still. */
  slide() {
    const { box } = this;
    const nearsEnd = box.scrollTop + 1.5 * box.clientHeight > box.scrollHeight;
    const way = box.scrollTop < box.clientHeight / 2 ? -1 : +nearsEnd;
    if (!way || this.count <= WINDOW_ROWS) return;
    const anchor = this.first + WINDOW_ROWS / 2;
    const offset = box.scrollTop - (this.row(anchor)?.offsetTop ?? 0);
    const before = this.first;
    this.draw(this.first + (way * WINDOW_ROWS) / 4);
    if (this.first !== before) box.scrollTop = offset + (this.row(anchor)?.offsetTop ?? 0);
  }

  /** @param {number} first */
  draw(first) {
    const { box } = this;
    const length = Math.min(this.count, WINDOW_ROWS);
    this.first = Math.max(0, Math.min(first, this.count - length));
    while (box.children.length > length) box.lastChild?.remove();
    while (box.children.length < length) box.appendChild(document.createElement("div")).setAttribute("role", "option");
    for (const [i, row] of [...box.children].entries()) this.fill(row, this.first + i);
    box.setAttribute("aria-activedescendant", `${box.id}-${this.active}`);
  }

  /**
   * @param {Element} row
   * @param {number} index
   */
  fill(row, index) {
    const { cells, style = "" } = this.describe(index);
    const className = `row ${style}${index === this.current ? " now" : ""}${index === this.active ? " active" : ""}`;
    const id = `${this.box.id}-${index}`;
    if (row.id !== id || row.className !== className) {
      Object.assign(row, { id, className, ariaSelected: String(index === this.current) });
    }
    for (const [i, cell] of cells.entries()) {
      setText(row.children[i] ?? row.appendChild(document.createElement("span")), cell);
    }
  }

  /** @param {MouseEvent} event */
  click({ target }) {
    const row = /** @type {Element} */ (target).closest(".row");
    this.box.blur(); // so that the arrow keys are still for time
    if (!row) return;
    this.isPicking = true;
    this.pick(Number(row.id.slice(this.box.id.length + 1)));
    this.isPicking = false;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const move = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (move === undefined || !this.count) return;
    event.preventDefault();
    event.stopPropagation();
    this.active = Math.max(0, Math.min(this.count - 1, this.active + move));
    this.reveal(this.active);
    if (!move) this.pick(this.active);
  }
}
