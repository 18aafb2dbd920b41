// The three canvases: the map, the close-up and the height profile.

/** @typedef {{x: number, y: number, span: number}} View its centre, and the units on its shorter side */

const HIT_RADIUS = 25;

/** Half of an aeroplane that points up, from nose to tail. */
const OUTLINE = [[0, -10], [1.5, -7], [1.5, -3], [10, 0], [10, 2.5], [1.5, 1.5], [1, 6.5], [4.5, 8.5], [4.5, 10], [0, 9]];
const AEROPLANE = new Path2D(`M${[...OUTLINE, ...OUTLINE.map(([x, y]) => [-x, y]).reverse()].join(" ")}Z`);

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
    const points = nodes.map(([x, y]) => this.place({ x: x / 100, y: y / 100 }));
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
   * Returns its name and the place for that, to be written over all the aircraft.
   * @param {Aircraft} plane
   * @param {boolean} canBeHit
   * @param {boolean} bold
   */
  aircraft(plane, canBeHit, bold) {
    const [x, y] = this.place(plane);
    const colour = plane.hit ? "rocket" : plane.kind;
    const radius = canBeHit ? HIT_RADIUS * this.scale : 0;
    const size = this.rem * (bold ? 0.95 : 0.65);
    this.use(colour, 0.1, 0.14);
    this.disc([x, y], radius);
    this.use(colour, 0.1).stroke();
    this.pen.save();
    this.pen.translate(x, y);
    this.pen.rotate(plane.heading);
    this.pen.scale(size / 10, size / 10);
    this.use("panel", 3 / this.rem).stroke(AEROPLANE);
    this.use(colour).fill(AEROPLANE);
    this.pen.restore();
    if (radius > 1.5 * this.rem) {
      this.label(`${HIT_RADIUS} units`, [x, y + radius + 0.7 * this.rem], colour, "center");
    }
    const at = [x, y - Math.max(radius, size) - 0.7 * this.rem];
    return { text: plane.hit ? `${plane.label}, hit` : plane.label, at, centre: [x, y], colour };
  }

  /**
   * Leaves out those that would cover an earlier one, or an earlier one's aircraft.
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

  /**
   * @param {Game} game
   * @param {Sky} sky
   * @param {{kind: string, label: string} | undefined} chosen
   */
  scene(game, sky, chosen) {
    for (const route of game.routes) this.route(route, route.name === chosen?.kind);
    const isChosen = (/** @type {Aircraft} */ plane) => plane.label === chosen?.label;
    const chosenLast = sky.aircraft
      .filter((plane) => isChosen(plane) || !isUnmoved(plane))
      .sort((a, b) => +isChosen(a) - +isChosen(b));
    const names = chosenLast.map((plane) => {
      const canBeHit = plane.kind === "airtrain" ? !!game.airtrainsFall : plane.kind !== "maverick";
      return this.aircraft(plane, canBeHit, isChosen(plane));
    });
    this.names(names.reverse());
    for (const rocket of sky.rockets) {
      this.use("rocket", 0, 0.25);
      this.disc(this.place(rocket), 0.55 * this.rem);
      this.use("rocket");
      this.disc(this.place(rocket), 0.25 * this.rem);
    }
  }
}

/**
 * The view that shows all of these routes.
 * @param {Route[]} routes
 * @param {number} aspect the map's width over its height
 * @returns {View}
 */
function fittingView(routes, aspect) {
  const nodes = routes.flatMap((route) => route.nodes);
  if (!nodes.length) return { x: 0, y: 0, span: 4000 };
  const [[west, east], [south, north]] = [0, 1].map((i) => extent(nodes.map((at) => at[i] / 100)));
  const span = Math.max((east - west) / Math.max(1, aspect), (north - south) * Math.min(1, aspect));
  return { x: (west + east) / 2, y: (south + north) / 2, span: Math.max(200, span * 1.25) };
}

/** @param {number[]} values */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * Height against time, over the timeline.
 * @param {number[]} heights evenly spaced over the recording; NaN where the aircraft is absent
 * @param {{kind: string, label: string}} chosen
 * @param {number} progress from 0 to 1
 * @param {number | undefined} z the height now
 */
function drawProfile(heights, chosen, progress, z) {
  const sheet = new Sheet("profile");
  const { width, height, rem } = sheet;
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
    const pen = sheet.use(chosen.kind, 0.14);
    sheet.line(points.slice(start, end));
    pen.lineTo(points[end - 1][0], height);
    pen.lineTo(points[start][0], height);
    sheet.use(chosen.kind, 0, 0.14).fill();
  }
  for (const level of levels.slice(1)) sheet.label(String(level), [0.3 * rem, down(level)], "faint");
  sheet.use("ink");
  sheet.line([[progress * width, 0], [progress * width, height]]);
  sheet.label(`Height of ${chosen.label}`, [0.3 * rem, 0.5 * rem], "ink");
  sheet.use(chosen.kind);
  if (z !== undefined) sheet.disc([progress * width, down(z)], 0.3 * rem);
}
