// The aircraft and entities of a recording: what each is called, and where it is at any place on the tape.

/**
 * An aircraft or an entity. One that is made again under the same name is still the same actor.
 * @typedef {object} Actor
 * @property {string} kind
 * @property {string} name
 * @property {string} [model]
 * @property {boolean} isAircraft
 * @property {boolean} isScenery whether the mission never has to do with it
 * @property {number[]} history an entity's records
 * @property {number[]} births the frames in which it is made
 *
 * @typedef {{x: number, y: number, z: number}} Point
 *
 * @typedef {object} State
 * @property {Actor} actor
 * @property {number} heading
 * @property {number} state
 * @property {number} health
 * @property {Actor} [holder] the car that a char is in, or what a blip marks
 * @property {string} [fate] how an aircraft has gone
 *
 * @typedef {Point & State} Thing an actor at one moment
 */

/** A thing's states. An aircraft that has been hit is BURNING. */
const [GONE, ALIVE, DEAD, BURNING] = [0, 1, 2, 3];
const MISSION_KINDS = ["drug_run", "drop_off"];
const HAS_HEALTH = ["player", "char", "car"];
/** Each kind of actor as the legend calls it. Earlier kinds are listed first and drawn on top. */
const KINDS = new Map([
  ["drug_run", "the drug-run Dodo"], ["drop_off", "the drop-off Dodo"], ["player", "the player"],
  ["char", "character"], ["car", "vehicle"], ["pickup", "pickup"], ["object", "object"], ["blip", "radar blip"],
  ["dodo", "Dodo"], ["airtrain", "Airtrain"], ["maverick", "Maverick"],
]);
/** A frame that makes more pickups, objects and blips than this is furnishing the city. */
const CROWD = 40;

/**
 * The player and every aircraft stand at 0, 0 until something first moves them.
 * @param {{x: number, y: number}} point
 */
function isPlaced({ x, y }) {
  return x !== 0 || y !== 0;
}

/**
 * "PONY", "ROCKET pickup" or "blip", for an entity that no variable names.
 * @param {string} kind
 * @param {string | undefined} model
 */
function nameByModel(kind, model) {
  if (!model) return kind;
  return HAS_HEALTH.includes(kind) ? model : `${model} ${kind}`;
}

/**
 * "health 40, in smug_van"
 * @param {Thing} thing
 */
function stateText({ actor, state, health, holder, fate }) {
  if (state === GONE) return fate ? `${fate}, and gone` : "gone";
  if (state === DEAD) return { car: "wrecked", pickup: "collected", object: "destroyed" }[actor.kind] ?? "dead";
  if (actor.isAircraft) return state === BURNING ? "hit" : "flying";
  const notes = [
    HAS_HEALTH.includes(actor.kind) && `health ${Math.ceil(health)}`,
    state === BURNING && "on fire",
    holder && `${actor.kind === "blip" ? "on" : "in"} ${holder.name}`,
  ];
  return notes.filter(Boolean).join(", ");
}

class Cast {
  /**
   * @param {Recording} recording
   * @param {Listing} listing
   */
  constructor(recording, listing) {
    this.recording = recording;
    this.listing = listing;
    this.byNumber = /** @type {Map<number | undefined, Actor>} */ (new Map());
    for (const form of recording.game.forms.filter(({ is }) => is === "aircraft")) this.addAircraft(form);
    this.addEntities();
    this.actors = [...new Set(this.byNumber.values())];
    this.findScenery();
    const order = [...KINDS.keys()];
    this.actors.sort((a, b) => +a.isScenery - +b.isScenery || order.indexOf(a.kind) - order.indexOf(b.kind));
  }

  /** @param {Form} form */
  addAircraft({ name: kind, number, index }) {
    const isScenery = !MISSION_KINDS.includes(kind);
    const name = `${KINDS.get(kind)}${isScenery ? ` ${index}` : ""}`;
    this.byNumber.set(number, { kind, name, isAircraft: true, isScenery, history: [], births: [] });
  }

  /**
   * The step that made an entity: an opcode, or an event if Lua did it directly.
   * @param {number[]} history
   */
  makerOf([first]) {
    const { recording } = this;
    const step = recording.steps[lastBefore(recording.steps, first)] ?? -1;
    return recording.form(step)?.is === "event" && recording.numbers[step + 1] ? recording.opcodeAt(step) : step;
  }

