// The map: the world from above with Y up, and its legend.

/**
 * All that the map shows at one moment.
 * @typedef {object} Scene
 * @property {Game} game
 * @property {Thing[]} things the most important first
 * @property {Point[]} rockets
 * @property {Point[]} smoke where rockets have just been
 * @property {Volley[]} volleys
 * @property {Spot[]} trail where the chosen actor, or else the leading one, has been
 * @property {Actor} [lead] that actor
 * @property {Actor} [chosen]
 * @property {StoryEvent} [event] the one that the map is on
 *
 * @typedef {{from: Thing, to: Thing, count: number, isFresh: boolean}} Volley
 * @typedef {{x: number, y: number, width: number, height: number}} Box its centre and size, in pixels
 * @typedef {{text: string, colour: string, at: number[], radius: number}} Label what to write, and about which spot
 * @typedef {{text: string, colour: string, spots: number[][], arrow: Box[]}} Count of shots, and where it may go
 */

const HIT_RADIUS = 25;

/** Half of an aeroplane that points up, from nose to tail. */
const OUTLINE = [
  [0, -10], [1.5, -7], [1.5, -3], [10, 0], [10, 2.5], [1.5, 1.5], [1, 6.5], [4.5, 8.5], [4.5, 10], [0, 9],
];
const AEROPLANE = `M${[...OUTLINE, ...OUTLINE.map(([x, y]) => [-x, y]).reverse()].join(" ")}Z`;
const PERSON = "M-3.6-6.6a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0M-6.5 9V3Q-6.5-2 0-2Q6.5-2 6.5 3V9Z";
/** As SVG paths within a square from -10 to 10. Any other kind is an aircraft. @type {Record<string, string>} */
const SHAPES = {
  player: PERSON,
  char: PERSON,
  car: "M-4-10H4L6-7V10H-6V-7ZM-4-4V-1H4V-4ZM-4 5V7H4V5Z",
  object: "M-5-5H5V5H-5Z",
  pickup: "M0-7L7 0L0 7L-7 0Z",
  blip: "M-10 0A10 10 0 0 0 10 0A10 10 0 0 0-10 0M-8.4 0A8.4 8.4 0 0 0 8.4 0A8.4 8.4 0 0 0-8.4 0",
  circle: "M-10 0A10 10 0 0 0 10 0A10 10 0 0 0-10 0M-9 0A9 9 0 0 0 9 0A9 9 0 0 0-9 0M0-5L5 2H-5Z",
  dead: "M-7-4L-4-7L0-3L4-7L7-4L3 0L7 4L4 7L0 3L-4 7L-7 4L-3 0Z",
  rocket: "M-5 0A5 5 0 0 0 5 0A5 5 0 0 0-5 0",
  shot: "M-10-1H3V-5L10 0L3 5V1H-10Z",
};
/** The directions in which a label is tried, from the best. */
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [0.8, -0.8], [-0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlaps(a, b) {
  return 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
}

class MapSheet extends Sheet {
  /**
   * @param {View} view
   * @param {Scene} scene
   */
  constructor(view, scene) {
    super(byId("map"));
    this.view = view;
    this.scene = scene;
    this.scale = Math.max(1, Math.min(this.width, this.height)) / view.span;
    /** Half the width of a symbol, in rem. Symbols are smaller on a map of the whole city. */
    this.size = view.span > 600 ? 0.7 : 1.05;
    /** The symbols and labels that are drawn, which later labels keep clear of and clicks can hit. */
    this.boxes = /** @type {(Box & {actor?: Actor, text?: string})[]} */ ([]);
  }

  /** @param {Spot} spot */
  place({ x, y }) {
    const { view, scale } = this;
    return [this.width / 2 + (x - view.x) * scale, this.height / 2 - (y - view.y) * scale];
  }

  /** @param {Spot} spot */
  shows(spot) {
    const [x, y] = this.place(spot);
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * The actor whose symbol or label is nearest to a click, if any is near.
   * @param {Spot} click in pixels
   */
  actorAt(click) {
    const finger = { ...click, width: this.rem, height: this.rem };
    const hit = this.boxes.filter((box) => box.actor && overlaps(box, finger));
    return hit.sort((a, b) => distance(a, click) - distance(b, click))[0]?.actor;
  }

  draw() {
    const { game, things, chosen, event } = this.scene;
    const tools = byId("map-tools");
    const [width, height] = [tools.offsetWidth, tools.offsetHeight];
    this.boxes.push({ x: tools.offsetLeft + width / 2, y: tools.offsetTop + height / 2, width, height });
    this.grid();
    for (const route of game.routes) this.route(route);
    this.trail();
    const shown = things.filter((thing) => this.shows(thing));
    const isFaded = (/** @type {Thing} */ { actor }) => actor.isScenery && actor !== chosen;
    for (const thing of shown.filter(isFaded)) this.faded(thing);
    const groups = this.group(shown.filter((thing) => !isFaded(thing)));
    for (const [first] of groups) if (first.state !== GONE) this.hitCircle(first);
    const counts = this.scene.volleys.flatMap((volley) => this.volley(volley));
    const names = groups.toReversed().map((group) => ({ ...this.symbols(group), actor: group[0].actor })).reverse();
    this.font(this.size < 1 ? 0.85 : 0.95, 600);
    const rocket = this.rockets();
    // A mission can have dozens of objects, so only those that matter now are named.
    const matters = (/** @type {{actor: Actor}} */ { actor }) =>
      actor.kind !== "object" || actor === chosen || actor === event?.subject;
    for (const label of [...names.filter(matters), ...rocket]) this.placeLabel(label);
    this.font(0.8, 600);
    for (const count of counts) this.placeCount(count);
  }

  grid() {
    const { view, scale, width, height, rem } = this;
    const gap = Math.max(1, (6 * rem) / scale);
    const xs = ticks(view.x - width / 2 / scale, view.x + width / 2 / scale, gap);
    const ys = ticks(view.y - height / 2 / scale, view.y + height / 2 / scale, gap);
    const columns = xs.map((x) => [x, this.place({ x, y: 0 })[0]]);
    const rows = ys.map((y) => [y, this.place({ x: 0, y })[1]]);
    this.use("grid");
    for (const [, across] of columns) this.line([[across, 0], [across, height]]);
    for (const [, down] of rows) this.line([[0, down], [width, down]]);
    for (const [x, across] of columns) {
      if (across < 3.5 * rem || across > width - 2 * rem) continue;
      this.label(`x ${x}`, [across, height - 0.7 * rem], "faint", "center");
    }
    for (const [y, down] of rows) {
      if (down > rem && down < height - 1.5 * rem) this.label(`y ${y}`, [0.4 * rem, down], "faint");
    }
  }

  /** @param {Route} route */
  route({ name, nodes, closed }) {
    const points = nodes.map(([x, y]) => this.place({ x, y }));
    const isBold = MISSION_KINDS.includes(name) || name === this.scene.chosen?.kind;
    this.use(name, isBold ? 0.13 : 0.07, isBold ? 0.5 : 0.22);
    this.line(closed ? [...points, points[0]] : points);
    if (!isBold) return;
    let [lastX, lastY] = [Infinity, Infinity];
    for (const [x, y] of points) {
      if (Math.hypot(x - lastX, y - lastY) < 0.6 * this.rem) continue;
      this.disc([x, y], 0.16 * this.rem);
      [lastX, lastY] = [x, y];
    }
  }

  trail() {
    const { trail, lead } = this.scene;
    if (!lead || lead.isAircraft) return;
    this.use(lead.kind, 0.14, 0.5).setLineDash([0, 0.45 * this.rem]);
    this.line(trail.map((spot) => this.place(spot)));
    this.pen.setLineDash([]);
  }

  /**
   * @param {Thing} thing
   * @param {number} size half its width, in rem
   */
  shape(thing, size, alpha = 1) {
    const { pen, rem } = this;
    const { kind, isAircraft } = thing.actor;
    const isDead = thing.state === DEAD && kind !== "pickup";
    const path = new Path2D(isDead ? SHAPES.dead : (SHAPES[kind] ?? AEROPLANE));
    const [x, y] = this.place(thing);
    pen.save();
    pen.translate(x, y);
    if (isAircraft || (kind === "car" && !isDead)) pen.rotate(thing.heading);
    pen.scale((size * rem) / 10, (size * rem) / 10);
    if (kind !== "blip") this.use("panel", 2.5 / rem, alpha).stroke(path);
    this.use(alpha < 0.5 ? "faint" : kind, 0, alpha).fill(path, "evenodd");
    pen.restore();
  }

  /** @param {Thing} thing */
  faded(thing) {
    const [x, y] = this.place(thing);
    this.shape(thing, thing.actor.isAircraft ? 0.65 : 0.3, thing.actor.isAircraft ? 0.45 : 0.25);
    this.boxes.push({ x, y, width: 0, height: 0, actor: thing.actor });
  }

  /**
   * Things that would cover each other are drawn as the first of them, which is the chosen one if it is there.
   * @param {Thing[]} things
   */
  group(things) {
    /** @type {Thing[][]} */
    const groups = [];
    const order = (/** @type {Thing} */ { actor, state }) =>
      actor === this.scene.chosen ? 0 : actor.kind === "blip" ? 3 : state === DEAD && actor.kind !== "player" ? 2 : 1;
    for (const thing of things.toSorted((a, b) => order(a) - order(b))) {
      const covers = (/** @type {Thing[]} */ [first]) =>
        (first.actor.isAircraft === thing.actor.isAircraft || thing.actor.kind === "blip") &&
        distance(first, thing) * this.scale < (thing.actor.kind === "blip" ? 1 : 1.6) * this.size * this.rem;
      const group = groups.find(covers);
      if (group) group.push(thing);
      else groups.push([thing]);
    }
    return groups;
  }

  /**
   * A rocket that comes inside this circle hits the aircraft.
   * @param {Thing} thing
   */
  hitCircle(thing) {
    const { kind } = thing.actor;
    if (![...MISSION_KINDS, "dodo", this.scene.game.airtrainsFall && "airtrain"].includes(kind)) return;
    this.use(kind, 0, 0.08);
    this.disc(this.place(thing), HIT_RADIUS * this.scale);
    this.use(kind, 0.07, 0.5).stroke();
  }

  /**
   * Draws a group, and returns its label.
   * @param {Thing[]} group
   * @returns {Label}
   */
  symbols([thing, ...rest]) {
    const { rem } = this;
    const { actor, state, holder } = thing;
    const [x, y] = this.place(thing);
    const size = actor.isAircraft ? this.size + 0.3 : this.size;
    if (actor === this.scene.chosen || state === BURNING) {
      this.use(state === BURNING ? "rocket" : actor.kind, 0, 0.22);
      this.disc([x, y], 1.6 * size * rem);
    }
    const blip = rest.find((other) => other.actor.kind === "blip");
    const car = rest.find((other) => other.actor === holder && actor.kind !== "blip");
    if (blip) this.shape(blip, 1.5 * size);
    if (car) this.shape(car, 1.3 * size);
    this.shape(thing, car ? 0.55 * size : size, state === GONE ? 0.5 : 1);
    const radius = size * rem * (blip || car || actor === this.scene.chosen ? 1.5 : 1.1);
    this.boxes.push({ x, y, width: 2 * radius, height: 2 * radius, actor });

    const isWell = state === ALIVE && (actor.kind === "car" || thing.health >= 100 || !thing.health);
    const note = isWell ? "" : `: ${stateText({ ...thing, holder: undefined })}`;
    const more = rest.filter((other) => other !== car && other.actor.kind !== "blip").length;
    const text = `${actor.name}${car ? ` in ${car.actor.name}` : ""}${note}${more ? `, and ${more} more` : ""}`;
    return { text, colour: actor.kind, at: [x, y], radius };
  }

  /**
   * An arrow from shooter to target. It keeps to its left, so that return fire has room beside it.
   * @param {Volley} volley
   * @returns {Count[]}
   */
  volley({ from, to, count, isFresh }) {
    const { pen, rem } = this;
    const [[x, y], [endX, endY]] = [this.place(from), this.place(to)];
    const length = Math.hypot(endX - x, endY - y);
    if (length < 3.5 * rem) return [];
    const [cos, sin] = [(endX - x) / length, (endY - y) / length];
    const along = (/** @type {number} */ far, left = 0.35 * rem) =>
      [x + far * cos + left * sin, y + far * sin - left * cos];
    const colour = from.actor.kind === "player" ? "player" : "rocket";
    const [tail, tip] = [1.3 * rem, length - 1.3 * rem];
    this.use(colour, isFresh ? 0.2 : 0.1, isFresh ? 1 : 0.7);
    this.line([along(tail), along(tip - 0.7 * rem)]);
    pen.fill(new Path2D(`M${along(tip)}L${along(tip - 0.9 * rem, 0)}L${along(tip - 0.9 * rem, 0.7 * rem)}Z`));
    const steps = Array.from({ length: 16 }, (_, i) => tail + ((tip - tail) * (i + 0.5)) / 16);
    const arrow = steps.map((far) => along(far)).map(([across, down]) => ({ x: across, y: down, width: 1, height: 1 }));
    this.boxes.push(...arrow);
    const text = length < 16 * rem ? `×${count}` : `${count} shot${count > 1 ? "s" : ""}`;
    return [{ text, colour, arrow, spots: steps.slice(3, -3).map((far) => along(far, 0.5 * rem)) }];
  }

  /**
   * Writes the number of shots on their arrow, near to the shooter, and off the other arrows if there is room.
   * @param {Count} count
   */
  placeCount({ text, colour, spots, arrow }) {
    const [width, height] = [this.pen.measureText(text).width + 0.7 * this.rem, 1.15 * this.rem];
    const covered = (/** @type {Box} */ box) => this.boxes.filter((it) => !arrow.includes(it) && overlaps(it, box));
    const free = spots.map(([x, y]) => ({ x, y, width, height }))
      .filter((it) => covered(it).every((other) => other.width <= 1));
    const box = free.find((it) => !covered(it).length) ?? free[0];
    if (!box) return;
    this.boxes.push({ ...box, text });
    this.use(colour).beginPath();
    this.pen.roundRect(box.x - width / 2, box.y - height / 2, width, height, height);
    this.pen.fill();
    Object.assign(this.use("panel"), { textAlign: "center" }).fillText(text, box.x, box.y + 0.05 * this.rem);
  }

  /**
   * The map cannot show height, so the rocket that is nearest to an aircraft is labelled with the true distance.
   * @returns {Label[]}
   */
  rockets() {
    const { rockets, smoke, things } = this.scene;
    this.use("rocket", 0, 0.3);
    for (const [x, y] of smoke.map((puff) => this.place(puff))) {
      this.disc([x, y], 0.15 * this.rem);
      this.boxes.push({ x, y, width: 1, height: 1 });
    }
    const planes = things.filter(({ actor }) => actor.isAircraft && !actor.isScenery);
    const ranges = rockets.filter((rocket) => this.shows(rocket)).map((rocket) => {
      const at = this.place(rocket);
      this.use("rocket");
      this.disc(at, 0.36 * this.rem);
      this.boxes.push({ x: at[0], y: at[1], width: this.rem, height: this.rem });
      const range = Math.min(...planes.map(({ x, y, z }) => Math.hypot(x - rocket.x, y - rocket.y, z - rocket.z)));
      return { at, range };
    });
    return ranges.sort((a, b) => a.range - b.range).slice(0, 1).map(({ at, range }) => {
      const text = planes.length ? `rocket, ${range.toFixed(1)} units off` : "rocket";
      return { text, colour: "rocket", at, radius: 0.6 * this.rem };
    });
  }

  /**
   * Writes a label at the nearest place where it covers nothing, with a line to its thing if that is far.
   * @param {Label & {actor?: Actor}} label
   */
  placeLabel({ text, colour, at, radius, actor }) {
    const { rem } = this;
    const [width, height] = [this.pen.measureText(text).width + 0.5 * rem, 1.3 * rem];
    const taken = this.boxes.filter((it) => it.width);
    const isFree = (/** @type {Box} */ box) =>
      box.y > height / 2 && box.y < this.height - 1.5 * height && !taken.some((it) => overlaps(it, box));
    for (const gap of [1, 1.5 * rem, 3 * rem, 5 * rem]) {
      const box = SIDES.map(([right, down]) => ({
        x: Math.max(width / 2, Math.min(this.width - width / 2, at[0] + right * (radius + gap + width / 2))),
        y: at[1] + down * (radius + gap + height / 2),
        width,
        height,
      })).find(isFree);
      if (!box) continue;
      if (gap > 1) this.leader(at, radius, box, colour);
      this.boxes.push({ ...box, actor, text });
      return this.label(text, [box.x, box.y], colour, "center");
    }
  }

  /**
   * @param {number[]} at
   * @param {number} radius
   * @param {Box} box
   * @param {string} colour
   */
  leader([x, y], radius, box, colour) {
    const endX = Math.max(box.x - box.width / 2, Math.min(box.x + box.width / 2, x));
    const endY = Math.max(box.y - box.height / 2, Math.min(box.y + box.height / 2, y));
    const share = radius / Math.hypot(endX - x, endY - y);
    this.use(colour, 0.07, 0.7);
    this.line([[x + (endX - x) * share, y + (endY - y) * share], [endX, endY]]);
  }
}

/**
 * A thing's item in the legend: its shape, its colour and its words.
 * @param {Thing} thing
 */
function legendItem({ actor: { kind, isAircraft, isScenery }, state }) {
  if (isScenery) return isAircraft ? [kind, "scenery", "other aircraft"] : ["pickup", "scenery", "not in the mission"];
  if (state === DEAD && kind !== "pickup") return ["dead", kind, kind === "car" ? "wreck" : "dead"];
  return [kind, kind, KINDS.get(kind)?.replace(/^the /, "") ?? kind];
}

/**
 * The legend has what is on the map just now.
 * @param {MapSheet} sheet
 */
function showLegend(sheet) {
  const { things, rockets, volleys } = sheet.scene;
  const shown = things.filter((thing) => sheet.shows(thing));
  const items = shown.map(legendItem);
  if (volleys.length) items.push(["shot", "rocket", "who shoots whom"]);
  if (rockets.length) items.push(["rocket", "rocket", "rocket"]);
  const plane = shown.find(({ actor, state }) => MISSION_KINDS.includes(actor.kind) && state !== GONE);
  const hasCircle = plane && HIT_RADIUS * sheet.scale > 2 * sheet.rem;
  if (hasCircle) items.push(["circle", plane.actor.kind, "a rocket in here hits"]);
  const unique = [...new Map(items.map((item) => [item[2], item])).values()];
  if (byId("legend").textContent === unique.map(([, , words]) => words).join("")) return;
  byId("legend").replaceChildren(...unique.map(([shape, colour, words]) => {
    const template = /** @type {HTMLTemplateElement} */ (document.querySelector("#legend-item"));
    const item = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
    item.querySelector("svg")?.setAttribute("class", colour);
    item.querySelector("path")?.setAttribute("d", SHAPES[shape] ?? AEROPLANE);
    item.append(words);
    return item;
  }));
}
