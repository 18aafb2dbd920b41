// One recorded game: its frames, turns, opcodes and variables, at any place on its tape.

/**
 * What the records of one form are. Positions, headings and health are in hundredths. The values, by `is`:
 *
 *   sky          frame, state of the drug run, state of the drop-off, the game's own number for the frame
 *                (another after a restore); its aircraft and rockets follow
 *   aircraft     x, y, z, forward x, forward y, whether it has been hit
 *   rocket       x, y, z
 *   entity       state, x, y, z, heading, health, and the number of the car that it is in or the entity that it marks
 *   variable     bits, type (0 if unknown, INTEGER or FLOAT)
 *   turn         the number of the thread whose opcodes follow; 0 for Lua outside any, -1 for events alone
 *   instruction  result (-1 if it is no condition, 0, 1 or FAILED), the flag after it
 *   call         result, then the numbers of `text`
 *   event        whether the latest opcode caused it, the numbers of its subject and of the other one, x, y, z,
 *                then the numbers of `text`
 *
 * An entity or a variable has a record only when it changes, after the opcode or event that did it. A
 * restore ends every entity, and those of the snapshot follow it under new numbers.
 *
 * @typedef {object} Form
 * @property {string} is
 * @property {string} name of a variable or thread; the kind of an aircraft, entity or event
 * @property {string} text of an opcode, or an event's weapon, cause or words; %2 stands for a number with 2 decimals
 * @property {number} index of an aircraft in its fleet
 * @property {number} number of an aircraft or entity; no other in the recording has it
 * @property {number} handle of an entity
 * @property {string} [variable] the one that an entity is called after
 * @property {string} [model] of an entity
 * @property {number} [file] of an instruction, or of the Lua that made a call or event: an index of `files`
 * @property {number} [offset] of an instruction
 * @property {number} [line] of that Lua
 * @property {string[]} [variables] those that an instruction names
 * @property {number} [thread] of a local
 * @property {boolean} [isMission] whether a turn is a mission's
 */

/**
 * @typedef {{name: string, closed: boolean, nodes: number[][]}} Route
 * @typedef {{name: string, history: number[], index: number, changedAt: number}} Variable
 * @typedef {{file: number, offset: number, line: number, label?: string, text: string, bytes: string}} Instruction
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {string} edition
 * @property {number} frameMs
 * @property {boolean} airtrainsFall whether rockets hit Airtrains
 * @property {boolean} usesSample whether it read any of the invented data
 * @property {boolean} cut whether recording stopped at a limit
 * @property {boolean} isTest whether it is a dodo.mission
 * @property {string} [report] of its failure, as the command printed it
 * @property {string} [crash] why a script has crashed
 * @property {string} staleKind
 * @property {number} staleHandle the one that the last opcode was given, if it led nowhere; else 0
 * @property {"passed" | "failed" | "running" | "ended"} outcome of the game's mission, or else of its threads
 * @property {Route[]} routes
 * @property {{name: string, text?: string}[]} files a compiled script has no text
 * @property {Instruction[]} code
 * @property {Form[]} forms
 * @property {Tape} tape
 */

const [INTEGER, FLOAT] = [1, 2];
const FAILED = 2;
/** How many values an event has before the numbers of its text. */
const EVENT_VALUES = 6;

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
 * Adds an item to the list that a map has under a key, and returns that list.
 * @template K, T
 * @param {Map<K, T[]>} map
 * @param {K} key
 * @param {T} item
 */
