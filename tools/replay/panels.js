// The parts of the page that are text. Each shows one thing, for the moment that a Player is at.

/** How a comment starts, by the ending of the file's name. @type {Record<string, RegExp>} */
const COMMENTS = { lua: /--.*/, sc: /\/\/.*/, sasm: /;.*/ };
/** The signs of the story's entries and the timeline's marks. @type {Record<string, string>} */
const SIGNS = { failure: "!", passed: "✓", failed: "✕", died: "✕", hit: "✱", shot_down: "✱", shot: "→", rocket: "→" };

/** @param {number} value a flag, or an opcode's result */
function truthText(value) {
  return ["false", "true", "fails"][value] ?? "";
}

/** @param {(string | boolean | undefined)[]} names */
function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {Entry} entry */
function entryStyle({ rank, events }) {
  return rank > 0 ? events[0].kind : "minor";
}

/**
 * Its model, unless it is called after that.
 * @param {Actor} actor
 */
function modelNote({ name, model }) {
  return model && !name.startsWith(model) ? model : "";
}

/** A list, and what its rows stand for. @template T */
class Panel {
  /**
   * @param {string} id
   * @param {(item: T) => void} pick
   */
  constructor(id, pick) {
    /** @type {T[]} */
    this.items = [];
    this.list = new RowList(id, (index) => pick(this.items[index]));
  }

  /**
   * @param {Player} player
   * @param {T[]} items
   * @param {number} current
   * @param {(item: T) => Row} describe
   */
  show({ isPlaying }, items, current, describe) {
    this.items = items;
    this.list.show(items.length, (index) => describe(items[index]), current, isPlaying);
  }
}

/** @param {Player} player */
function showHeading({ recording, listing, story }) {
  const { title, edition, frameMs, usesSample, isTest, report, crash, outcome, cut } = recording.game;
  document.title = `${title} - dodo replay`;
  // A test's name says what should have happened, so it is no heading for a crash.
  const line = crash && isTest ? story.failure?.line : undefined;
  say("title", line ? `Crash at ${listing.placeOf(line)}` : title);
  byId("test").title = title;
  say("about", `${edition}, ${frameMs} ms a frame${usesSample ? ", on invented sample data" : ""}`);
  say("test", isTest ? `Test: ${report ? "failed" : "passed"}` : undefined);
  byId("test").className = report ? "false" : "";

  const entry = story.outcome();
  const kind = entry?.events[0].kind ?? outcome;
  const words = {
    passed: "Mission passed", failed: "Mission failed", failure: "Crashed", died: "The player died",
    running: "Still running", ended: "Ended",
  }[kind];
  const when = cut && !entry ? "" : ` at ${recording.clock(entry?.events[0].frame ?? recording.frames)}`;
  say("outcome", isTest && !entry ? undefined : words + when);
  byId("outcome").className = kind === "passed" ? "true" : entry ? "false" : "";
}

/**
 * The cause, the line and the entity, with the rest folded.
 * @param {string | undefined} report
 * @param {Player} [player] if it is the failure of a game
 */
function showFailure(report, player) {
  const { line, subject } = player?.story.failure ?? {};
  const [first] = report?.split("\n") ?? [];
  const place = line ? `${player?.listing.paths[line.file]}:${line.place}: ` : "";
  const message = player?.recording.game.crash ?? first?.replace(place, "") ?? "";
  const [cause, ...advice] = message.split(/(?<=\.) (?=[A-Z])/);
  byId("failure").hidden = !report && !message;
  say("cause", cause);
  say("advice", advice.join(" "));
  say("failed-line", line && player?.listing.placeOf(line));
  say("failed-actor", subject?.name);
  say("report", report ?? message);
}

/**
 * Over the map: the event of the moment, and the line that did it.
 * @param {Player} player
 */
function showCaption(player) {
  const { recording, listing, story, picked, frame } = player;
  const past = story.entries.slice(0, player.entry ? story.entries.indexOf(player.entry) + 1 : 0);
  const entry = picked ? player.entry : past.findLast(({ rank }) => rank > 0);
  const event = picked ?? entry?.events[0];
  const isOld = !picked && !story.around(frame, 2 * LINGER_SECONDS).some((recent) => recent === entry);
  byId("caption").className = isOld ? "old" : "";
  say("caption-time", event && recording.clock(event.frame));
  const sentence = entry && event && (event === entry.events[0] ? entrySentence(entry) : eventSentence(event));
  say("caption-text", sentence ?? "Nothing has happened yet");
  const line = event?.line;
  const code = line && [{ text: listing.placeOf(line), style: "place" }, ` ${line.text.trim()}`];
  const world = event?.kind === "failure" ? "" : "No line does this: it happens in the world.";
  setText(byId("caption-line"), code ?? (event ? world : ""));
  byId("caption-line").className = line ? "code" : "";
}

