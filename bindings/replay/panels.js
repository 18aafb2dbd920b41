// The parts of the page that are text. All of it is set as text, never as HTML.

const OPCODE_ROWS = 40;
const VARIABLES_IN_VIEW = 10;
const VARIABLE_ROWS = 60;
const EVENT_ROWS = 100;
const MARK_PLACES = 400;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Shows the text, or hides the element if there is none.
 * @param {string} id
 * @param {string | undefined} text
 */
function say(id, text) {
  byId(id).textContent = text ?? "";
  byId(id).hidden = !text;
}

/** @param {number} ms */
function clockText(ms) {
  return `${Math.floor(ms / 60000)}:${((ms % 60000) / 1000).toFixed(3).padStart(6, "0")}`;
}

/** @param {number} value a flag, or an opcode's result */
function truthText(value) {
  return ["false", "true", "fails"][value] ?? "";
}

/**
 * @param {Recording} recording
 * @param {Sky} sky
 * @param {string | undefined} chosen
 */
function showAircraft(recording, sky, chosen) {
  const rows = recording.fleet.map(({ kind, label }, number) => {
    const plane = sky.aircraft.find((each) => each.label === label);
    const cells = plane ? [plane.x, plane.y, plane.z].map((n) => n.toFixed(2)) : ["–", "–", "–"];
    const name = make("th", "", label);
    name.style.color = `var(--${plane?.hit ? "rocket" : kind})`;
    const row = make("tr", label === chosen ? "now" : "", name);
    row.append(...cells.map((cell) => make("td", "", cell)));
    row.dataset.aircraft = String(number);
    return row;
  });
  byId("aircraft").replaceChildren(...rows);
  const states = MISSION_KINDS.map((kind, i) => `${kind} ${sky.flights[i]}`);
  say("flights", states.filter((state) => !state.endsWith("idle")).join(", "));
}

/**
 * What the close-up cannot show: the distance in three dimensions, and the frames since a hit.
 * @param {Recording} recording
 * @param {number} frame
 * @param {Aircraft | undefined} plane
 * @param {Point[]} rockets
 */
function closeUpNote(recording, frame, plane, rockets) {
  if (!plane) return "not in the sky";
  if (isUnmoved(plane)) return "new, so at 0, 0, 0";
  let since = 1;
  const wasHit = (/** @type {Aircraft} */ { label, hit }) => label === plane.label && hit;
  while (plane.hit && recording.sky(frame - since).aircraft.some(wasHit)) since++;
  if (plane.hit) return `hit ${since} frame${since > 1 ? "s" : ""} ago`;
  const ranges = rockets.map(({ x, y, z }) => Math.hypot(x - plane.x, y - plane.y, z - plane.z));
  return ranges.length ? `rocket ${Math.min(...ranges).toFixed(1)} units away` : "";
}

/**
 * The opcodes up to number `last`, under a heading for each turn of a thread.
 * @param {Recording} recording
 * @param {number} frame
 * @param {number} last
 */
function showOpcodes(recording, frame, last) {
  const length = Math.min(last + 1, OPCODE_ROWS);
  const opcodes = Array.from({ length }, (_, back) => recording.opcode(last - back));
  const rows = opcodes.flatMap((opcode, back) => {
    const truth = truthText(opcode.result);
    const style = opcode.frame < frame ? "faint" : back ? "" : "now";
    const row = make("li", style, make("span", "", opcode.text), make("b", truth, truth));
    row.dataset.opcode = String(last - back);
    const before = opcodes[back + 1];
    if (before?.frame === opcode.frame && before.thread === opcode.thread) return [row];
    const who = opcode.thread ? `thread ${opcode.thread}, ${opcode.threadName}` : "Lua";
    return [row, make("li", "heading faint", make("span", "", `frame ${opcode.frame}`), who)];
  });
  byId("opcodes").replaceChildren(...rows);

  const { thread, bytes, offset } = opcodes[0] ?? {};
  const flag = opcodes.find((opcode) => opcode.thread === thread && opcode.flag >= 0)?.flag ?? -1;
  byId("flag").textContent = truthText(flag) || "–";
  byId("flag").className = truthText(flag);
  say("bytes", bytes && `at 0x${offset.toString(16).toUpperCase()}:  ${bytes}`);
}

/**
 * Those changed in this frame stand out. Of more than fit, those that changed last come first.
 * @param {Recording} recording
 * @param {number} frame
 * @param {number} last the number of the latest opcode
 */
function showVariables(recording, frame, last) {
  const end = Math.min(recording.opcodes[last + 1] ?? Infinity, recording.endOf(frame));
  const all = recording.variablesBefore(end, last < 0 ? 0 : recording.opcode(last).thread);
  if (all.length > VARIABLES_IN_VIEW) all.sort((a, b) => b.frame - a.frame);
  const rows = all.slice(0, VARIABLE_ROWS).map(({ label, frame: changedIn, bits, type }) => {
    const style = changedIn === frame ? "now" : "";
    return make("div", style, make("dt", "", label), make("dd", "", cellText(bits, type)));
  });
  byId("variables").replaceChildren(...rows);
}

/**
 * @param {Recording} recording
 * @param {WorldEvent} event
 */
function eventButton(recording, event) {
  const button = make("button", event.kind);
  button.title = recording.eventText(event);
  button.dataset.frame = String(event.frame);
  return button;
}

/**
 * @param {Recording} recording
 * @param {WorldEvent} event
 */
function eventRow(recording, event) {
  const button = eventButton(recording, event);
  button.append(make("time", "", clockText(event.frame * recording.game.frameMs)), button.title);
  return make("li", "", button);
}

/**
 * Lists the events around the latest. The list is rebuilt seldom, so that it keeps the focus.
 * @param {Recording} recording
 * @param {number} frame
 */
function showEvents(recording, frame) {
  const list = byId("events");
  const latest = countWhile(recording.events, (event) => event.frame <= frame) - 1;
  const first = Math.max(0, Math.floor(latest / EVENT_ROWS) - 1) * EVENT_ROWS;
  if (!list.firstChild || list.dataset.first !== String(first)) {
    const events = recording.events.slice(first, first + 3 * EVENT_ROWS);
    list.replaceChildren(...events.map((event) => eventRow(recording, event)));
    list.dataset.first = String(first);
  }
  const row = /** @type {HTMLElement | undefined} */ (list.children[latest - first]);
  if (row?.className) return;
  list.querySelector(".now")?.classList.remove("now");
  row?.classList.add("now");
  if (row) list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}

/**
 * One mark for each kind of event at each place on the timeline.
 * @param {Recording} recording
 */
function showMarks(recording) {
  const marks = new Map();
  for (const event of recording.events) {
    const progress = (event.frame - 1) / (recording.frames - 1 || 1);
    const place = `${event.kind} ${Math.round(progress * MARK_PLACES)}`;
    if (marks.has(place)) continue;
    const mark = eventButton(recording, event);
    mark.tabIndex = -1; // the list has the same events
    mark.style.left = `${progress * 100}%`;
    marks.set(place, mark);
  }
  byId("marks").replaceChildren(...marks.values());
}
