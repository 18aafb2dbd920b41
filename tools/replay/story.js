// What happened, in short sentences. Events that repeat are folded into one entry.

/**
 * @typedef {string | {text: string, style: string}} Part a piece of text, which may have a class of the style sheet
 *
 * @typedef {object} StoryEvent
 * @property {string} kind
 * @property {number} at
 * @property {number} target the place of the opcode that caused it, or else its own
 * @property {number} frame
 * @property {string} detail its weapon, cause or words
 * @property {Actor} [subject]
 * @property {Actor} [other]
 * @property {Point} [point]
 * @property {Line} [line] the one that did it
 *
 * @typedef {{events: StoryEvent[], fold: string, rank: number, isOpen: boolean}} Entry
 */

/** The kinds of event, from the least important to the most. Any other kind comes just after "created". */
const RANKS = [
  "removed", "created", "", "order", "left", "entered", "text", "restored", "condition", "package", "spawn",
  "collected", "death_check", "shot", "rocket", "landed", "shot_down", "died", "hit", "passed", "failed", "failure",
];
/** Each flight condition is true while that value of the sky's record has that state. */
const CONDITIONS = [
  { id: "033B", name: "HAS_DRUG_RUN_BEEN_COMPLETED", value: 2, state: 2 },
  { id: "033C", name: "HAS_DRUG_PLANE_BEEN_SHOT_DOWN", value: 2, state: 3 },
  { id: "0359", name: "HAS_DROP_OFF_PLANE_BEEN_SHOT_DOWN", value: 3, state: 3 },
];
/** The rank of what only concerns scenery. */
const SCENERY = -1;
/** An event joins an entry whose latest is no older than this, in seconds. */
const FOLD_SECONDS = 6;
/** More than this many of a kind, in a second or a frame, are a loop or a skipped cutscene. */
const FEW = 3;

/** @param {string} kind */
function rankOf(kind) {
  return RANKS.indexOf(RANKS.includes(kind) ? kind : "");
}

/** @param {Part[]} parts */
function plainText(parts) {
  return parts.map((part) => (typeof part === "string" ? part : part.text)).join("");
}

/**
 * A template whose actors become their names, each in the colour that it has on the map.
 * @param {TemplateStringsArray} words
 * @param {(Actor | string | Part[] | undefined)[]} values
 * @returns {Part[]}
 */
function says(words, ...values) {
  return words.flatMap((word, i) => {
    const value = values[i] ?? "";
    if (typeof value === "string" || Array.isArray(value)) return [word, value].flat();
    const text = i || word ? value.name : value.name.replace(/^the /, "The ");
    return [word, { text, style: `name ${value.kind}` }];
  });
}

/** @param {string} name such as SNIPER_RIFLE */
function plainWords(name) {
  return name.replaceAll("_", " ").toLowerCase();
}

/** @param {StoryEvent} event */
function weaponText({ detail }) {
  return detail && ` (${plainWords(detail.replace("WEAPONTYPE_", ""))})`;
}

/** @param {StoryEvent} event */
function orderText({ detail }) {
  return plainWords(detail.replace("SET_CHAR_OBJ_", ""));
}

/** @type {Record<string, (event: StoryEvent) => Part[]>} */
const SENTENCES = {
  spawn: ({ subject }) => says`${subject} starts its flight`,
  rocket: ({ subject }) => (subject ? says`${subject} fires a rocket` : says`A rocket is fired`),
  hit: ({ subject, other }) => (other ? says`${other}'s rocket hits ${subject}` : says`A rocket hits ${subject}`),
  shot_down: ({ subject }) => says`${subject} is shot down`,
  landed: ({ subject }) => says`${subject} lands`,
  condition: ({ detail }) => [detail],
  text: ({ detail }) => ["On screen: ", { text: detail, style: "quote" }],
  package: ({ subject }) => says`${subject} is dropped`,
  created: ({ subject, other }) => {
    if (subject?.kind !== "blip") return other ? says`${other} drops ${subject}` : says`${subject} appears`;
    return other ? says`${subject} marks ${other} on the radar` : says`${subject} appears on the radar`;
  },
  removed: ({ subject, detail }) => says`${subject} ${detail}`,
  order: (event) => says`${event.subject} gets the order: ${orderText(event)}`,
  entered: ({ subject, other }) => says`${subject} gets into ${other}`,
  left: ({ subject, other }) => says`${subject} gets out of ${other}`,
  collected: ({ subject, other }) => says`${other} picks up ${subject}`,
  shot: (event) => says`${event.subject} shoots${event.other ? " at " : ""}${event.other}${weaponText(event)}`,
  died: ({ subject, other }) => {
    const [does, happens] = /player|char/.test(subject?.kind ?? "") ? ["kills", "dies"] : ["destroys", "is destroyed"];
    return other && other !== subject ? says`${other} ${does} ${subject}` : says`${subject} ${happens}`;
  },
  death_check: () => ["The mission is broken off, as the player is dead or arrested"],
  passed: () => ["The mission is passed"],
  failed: () => ["The mission is failed"],
  restored: () => ["The game is restored from a snapshot"],
  failure: ({ detail, subject }) => (subject ? says`${detail}: it uses ${subject}, which is not there` : [detail]),
};

