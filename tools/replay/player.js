// The moment that is shown, what is chosen, and the ways to change them.

const TRACK_SAMPLES = 600;

/** What has been typed in the search box, and the steps that have it. */
class Search {
  /**
   * @param {Player} player
   * @param {string} typed
   */
  constructor(player, typed) {
    const { recording } = player;
    this.wanted = typed.trim().toLowerCase();
    // Only the text of an event, and the numbers in that of a call, differ from record to record.
    const forms = new Set(recording.game.forms.filter((form) => this.matches(form.text ?? form.name ?? "")));
    const hasDigit = /\d/.test(this.wanted);
    const isFound = (/** @type {number} */ at) => {
      const form = recording.form(at);
      const differs = form.is === "event" || (hasDigit && form.is === "call");
      return differs ? this.matches(player.stepText(at)) : forms.has(form);
    };
    /** @type {number[]} */
    this.places = this.wanted ? recording.steps.filter(isFound) : [];
  }

  /** @param {string} text */
  matches(text) {
    return this.wanted !== "" && text.toLowerCase().includes(this.wanted);
  }
}

class Player {
  /** @param {Game} game */
  constructor(game) {
    this.listing = new Listing(game);
    this.recording = new Recording(game);
    this.cast = new Cast(this.recording, this.listing);
    this.story = new Story(this.recording, this.listing, this.cast);
    this.camera = new Camera();
    /** @type {Search} */
    this.search = new Search(this, "");
    this.frame = 1;
    /** The place that is selected, the end of the records that have taken effect by then, and the latest opcode. */
    this.at = this.end = this.opcode = 0;
    /** The event that the reader has gone to, until they move on. @type {StoryEvent | undefined} */
    this.picked = undefined;
    /** The entry of that event, or else the latest. @type {Entry | undefined} */
    this.entry = undefined;
    /** The thread that was last chosen, to which a move by frames keeps; or NaN for the mission's. */
    this.thread = NaN;
    /** The frame with its fraction while playing, else 0. */
    this.playhead = 0;
    /** What the reader has chosen, which the map keeps in view. @type {Actor | undefined} */
    this.chosen = undefined;
    /** The chosen actor, or else the most important. @type {Actor | undefined} */
    this.lead = undefined;
    /** The lead at even steps through the recording. @type {(Thing | undefined)[]} */
    this.track = [];

    this.choose(this.story.failure?.subject);
    this.seek(1);
    this.stopAtEntry(this.story.opening());
  }

  get isPlaying() {
    return this.playhead > 0;
  }

  /** From 0 in the first frame to 1 in the last. */
  get progress() {
    return (this.frame - 1) / (this.recording.frames - 1 || 1);
  }

  /** The line that is running, or that ran last. */
  get line() {
    const { listing, recording } = this;
    return this.picked?.line ?? listing.lineOf(recording.form(this.at)) ?? listing.lineOf(recording.form(this.opcode));
  }

  /** @param {number} at the place of an opcode or event */
  stepText(at) {
    const event = this.story.byPlace.get(at);
    return event ? plainText(eventSentence(event)) : this.recording.text(at);
  }

  // ---- Time ----

  /** @param {number} at */
  select(at) {
    const { recording, story: { entries } } = this;
    this.at = at;
    this.frame = recording.frameAt(at);
    this.end = recording.endOfStep(at);
    this.opcode = recording.opcodeAt(at);
    this.picked = undefined;
    const isOver = this.end === recording.numbers.length;
    this.entry = entries[countWhile(entries, ({ events }) => isOver || events[0].at < this.end) - 1];
  }

