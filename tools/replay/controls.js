// Opens the page, and ties its keys, buttons and lists to the player.

/** @type {{games: Game[], leftOut: number, report?: string}} */
const replay = JSON.parse(byId("data").textContent ?? "");
replay.games.reverse(); // They are written from the latest back.
/** @type {Player} */
let player;
/** The map as it was last drawn. @type {MapSheet} */
let map;
let animation = 0;

function show() {
  const { recording, camera, frame } = player;
  setText(byId("clock"), [recording.clock(frame, 3), { text: ` frame ${recording.gameFrame(frame)}`, style: "faint" }]);
  byId("scrub").value = String(frame);
  setText(byId("play"), player.isPlaying ? "Pause" : "Play");
  showCaption(player);
  const scene = player.scene();
  showLead(player, scene);
  if (panels.story.list.isVisible) showStory(panels.story, player);
  if (panels.things.list.isVisible) showThings(panels.things, player);
  if (panels.variables.list.isVisible) showVariables(panels.variables, player);
  if (panels.steps.list.isVisible) showSteps(panels.steps, player);
  if (panels.source.list.isVisible) showSource(panels.source, player);
  camera.follow(action(scene), player.isPlaying);
  byId("follow").ariaPressed = String(camera.isFollowing);
  showLegend(new MapSheet(camera.view, scene)); // first, as it can change the room that the map has
  map = new MapSheet(camera.view, scene);
  map.draw();
  drawProfile(player.lead, player.track, player.progress);
}

/**
 * Shows the player, and again at each refresh of the screen for as long as it plays.
 * @param {number} [shownAt] when it was last shown
 */
function refresh(shownAt = performance.now()) {
  show();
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
 * @param {(argument: T) => void} change
 * @returns {(argument: T) => void}
 */
function shown(change) {
  return (argument) => {
    change(argument);
    refresh();
  };
}

/**
 * A click on a folded entry goes to its first event, and a second click opens or closes it.
 * @param {{entry: Entry, event?: StoryEvent}} row
 */
function pickRow({ entry, event }) {
  const toggles = !event && entry.events.length > 1 && (entry.isOpen || player.picked === entry.events[0]);
  if (toggles) entry.isOpen = !entry.isOpen;
  player.stopAtEntry(entry, event);
}

/** @param {Entry[]} entries those of a mark, which are gone to in turn */
function pickMark(entries) {
  const index = player.picked && player.entry ? entries.indexOf(player.entry) : -1;
  player.stopAtEntry(entries[(index + 1) % entries.length]);
}

const panels = {
  story: new Panel("story", shown(pickRow)),
  things: new Panel("things", shown((/** @type {Thing} */ { actor }) => player.choose(actor))),
  variables: new Panel("variables", shown((/** @type {Variable} */ it) => player.stopAtChange(it.changedAt))),
  steps: new Panel("steps", shown((/** @type {number} */ at) => player.stopAt(at))),
  source: new Panel("source", shown((/** @type {ListingRow} */ row) => player.stopAtLine(row))),
};

/** Makes each list scroll to its current row when it is next shown. */
function forgetScrolling() {
  for (const { list } of Object.values(panels)) list.current = -1;
}

/** @param {string} name that of a panel */
function openTab(name) {
  // In a large window the source has a place of its own, and no tab.
  if (name === "source" && !byId("source-tab").offsetParent) return;
  byId("player").dataset.tab = name;
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaPressed = String(tab.dataset.tab === name);
  forgetScrolling();
}

/** @param {number} number */
function openGame(number) {
  const game = replay.games[number];
  player = new Player(game);
  const { recording, listing, story } = player;
  const leftOut = replay.leftOut ? ` ${replay.leftOut} later games are left out.` : "";
  showHeading(player);
  showFailure(game.report ?? replay.report, (game.report ?? game.crash) ? player : undefined);
  say("notice", game.cut || leftOut ? `Recording stopped at its size limit; the run went on.${leftOut}` : "");
  byId("games").value = String(number);
  say("game-number", `${number + 1} of ${replay.games.length} ▾`);
  byId("scrub").max = String(recording.frames);
  byId("find").value = "";
  const hasSource = listing.files.some(({ length }) => length);
  // A script that could not be loaded leaves nothing to play.
  byId("player").hidden = !!game.report && recording.frames === 1 && !recording.steps.length && !story.failure?.line;
  byId("variables-tab").hidden = !recording.variables.size;
  byId("source-tab").hidden = byId("source-panel").hidden = !hasSource;
  openTab("story");
  if (story.failure?.line) openTab("source");
  showMarks(player, pickMark);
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
  player.stopAtFrame(player.frame + way * (shiftKey ? player.recording.framesIn(1) : 1));
}

/** @param {1 | -1} way */
function stepOpcode(way) {
  player.stepOpcode(way);
  if (byId("player").dataset.tab === "story") openTab("source");
}

function toggleBytes() {
  byId("bytes").ariaPressed = String(byId("bytes").ariaPressed !== "true");
  openTab("source");
  forgetScrolling();
}

function startFinding() {
  openTab("steps");
  byId("find").select();
}

function goToOutcome() {
  player.stopAtEnd();
  player.stopAtEntry(player.story.outcome());
  openTab("source");
}

/** @param {Actor} [actor] to choose */
function goToFailure(actor) {
  player.stopAtEntry(player.story.entries.at(-1));
  if (actor) player.choose(actor);
  else openTab("source");
}

/**
 * What each key does. A button with a data-key does the same, and some have a name that no key has.
 * @type {Record<string, (event: {shiftKey: boolean}) => void>}
 */
const KEYS = {
  " ": () => player.togglePlay(),
  arrowleft: (event) => stepFrames(-1, event),
  arrowright: (event) => stepFrames(1, event),
  arrowup: () => stepOpcode(-1),
  arrowdown: () => stepOpcode(1),
  home: () => player.stopAtFrame(1),
  end: () => player.stopAtEnd(),
  p: () => player.stepEntry(-1),
  n: () => player.stepEntry(1),
  o: goToOutcome,
  "/": startFinding,
  "[": () => player.stepFound(-1),
  "]": () => player.stepFound(1),
  "+": () => player.camera.zoom(1.5),
  "=": () => player.camera.zoom(1.5),
  "-": () => player.camera.zoom(1 / 1.5),
  0: () => player.showAll(),
  f: () => player.camera.setFollowing(!player.camera.isFollowing),
  a: () => player.chooseNext(),
  escape: () => player.choose(undefined),
  b: toggleBytes,
  t: () => toggleTheme(),
  "failed-line": () => goToFailure(),
  "failed-actor": () => goToFailure(player.story.failure?.subject),
};

/** The controls that need a key for themselves while they have the focus. @type {Record<string, string>} */
const KEPT_BY = { " ": "button, summary", ArrowUp: "select", ArrowDown: "select" };

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} change
 */
