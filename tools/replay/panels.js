// The parts of the page that are text. Each function shows one, for the moment that a Player is at.

const VARIABLES_IN_VIEW = 10;
const STAGE_EVENTS = ["created", "removed", "died", "collected", "shot"];
/** A mark on the timeline stands for the first of these kinds among its events. */
const MARK_ORDER = ["failure", "failed", "passed", "shot_down", "hit", "died", "landed", "spawn", "rocket", "package"];

/**
 * Shows the text, or hides the element if there is none.
 * @param {string} id
 * @param {string | undefined} text
 */
function say(id, text) {
  setText(byId(id), text ?? "");
  byId(id).hidden = !text;
}

/**
 * @param {Recording} recording
 * @param {number} frame
 */
function clockText(recording, frame) {
  const ms = recording.gameFrame(frame) * recording.game.frameMs;
  return `${Math.floor(ms / 60000)}:${((ms % 60000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** @param {number} value a flag, or an opcode's result */
function truthText(value) {
  return ["false", "true", "fails"][value] ?? "";
}

/** @param {Line} line */
function offsetText({ place }) {
  return `0x${place.toString(16).toUpperCase()}`;
}

/**
 * @param {Player} player
 * @param {Sky} sky
 * @param {Thing[]} things
 */
function showThings(player, sky, things) {
  const found = new Map(things.map((thing) => [thing.form, thing]));
  const { recording, chosen } = player;
  const forms = recording.cast.filter((form) => found.has(form) || form.is === "aircraft" || form === chosen);
  player.listedThings = forms;
  const describe = (/** @type {number} */ index) => {
    const { label, name } = forms[index];
    const thing = found.get(forms[index]);
    const place = thing ? [thing.x, thing.y, thing.z].map((n) => n.toFixed(2)) : ["–", "–", "–"];
    return { cells: [label, thing?.note ?? "", ...place], hint: thing?.note, colour: thing?.hit ? "rocket" : name };
  };
  lists.things.show(forms.length, describe, forms.findIndex((form) => form === chosen), player.isPlaying);
  const states = MISSION_KINDS.map((kind, i) => `${kind} ${sky.flights[i]}`);
  say("flights", states.filter((state) => !state.endsWith("idle")).join(", "));
}

/**
 * What the close-up cannot show: the distance in three dimensions, and the frames since a hit.
 * @param {Player} player
 * @param {Thing | undefined} thing
 * @param {Point[]} rockets
 */
function closeUpNote({ recording, frame, chosen }, thing, rockets) {
  if (!thing) return chosen?.is === "entity" ? "does not exist" : "not in the sky";
  if (isUnmoved(thing)) return "new, so at 0, 0, 0";
  if (thing.form.is === "entity") return thing.note;
  let since = 1;
  while (thing.hit && recording.thingBefore(chosen, recording.endOf(frame - since))?.hit) since++;
  if (thing.hit) return `hit ${since} frame${since > 1 ? "s" : ""} ago`;
  const ranges = rockets.map(({ x, y, z }) => Math.hypot(x - thing.x, y - thing.y, z - thing.z));
  return ranges.length ? `rocket ${Math.min(...ranges).toFixed(1)} units away` : "";
}

/**
 * Everything that ran or happened, under a heading for each turn of a thread.
 * @param {Player} player
 */
function showSteps({ recording, at, end, isPlaying, search }) {
  const { steps, numbers } = recording;
  const heading = (/** @type {number} */ place) => [recording.frameName(place), recording.threadAt(place).title];
  const describe = (/** @type {number} */ index) => {
    const place = steps[index];
    const form = recording.form(place);
    if (form.is === "turn") return { cells: heading(place), style: "heading" };
    const [text, truth] = [recording.text(place), isOpcode(form) ? truthText(numbers[place + 1]) : ""];
    const styles = [form.is, truth, place >= end && "later", search.matches(text) && "found"];
    return { cells: [text, truth], hint: text, style: styles.filter(Boolean).join(" ") };
  };
  lists.opcodes.onScroll = (first) => {
    const [frame, thread] = heading(steps[first]);
    say("top-frame", frame);
    say("top-thread", thread);
  };
  lists.opcodes.show(steps.length, describe, lastBefore(steps, at + 1), isPlaying);
}

/**
 * The rows of a file's listing: its lines, their labels, and a gap where lines are left out.
 * @param {Line[]} lines
 * @returns {(Line | string)[]}
 */
function listingRows(lines) {
  return lines.flatMap((line, index) => {
    const before = lines[index - 1];
    const hasGap = before?.bytes && before.place + (before.bytes.length + 1) / 3 < line.place;
    return [...(hasGap ? ["…"] : []), ...(line.label ? [`:${line.label}`] : []), line];
  });
}

/**
 * The code around the latest opcode, with its thread, flag and bytes.
 * @param {Player} player
 */
function showListing(player) {
  const { recording, opcode, search } = player;
  const { numbers } = recording;
  const own = recording.lines.get(recording.form(player.at));
  const line = own ?? recording.lines.get(recording.form(opcode));
  const file = line?.file ?? recording.game.code[0]?.file ?? "";
  if (player.listing.file !== file) player.listing = { file, rows: listingRows(recording.files.get(file) ?? []) };
  const { rows } = player.listing;
  const describe = (/** @type {number} */ index) => {
    const row = rows[index];
    if (typeof row === "string") return { cells: ["", row], style: "label" };
    const styles = [row.bytes && !recording.linesRun.has(row) && "later", search.matches(row.text) && "found"];
    const place = row.bytes ? (row.line ?? offsetText(row)) : row.place;
    return { cells: [String(place), row.text], hint: row.text, style: styles.filter(Boolean).join(" ") };
  };
  lists.listing.show(rows.length, describe, line ? rows.indexOf(line) : -1, player.isPlaying);

  const hasRun = opcode >= 0;
  const when = recording.frameAt(opcode) < player.frame ? `, in ${recording.frameName(opcode)}` : "";
  say("file", file.replace(/\n\d+$/, "").replace(/.*[/\\]/, ""));
  const isLuaEvent = own && player.at !== opcode;
  say("thread", isLuaEvent ? "Lua" : hasRun ? recording.threadAt(opcode).title + when : "");
  setText(byId("bytes"), line?.bytes ? `at ${offsetText(line)}:  ${line.bytes}` : "");
  // Lua has no flag, so the result of its latest condition stands in.
  const isFlagged = (/** @type {number} */ at) =>
    recording.form(at).is === "turn" || (recording.form(at).is === "call" && numbers[at + 1] >= 0);
  let flag = hasRun ? numbers[opcode + 2] : -1;
  if (recording.form(opcode)?.is === "call") {
    const at = recording.findStep(lastBefore(recording.steps, opcode + 1), -1, isFlagged) ?? 0;
    flag = recording.form(at).is === "call" && numbers[at + 1] !== FAILED ? numbers[at + 1] : -1;
  }
  setText(byId("flag"), truthText(flag) || "–");
  byId("flag").className = truthText(flag);
}

/**
 * Those changed in this frame show their old value. Of more than fit, those that are searched for
 * come first, then those that the opcode names, then those that changed last.
 * @param {Player} player
 */
function showVariables(player) {
  const { recording, opcode, search } = player;
  const all = recording.variablesBefore(player.end, recording.threadAt(opcode).number);
  const named = recording.form(opcode)?.variables ?? [];
  const weight = (/** @type {{name: string}} */ { name }) => 2 * +search.matches(name) + +named.includes(name);
  if (all.length > VARIABLES_IN_VIEW) all.sort((a, b) => weight(b) - weight(a) || b.changedAt - a.changedAt);
  player.variableChanges = all.map(({ changedAt }) => changedAt);
  const describe = (/** @type {number} */ row) => {
    const { name, history, index, changedAt } = all[row];
    const isChanged = changedAt >= recording.starts[player.frame - 1];
    const old = isChanged ? `${recording.valueText(history, index - 1)} →` : "";
    const hint = `${name}: ${index ? `last changed in ${recording.frameName(changedAt)}` : "unchanged so far"}`;
    const style = `${isChanged ? "changed" : ""}${named.includes(name) ? " named" : ""}`;
    return { cells: [name, old, recording.valueText(history, index)], hint, style };
  };
  lists.variables.show(all.length, describe, -1, player.isPlaying);
}

/** @param {Player} player */
function showEvents({ recording, event, isPlaying }) {
  const describe = (/** @type {number} */ index) => {
    const { kind, at } = recording.events[index];
    const [text, frame] = [recording.text(at), recording.frameAt(at)];
    const style = index > event ? `${kind} later` : kind;
    // Who did what matters more than where, which the map shows.
    const brief = STAGE_EVENTS.includes(kind) ? text.replace(/ at [-\d.]+, [-\d.]+, [-\d.]+/, "") : text;
    return { cells: [clockText(recording, frame), brief], hint: `${recording.frameName(at)}: ${text}`, style };
  };
  lists.events.show(recording.events.length, describe, event, isPlaying);
}

/**
 * Marks never overlap: one stands for all the events within its width, and goes to each in turn.
 * @param {Recording} recording
 */
function showMarks(recording) {
  const strip = byId("marks");
  const [width, size] = [strip.clientWidth, strip.clientHeight];
  /** @type {{left: number, first: number, events: WorldEvent[]}[]} */
  const groups = [];
  for (const [index, event] of recording.events.entries()) {
    const left = ((recording.frameAt(event.at) - 1) / (recording.frames - 1 || 1)) * width;
    const last = groups.at(-1);
    if (last && left < last.left + size) last.events.push(event);
    else groups.push({ left, first: index, events: [event] });
  }
  const marks = groups.map(({ left, first, events }) => {
    const mark = document.createElement("button");
    const lines = events.slice(0, 8).map(({ at }) => recording.text(at));
    mark.className = MARK_ORDER.find((kind) => events.some((event) => event.kind === kind)) ?? "";
    mark.title = [...lines, ...(events.length > lines.length ? ["…"] : [])].join("\n");
    mark.textContent = events.length > 99 ? "+" : events.length > 1 ? String(events.length) : "";
    mark.tabIndex = -1; // the list has the same events
    mark.style.left = `${left}px`;
    Object.assign(mark.dataset, { first, count: events.length });
    return mark;
  });
  strip.replaceChildren(...marks);
}