function addTo(map, key, item) {
  const list = map.get(key) ?? [];
  if (list.push(item) === 1) map.set(key, list);
  return list;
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
    /** @type {number[]} */
    this.events = [];
    /** The events at which a snapshot is restored. @type {number[]} */
    this.restores = [];
    /** The records of each variable. @type {Map<Form, number[]>} */
    this.variables = new Map();
    /** The records of each entity, by its number. @type {Map<number, number[]>} */
    this.entities = new Map();
    for (let at = 0; at < this.numbers.length; at = this.after(at)) this.index(at);
    this.frames = this.starts.length;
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
    if (form.is === "sky") {
      this.starts[this.numbers[at + 1] - 1] ??= at;
      this.skies.push(at);
    } else if (form.is === "variable") {
      addTo(this.variables, form, at);
    } else if (form.is === "entity") {
      addTo(this.entities, form.number, at);
    } else if (form.is !== "rocket" && form.is !== "aircraft") {
      this.steps.push(at);
      if (form.is === "turn") this.turns.push(at);
      if (form.is === "event") this.events.push(at);
      if (form.is === "event" && form.name === "restored") this.restores.push(at);
    }
  }

  /**
   * The text of an opcode or event, with its numbers put back.
   * @param {number} at
   */
  text(at) {
    const { is, text } = this.form(at);
    if (is === "instruction") return text;
    let next = at + 1 + (is === "event" ? EVENT_VALUES : 1);
    return text
      .replace(/ -> (true|false)$/, "")
      .replace(/%(.)/g, (_, decimals) =>
        decimals === "%" ? "%" : (this.numbers[next++] / 10 ** decimals).toFixed(decimals),
      );
  }

  /**
   * The three numbers from an index on, which are in hundredths.
   * @param {number} index
   */
  point(index) {
    return { x: this.numbers[index] / 100, y: this.numbers[index + 1] / 100, z: this.numbers[index + 2] / 100 };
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
   * "1:02.3", for a frame of the tape.
   * @param {number} frame
   */
  clock(frame, decimals = 1) {
    const ms = this.gameFrame(frame) * this.game.frameMs;
    const seconds = String(100000 + (ms % 60000)).replace(/^1(..)/, "$1.");
    return `${Math.floor(ms / 60000)}:${seconds.slice(0, decimals ? 3 + decimals : 2)}`;
  }

  /**
   * How many frames pass in so many seconds.
   * @param {number} seconds
   */
  framesIn(seconds) {
    return Math.round((1000 * seconds) / this.game.frameMs);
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
   * The latest opcode up to a place, or -1.
   * @param {number} at
   */
  opcodeAt(at) {
    return this.findStep(lastBefore(this.steps, at + 1), -1, (place) => isOpcode(this.form(place))) ?? -1;
  }

  /**
   * The thread whose turn it is at a place.
   * @param {number} at
   */
  threadAt(at) {
    const turn = this.turns[lastBefore(this.turns, at + 1)];
    const number = this.numbers[turn + 1] ?? 0;
    const title = number > 0 ? `${this.form(turn).name}, thread ${number}` : number ? "" : "Lua";
    return { number, title, isMission: !!this.form(turn)?.isMission };
  }

  /**
   * The condition flag after an opcode: 0, 1, or -1 if there is none. Lua has no flag, so the result
   * of the turn's latest condition stands in.
   * @param {number} opcode
   */
  flagAfter(opcode) {
    const { numbers } = this;
    if (this.form(opcode)?.is !== "call") return opcode < 0 ? -1 : numbers[opcode + 2];
    const isFlagged = (/** @type {number} */ at) =>
      this.form(at).is === "turn" || (this.form(at).is === "call" && numbers[at + 1] >= 0);
    const at = this.findStep(lastBefore(this.steps, opcode + 1), -1, isFlagged) ?? 0;
    return this.form(at).is === "call" && numbers[at + 1] !== FAILED ? numbers[at + 1] : -1;
  }

  /**
   * The globals, and one thread's locals, that have been seen before a place. `changedAt` is -1 for
   * one that has been 0 all along.
   * @param {number} end
   * @param {number} thread
   * @returns {Variable[]}
   */
  variablesBefore(end, thread) {
    return [...this.variables].flatMap(([form, history]) => {
      const index = form.thread && form.thread !== thread ? -1 : lastBefore(history, end);
      if (index < 0) return [];
      const changedAt = index || this.numbers[history[0] + 1] ? history[index] : -1;
      return [{ name: form.name, history, index, changedAt }];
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
