// One recorded game: what its world, opcodes and variables were at any place on its tape.

/**
 * What the records of one form are. Their values, by `is`:
 *
 *   sky          frame, state of the drug run, state of the drop-off, the game's own number for the frame
 *                (another after a restore); its aircraft and rockets follow
 *   aircraft     x, y, z, forward x, forward y, all in hundredths; whether it has been hit
 *   rocket       x, y, z
 *   entity       state (GONE, ALIVE or DEAD), x, y, z, heading and health in hundredths, its car or -1
 *   variable     bits, type (0 if unknown, INTEGER or FLOAT)
 *   turn         the number of the thread whose opcodes follow; 0 for Lua outside any, -1 for events alone
 *   instruction  result (-1 if it is no condition, 0, 1 or FAILED), the flag after it
 *   call         result, then the numbers of `text`
 *   event        whether the latest opcode caused it, then the numbers of `text`
 *
 * An entity or a variable has a record only when it changes, after the opcode or event that did it.
 *
 * @typedef {object} Form
 * @property {string} is
 * @property {string} name of a variable or thread; the kind of an aircraft, entity or event
 * @property {string} label of an aircraft or entity, or of the one that an event is about
 * @property {string} text of an opcode or event; but in an instruction, %2 stands for a number with 2 decimals
 * @property {string} [file] of an instruction, or of the Lua that made a call or event; a script's
 *   name has a line end and a number after it
 * @property {number} place in that file: an offset, or a line of Lua
 * @property {string[]} [variables] those that an instruction names
 * @property {number} thread of a local; 0 for a global
 * @property {number} [model] of an entity
 */

/**
 * @typedef {{name: string, closed: boolean, nodes: number[][]}} Route
 * @typedef {{file: string, place: number, line?: number, label?: string, text: string, bytes?: string}} Line
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} edition
 * @property {number} frameMs
 * @property {boolean} airtrainsFall whether rockets hit Airtrains
 * @property {boolean} cut whether recording stopped at a limit
 * @property {string} [failure]
 * @property {string} outcome
 * @property {Route[]} routes
 * @property {Line[]} code
 * @property {Form[]} forms
 * @property {Tape} tape
 *
 * @typedef {{x: number, y: number, z: number}} Point
 * @typedef {Point & {form: Form, heading: number, hit: boolean, note: string}} Thing an aircraft or entity
 * @typedef {{aircraft: Thing[], rockets: Point[], flights: string[]}} Sky
 * @typedef {{kind: string, at: number, target: number}} WorldEvent choosing it goes to `target`
 */

const MISSION_KINDS = ["drug_run", "drop_off"];
const FLIGHT_STATES = ["idle", "flying", "landed", "shot down"];
/** What is listed first, and so chosen at the start. */
const KIND_ORDER = [...MISSION_KINDS, "player", "package", "char", "car", "blip", "pickup", "object"];
const [GONE, DEAD] = [0, 2];
const [INTEGER, FLOAT] = [1, 2];
const FAILED = 2;
/** @type {Record<string, string>} */
const ENDS = { car: "wreck", pickup: "collected" };

/**
 * How many items at the start of a sorted list pass the test.
 * @template T
 * @param {T[]} list
 * @param {(item: T) => boolean} test
 */
