// What is shown, and the keys and clicks that change it.

const CLOSE_UP_SPAN = 95;
const FOLLOW_SPAN = 400;
const PROFILE_SAMPLES = 600;

class Player {
  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.frame = 1;
    this.opcode = this.recording.lastOpcode(1);
    /** The frame with its fraction while playing, else 0. */
    this.playhead = 0;
    this.following = false;
    this.chosen = 0;
    /** The chosen aircraft at even steps through the recording. @type {(Aircraft | undefined)[]} */
    this.track = [];
    this.view = { x: 0, y: 0, span: 1 };
    this.choose(0);
    this.fit();
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = Math.max(1, Math.min(this.recording.frames, Math.round(frame)));
    this.opcode = this.recording.lastOpcode(this.frame);
    this.playhead &&= this.frame;
  }

  /** @param {number} frame */
  stopAt(frame) {
    this.playhead = 0;
    this.seek(frame);
  }

  /** @param {number} number */
  stopAtOpcode(number) {
    if (number < 0 || number >= this.recording.opcodes.length) return;
    this.stopAt(this.recording.opcode(number).frame);
    this.opcode = number;
  }

  /** @param {1 | -1} way */
  stopAtEvent(way) {
    const { events } = this.recording;
    const passed = countWhile(events, ({ frame }) => frame < this.frame + Math.max(way, 0));
    const event = events[passed + Math.min(way, 0)];
    if (event) this.stopAt(event.frame);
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

  /** @param {Sky} sky */
  chosenIn(sky) {
    return sky.aircraft.find(({ label }) => label === this.recording.fleet[this.chosen].label);
  }

  /** @param {number} number in the recording's fleet */
  choose(number) {
    const { recording } = this;
    this.chosen = number % recording.fleet.length || 0;
    const length = Math.min(PROFILE_SAMPLES, recording.frames);
    this.track = Array.from({ length }, (_, i) => {
      const frame = 1 + Math.round((i * (recording.frames - 1)) / (length - 1 || 1));
      return this.chosenIn(recording.sky(frame));
    });
  }

  fit() {
    const { game, fleet } = this.recording;
    const routes = game.routes.filter(({ name }) => name === fleet[this.chosen]?.kind);
    this.view = fittingView(routes, byId("map").clientWidth / byId("map").clientHeight || 1);
    this.following = false;
  }

  /** @param {number} factor */
  zoom(factor) {
    this.view.span = Math.max(20, Math.min(1e8, this.view.span / factor));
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

  showSky() {
    const { recording, frame } = this;
    const sky = recording.sky(frame);
    const chosen = recording.fleet.at(this.chosen);
    const plane = this.chosenIn(sky);
    const progress = (frame - 1) / (recording.frames - 1 || 1);
    const past = this.track.slice(0, 1 + progress * this.track.length);
    const { x, y } = plane ?? past.filter(Boolean).pop() ?? { x: 0, y: 0 };
    if (this.following) Object.assign(this.view, { x, y });
    showAircraft(recording, sky, chosen?.label);
    say("range", closeUpNote(recording, frame, plane, sky.rockets));
    const map = new MapSheet("map", this.view);
    map.grid();
    map.scene(recording.game, sky, chosen);
    new MapSheet("close", { x, y, span: CLOSE_UP_SPAN }).scene(recording.game, sky, chosen);
    const heights = this.track.map((sample) => (sample && !isUnmoved(sample) ? sample.z : NaN));
    drawProfile(heights, chosen ?? { kind: "ink", label: "no aircraft" }, progress, plane?.z);
  }

  show() {
    const { recording, frame } = this;
    byId("clock").textContent = `${clockText(frame * recording.game.frameMs)}\nframe ${frame}`;
    byId("scrub").value = String(frame);
    byId("play").textContent = this.playhead ? "Pause" : "Play";
    byId("follow").ariaPressed = String(this.following);
    showOpcodes(recording, frame, this.opcode);
    showVariables(recording, frame, this.opcode);
    showEvents(recording, frame);
    this.showSky();
  }
}

/** @type {{games: Game[], leftOut: number}} */
const replay = JSON.parse(byId("data").textContent ?? "");
/** @type {Player} */
let player;
let animation = 0;

/** @param {number} number */
function openGame(number) {
  const game = replay.games[number];
  const leftOut = replay.leftOut ? ` ${replay.leftOut} later games are left out.` : "";
  document.title = `${game.title} - dodo replay`;
  say("title", game.title);
  say("about", `${game.edition}, ${game.frameMs} ms a frame`);
  say("failure", game.failure);
  say("notice", game.cut || leftOut ? `Recording stopped at its size limit; the run went on.${leftOut}` : "");
  const recording = new Recording(game);
  byId("games").value = String(number);
  byId("scrub").max = String(recording.frames);
  byId("variable-panel").hidden = !recording.variables.size;
  byId("script-column").hidden = !recording.variables.size && !recording.opcodes.length;
  byId("events").replaceChildren();
  showMarks(recording);
  player = new Player(recording); // last, as it fits its view to the room that the map has
}

/**
 * Shows the player, and again at each refresh of the screen for as long as it plays.
 * @param {number} [shownAt] when it was last shown
 */
function refresh(shownAt = performance.now()) {
  player.show();
  cancelAnimationFrame(animation);
  if (!player.playhead) return;
  animation = requestAnimationFrame((now) => {
    // The cap is for a tab that was hidden.
    player.advance(Math.max(0, Math.min(250, now - shownAt)) * Number(byId("speed").value));
    refresh(now);
  });
}

/** @param {boolean} [dark] */
function toggleTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
}