  /**
   * Goes to the end of the chosen thread's turn in a frame, or the mission's, or else to the end of the frame.
   * @param {number} wanted
   */
  seek(wanted) {
    const { recording } = this;
    const { turns, steps, numbers } = recording;
    const frame = Math.max(1, Math.min(recording.frames, Math.round(wanted)));
    const start = recording.starts[frame - 1];
    const wantsMission = Number.isNaN(this.thread) && wanted < Infinity;
    const isFollowed = (/** @type {number} */ turn) =>
      wantsMission ? recording.form(turn).isMission : numbers[turn + 1] === this.thread;
    let end = recording.endOf(frame);
    for (let turn = lastBefore(turns, end), next = end; turns[turn] > start; next = turns[turn--]) {
      if (!isFollowed(turns[turn])) continue;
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

  /**
   * @param {Entry | undefined} entry
   * @param {StoryEvent} [event] one of its events, if not the first
   */
  stopAtEntry(entry, event) {
    if (!entry) return;
    const picked = event ?? entry.events[0];
    this.stopAt(picked.target);
    Object.assign(this, { entry, picked });
    this.camera.isFollowing = true;
  }

  /** @param {1 | -1} way */
  stepEntry(way) {
    const { entries } = this.story;
    const index = this.entry ? entries.indexOf(this.entry) : -1;
    this.stopAtEntry(entries[index + (way > 0 ? 1 : this.picked ? -1 : 0)]);
  }

  /**
   * Goes to where a line next runs, or else to where it last did.
   * @param {ListingRow} row
   */
  stopAtLine({ line, instruction }) {
    const { recording, listing } = this;
    const forms = new Set(recording.game.forms.filter((form) =>
      instruction ? listing.find(form)?.instruction === instruction : line && listing.lineOf(form) === line));
    const isThere = (/** @type {number} */ at) => forms.has(recording.form(at));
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

  /** @param {Actor | undefined} actor */
  choose(actor) {
    const { cast } = this;
    const targets = this.story.entries.flatMap(({ events: [{ kind, other }] }) => (kind === "shot" ? [other] : []));
    const wasPlaced = (/** @type {Actor} */ it) => !it.isScenery && (it.isAircraft || it.history.length > 1);
    this.chosen = actor;
    this.lead = actor ?? targets.find((it) => it?.kind === "player") ?? cast.actors.find(wasPlaced);
    this.track = this.lead ? cast.track(this.lead, TRACK_SAMPLES) : [];
    this.camera.setFollowing(true);
  }

  chooseNext() {
    const actors = this.cast.things(this.end).map(({ actor }) => actor);
    this.choose(actors[actors.findIndex((actor) => actor === this.chosen) + 1]);
  }

  /** Shows the mission's paths, and everywhere that something happens. */
  showAll() {
    const { recording, cast, story } = this;
    const kinds = cast.actors.filter((actor) => !actor.isScenery || actor === this.chosen).map(({ kind }) => kind);
    const points = story.entries.flatMap(({ rank, events }) => (rank === SCENERY ? [] : (events[0].point ?? [])));
    const spots = [...routeSpots(recording.game, kinds), ...points, ...this.track.flatMap((thing) => thing ?? [])];
    this.camera.show(spots.filter(isPlaced));
  }

  /** The event that the map should be on: the one gone to, or else the most important of the last seconds. */
  focus() {
    const hasPlace = (/** @type {StoryEvent} */ { subject, point }) => subject || (point && isPlaced(point));
    if (this.picked && hasPlace(this.picked)) return this.picked;
    const recent = this.story.around(this.frame, LINGER_SECONDS).filter(({ rank }) => rank > 0);
    const latest = (/** @type {Entry} */ { events }) => events.findLast(({ at }) => at < this.end) ?? [];
    return recent.sort((a, b) => b.rank - a.rank).flatMap(latest).find(hasPlace);
  }

  /** @returns {Scene} */
  scene() {
    const { recording, cast, story, end, frame, chosen, lead } = this;
    const things = cast.things(end);
    const event = this.focus();
    for (const actor of new Set([chosen, event?.subject])) {
      const ghost = actor && !things.some((thing) => thing.actor === actor) && story.ghost(actor, end);
      if (ghost) things.push(ghost);
    }
    const before = Array.from({ length: Math.min(frame - 1, 40) }, (_, i) => recording.endOf(frame - 1 - i));
    const startsUnplaced = (/** @type {Actor} */ it) => it.isAircraft || it.kind === "player" || it.kind === "object";
    const past = this.track.slice(0, 1 + this.progress * (this.track.length - 1));
    return {
      game: recording.game,
      things: things.filter((thing) => isPlaced(thing) || !startsUnplaced(thing.actor)),
      rockets: cast.sky(end).rockets,
      smoke: before.flatMap((place) => cast.sky(place).rockets),
      volleys: story.volleys(end),
      trail: [...past, things.find(({ actor }) => actor === lead)].flatMap((thing) => thing ?? []).filter(isPlaced),
      event,
      lead,
      chosen,
    };
  }
}