/** @param {StoryEvent} event */
function eventSentence(event) {
  return SENTENCES[event.kind]?.(event) ?? says`${event.subject} ${event.kind} ${event.detail}`;
}

/**
 * "2 blips, 1 car made"
 * @param {StoryEvent[]} events
 * @param {string} kind of those to count
 * @param {string} verb
 */
function tally(events, kind, verb) {
  /** @type {Map<string | undefined, unknown[]>} */
  const kinds = new Map();
  for (const event of events.filter((it) => it.kind === kind)) addTo(kinds, event.subject?.kind, event);
  const counts = [...kinds].map(([name, { length }]) => `${length} ${name}${length > 1 ? "s" : ""}`);
  return counts.length ? [`${counts.join(", ")} ${verb}`] : [];
}

/** @param {Entry} entry */
function entrySentence({ events, fold }) {
  const [first] = events;
  if (events.length === 1) return eventSentence(first);
  if (fold === "remade") return says`${first.subject} is removed and made again, over and over`;
  if (fold === "texts") return [...eventSentence(first), ` and ${events.length - 1} more`];
  if (fold === "scenery" || fold === "tidying") {
    const made = events.filter(({ kind }) => kind === "created");
    if (fold === "tidying" && made.length === 1 && events.length === 2) return eventSentence(made[0]);
    const counts = [...tally(events, "created", "made"), ...tally(events, "removed", "removed")].join("; ");
    return [fold === "scenery" ? `Not in the mission: ${counts}` : counts];
  }
  const actors = [...new Set(events.map(({ subject }) => subject))];
  if (actors.length === 1) return eventSentence(first);
  const others = actors.length > 2 ? `${actors.length - 1} more` : actors[1];
  return says`${actors[0]} and ${others} ${fold === "orders" ? `get the order: ${orderText(first)}` : "appear"}`;
}

/** @param {Entry} entry */
function isPlayersDeath({ events: [{ kind, subject }] }) {
  return kind === "died" && subject?.kind === "player";
}

class Story {
  /**
   * @param {Recording} recording
   * @param {Listing} listing
   * @param {Cast} cast
   */
  constructor(recording, listing, cast) {
    this.recording = recording;
    this.listing = listing;
    this.cast = cast;
    /** Every recorded event, by its place. */
    this.byPlace = new Map(recording.events.map((at) => [at, this.read(at)]));
    this.failure = this.readFailure();
    const events = [...this.withoutEchoes(), ...this.rides(), ...this.conditions(), this.failure ?? []].flat();
    this.traceCauses(events.sort((a, b) => a.at - b.at));
    /** @type {Entry[]} */
    this.entries = [];
    this.foldAll(events);
    /** @type {Map<number | undefined, Entry[]>} */
    const files = new Map();
    for (const entry of this.entries) if (entry.events[0].line) addTo(files, entry.events[0].line.file, entry);
    /** The file that most entries come from. */
    this.home = [...files].sort(([, a], [, b]) => b.length - a.length)[0]?.[0];
  }

  /**
   * @param {number} at
   * @returns {StoryEvent}
   */
  read(at) {
    const { recording, cast } = this;
    const kind = recording.form(at).name;
    const frame = recording.frameAt(at);
    const [subject, named] = cast.inEvent(at);
    const marked = kind === "created" && subject?.kind === "blip" ? cast.thing(subject, recording.endOfStep(at)) : null;
    const target = recording.numbers[at + 1] ? recording.opcodeAt(at) : at;
    const line = this.listing.lineOf(recording.form(target));
    const [detail, other] = [recording.text(at), named ?? marked?.holder];
    return { kind, at, target, frame, detail, subject, other, point: recording.point(at + 4), line };
  }

  /**
   * A script learns of a landing or a crash only in the next frame, so each change in a flight condition is an event.
   * @returns {StoryEvent[]}
   */
  conditions() {
    const { recording, listing } = this;
    const { skies, numbers } = recording;
    return CONDITIONS.flatMap(({ id, name, value, state }) => {
      const holds = (/** @type {number} */ at) => numbers[at + value] === state;
      return skies.filter((at, i) => holds(at) !== holds(skies[i - 1])).map((at) => {
        const [target, detail] = [this.askerOf(name, at), `${name} (${id}) turns ${holds(at)}`];
        const line = listing.lineOf(recording.form(target));
        return { kind: "condition", at, target, frame: recording.frameAt(at), detail, line };
      });
    });
  }

