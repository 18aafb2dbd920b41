// What part of the world the map shows while it follows the action.

/**
 * @typedef {{x: number, y: number}} Spot
 * @typedef {Spot & {span: number}} View its centre, and the units on its shorter side
 */

/** The least that the map shows around people and around aircraft, in units. */
const [GROUND_SPAN, AIR_SPAN] = [18, 110];
/** What stands this near to the action is part of it. */
const NEARBY = 35;
/** The map stays on an event for this many seconds. */
const LINGER_SECONDS = 2.5;

/**
 * On the map, so height does not count.
 * @param {Spot | undefined} a
 * @param {Spot | undefined} b
 */
function distance(a, b) {
  return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity;
}

/**
 * The view that shows all of these, with room around them for their labels.
 * @param {(Spot & {actor?: Actor})[]} spots
 * @param {number} aspect the map's width over its height
 * @returns {View}
 */
function fittingView(spots, aspect) {
  if (!spots.length) return { x: 0, y: 0, span: 4000 };
  const [west, east] = extent(spots.map(({ x }) => x));
  const [south, north] = extent(spots.map(({ y }) => y));
  const span = Math.max((east - west) / Math.max(1, aspect), (north - south) * Math.min(1, aspect));
  const least = spots.some(({ actor }) => actor?.isAircraft) ? AIR_SPAN : GROUND_SPAN;
  return { x: (west + east) / 2, y: (south + north) / 2, span: Math.hypot(least, span * 1.4) };
}

/**
 * The nodes of the paths that these kinds of aircraft fly.
 * @param {Game} game
 * @param {string[]} kinds
 */
function routeSpots({ routes }, kinds) {
  return routes.filter(({ name }) => kinds.includes(name)).flatMap(({ nodes }) => nodes.map(([x, y]) => ({ x, y })));
}

/**
 * Objects are mostly props, so they draw the map only to their own events.
 * @param {Thing} thing
 */
function takesPart({ actor }) {
  return !actor.isScenery && actor.kind !== "object";
}

/**
 * Everything that takes part at this moment. An aircraft that is alone is shown with its whole path.
 * @param {Scene} scene
 * @returns {Spot[]}
 */
function overview({ game, things }) {
  const actors = things.filter(takesPart);
  if (actors.some(({ actor }) => !actor.isAircraft)) return actors;
  const paths = routeSpots(game, actors.length ? actors.map(({ actor }) => actor.kind) : MISSION_KINDS);
  return paths.length ? paths : [...routeSpots(game, [...KINDS.keys()]), ...things];
}

/**
 * What the map should hold: those in the event of the moment and whoever is near them. What is
 * chosen is always among them, and between events everything is.
 * @param {Scene} scene
 * @returns {Spot[]}
 */
function action(scene) {
  const { things, rockets, chosen, event } = scene;
  const isIn = (/** @type {Actor} */ actor) => actor === event?.subject || actor === event?.other;
  /** @type {Spot[]} */
  let core = things.filter(({ actor }) => isIn(actor) && event?.kind !== "spawn");
  if (!core.length && event?.point && isPlaced(event.point)) core = [event.point];
  if (rockets.length && (!core.length || event?.kind === "rocket")) {
    core = [...core, ...rockets, ...things.filter(({ actor }) => actor.isAircraft && !actor.isScenery)];
  }
  const followed = things.find(({ actor }) => actor === chosen);
  if (followed) core = core.some((spot) => distance(spot, followed) < NEARBY) ? [...core, followed] : [followed];
  if (!core.length) return overview(scene);
  const landed = things.find((thing) => thing.fate === "landed" && core.includes(thing));
  if (landed) return routeSpots(scene.game, [landed.actor.kind]);
  const isNear = (/** @type {Spot} */ other) => core.some((spot) => distance(spot, other) < NEARBY);
  const spots = [...core, ...things.filter(takesPart).filter(isNear)];
  // A lone thing on an empty grid says nothing, so the player is shown too, unless the reader is following it.
  const isLone = spots.every((spot) => distance(spot, core[0]) < 1) && (followed?.state ?? GONE) === GONE;
  return isLone ? [...spots, ...things.filter(({ actor }) => actor.kind === "player")] : spots;
}

class Camera {
  constructor() {
    /** @type {View} */
    this.view = { x: 0, y: 0, span: 4000 };
    this.isFollowing = true;
    /** How much nearer than its own choice the reader has zoomed, while it follows. */
    this.magnification = 1;
  }

  get aspect() {
    return byId("map").clientWidth / byId("map").clientHeight || 1;
  }

  /**
   * @param {Spot[]} spots
   * @param {boolean} glides whether to go only part of the way, as it does while playing
   */
  follow(spots, glides) {
    if (!this.isFollowing) return;
    const { view } = this;
    const goal = fittingView(spots, this.aspect);
    const span = view.span * (goal.span / this.magnification / view.span) ** (glides ? 0.12 : 1);
    // However fast the action moves, the centre lags by no more than a little of what is shown.
    const lag = glides ? Math.min(0.88, Math.max(0.1 * span, (span - goal.span) / 2) / distance(view, goal)) : 0;
    this.view = { x: goal.x + (view.x - goal.x) * lag, y: goal.y + (view.y - goal.y) * lag, span };
  }

  /** @param {boolean} isFollowing */
  setFollowing(isFollowing) {
    Object.assign(this, { isFollowing, magnification: 1 });
  }

  /** @param {Spot[]} spots */
  show(spots) {
    this.view = fittingView(spots, this.aspect);
    this.isFollowing = false;
  }

  /** @param {number} factor */
  zoom(factor) {
    const span = Math.max(4, Math.min(1e8, this.view.span / factor));
    this.magnification *= this.view.span / span;
    this.view.span = span;
  }

  /**
   * @param {number} right in pixels
   * @param {number} down
   */
  pan(right, down) {
    const scale = Math.min(byId("map").clientWidth, byId("map").clientHeight) / this.view.span;
    this.view.x -= right / scale;
    this.view.y += down / scale;
    this.isFollowing = false;
  }
}
