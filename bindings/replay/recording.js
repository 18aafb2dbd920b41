// One recorded game: what its sky, opcodes and variables were at any point of its tape.

/**
 * What the records of one form are. Their values, by `is`:
 *
 *   sky            frame, state of the drug run, state of the drop-off; aircraft and rockets follow
 *   aircraft       x, y, z, forward x, forward y, all in hundredths; whether it has been hit
 *   rocket         x, y, z
 *   event          frame, then the numbers of `text`
 *   thread         its number, or 0; one instruction or call follows
 *   instruction    result (-1 if no condition, 2 if it failed), flag; the variables that it names follow
 *   call           result, then the numbers of `text`
 *   global, local  bits, type (0 unknown, 1 integer, 2 float)
 *
 * @typedef {object} Form
 * @property {string} is
 * @property {string} name of a kind of aircraft, a kind of event or a thread
 * @property {number} index of an aircraft or a local; the offset of a global or an instruction
 * @property {string} text %2 stands for a number with 2 decimals, except in an instruction
 * @property {string} bytes
 */

/**
 * @typedef {{name: string, closed: boolean, nodes: number[][]}} Route nodes are in hundredths
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} edition
 * @property {number} frameMs
 * @property {number} airtrainsFall whether rockets hit Airtrains
 * @property {number} cut whether recording stopped at a limit
 * @property {string} [failure]
 * @property {Route[]} routes
 * @property {Record<number, string>} globals names by offset
 * @property {Form[]} forms
 * @property {Tape} tape
 *
 * @typedef {{x: number, y: number, z: number}} Point
 * @typedef {Point & {kind: string, label: string, heading: number, hit: boolean}} Aircraft
 * @typedef {{aircraft: Aircraft[], rockets: Point[], flights: string[]}} Sky
 * @typedef {{frame: number, kind: string, at: number}} WorldEvent
 * @typedef {{label: string, thread: number, type: number, changes: number[]}} Variable
 */

const MISSION_KINDS = ["drug_run", "drop_off"];
const FLIGHT_STATES = ["idle", "flying", "landed", "shot down"];
const LOCAL_COUNT = 18;
const INTEGER = 1;
const FLOAT = 2;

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
 * @param {Point} point
 */
function isUnmoved({ x, y, z }) {
  return !x && !y && !z;
}

/** @param {Form} form */
function aircraftLabel({ name, index }) {
  return MISSION_KINDS.includes(name) ? name : `${name} ${index}`;
}