  /**
   * The next opcode of a frame that asks a condition; or, if none does, the place to look from.
   * @param {string} name
   * @param {number} from
   */
  askerOf(name, from) {
    const { recording } = this;
    const end = recording.endOf(recording.frameAt(from));
    for (let at = from; at < end; at = recording.after(at)) {
      if (isOpcode(recording.form(at)) && recording.form(at).text.includes(name)) return at;
    }
    return from;
  }

  /** @returns {StoryEvent | undefined} */
  readFailure() {
    const { recording, listing, cast } = this;
    const { numbers, frames, game: { report, crash, staleKind, staleHandle, cut, forms } } = recording;
    if (!(report ?? crash) || cut) return undefined;
    const at = numbers.length;
    const opcode = recording.opcodeAt(at);
    const isOpcodes = numbers[opcode + 1] === FAILED && recording.frameAt(opcode) === frames;
    const ran = isOpcodes ? listing.lineOf(recording.form(opcode)) : undefined;
    const line = crash ? ran : listing.lineIn(report ?? "");
    const target = isOpcodes && line === ran ? opcode : at;
    const plane = target === opcode && recording.form(opcode).text.match(/FIND_(DRUG|DROP_OFF)_PLANE/)?.[1];
    const stale = forms.findLast(({ name, handle }) => name === staleKind && handle === staleHandle);
    const subject = plane
      ? cast.actors.find(({ kind }) => kind === MISSION_KINDS[+(plane !== "DRUG")])
      : cast.byNumber.get(target === opcode ? stale?.number : undefined);
    if (subject) subject.isScenery = false;
    const detail = crash ? "The script crashes" : "Lua stops with an error";
    return { kind: "failure", at, target, frame: frames, detail, subject, line };
  }

  /** Leaves out each event that only repeats another of its frame, such as the removal of a collected pickup. */
  withoutEchoes() {
    const events = [...this.byPlace.values()];
    return events.filter((event, i) => {
      const around = events.slice(Math.max(0, i - 3), i + 3).filter(({ frame }) => frame === event.frame);
      const twins = around.filter(({ subject }) => subject === event.subject).map(({ kind }) => kind);
      if (event.kind === "created") return !twins.includes("package");
      if (event.kind === "removed") return !twins.includes("collected");
      // The opcode that registers a pass also names the mission's title, which is not shown.
      if (event.kind === "text") return !this.recording.form(event.target).text.includes("REGISTER_MISSION_PASSED");
      const rocket = event.kind === "shot" && around.findLast((it) => it.kind === "rocket" && it.at < event.at);
      if (!rocket || rocket.subject || distance(rocket.point, event.point) > 5) return true;
      Object.assign(rocket, { subject: event.subject, other: event.other });
      return false;
    });
  }

  /**
   * The game has no event for the player's getting in or out of a car, so it is read from his records.
   * @returns {StoryEvent[]}
   */
  rides() {
    const { recording, cast } = this;
    const subject = cast.actors.find(({ kind }) => kind === "player");
    const cars = subject?.history.map((at) => cast.byNumber.get(recording.numbers[at + 7])) ?? [];
    return (subject?.history ?? []).flatMap((at, i) => {
      if (cars[i] === cars[i - 1]) return [];
      const [kind, other] = [cars[i] ? "entered" : "left", cars[i] ?? cars[i - 1]];
      if (other) other.isScenery = false;
      return [{ kind, at, target: at, frame: recording.frameAt(at), detail: "", subject, other }];
    });
  }

  /**
   * What the world does between turns goes back to a line: gunfire to the shooter's order, and a hit
   * to the rocket, if only one is in flight. A pickup that follows a death was dropped.
   * @param {StoryEvent[]} events
   */
  traceCauses(events) {
    /** Each actor's latest order or hit. @type {Map<Actor | undefined, StoryEvent>} */
    const causes = new Map();
    const player = this.cast.actors.find(({ kind }) => kind === "player");
    let rocket, death;
    for (const event of events) {
      const { kind, subject, other, at, target, frame } = event;
      if (kind === "died") death = event;
      const isDropped = kind === "created" && subject?.kind === "pickup" && target === at && death?.frame === frame;
      if (isDropped) event.other = death?.subject;
      if (kind === "rocket") {
        rocket = event;
        if (player && distance(this.cast.thing(player, at), event.point) < 1) event.subject ??= player;
      }
      if (kind === "hit" && this.cast.sky(at).rockets.length === 1) {
        Object.assign(event, { line: rocket?.line, other: rocket?.subject });
      }
      if (kind === "order" || kind === "hit") causes.set(subject, event);
      if (kind === "shot" || kind === "rocket" || kind === "shot_down") event.line ??= causes.get(subject)?.line;
      if (kind === "died" && event.detail) event.line ??= causes.get(other)?.line;
    }
  }