/**
 * Under the map: the state and coordinates of the lead, or while that is absent, of the next most important.
 * @param {Player} player
 * @param {Scene} scene
 */
function showLead({ cast, chosen, end }, scene) {
  const { things } = scene;
  const isAbsent = !chosen && !things.some(({ actor }) => actor === scene.lead);
  const lead = isAbsent ? things.find(takesPart)?.actor : scene.lead;
  byId("let-go").hidden = !chosen;
  if (!lead) return say("lead", "");
  const thing = things.find(({ actor }) => actor === lead) ?? cast.thing(lead, end);
  // A script that asks where a new aircraft is gets 0, 0, 0, though the map shows where it is about to be.
  const seen = cast.sky(end).aircraft.find(({ actor }) => actor === lead) ?? thing;
  const isNew = lead.isAircraft && seen && !isPlaced(seen);
  const numbers = seen && [seen.x, seen.y, seen.z].map((n) => n.toFixed(2)).join(", ");
  const where = isNew ? "0, 0, 0 until it first moves" : numbers;
  const notes = thing ? [modelNote(lead), stateText(thing), `at ${where}`] : ["not there at this moment"];
  say("lead", says`${lead}: ${notes.filter(Boolean).join(", ")}`);
}

/**
 * @param {Panel<{entry: Entry, event?: StoryEvent}>} panel
 * @param {Player} player
 */
function showStory(panel, player) {
  const { recording, listing, story, picked } = player;
  /** @type {typeof panel.items} */
  const rows = story.entries.flatMap((entry) => [
    { entry },
    ...(entry.isOpen ? entry.events.map((event) => ({ entry, event })) : []),
  ]);
  const inner = picked && picked !== player.entry?.events[0] ? rows.findIndex(({ event }) => event === picked) : -1;
  panel.show(player, rows, inner < 0 ? rows.findIndex(({ entry }) => entry === player.entry) : inner, (row) => {
    const { entry, event } = row;
    const { frame, line, at, kind } = event ?? entry.events[0];
    const count = `×${entry.events.length.toLocaleString("en")} ${entry.isOpen ? "▾" : "▸"}`;
    const fold = event || entry.events.length === 1 ? [] : [" ", { text: count, style: "count" }];
    const place = line ? [" ", { text: listing.briefPlaceOf(line, story.home), style: "place" }] : [];
    const sentence = [...(event ? eventSentence(event) : entrySentence(entry)), ...fold, ...place];
    const style = classes(event ? "inner" : entryStyle(entry), at >= player.end && entry !== player.entry && "later");
    return { cells: [recording.clock(frame), event ? "" : (SIGNS[kind] ?? ""), sentence], style };
  });
}

/**
 * @param {Panel<Thing>} panel
 * @param {Player} player
 */
function showThings(panel, player) {
  const things = player.cast.things(player.end);
  panel.show(player, things, things.findIndex(({ actor }) => actor === player.chosen), (thing) => {
    const { actor } = thing;
    const notes = [modelNote(actor), stateText(thing)];
    return { cells: [says`${actor}`, notes.filter(Boolean).join(", ")], style: classes(actor.isScenery && "minor") };
  });
}

/**
 * Everything that ran or happened, under a heading for each turn of a thread.
 * @param {Panel<number>} panel
 * @param {Player} player
 */
function showSteps(panel, player) {
  const { recording, at, end, search } = player;
  panel.show(player, recording.steps, lastBefore(recording.steps, at + 1), (place) => {
    const form = recording.form(place);
    if (form.is === "turn") {
      return { cells: [recording.frameName(place), recording.threadAt(place).title], style: "turn" };
    }
    const [text, truth] = [player.stepText(place), isOpcode(form) ? truthText(recording.numbers[place + 1]) : ""];
    const style = classes(form.is, truth, place >= end && "later", search.matches(text) && "found");
    return { cells: [text, truth], style };
  });
  const passed = lastBefore(search.places, at + 1) + 1;
  say("found", search.wanted && (search.places.length ? `${passed} of ${search.places.length}` : "never runs"));
}

/**
 * Those changed in this frame show their old value. Those that the opcode names come first, and then
 * those that changed last, unless all fit on the page.
 * @param {Panel<Variable>} panel
 * @param {Player} player
 */
function showVariables(panel, player) {
  const { recording, opcode, search } = player;
  const all = recording.variablesBefore(player.end, recording.threadAt(opcode).number);
  const named = recording.form(opcode)?.variables ?? [];
  const weight = (/** @type {{name: string}} */ { name }) => 2 * +search.matches(name) + +named.includes(name);
  if (all.length > 10) all.sort((a, b) => weight(b) - weight(a) || b.changedAt - a.changedAt);
  panel.show(player, all, -1, ({ name, history, index, changedAt }) => {
    const isChanged = changedAt >= recording.starts[player.frame - 1];
    const old = isChanged && index ? `${recording.valueText(history, index - 1)} →` : "";
    const style = classes(isChanged && "changed", named.includes(name) && "named");
    return { cells: [name, old, recording.valueText(history, index)], style };
  });
}