  /**
   * Lua keeps no names, but the line that makes an entity often has one: `local guard = ...`.
   * @param {Form | undefined} maker
   */
  nameInLua(maker) {
    const line = maker?.is === "instruction" ? undefined : this.listing.lineOf(maker);
    return line?.text.match(/^\s*(?:local\s+)?([\w.]+)\s*=[^={]*(create_|add_|take_car)/)?.[1];
  }

  addEntities() {
    const { recording } = this;
    /** @type {Map<string, Actor[]>} */
    const namesakes = new Map();
    for (const [number, history] of recording.entities) {
      const { name: kind, variable, model } = recording.form(history[history.length - 1]);
      const given = variable ?? this.nameInLua(recording.form(this.makerOf(history)));
      const name = kind === "player" ? "the player" : (given ?? nameByModel(kind, model));
      const isBefore = (/** @type {Actor} */ other) => {
        const last = other.history[other.history.length - 1];
        const isOver = last < history[0] && this.stateAt(last, history[0]) === GONE;
        return isOver && other.kind === kind && other.model === model;
      };
      let actor = namesakes.get(name)?.findLast(isBefore);
      if (!actor) {
        actor = { kind, name, model, isAircraft: false, isScenery: false, history: [], births: [] };
        addTo(namesakes, name, actor);
      }
      for (const at of history) actor.history.push(at);
      actor.births.push(recording.frameAt(history[0]));
      this.byNumber.set(number, actor);
    }
    for (const actors of [...namesakes.values()].filter(({ length }) => length > 1)) {
      for (const [i, actor] of actors.entries()) actor.name += `${/\d$/.test(actor.name) ? " #" : " "}${i + 1}`;
    }
  }

  /** Scenery is made in a crowd, or outside the mission, and nothing ever happens to it. */
  findScenery() {
    const { recording } = this;
    const hasMission = recording.game.forms.some(({ isMission }) => isMission);
    /** @type {Map<number, Actor[]>} */
    const props = new Map();
    for (const actor of this.actors.filter(({ isAircraft, kind }) => !isAircraft && kind !== "player")) {
      const maker = this.makerOf(actor.history);
      const isScripts = recording.form(maker)?.is === "instruction";
      actor.isScenery = hasMission && isScripts && !recording.threadAt(maker).isMission;
      if (!HAS_HEALTH.includes(actor.kind)) addTo(props, actor.births[0], actor);
    }
    for (const actor of [...props.values()].filter(({ length }) => length > CROWD).flat()) actor.isScenery = true;
    for (const at of recording.events) {
      if (/^(created|removed|order)$/.test(recording.form(at).name)) continue;
      for (const actor of this.inEvent(at)) if (actor) actor.isScenery = false;
    }
  }

  /**
   * The actor that an event is about, and the other one.
   * @param {number} at
   */
  inEvent(at) {
    const { numbers } = this.recording;
    return [numbers[at + 2], numbers[at + 3]].map((number) => this.byNumber.get(number));
  }

  /**
   * The aircraft and rockets, as they are before a place.
   * @param {number} end
   */
  sky(end) {
    const { recording } = this;
    const { numbers, skies } = recording;
    const sky = { aircraft: /** @type {Thing[]} */ ([]), rockets: /** @type {Point[]} */ ([]) };
    const start = skies[lastBefore(skies, end)];
    for (let at = recording.after(start); at < numbers.length; at = recording.after(at)) {
      const { is, number } = recording.form(at);
      const actor = is === "aircraft" && this.byNumber.get(number);
      const [heading, state] = [Math.atan2(numbers[at + 4], numbers[at + 5]), numbers[at + 6] ? BURNING : ALIVE];
      if (actor) sky.aircraft.push({ ...recording.point(at + 1), actor, heading, state, health: 0 });
      else if (is === "rocket") sky.rockets.push(recording.point(at + 1));
      else break;
    }
    return sky;
  }

  /**
   * The state that an entity's latest record leaves it in.
   * @param {number} at that record
   * @param {number} end
   */
  stateAt(at, end) {
    const { restores, numbers } = this.recording;
    return restores[lastBefore(restores, end)] > at ? GONE : numbers[at + 1];
  }

  /**
   * An actor as it is before a place. An entity that has been removed is GONE, where it last was. A new
   * aircraft is shown where the next frame puts it, since 0, 0, 0 is not a place that it flies through.
   * @param {Actor} actor
   * @param {number} end
   * @returns {Thing | undefined}
   */
  thing(actor, end) {
    const { recording } = this;
    if (actor.isAircraft) {
      const find = (/** @type {number} */ place) => this.sky(place).aircraft.find((plane) => plane.actor === actor);
      const plane = find(end);
      return plane && !isPlaced(plane) ? find(recording.endOf(recording.frameAt(end - 1) + 1)) : plane;
    }
    const at = actor.history[lastBefore(actor.history, end)];
    if (at === undefined) return undefined;
    const state = this.stateAt(at, end);
    const [degrees, health, holder] = recording.numbers.subarray(at + 5, at + 8);
    const heading = (-degrees * Math.PI) / 18000;
    const point = recording.point(at + 2);
    return { ...point, actor, heading, state, health: health / 100, holder: this.byNumber.get(holder) };
  }

  /**
   * All that exist before a place, the most important first.
   * @param {number} end
   */
  things(end) {
    return this.actors.flatMap((actor) => this.thing(actor, end) ?? []).filter(({ state }) => state !== GONE);
  }

  /**
   * An actor at even steps through the recording.
   * @param {Actor} actor
   * @param {number} samples at most
   */
  track(actor, samples) {
    const { recording } = this;
    const length = Math.min(samples, recording.frames);
    return Array.from({ length }, (_, i) => {
      const frame = 1 + Math.round((i * (recording.frames - 1)) / (length - 1 || 1));
      const thing = this.thing(actor, recording.endOf(frame));
      return thing?.state === GONE ? undefined : thing;
    });
  }
}
