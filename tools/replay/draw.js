// The three canvases: the map, the close-up and the height profile.

/** @typedef {{x: number, y: number, span: number}} View its centre, and the units on its shorter side */

const HIT_RADIUS = 25;

/** Half of an aeroplane that points up, from nose to tail. */
const OUTLINE = [
  [0, -10], [1.5, -7], [1.5, -3], [10, 0], [10, 2.5], [1.5, 1.5], [1, 6.5], [4.5, 8.5], [4.5, 10], [0, 9],
];
const AEROPLANE = new Path2D(`M${[...OUTLINE, ...OUTLINE.map(([x, y]) => [-x, y]).reverse()].join(" ")}Z`);
/** The entities, pointing up within a square from -10 to 10. @type {Record<string, Path2D>} */
const SHAPES = {
  player: new Path2D("M0-11L9 9L0 4L-9 9Z"),
  char: new Path2D("M0-10L6-3A7 7 0 1 1-6-3Z"),
  car: new Path2D("M-4-11H4L6-8V11H-6V-8ZM-4-5V-1H4V-5Z"),
  object: new Path2D("M-5-5H5V5H-5Z"),
  pickup: new Path2D("M0-8L8 0L0 8L-8 0Z"),
  package: new Path2D("M-8-8H8V8H-8ZM-1-6V6H1V-6Z"),
  blip: new Path2D("M-12 0A12 12 0 0 0 12 0A12 12 0 0 0-12 0M-9 0A9 9 0 0 0 9 0A9 9 0 0 0-9 0"),
  dead: new Path2D("M-8-5L-5-8L0-3L5-8L8-5L3 0L8 5L5 8L0 3L-5 8L-8 5L-3 0Z"),
};

/** A cleared canvas, measured in CSS pixels and coloured by the style sheet. */
class Sheet {
  /** @param {string} id */
  constructor(id) {
    const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById(id));
    this.style = getComputedStyle(document.documentElement);
    this.rem = parseFloat(this.style.fontSize);
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, this.width + 1, this.height + 1);
    this.pen.font = `${0.85 * this.rem}px system-ui, sans-serif`;
    this.pen.lineJoin = "round";
    this.pen.textBaseline = "middle";
  }

  /**
   * @param {string} colour a variable of the style sheet
   * @param {number} width of lines, in rem
   */
  use(colour, width = 0.08, alpha = 1) {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.getPropertyValue(`--${colour}`);
    this.pen.lineWidth = width * this.rem;
    this.pen.globalAlpha = alpha;
    return this.pen;
  }

  /** @param {number[][]} points */
  line(points) {
    this.pen.beginPath();
    for (const [x, y] of points) this.pen.lineTo(x, y);
    this.pen.stroke();
  }

  /**
   * @param {number[]} centre
   * @param {number} radius
   */
  disc([x, y], radius) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  /**
   * With a halo, so that it can be read over a path.
   * @param {string} text
   * @param {number[]} at
   * @param {string} colour
   * @param {CanvasTextAlign} align
   */
  label(text, [x, y], colour, align = "left") {
    this.pen.textAlign = align;
    this.use("panel", 0.25).strokeText(text, x, y);
    this.use(colour).fillText(text, x, y);
  }
}

/**
 * Round numbers from `low` to `high`, at least `gap` apart.
 * @param {number} low
 * @param {number} high
 * @param {number} gap
 */
function ticks(low, high, gap) {
  const power = 10 ** Math.floor(Math.log10(gap));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= gap) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

/** The world from above, with Y up. */
class MapSheet extends Sheet {
  /**
   * @param {string} id
   * @param {View} view
   */
  constructor(id, view) {
    super(id);
    this.view = view;
    this.scale = Math.max(1, Math.min(this.width, this.height)) / view.span;
  }

  /** @param {{x: number, y: number}} point */
  place({ x, y }) {
    const { view, scale } = this;
    return [this.width / 2 + (x - view.x) * scale, this.height / 2 - (y - view.y) * scale];
  }

