// Drawing on a canvas, and the chart over the timeline.

/** A cleared canvas, measured in CSS pixels and coloured by the style sheet. */
class Sheet {
  /** @param {HTMLElement} element */
  constructor(element) {
    const canvas = /** @type {HTMLCanvasElement} */ (element);
    this.style = getComputedStyle(document.documentElement);
    this.rem = parseFloat(this.style.fontSize);
    this.width = canvas.clientWidth;
    this.height = canvas.clientHeight;
    const [width, height] = [this.width, this.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.pen.clearRect(0, 0, this.width + 1, this.height + 1);
    this.font(0.8);
    this.pen.lineJoin = this.pen.lineCap = "round";
    this.pen.textBaseline = "middle";
  }

  /**
   * @param {number} size in rem
   * @param {number} weight
   */
  font(size, weight = 400) {
    this.pen.font = `${weight} ${size * this.rem}px system-ui, sans-serif`;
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

/** @param {number[]} values */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/**
 * An aircraft's height against time, or the health of a char or car.
 * @param {Actor | undefined} actor
 * @param {(Thing | undefined)[]} track its state at even steps through the recording
 * @param {number} progress from 0 to 1
 */
function drawProfile(actor, track, progress) {
  const sheet = new Sheet(byId("profile"));
  const { width, height, rem } = sheet;
  if (!actor || !height) return;
  const measure = HAS_HEALTH.includes(actor.kind) ? "health" : "z";
  const values = track.map((thing) => thing?.[measure] ?? NaN);
  const [low, high] = extent([0, 10, ...values.filter(Number.isFinite)]);
  const scale = (height - 1.2 * rem) / (high - low);
  const points = values.map((value, i) => [(i * width) / (values.length - 1 || 1), height - 1 - (value - low) * scale]);
  for (let start = 0, end = 0; start < points.length; start = ++end) {
    while (Number.isFinite(values[end])) end++;
    if (end === start) continue;
    const pen = sheet.use(actor.kind, 0.12);
    sheet.line(points.slice(start, end));
    pen.lineTo(points[end - 1][0], height);
    pen.lineTo(points[start][0], height);
    sheet.use(actor.kind, 0, 0.12).fill();
  }
  sheet.use("ink");
  sheet.line([[progress * width, rem], [progress * width, height]]);
  const title = `${measure === "z" ? "Height" : "Health"} of ${actor.name}, up to ${Math.round(high)}`;
  sheet.label(title, [0, 0.5 * rem], "faint");
}
