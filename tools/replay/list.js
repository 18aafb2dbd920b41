// A scrolling list of any length, which makes elements only for the rows in view.

/** Browsers limit an element's height, so only this many rows around the current one can be scrolled to. */
const SCROLLED_ROWS = 200000;

/** @typedef {{cells: string[], style?: string, hint?: string, colour?: string}} Row */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Sets text, never HTML. Text that is the same is left alone, so that a selection in it lasts.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class RowList {
  /**
   * @param {string} id
   * @param {(index: number) => void} pick called for a click on a row, or for Enter
   */
  constructor(id, pick) {
    this.box = byId(id);
    this.rows = this.box.appendChild(document.createElement("div"));
    this.pick = pick;
    this.count = 0;
    /** @type {(index: number) => Row} */
    this.describe = () => ({ cells: [] });
    /** The row that stands for the moment shown, and the one that the arrow keys are on. */
    this.current = this.active = -1;
    /** The first row that can be scrolled to. */
    this.base = 0;
    this.isPicking = this.isPointedAt = false;
    /** Told the first row in view. @type {(index: number) => void} */
    this.onScroll = () => {};
    this.box.addEventListener("scroll", () => this.draw());
    this.box.addEventListener("keydown", (event) => this.press(event));
    this.box.addEventListener("click", (event) => this.click(event));
    this.box.addEventListener("pointerenter", ({ pointerType }) => (this.isPointedAt = pointerType === "mouse"));
    this.box.addEventListener("pointerleave", () => (this.isPointedAt = false));
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.box).lineHeight);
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
    if (count <= SCROLLED_ROWS) this.base = 0;
    this.rows.style.height = `${Math.min(count - this.base, SCROLLED_ROWS) * this.rowHeight}px`;
    if (moves && current >= 0 && !(isPlaying && this.isPointedAt)) this.reveal(current);
    this.draw();
  }

  /** @param {number} index */
  reveal(index) {
    const { box, rowHeight } = this;
    const top = (index - this.base) * rowHeight - box.scrollTop;
    // The first row in view may lie under a heading.
    if ((top >= rowHeight || !box.scrollTop) && top >= 0 && top + rowHeight <= box.clientHeight) return;
    this.base = Math.max(0, Math.min(index - SCROLLED_ROWS / 2, this.count - SCROLLED_ROWS));
    this.rows.style.height = `${Math.min(this.count, SCROLLED_ROWS) * rowHeight}px`;
    box.scrollTop = (index - this.base - Math.floor(box.clientHeight / rowHeight / 2)) * rowHeight;
  }

  draw() {
    const { box, rows, rowHeight } = this;
    const skipped = Math.floor(box.scrollTop / rowHeight);
    const first = this.base + skipped;
    const length = Math.max(0, Math.min(this.count - first, Math.ceil(box.clientHeight / rowHeight) + 1));
    while (rows.children.length > length) rows.lastChild?.remove();
    for (let i = 0; i < length; i++) {
      const row = /** @type {HTMLElement} */ (rows.children[i] ?? rows.appendChild(document.createElement("div")));
      row.style.top = `${(skipped + i) * rowHeight}px`;
      this.fill(row, first + i);
    }
    box.setAttribute("aria-activedescendant", `${box.id}-${this.active}`);
    if (length) this.onScroll(first);
  }

  /**
   * @param {HTMLElement} row
   * @param {number} index
   */
  fill(row, index) {
    const { cells, style = "", hint = "", colour = "" } = this.describe(index);
    const className = `row ${style}${index === this.current ? " now" : ""}${index === this.active ? " active" : ""}`;
    Object.assign(row, { id: `${this.box.id}-${index}`, className, title: hint });
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", String(index === this.current));
    row.style.setProperty("--colour", colour && `var(--${colour})`);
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
    if (move) this.draw();
    else this.pick(this.active);
  }
}