/**
 * A line of source, with its comment faint. It never wraps just after its indentation.
 * @param {string} line
 * @param {string} file
 * @returns {Part[]}
 */
function sourceParts(line, file) {
  const text = line.replace(/^\s+/, (indent) => indent.replaceAll("\t", "  ").replaceAll(" ", "\u00a0"));
  const start = text.search(COMMENTS[file.replace(/.*\./, "").toLowerCase()] ?? /$/);
  const isQuoted = text.slice(0, start).split(/["']/).length % 2 === 0;
  return start < 0 || isQuoted ? [text] : [text.slice(0, start), { text: text.slice(start), style: "comment" }];
}

/**
 * The code around the line that is running, with its thread, its variables and the flag.
 * @param {Panel<ListingRow>} panel
 * @param {Player} player
 */
function showSource(panel, player) {
  const { recording, listing, opcode, line, search } = player;
  const file = line?.file ?? listing.files.findIndex(({ length }) => length);
  const rows = listing.rows(file, byId("bytes").ariaPressed === "true");
  const running = listing.find(recording.form(opcode))?.instruction;
  const failed = player.story.failure?.line;
  panel.show(player, rows, line ? rows.findIndex((row) => row.line === line) : -1, (row) => {
    if (!row.line) return { cells: ["", row.note ?? ""], style: "minor" };
    const { instruction, line: { place, text, instructions, hasRun } } = row;
    if (instruction) {
      const parts = [{ text: instruction.bytes, style: "hex" }, instruction.line ? `  ${instruction.text}` : ""];
      return { cells: ["", parts], style: classes("bytes", instruction === running && "running") };
    }
    const isIdle = instructions.length > 0 && !hasRun;
    const style = classes(isIdle && "minor", row.line === failed && "failure", search.matches(text) && "found");
    return { cells: [place, sourceParts(text, listing.names[file])], style };
  });

  const isOpcodes = opcode >= 0 && line === listing.lineOf(recording.form(opcode));
  const when = recording.frameAt(opcode) < player.frame ? `, last ran in ${recording.frameName(opcode)}` : "";
  say("file", listing.names[file]);
  say("thread", isOpcodes ? recording.threadAt(opcode).title + when : "");
  byId("bytes").hidden = !rows.some((row) => row.line?.instructions.length);
  const named = isOpcodes ? (recording.form(opcode).variables ?? []) : [];
  const used = named.length ? recording.variablesBefore(player.end, recording.threadAt(opcode).number) : [];
  const values = used.filter(({ name }) => named.includes(name))
    .map(({ name, history, index }) => `${name}\u00a0=\u00a0${recording.valueText(history, index)}`);
  const isCall = isOpcodes && recording.form(opcode).is === "call";
  setText(byId("values"), isCall ? recording.text(opcode) : values.join(", "));
  const flag = isOpcodes ? truthText(recording.flagAfter(opcode)) : "";
  setText(byId("flag"), flag);
  byId("flag").className = flag;
  byId("registers").hidden = !isOpcodes;
}

/**
 * Marks never overlap. One stands for all the entries within its width, and has them from the most
 * important down, which is the order in which clicks go to them.
 * @param {Player} player
 * @param {(entries: Entry[]) => void} pick
 */
function showMarks({ recording, story }, pick) {
  const strip = byId("marks");
  const [width, size] = [strip.clientWidth, strip.clientHeight];
  /** @type {{left: number, entries: Entry[]}[]} */
  const groups = [];
  for (const entry of story.entries.filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank)) {
    const left = ((entry.events[0].frame - 1) / (recording.frames - 1 || 1)) * width;
    const groupAt = (/** @type {number} */ spot) => groups.find((group) => Math.abs(group.left - spot) < size - 0.5);
    const near = groupAt(left);
    // A mark that only touches another moves aside.
    const aside = near ? near.left + Math.sign(left - near.left) * size : left;
    const fits = Math.abs(aside - left) < size / 2 && aside >= 0 && aside <= width && !groupAt(aside);
    if (near && !fits) near.entries.push(entry);
    else groups.push({ left: aside, entries: [entry] });
  }
  strip.replaceChildren(...groups.sort((a, b) => a.left - b.left).map(({ left, entries }) => {
    const mark = document.createElement("button");
    const title = entries.slice(0, 8).map((entry) => plainText(entrySentence(entry))).join("\n");
    const textContent = SIGNS[entries[0].events[0].kind] ?? "";
    // The story has the same events, so Tab passes over the marks.
    Object.assign(mark, { title, textContent, className: entryStyle(entries[0]), tabIndex: -1 });
    mark.style.left = `${left}px`;
    mark.addEventListener("click", () => pick(entries));
    return mark;
  }));
}