class Recording {
  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.numbers = readTape(game.tape);
    /** Where each frame starts on the tape, from frame 1. @type {number[]} */
    this.starts = [];
    /** Where each frame's last sky is. @type {number[]} */
    this.skies = [];
    /** Where each opcode's thread record is. @type {number[]} */
    this.opcodes = [];
    /** @type {WorldEvent[]} */
    this.events = [];
    /** @type {Map<number, Variable>} */
    this.variables = new Map();
    /** The aircraft that are hit. @type {Set<Form>} */
    this.victims = new Set();
    for (let at = 0; at < this.numbers.length; at = this.after(at)) this.index(at);
    this.frames = this.starts.length;
    if (game.failure && !game.cut) this.events.push({ frame: this.frames, kind: "failure", at: -1 });
    const interest = (/** @type {Form} */ form) => +MISSION_KINDS.includes(form.name) + +this.victims.has(form);
    /** Every aircraft that ever flies; first those of missions and those that are hit. */
    this.fleet = game.forms
      .filter((form) => form.is === "aircraft")
      .sort((a, b) => interest(b) - interest(a))
      .map((form) => ({ kind: form.name, label: aircraftLabel(form) }));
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
      this.skies[first - 1] = at;
    } else if (form.is === "thread") {
      this.opcodes.push(at);
    } else if (form.is === "event") {
      this.events.push({ frame: first, kind: form.name, at });
    } else if (form.is === "aircraft") {
      if (this.numbers[at + 6]) this.victims.add(form);
    } else if (form.is === "global" || form.is === "local") {
      const variable = this.variableOf(form);
      const latest = variable.changes[variable.changes.length - 1];
      variable.type = this.numbers[at + 2] || variable.type;
      if (latest === undefined || this.numbers[latest + 1] !== first) variable.changes.push(at);
    }
  }

  /**
   * A local belongs to the thread of the latest opcode.
   * @param {Form} form
   */
  variableOf({ is, index }) {
    const thread = is === "local" ? this.numbers[this.opcodes[this.opcodes.length - 1] + 1] : 0;
    const key = thread ? -(thread * LOCAL_COUNT + index) : index;
    let variable = this.variables.get(key);
    if (!variable) {
      const name = this.game.globals[index] ?? (index % 4 ? undefined : index / 4);
      const label = thread ? `${index}@` : name === undefined ? `&${index}` : `$${name}`;
      this.variables.set(key, (variable = { label, thread, type: 0, changes: [] }));
    }
    return variable;
  }

  /**
   * The text of an event or a call, with its numbers put back.
   * @param {number} at
   */
  text(at) {
    let next = at + 2;
    return this.form(at).text.replace(/%(.)/g, (_, decimals) =>
      decimals === "%" ? "%" : (this.numbers[next++] / 10 ** decimals).toFixed(decimals),
    );
  }

  /** @param {WorldEvent} event */
  eventText({ kind, at }) {
    return kind === "failure" ? "the run fails here" : this.text(at);
  }

  /**
   * The sky as the scripts of that frame see it.
   * @param {number} frame
   */
  sky(frame) {
    const start = this.skies[frame - 1];
    const flights = [2, 3].map((i) => FLIGHT_STATES[this.numbers[start + i]]);
    /** @type {Sky} */
    const sky = { aircraft: [], rockets: [], flights };
    for (let at = this.after(start); at < this.numbers.length; at = this.after(at)) {
      const form = this.form(at);
      const [x, y, z, east, north, hit] = this.numbers.subarray(at + 1, at + 7);
      const point = { x: x / 100, y: y / 100, z: z / 100 };
      if (form.is === "rocket") {
        sky.rockets.push(point);
      } else if (form.is === "aircraft") {
        const [label, heading] = [aircraftLabel(form), Math.atan2(east, north)];
        sky.aircraft.push({ ...point, kind: form.name, label, heading, hit: hit !== 0 });
      } else {
        break;
      }
    }
    return sky;
  }

  /** @param {number} at */
  frameAt(at) {
    return countWhile(this.starts, (first) => first <= at);
  }

  /**
   * Where a frame's records end.
   * @param {number} frame
   */
  endOf(frame) {
    return this.starts[frame] ?? this.numbers.length;
  }

  /**
   * The number of the last opcode run by the end of a frame, or -1.
   * @param {number} frame
   */
  lastOpcode(frame) {
    return countWhile(this.opcodes, (at) => at < this.endOf(frame)) - 1;
  }

  /**
   * A call from Lua has no flag, so its result stands in. -1 is none.
   * @param {number} number
   */
  opcode(number) {
    const start = this.opcodes[number];
    const at = this.after(start);
    const { is, text, index, bytes } = this.form(at);
    const result = this.numbers[at + 1];
    const isCall = is === "call";
    return {
      frame: this.frameAt(start),
      thread: this.numbers[start + 1],
      threadName: this.form(start).name,
      text: isCall ? this.text(at).replace(/ -> (true|false)$/, "") : text,
      offset: index,
      bytes,
      result,
      flag: isCall ? result : this.numbers[at + 2],
    };
  }

  /**
   * The globals, and one thread's locals, that have a value before a place on the tape.
   * @param {number} end
   * @param {number} thread
   */
  variablesBefore(end, thread) {
    const found = [];
    for (const { label, thread: owner, type, changes } of this.variables.values()) {
      if (changes[0] >= end) break;
      if (owner && owner !== thread) continue;
      const at = changes[countWhile(changes, (change) => change < end) - 1];
      found.push({ label, type, frame: this.frameAt(at), bits: this.numbers[at + 1] });
    }
    return found;
  }
}