function countWhile(list, test) {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The index of the last of these places that lies before `end`, or -1.
 * @param {number[]} places
 * @param {number} end
 */
function lastBefore(places, end) {
  return countWhile(places, (at) => at < end) - 1;
}

/**
 * A variable's 32 bits. One that no instruction has named is a float if it looks like one.
 * @param {number} bits
 * @param {number} type
 */
function cellText(bits, type) {
  const single = new Float32Array(Int32Array.of(bits).buffer)[0];
  const likely = Math.abs(single) > 1e-4 && Math.abs(single) < 1e7;
  if (type === INTEGER || (type !== FLOAT && !likely)) return String(bits);
  let digits = 1;
  while (digits < 9 && Math.fround(Number(single.toPrecision(digits))) !== single) digits++;
  const text = String(Number(single.toPrecision(digits)));
  return /^-?\d+$/.test(text) ? `${text}.0` : text;
}

/**
 * Every aircraft starts at 0, 0, 0, where it stays until the world first moves.
 * @param {Thing} thing
 */
function isUnmoved({ form, x, y, z }) {
  return form.is === "aircraft" && !x && !y && !z;
}

/** @param {Form} form */
function isOpcode({ is }) {
  return is === "instruction" || is === "call";
}

/** A place is an index into the tape's numbers, at which a record starts. */
class Recording {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.numbers = readTape(game.tape);
    /** Where each frame starts, from frame 1. @type {number[]} */
    this.starts = [];
    /** @type {number[]} */
    this.skies = [];
    /** @type {number[]} */
    this.turns = [];
    /** The turns, opcodes and events. @type {number[]} */
    this.steps = [];
    /** @type {WorldEvent[]} */
    this.events = [];
    /** The records of each variable and entity. @type {Map<Form, number[]>} */
    this.histories = new Map();
    /** The aircraft that are hit. @type {Set<Form>} */
    this.victims = new Set();
    /** Each file's lines, in order. @type {Map<string, Line[]>} */
    this.files = new Map(game.code.map(({ file }) => [file, []]));
    /** @type {Map<Form, Line>} */
    this.lines = new Map();
    /** The latest opcode so far. */
    this.lastOpcode = -1;
    for (let at = 0; at < this.numbers.length; at = this.after(at)) this.index(at);
    this.frames = this.starts.length;
    this.indexCode();
    for (const event of this.events) if (event.kind === "condition" && event.target === event.at) this.findAsker(event);
    if (game.failure && !game.cut) this.addFailure();

    /** The lines that ever run. */
    this.linesRun = new Set(this.lines.values());
    this.variables = game.forms.filter(({ is }) => is === "variable");
    const rank = (/** @type {Form} */ form) =>
      KIND_ORDER.includes(form.name) ? KIND_ORDER.indexOf(form.name) : this.victims.has(form) ? 1.5 : 99;
    /** Every aircraft and entity that there ever is. */
    this.cast = game.forms.filter(({ is }) => is === "aircraft" || is === "entity").sort((a, b) => rank(a) - rank(b));
  }

  /** @param {number} at */
  form(at) {
    return this.game.forms[this.numbers[at]];
  }

  /** @param {number} at */
  after(at) {
    return at + 1 + this.game.tape.sizes[this.numbers[at]];
  }

  /** @param {number} at */
  index(at) {
    const form = this.form(at);
    const first = this.numbers[at + 1];
    if (form.is === "sky") {
      this.starts[first - 1] ??= at;
      this.skies.push(at);
    } else if (form.is === "aircraft") {
      if (this.numbers[at + 6]) this.victims.add(form);
    } else if (form.is === "variable" || form.is === "entity") {
      const history = this.histories.get(form) ?? [];
      if (history.push(at) === 1) this.histories.set(form, history);
    } else if (form.is !== "rocket") {
      this.steps.push(at);
      if (form.is === "turn") this.turns.push(at);
      else if (form.is === "event") this.events.push({ kind: form.name, at, target: first ? this.lastOpcode : at });
      else this.lastOpcode = at;
    }
  }

  /** Sorts each file's lines, and finds the line of each form that has one. */
  indexCode() {
    const { code, forms } = this.game;
    for (const line of [...code].sort((a, b) => a.place - b.place)) this.files.get(line.file)?.push(line);
    for (const form of forms) {
      const lines = this.files.get(form.file ?? "") ?? [];
      const line = lines[countWhile(lines, ({ place }) => place < form.place)];
      if (line?.place === form.place) this.lines.set(form, line);
      if (form.is === "instruction") form.text = this.lines.get(form)?.text ?? "";
    }
  }

  /**
   * A condition that has changed leads to the first opcode of its frame that asks for it, if any.
   * @param {WorldEvent} event
   */
  findAsker(event) {
    const id = this.text(event.at).slice(1, 4);
    const end = this.endOf(this.frameAt(event.at));
    for (let at = event.at; at < end && event.target === event.at; at = this.after(at)) {
      const form = this.form(at);
      if (isOpcode(form) && form.text.match(/^[08](\w{3})/)?.[1] === id) event.target = at;
    }
  }

  addFailure() {
    const end = this.numbers.length;
    const failed = this.numbers[this.lastOpcode + 1] === FAILED && this.frameAt(this.lastOpcode) === this.frames;
    this.events.push({ kind: "failure", at: end, target: failed ? this.lastOpcode : end });
  }

  /**
   * The text of an opcode or event, with its numbers put back.
   * @param {number} at
   */
  text(at) {
    if (at === this.numbers.length) return "the run fails here";
    const { is, text } = this.form(at);
    if (is === "instruction") return text;
    let next = at + 2;
    return text
      .replace(/ -> (true|false)$/, "")
      .replace(/%(.)/g, (_, decimals) =>
        decimals === "%" ? "%" : (this.numbers[next++] / 10 ** decimals).toFixed(decimals),
      );
  }

  /** @param {number} at */
  frameAt(at) {
    return countWhile(this.starts, (first) => first <= at);
  }

  /**
   * The number that the game gave a frame of the tape.
   * @param {number} frame
   */
  gameFrame(frame) {
    return this.numbers[this.starts[frame - 1] + 4];
  }

  /**
   * "frame 12", for the frame that a place is in.
   * @param {number} at
   */
  frameName(at) {
    return `frame ${this.gameFrame(this.frameAt(at))}`;
  }

  /**
   * The aircraft or entity that an event is about. A handle is used again, so it is the latest so far.
   * @param {WorldEvent} event
   */
  subject({ at }) {
    const [label, end] = [this.form(at)?.label, this.endOfStep(at)];
    return this.cast.filter((form) => form.label === label && (this.histories.get(form)?.[0] ?? 0) < end).at(-1);
  }

  /**
   * Where a frame's records end.
   * @param {number} frame
   */
  endOf(frame) {
    return this.starts[frame] ?? this.numbers.length;
  }

  /**
   * Where the records of all that a step does end.
   * @param {number} at
   */
  endOfStep(at) {
    const isEffect = (/** @type {number} */ next) => this.form(next)?.is === "event" && this.numbers[next + 1];
    let index = lastBefore(this.steps, at + 1) + 1;
    while (isEffect(this.steps[index])) index++;
    return Math.min(this.steps[index] ?? Infinity, this.endOf(this.frameAt(at)));
  }

  /**
   * The nearest step that passes the test, starting at an index of `steps`; or undefined.
   * @param {number} index
   * @param {1 | -1} way
   * @param {(at: number) => boolean} test
   */
  findStep(index, way, test) {
    while (index >= 0 && index < this.steps.length && !test(this.steps[index])) index += way;
    return index < 0 ? undefined : this.steps.at(index);
  }

  /**
   * The thread whose turn it is at a place.
   * @param {number} at
   */
  threadAt(at) {
    const turn = this.turns[lastBefore(this.turns, at + 1)];
    const number = this.numbers[turn + 1] ?? 0;
    return { number, title: number > 0 ? `${this.form(turn).name}, thread ${number}` : number ? "" : "Lua" };
  }

  /** @param {number} end */
  skyBefore(end) {
    const start = this.skies[lastBefore(this.skies, end)];
    const flights = [2, 3].map((i) => FLIGHT_STATES[this.numbers[start + i]]);
    /** @type {Sky} */
    const sky = { aircraft: [], rockets: [], flights };
    for (let at = this.after(start); at < this.numbers.length; at = this.after(at)) {
      const form = this.form(at);
      const [x, y, z, east, north, hit] = this.numbers.subarray(at + 1, at + 7);
      const point = { x: x / 100, y: y / 100, z: z / 100 };
      if (form.is === "rocket") sky.rockets.push(point);
      else if (form.is !== "aircraft") break;
      else sky.aircraft.push({ ...point, form, heading: Math.atan2(east, north), hit: !!hit, note: hit ? "hit" : "" });
    }
    return sky;
  }

  /**
   * An aircraft or entity, if it exists then.
   * @param {Form | undefined} form
   * @param {number} end
   * @param {Sky} [sky] of the same place, if it is at hand
   * @returns {Thing | undefined}
   */
  thingBefore(form, end, sky) {
    const history = form && this.histories.get(form);
    if (!history) return (sky ?? this.skyBefore(end)).aircraft.find((plane) => plane.form === form);
    const at = history[lastBefore(history, end)];
    if (at === undefined || this.numbers[at + 1] === GONE) return undefined;
    const [x, y, z, degrees, health] = Array.from(this.numbers.subarray(at + 2, at + 7), (n) => n / 100);
    const [hit, car] = [this.numbers[at + 1] === DEAD, this.numbers[at + 7]];
    const state = hit ? (ENDS[form.name] ?? "dead") : health && `health ${Math.ceil(health)}`;
    const notes = [state, car >= 0 && `in car ${car}`, form.model !== undefined && `model ${form.model}`];
    return { form, x, y, z, heading: (-degrees * Math.PI) / 180, hit, note: notes.filter(Boolean).join(", ") };
  }

  /**
   * The globals, and one thread's locals, that have been seen before a place. `changedAt` is -1 for
   * one that has held the same value all along.
   * @param {number} end
   * @param {number} thread
   */
  variablesBefore(end, thread) {
    return this.variables.flatMap((form) => {
      const history = this.histories.get(form) ?? [];
      const index = form.thread && form.thread !== thread ? -1 : lastBefore(history, end);
      if (index < 0) return [];
      return [{ name: form.name, history, index, changedAt: index ? history[index] : -1 }];
    });
  }

  /**
   * What a record says a variable holds. A change from outside the script has no type of its own.
   * @param {number[]} history
   * @param {number} index
   */
  valueText(history, index) {
    const at = history[index];
    return cellText(this.numbers[at + 1], this.numbers[at + 2] || this.numbers[history[0] + 2]);
  }
}
