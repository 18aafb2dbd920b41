// The moment that is shown, and the ways to move it.

const CLOSE_UP_SPAN = 95;
const FOLLOW_SPAN = 400;
const PROFILE_SAMPLES = 600;

/** What has been typed in the search box, and the steps that have it. */
class Search {
  /**
   * @param {Recording} recording
   * @param {string} typed
   */
  constructor(recording, typed) {
    this.wanted = typed.trim().toLowerCase();
    // Only a call's or an event's text differs from record to record, and only in its numbers.
    const forms = new Set(recording.game.forms.filter((form) => this.matches(form.text ?? form.name ?? "")));
    const hasDigit = /\d/.test(this.wanted);
    const isFound = (/** @type {number} */ at) => {
      const form = recording.form(at);
      const hasNumbers = form.is === "call" || form.is === "event";
      return hasDigit && hasNumbers ? this.matches(recording.text(at)) : forms.has(form);
    };
    this.places = this.wanted ? recording.steps.filter(isFound) : [];
  }

  /** @param {string} text */
  matches(text) {
    return this.wanted !== "" && text.toLowerCase().includes(this.wanted);
  }
}

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.frame = 1;
    /** The place that is selected, and the end of the records that have taken effect by then. */
    this.at = this.end = 0;
    /** The place of the latest opcode, and the index of the latest or chosen event; or -1. */
    this.opcode = this.event = -1;
    /** The thread that was last chosen, to which a move by frames keeps; or NaN. */
    this.thread = NaN;
    /** The frame with its fraction while playing, else 0. */
    this.playhead = 0;
    this.search = new Search(recording, "");
    this.following = false;
    /** @type {Form | undefined} */
    this.chosen = undefined;
    /** The chosen thing at even steps through the recording. @type {(Thing | undefined)[]} */
    this.track = [];
    this.view = { x: 0, y: 0, span: 1 };
    // What the rows of three lists stand for.
    /** @type {{file: string | undefined, rows: (Line | string)[]}} */
    this.listing = { file: undefined, rows: [] };
    /** @type {Form[]} */
    this.listedThings = [];
    /** @type {number[]} */
    this.variableChanges = [];

    this.choose(recording.cast[0]);
    this.fit();
    this.seek(1);
    if (recording.events.at(-1)?.kind === "failure") this.stopAtEvent(recording.events.length - 1);
  }

  get isPlaying() {
    return this.playhead > 0;
  }

  // ---- Time ----

  /** @param {number} at */
  select(at) {
    const { recording } = this;
    const step = lastBefore(recording.steps, at + 1);
    this.at = at;
    this.frame = recording.frameAt(at);
    this.end = recording.endOfStep(at);
    this.opcode = recording.findStep(step, -1, (place) => isOpcode(recording.form(place))) ?? -1;
    this.event = countWhile(recording.events, (event) => event.at < this.end) - 1;
  }

  /**
   * Goes to the end of the chosen thread's turn in a frame, or else to the end of the frame.
   * @param {number} wanted
   */
  seek(wanted) {
    const { recording } = this;
    const { turns, steps, numbers } = recording;
    const frame = Math.max(1, Math.min(recording.frames, Math.round(wanted)));
    const start = recording.starts[frame - 1];
    let end = recording.endOf(frame);
    for (let turn = lastBefore(turns, end), next = end; turns[turn] > start; next = turns[turn--]) {
      if (numbers[turns[turn] + 1] !== this.thread) continue;
      end = next;
      break;
    }
    this.select(Math.max(start, steps[lastBefore(steps, end)] ?? 0));
    if (this.opcode > start && this.end === recording.endOfStep(this.opcode)) this.at = this.opcode;
    this.playhead &&= frame;
  }

  /** @param {number} frame */
  stopAtFrame(frame) {
    this.playhead = 0;
    this.seek(frame);
  }

  /** @param {number | undefined} at */
  stopAt(at) {
    if (at === undefined) return;
    const { recording } = this;
    this.playhead = 0;
    this.select(recording.form(at)?.is === "turn" ? recording.after(at) : at);
    if (this.at === this.opcode) this.thread = recording.threadAt(this.at).number;
  }

  stopAtEnd() {
    this.thread = NaN;
    this.stopAtFrame(Infinity);
  }

  /** @param {1 | -1} way */
  stepOpcode(way) {
    const { recording } = this;
    const index = way > 0 ? lastBefore(recording.steps, this.at + 1) + 1 : lastBefore(recording.steps, this.at);
    this.stopAt(recording.findStep(index, way, (at) => isOpcode(recording.form(at))));
  }

  /** @param {number} index */
  stopAtEvent(index) {
    const event = this.recording.events[index];
    if (!event) return;
    this.stopAt(event.target);
    this.event = index;
    const subject = this.recording.subject(event);
    if (subject) this.lookAt(subject);
  }

  /** @param {1 | -1} way */
  stepEvent(way) {
    const isOnIt = this.recording.events[this.event]?.target === this.at;
    this.stopAtEvent(this.event + (way > 0 ? 1 : -isOnIt));
  }

  /**
   * Goes to where a line next runs, or else to where it last did.
   * @param {Line | string} line
   */
  stopAtLine(line) {
    const { recording } = this;
    const isThere = (/** @type {number} */ at) => recording.lines.get(recording.form(at)) === line;
    const index = lastBefore(recording.steps, this.at + 1);
    this.stopAt(recording.findStep(index + 1, 1, isThere) ?? recording.findStep(index, -1, isThere));
  }

  /**
   * Goes to the step that made the change recorded at a place.
   * @param {number} at or -1
   */
  stopAtChange(at) {
    const { steps, starts } = this.recording;
    if (at >= 0) this.stopAt(Math.max(steps[lastBefore(steps, at)] ?? 0, starts[this.recording.frameAt(at) - 1]));
  }

  /** @param {1 | -1} way */
  stepFound(way) {
    const { places } = this.search;
    const turn = this.recording.steps[lastBefore(this.recording.steps, this.at)];
    const here = way < 0 && this.recording.form(turn)?.is === "turn" ? turn : this.at;
    this.stopAt(places.at(way > 0 ? (lastBefore(places, here + 1) + 1) % places.length : lastBefore(places, here)));
  }

  togglePlay() {
    if (!this.playhead && this.frame === this.recording.frames) this.seek(1);
    this.playhead = this.playhead ? 0 : this.frame;
  }

  /** @param {number} ms of game time */
  advance(ms) {
    const playhead = this.playhead + ms / this.recording.game.frameMs;
    this.seek(Math.floor(playhead));
    this.playhead = this.frame < this.recording.frames ? playhead : 0;
  }

  // ---- The map ----

  /** @param {Form | undefined} form */
  choose(form) {
    const { recording } = this;
    this.chosen = form;
    const length = Math.min(PROFILE_SAMPLES, recording.frames);
    this.track = Array.from({ length }, (_, i) => {
      const frame = 1 + Math.round((i * (recording.frames - 1)) / (length - 1 || 1));
      return recording.thingBefore(form, recording.endOf(frame));
    });
  }

  /**
   * Chooses a thing, and moves the map if it is off it.
   * @param {Form} form
   */
  lookAt(form) {
    if (form !== this.chosen) this.choose(form);
    const thing = this.recording.thingBefore(form, this.end);
    if (!thing || isUnmoved(thing)) return;
    const map = new MapSheet("map", this.view);
    if (!map.shows(thing)) Object.assign(this.view, { x: thing.x, y: thing.y });
  }

  chooseNext() {
    const forms = this.listedThings;
    const next = forms.at((forms.findIndex((form) => form === this.chosen) + 1) % forms.length);
    if (next) this.lookAt(next);
  }

  /** Shows the chosen aircraft's whole path, or else where the chosen entity goes and the chars and cars start. */
  fit() {
    const { recording } = this;
    const routes = recording.game.routes.filter(({ name }) => name === this.chosen?.name);
    const nodes = routes.flatMap((route) => route.nodes).map(([x, y]) => ({ x, y }));
    const others = [...recording.histories].filter(([{ is, name }]) => is === "entity" && /^(char|car)$/.test(name));
    const things = [...this.track, ...others.map(([form, history]) => recording.thingBefore(form, history[0] + 1))];
    const visited = things.flatMap((thing) => (thing && (thing.x || thing.y) ? [thing] : []));
    this.view = fittingView(nodes.length ? nodes : visited, byId("map").clientWidth / byId("map").clientHeight || 1);
    this.following = false;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.view.span = Math.max(10, Math.min(1e8, this.view.span / factor));
  }

  /**
   * @param {number} right in pixels
   * @param {number} down
   */
  pan(right, down) {
    const scale = Math.min(byId("map").clientWidth, byId("map").clientHeight) / this.view.span;
    this.view.x -= right / scale;
    this.view.y += down / scale;
    this.following = false;
  }

  toggleFollow() {
    if (this.following) return this.fit();
    this.following = true;
    this.view.span = Math.min(this.view.span, FOLLOW_SPAN);
  }

  // ---- Showing it all ----

  showWorld() {
    const { recording, frame, chosen } = this;
    const sky = recording.skyBefore(this.end);
    const things = recording.cast.flatMap((form) => recording.thingBefore(form, this.end, sky) ?? []);
    const thing = things.find(({ form }) => form === chosen);
    const progress = (frame - 1) / (recording.frames - 1 || 1);
    const past = this.track.slice(0, 1 + progress * this.track.length).flatMap((sample) => sample ?? []);
    const { x, y } = thing ?? past.at(-1) ?? { x: 0, y: 0 };
    if (this.following) Object.assign(this.view, { x, y });
    showThings(this, sky, things);
    setText(byId("range"), closeUpNote(this, thing, sky.rockets));
    const scene = { game: recording.game, things, rockets: sky.rockets, chosen };
    const map = new MapSheet("map", this.view);
    map.grid();
    if (chosen?.is === "entity") map.trail([...past, { x, y }], chosen.name);
    map.scene(scene);
    byId("close").hidden = !thing;
    byId("close-up").hidden = !chosen;
    new MapSheet("close", { x, y, span: CLOSE_UP_SPAN }).scene(scene);
    const heights = this.track.map((sample) => (sample && !isUnmoved(sample) ? sample.z : NaN));
    drawProfile(heights, chosen, progress, thing?.z);
  }

  show() {
    const { recording, frame, search } = this;
    setText(byId("clock"), `${clockText(recording, frame)} frame ${recording.gameFrame(frame)}`);
    byId("scrub").value = String(frame);
    setText(byId("play"), this.isPlaying ? "Pause" : "Play");
    byId("follow").ariaPressed = String(this.following);
    const passed = lastBefore(search.places, this.at + 1) + 1;
    say("found", search.wanted && (search.places.length ? `${passed} of ${search.places.length}` : "never runs"));
    showSteps(this);
    showListing(this);
    showVariables(this);
    showEvents(this);
    this.showWorld();
  }
}