function on(target, type, change) {
  target.addEventListener(type, shown(change));
}

/** @param {KeyboardEvent & {target: HTMLElement}} event */
function pressKey(event) {
  if (event.target.id === "find") {
    if (event.key === "Enter") player.stepFound(event.shiftKey ? -1 : 1);
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const change = KEYS[event.key.toLowerCase()];
  const keepsIt = event.target.matches(KEPT_BY[event.key] ?? ":not(*)");
  if (!change || keepsIt || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  change(event);
}

/** @param {MouseEvent & {target: Element}} event */
function clickButton(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const { key, tab } = button.dataset;
  if (key) KEYS[key](event);
  if (tab) openTab(tab);
  if (event.detail) button.blur(); // after a click with the mouse, Space is still for playing
}

function listenToMap() {
  /** Where the pointer last was, and whether it has been dragged: a drag is no click. */
  let [x, y, dragged] = [0, 0, false];
  byId("map").addEventListener("pointerdown", ({ clientX, clientY }) => ([x, y, dragged] = [clientX, clientY, false]));
  byId("map").addEventListener("pointermove", ({ buttons, clientX, clientY, offsetX, offsetY }) => {
    byId("map").style.cursor = map.actorAt({ x: offsetX, y: offsetY }) ? "pointer" : "";
    if (!buttons || (!dragged && Math.hypot(clientX - x, clientY - y) < 5)) return;
    player.camera.pan(clientX - x, clientY - y);
    [x, y, dragged] = [clientX, clientY, true];
    refresh();
  });
  on(byId("map"), "click", ({ offsetX, offsetY }) => {
    const actor = map.actorAt({ x: offsetX, y: offsetY });
    if (actor && !dragged) player.choose(actor);
  });
  on(byId("map"), "wheel", (event) => {
    // Where the page itself scrolls, the wheel is for that.
    if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
    event.preventDefault();
    player.camera.zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2);
  });
}

function listen() {
  on(document, "keydown", pressKey);
  on(document, "click", clickButton);
  on(byId("games"), "change", () => openGame(Number(byId("games").value)));
  on(byId("find"), "input", () => (player.search = new Search(player, byId("find").value)));
  on(byId("scrub"), "input", () => player.seek(Number(byId("scrub").value)));
  on(byId("profile"), "click", ({ offsetX, target }) => {
    player.seek(1 + (offsetX / target.clientWidth) * (player.recording.frames - 1));
  });
  listenToMap();
  // This also notices when a page that was loaded in a hidden frame comes into view.
  new ResizeObserver(() => {
    if (byId("player").dataset.tab === "source" && !byId("source-tab").offsetParent) openTab("story");
    showMarks(player, pickMark);
    forgetScrolling();
    refresh();
  }).observe(byId("player"));
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
toggleTheme(prefersDark.matches);
if (replay.games.length) {
  for (const [number, { title, report }] of replay.games.entries()) {
    byId("games").append(new Option(report ? `${title} (test failed)` : title, String(number)));
  }
  byId("game-menu").hidden = replay.games.length < 2;
  openGame(Math.max(0, replay.games.findIndex((game) => game.report)));
  on(prefersDark, "change", () => toggleTheme(prefersDark.matches));
  listen();
  refresh();
} else {
  byId("player").hidden = byId("tools").hidden = true;
  showFailure(replay.report);
  say("notice", replay.report ? "" : "The run made no game, so there is nothing to replay.");
}