  /**
   * How an event folds, the key that it shares with those that it folds with, and for how many seconds.
   * @param {StoryEvent} event
   * @param {number} texts how many different ones its frame has
   * @returns {[string, unknown[], number]}
   */
  foldOf({ kind, at, frame, subject, other }, texts) {
    const { recording } = this;
    if (subject && (kind === "created" || kind === "removed")) {
      if (subject.isScenery) return ["scenery", [], Infinity];
      const isCulprit = subject === this.failure?.subject && subject.births.length <= FEW;
      if (kind === "removed" && isCulprit) return ["cause", [], 0];
      const [before, after] = [-1, 1].map((way) => lastBefore(subject.births, frame + recording.framesIn(way)));
      if (after - before > FEW) return ["remade", [subject.name], FOLD_SECONDS];
      if (kind === "removed" || subject.kind === "blip") return ["tidying", [], 0.5];
      return ["together", [subject.kind, other?.name], 0];
    }
    if (kind === "text" && texts > FEW) return ["texts", [], 0];
    if (kind === "order") return ["orders", [recording.form(at).text], FOLD_SECONDS];
    const repeats = ["shot", "rocket", "text"].includes(kind);
    return ["repeated", [kind, subject?.name, other?.name, repeats ? recording.form(at).text : at], FOLD_SECONDS];
  }

  /** @param {StoryEvent[]} events in order */
  foldAll(events) {
    /** @type {Map<number, string[]>} */
    const texts = new Map();
    for (const { kind, frame, at } of events) if (kind === "text") addTo(texts, frame, this.recording.form(at).text);
    /** @type {Map<string, Entry>} */
    const latest = new Map();
    for (const event of events) {
      const [fold, parts, seconds] = this.foldOf(event, new Set(texts.get(event.frame)).size);
      const key = [fold, ...parts].join("\n");
      let entry = latest.get(key);
      if (!entry || event.frame > entry.events[entry.events.length - 1].frame + this.recording.framesIn(seconds)) {
        const rank = { scenery: SCENERY, remade: 0, tidying: 0, cause: rankOf("died") }[fold] ?? rankOf(event.kind);
        entry = { events: [], fold, rank, isOpen: false };
        latest.set(key, entry);
        this.entries.push(entry);
      }
      entry.events.push(event);
    }
  }

  /**
   * The entries that are going on in a frame, or were a few seconds before it.
   * @param {number} frame
   * @param {number} seconds
   */
  around(frame, seconds) {
    const since = frame - this.recording.framesIn(seconds);
    return this.entries.filter(({ events }) => events[0].frame <= frame && events[events.length - 1].frame >= since);
  }

  /**
   * Who has shot at whom in the last few seconds, with the number of shots so far.
   * @param {number} end
   * @returns {Volley[]}
   */
  volleys(end) {
    const { recording, cast } = this;
    const frame = recording.frameAt(end - 1);
    return this.around(frame, LINGER_SECONDS).flatMap(({ events }) => {
      const count = countWhile(events, ({ at }) => at < end);
      const { kind, subject, other, frame: latest } = events[Math.max(0, count - 1)];
      const [from, to] = [subject, other].map((actor) => actor && cast.thing(actor, end));
      if (kind !== "shot" || !count || !from || !to) return [];
      return [{ from, to, count, isFresh: frame - latest <= recording.framesIn(0.1) }];
    });
  }

  /**
   * An actor that has gone, where it last was.
   * @param {Actor} actor
   * @param {number} end
   * @returns {Thing | undefined}
   */
  ghost(actor, end) {
    if (!actor.isAircraft) return this.cast.thing(actor, end);
    const last = this.entries.findLast(({ events: [{ kind, subject, at }] }) =>
      subject === actor && at < end && (kind === "landed" || kind === "shot_down"));
    const plane = last && this.cast.thing(actor, last.events[0].at);
    return plane && { ...plane, state: GONE, fate: last.events[0].kind.replace("_", " ") };
  }

  /** The entry that says how the game's mission came out, if any does. */
  outcome() {
    const { crash, outcome } = this.recording.game;
    const wanted = crash ? "failure" : outcome;
    return this.entries.findLast(({ events }) => events[0].kind === wanted) ?? this.entries.findLast(isPlayersDeath);
  }

  /** The entry that the page opens at: the failure, the player's death, the first harm done, or the first shot. */
  opening() {
    const first = (/** @type {RegExp} */ kinds) => this.entries.find(({ events }) => kinds.test(events[0].kind));
    return first(/^failure$/) ?? this.entries.find(isPlayersDeath) ?? first(/^(died|hit)$/) ?? first(/^shot$/);
  }
}
