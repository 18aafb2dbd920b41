// Opens the page, and ties its keys, buttons and lists to the player.

/** @type {{games: Game[], leftOut: number, failure?: string}} */
const replay = JSON.parse(byId("data").textContent ?? "");
/** @type {Player} */
let player;
let animation = 0;

/**
 * Shows the player, and again at each refresh of the screen for as long as it plays.
 * @param {number} [shownAt] when it was last shown
 */
function refresh(shownAt = performance.now()) {
  player.show();
  cancelAnimationFrame(animation);
  if (!player.isPlaying) return;
  animation = requestAnimationFrame((now) => {
    // The cap is for a tab that was hidden.
    player.advance(Math.max(0, Math.min(250, now - shownAt)) * Number(byId("speed").value));
    refresh(now);
  });
}

/**
 * Makes a function that does something, then shows the result.
 * @template T
 * @param {(argument: T) => void} action
 * @returns {(argument: T) => void}
 */
function shown(action) {
  return (argument) => {
    action(argument);
    refresh();
  };
}

const lists = {
  things: new RowList("things", shown((index) => player.lookAt(player.listedThings[index]))),
  events: new RowList("events", shown((index) => player.stopAtEvent(index))),
  variables: new RowList("variables", shown((index) => player.stopAtChange(player.variableChanges[index]))),
  listing: new RowList("listing", shown((index) => player.stopAtLine(player.listing.rows[index]))),
  opcodes: new RowList("opcodes", shown((index) => player.stopAt(player.recording.steps[index]))),
};

/** @param {number} number */
function openGame(number) {
  const game = replay.games[number];
  const recording = new Recording(game);
  const leftOut = replay.leftOut ? ` ${replay.leftOut} later games are left out.` : "";
  const outcome = game.failure ? "Failed" : game.outcome;
  document.title = `${game.title} - dodo replay`;
  say("title", game.title);
  say("about", `${game.edition}, ${game.frameMs} ms a frame`);
  say("outcome", game.cut ? outcome : `${outcome} at ${clockText(recording, recording.frames)}`);
  byId("outcome").className = /failed/i.test(outcome) ? "false" : /passed/i.test(outcome) ? "true" : "";
  say("failure", [game.failure, replay.failure].filter(Boolean).join("\n\n"));
  say("notice", game.cut || leftOut ? `Recording stopped at its size limit; the run went on.${leftOut}` : "");
  byId("games").value = String(number);
  byId("scrub").max = String(recording.frames);
  byId("find").value = "";
  // A script that could not be loaded leaves nothing to play.
  byId("player").hidden = !!game.failure && recording.frames === 1 && !recording.steps.length;
  byId("variable-panel").hidden = !recording.variables.length;
  byId("event-panel").hidden = !recording.events.length;
  byId(recording.variables.length ? "world-column" : "state-column").append(byId("thing-panel"));
  byId("listing-panel").hidden = !game.code.length;
  byId("script-column").hidden = !recording.steps.length;
  byId("event-panel").style.setProperty("--rows", String(Math.max(1, Math.min(7, recording.events.length))));
  for (const list of Object.values(lists)) list.current = -1;
  showMarks(recording);
  player = new Player(recording); // last, as it fits its view to the room that the map has
}

/** @param {boolean} [dark] */
function toggleTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
}

/**
 * @param {1 | -1} way
 * @param {{shiftKey: boolean}} event
 */
function stepFrames(way, { shiftKey }) {
  player.stopAtFrame(player.frame + way * (shiftKey ? Math.round(1000 / player.recording.game.frameMs) : 1));
}

/** A button with a data-key does what that key does. @type {Record<string, (event: {shiftKey: boolean}) => void>} */
const KEYS = {
  " ": () => player.togglePlay(),
  arrowleft: (event) => stepFrames(-1, event),
  arrowright: (event) => stepFrames(1, event),
  arrowup: () => player.stepOpcode(-1),
  arrowdown: () => player.stepOpcode(1),
  home: () => player.stopAtFrame(1),
  end: () => player.stopAtEnd(),
  p: () => player.stepEvent(-1),
  n: () => player.stepEvent(1),
  "/": () => byId("find").select(),
  "[": () => player.stepFound(-1),
  "]": () => player.stepFound(1),
  "+": () => player.zoom(1.5),
  "=": () => player.zoom(1.5),
  "-": () => player.zoom(1 / 1.5),
  0: () => player.fit(),
  f: () => player.toggleFollow(),
  a: () => player.chooseNext(),
  t: () => toggleTheme(),
};

/** The controls that need a key for themselves while they have the focus. @type {Record<string, string>} */
const KEPT_BY = { " ": "button, summary", ArrowUp: "select", ArrowDown: "select" };

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} action
 */
function on(target, type, action) {
  target.addEventListener(type, shown(action));
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function pressKey(event) {
  if (event.target.id === "find") {
    if (event.key === "Enter") player.stepFound(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const action = KEYS[event.key.toLowerCase()];
  const keepsIt = event.target.matches(KEPT_BY[event.key] ?? ":not(*)");
  if (!action || keepsIt || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action(event);
}

/** @param {MouseEvent & {target: Element}} event */
function clickButton(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const { key, first, count } = button.dataset;
  if (key) KEYS[key](event);
  if (first) {
    const isOnEvent = player.recording.events[player.event]?.target === player.at;
    const next = player.event + 1 - Number(first);
    player.stopAtEvent(Number(first) + (isOnEvent && next > 0 && next < Number(count) ? next : 0));
  }
  if (event.detail) button.blur(); // after a click with the mouse, Space is still for playing
}

function listenToMap() {
  byId("map").addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (!buttons) return;
    player.pan(movementX, movementY);
    refresh();
  });
  on(byId("map"), "wheel", (event) => {
    // Where the page itself scrolls, the wheel is for that.
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
    event.preventDefault();
    player.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2);
  });
}

function listen() {
  on(document, "keydown", pressKey);
  on(document, "click", clickButton);
  on(byId("games"), "change", () => openGame(Number(byId("games").value)));
  on(byId("find"), "input", () => (player.search = new Search(player.recording, byId("find").value)));
  on(byId("scrub"), "input", () => player.seek(Number(byId("scrub").value)));
  on(byId("profile"), "click", ({ offsetX, target }) => {
    player.seek(1 + (offsetX / target.clientWidth) * (player.recording.frames - 1));
  });
  listenToMap();
  // This also notices when a page that was loaded in a hidden frame comes into view.
  new ResizeObserver(() => {
    showMarks(player.recording);
    for (const list of Object.values(lists)) list.current = -1;
    refresh();
  }).observe(byId("player"));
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
  byId("player").hidden = byId("tools").hidden = true;
  say("failure", replay.failure);
  say("notice", replay.failure ? "" : "The run made no game, so there is nothing to replay.");
}