  /**
   * @param {{x: number, y: number}} point
   * @param {number} margin how far outside the map still counts, in units
   */
  shows({ x, y }, margin = 0) {
    const { view, scale, width, height } = this;
    return Math.abs(x - view.x) <= width / 2 / scale + margin && Math.abs(y - view.y) <= height / 2 / scale + margin;
  }

  grid() {
    const { view, scale, width, height, rem } = this;
    const gap = Math.max(1, (4.5 * rem) / scale);
    const xs = ticks(view.x - width / 2 / scale, view.x + width / 2 / scale, gap);
    const ys = ticks(view.y - height / 2 / scale, view.y + height / 2 / scale, gap);
    const columns = xs.map((x) => [x, this.place({ x, y: 0 })[0]]);
    const rows = ys.map((y) => [y, this.place({ x: 0, y })[1]]);
    this.use("grid");
    for (const [, across] of columns) this.line([[across, 0], [across, height]]);
    for (const [, down] of rows) this.line([[0, down], [width, down]]);
    for (const [x, across] of columns) {
      if (across > 3.5 * rem) this.label(String(x), [across, height - 0.7 * rem], "faint", "center");
    }
    for (const [y, down] of rows) {
      if (down > 3 * rem && down < height - 1.5 * rem) this.label(String(y), [0.4 * rem, down], "faint");
    }
  }

  /**
   * @param {Route} route
   * @param {boolean} bold
   */
  route({ name, nodes, closed }, bold) {
    const points = nodes.map(([x, y]) => this.place({ x, y }));
    this.use(name, bold ? 0.16 : 0.08, bold ? 0.85 : 0.45);
    this.line(closed ? [...points, points[0]] : points);
    if (!bold) return;
    let [lastX, lastY] = [Infinity, Infinity];
    for (const [x, y] of points) {
      if (Math.hypot(x - lastX, y - lastY) < 0.6 * this.rem) continue;
      this.disc([x, y], 0.18 * this.rem);
      [lastX, lastY] = [x, y];
    }
  }

  /**
   * Where something has been.
   * @param {{x: number, y: number}[]} points
   * @param {string} colour
   */
  trail(points, colour) {
    this.use(colour, 0.12, 0.5).setLineDash([0.3 * this.rem]);
    this.line(points.filter(({ x, y }) => x || y).map((point) => this.place(point)));
    this.pen.setLineDash([]);
  }

  /**
   * Returns its name and the place for that, to be written over everything else.
   * @param {Thing} thing
   * @param {boolean} canBeHit
   * @param {boolean} bold
   */
  thing(thing, canBeHit, bold) {
    const { name, label, is } = thing.form;
    const [x, y] = this.place(thing);
    const colour = thing.hit ? "rocket" : name;
    const radius = canBeHit ? HIT_RADIUS * this.scale : 0;
    const size = this.rem * (bold ? 0.95 : 0.65) * (is === "entity" ? 0.8 : 1);
    const shape = thing.hit && is === "entity" ? SHAPES.dead : (SHAPES[name] ?? AEROPLANE);
    this.use(colour, 0.1, 0.14);
    this.disc([x, y], radius);
    this.use(colour, 0.1).stroke();
    this.pen.save();
    this.pen.translate(x, y);
    if (shape !== SHAPES.dead) this.pen.rotate(thing.heading);
    this.pen.scale(size / 10, size / 10);
    this.use("panel", 3 / this.rem).stroke(shape);
    this.use(colour).fill(shape, "evenodd");
    this.pen.restore();
    const at = [x, y - Math.max(radius, size) - 0.7 * this.rem];
    return { text: thing.hit && is === "aircraft" ? `${label}, hit` : label, at, centre: [x, y], colour };
  }

  /**
   * Leaves out those that would cover an earlier one, or the thing that it names.
   * @param {{text: string, at: number[], centre: number[], colour: string}[]} names
   */
  names(names) {
    /** @type {number[][]} */
    const taken = [];
    for (const { text, at, centre, colour } of names) {
      const isNear = (/** @type {number[]} */ [x, y]) =>
        Math.abs(x - at[0]) < 4.5 * this.rem && Math.abs(y - at[1]) < this.rem;
      if (taken.some(isNear)) continue;
      taken.push(at, centre);
      this.label(text, at, colour, "center");
    }
  }