/** @param {KeyboardEvent} event */
function stride({ shiftKey }) {
  return shiftKey ? Math.round(1000 / player.recording.game.frameMs) : 1;
}

/** @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  " ": () => player.togglePlay(),
  arrowleft: (event) => player.stopAt(player.frame - stride(event)),
  arrowright: (event) => player.stopAt(player.frame + stride(event)),
  arrowup: () => player.stopAtOpcode(player.opcode - 1),
  arrowdown: () => player.stopAtOpcode(player.opcode + 1),
  home: () => player.stopAt(1),
  end: () => player.stopAt(Infinity),
  p: () => player.stopAtEvent(-1),
  n: () => player.stopAtEvent(1),
  "+": () => player.zoom(1.5),
  "=": () => player.zoom(1.5),
  "-": () => player.zoom(1 / 1.5),
  0: () => player.fit(),
  f: () => player.toggleFollow(),
  a: () => player.choose(player.chosen + 1),
  t: () => toggleTheme(),
};

/** The controls that need a key for themselves while they have the focus. @type {Record<string, string>} */
const KEPT_BY = { " ": "button, summary", ArrowUp: "select", ArrowDown: "select" };

/** Each button does what a key does. */
const BUTTONS = { play: " ", "zoom-in": "+", "zoom-out": "-", fit: "0", follow: "f", theme: "t" };

/**
 * Does something on an event, then shows the result.
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} action
 */
function on(target, type, action) {
  target.addEventListener(type, (event) => {
    action(event);
    refresh();
  });
}

/** @param {KeyboardEvent & {target: Element}} event */
function pressKey(event) {
  const action = KEYS[event.key.toLowerCase()];
  const keepsIt = event.target.matches(KEPT_BY[event.key] ?? ":not(*)");
  if (!action || keepsIt || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
}

/**
 * Rows are made anew as it plays, so they act when pressed: they may be gone by the release.
 * @param {PointerEvent & {target: Element}} event
 */
function pressRow({ target }) {
  const { opcode, aircraft } = /** @type {HTMLElement} */ (target.closest("li, tr") ?? target).dataset;
  if (opcode) player.stopAtOpcode(Number(opcode));
  if (aircraft) player.choose(Number(aircraft));
}

/** @param {MouseEvent & {target: Element}} event */
function clickButton({ target, detail }) {
  const button = target.closest("button");
  if (button?.dataset.frame) player.stopAt(Number(button.dataset.frame));
  if (detail) button?.blur(); // after a click with the mouse, Space is still for playing
}

function listen() {
  on(document, "keydown", pressKey);
  on(document, "click", clickButton);
  on(window, "resize", () => {});
  for (const [id, key] of Object.entries(BUTTONS)) on(byId(id), "click", KEYS[key]);
  for (const id of ["opcodes", "aircraft"]) on(byId(id), "pointerdown", pressRow);
  on(byId("games"), "change", () => openGame(Number(byId("games").value)));
  on(byId("scrub"), "input", () => player.seek(Number(byId("scrub").value)));
  on(byId("profile"), "click", ({ offsetX, target }) => {
    player.seek(1 + (offsetX / target.clientWidth) * (player.recording.frames - 1));
  });
  byId("map").addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (!buttons) return;
    player.pan(movementX, movementY);
    refresh();
  });
  on(byId("map"), "wheel", (event) => {
    event.preventDefault();
    player.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2);
  });
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
toggleTheme(prefersDark.matches);
if (replay.games.length) {
  for (const [number, { title, failure }] of replay.games.entries()) {
    byId("games").append(new Option(failure ? `${title} (failed)` : title, String(number)));
  }
  byId("games").hidden = replay.games.length < 2;
  openGame(Math.max(0, replay.games.findIndex((game) => game.failure)));
  on(prefersDark, "change", () => toggleTheme(prefersDark.matches));
  listen();
  refresh();
} else {
  byId("player").hidden = true;
  say("notice", "The run made no game, so there is nothing to replay.");
}