  /** @param {{game: Game, things: Thing[], rockets: Point[], chosen: Form | undefined}} scene */
  scene({ game, things, rockets, chosen }) {
    for (const route of game.routes) this.route(route, route.name === chosen?.name);
    const isChosen = (/** @type {Thing} */ thing) => thing.form === chosen;
    const chosenLast = things
      .filter((thing) => this.shows(thing, HIT_RADIUS) && (isChosen(thing) || !isUnmoved(thing)))
      .reverse()
      .sort((a, b) => +isChosen(a) - +isChosen(b));
    const targets = [...MISSION_KINDS, "dodo", game.airtrainsFall && "airtrain"];
    const names = chosenLast.map((thing) => this.thing(thing, targets.includes(thing.form.name), isChosen(thing)));
    // A city has hundreds of pickups and objects, so only a chosen one is named.
    const isNamed = (/** @type {Thing} */ thing) => isChosen(thing) || !/^(pickup|object)$/.test(thing.form.name);
    this.names(names.filter((_, index) => isNamed(chosenLast[index])).reverse());
    for (const rocket of rockets) {
      this.use("rocket", 0, 0.25);
      this.disc(this.place(rocket), 0.55 * this.rem);
      this.use("rocket");
      this.disc(this.place(rocket), 0.25 * this.rem);
    }
  }
}

/**
 * The view that shows all of these points.
 * @param {{x: number, y: number}[]} points
 * @param {number} aspect the map's width over its height
 * @returns {View}
 */
function fittingView(points, aspect) {
  if (!points.length) return { x: 0, y: 0, span: 4000 };
  const [west, east] = extent(points.map(({ x }) => x));
  const [south, north] = extent(points.map(({ y }) => y));
  const span = Math.max((east - west) / Math.max(1, aspect), (north - south) * Math.min(1, aspect));
  return { x: (west + east) / 2, y: (south + north) / 2, span: Math.max(200, span * 1.3) };
}

/** @param {number[]} values */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * Height against time, over the timeline.
 * @param {number[]} heights evenly spaced over the recording; NaN where the thing is absent
 * @param {Form | undefined} chosen
 * @param {number} progress from 0 to 1
 * @param {number | undefined} z the height now
 */
function drawProfile(heights, chosen, progress, z) {
  const sheet = new Sheet("profile");
  const { width, height, rem } = sheet;
  if (!chosen || height < 2 * rem) return;
  const [low, high] = extent([0, 10, ...heights.filter(Number.isFinite)]);
  const scale = (height - 1.6 * rem) / (high - low);
  const down = (/** @type {number} */ value) => height - 1 - (value - low) * scale;
  const levels = ticks(low, high, (1.2 * rem) / scale);
  sheet.use("grid");
  for (const level of levels) sheet.line([[0, down(level)], [width, down(level)]]);

  const points = heights.map((value, i) => [(i * width) / (heights.length - 1 || 1), down(value)]);
  for (let start = 0, end = 0; start < points.length; start = ++end) {
    while (Number.isFinite(heights[end])) end++;
    if (end === start) continue;
    const pen = sheet.use(chosen.name, 0.14);
    sheet.line(points.slice(start, end));
    pen.lineTo(points[end - 1][0], height);
    pen.lineTo(points[start][0], height);
    sheet.use(chosen.name, 0, 0.14).fill();
  }
  for (const level of levels.slice(1)) sheet.label(String(level), [0.3 * rem, down(level)], "faint");
  sheet.use("ink");
  sheet.line([[progress * width, 0], [progress * width, height]]);
  sheet.label(`Height of ${chosen.label}`, [0.3 * rem, 0.5 * rem], "ink");
  sheet.use(chosen.name);
  if (z !== undefined) sheet.disc([progress * width, down(z)], 0.3 * rem);
}
