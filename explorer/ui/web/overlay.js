// Draws Plotly scatter traces as plain SVG, several times faster than Plotly redraws them.
import { placeLabels, textWidth } from "./figures/labels.js";

const SVG = "http://www.w3.org/2000/svg";
// Browsers misdraw coordinates far larger than this.
const FAR = 1e5;
// A corner that turns a line aside by fewer pixels than this is left out. Painting is quicker with
// fewer corners, and in a drag a curve then strays by under half a pixel.
const SLACK = { still: 0.02, moving: 0.4 };
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

export class Overlay {
  constructor(parent) {
    this.svg = child(parent, 1, "svg", { class: "overlay", "aria-hidden": true });
    // A nested <svg> clips what it holds to the axes.
    this.clipped = child(this.svg, 0, "svg", {});
    this.free = child(this.svg, 1, "g", {});
    this.lines = new Map();
    this.placed = [];
  }

  draw(traces, layout, axes, moving) {
    const slack = moving ? SLACK.moving : SLACK.still;
    const [across, up] = axes;
    const box = { x: across.start, y: up.start, width: across.length, height: up.length };
    set(this.clipped, { ...box, viewBox: Object.values(box).join(" ") });
    set(this.free, { "font-family": layout.font.family });
    const [paths, wanted] = [[], []];
    this.lines.clear();
    this.placed = traces.map((trace, index) => {
      const placed = place(trace, axes, slack, this.placed[index]);
      if (trace.text) wanted.push(...labels(trace, placed.points, axes));
      else if (trace.mode === "markers") paths.push(markers(trace, placed.points));
      else {
        paths.push(curve(trace, (placed.d ??= outline(placed))));
        this.lines.set(trace.name, placed);
      }
      return placed;
    });
    const texts = placeLabels(wanted, box).map((label) => [written(label, layout), label.words]);
    const { text, font } = layout.title;
    const [x, y] = [across.start + across.length / 2, up.start - 11];
    // A long title shrinks to fit a narrow figure.
    const room = 2 * Math.min(x, this.svg.parentElement.style.width.slice(0, -2) - x) - 4;
    const size = Math.min(font.size, Math.floor(room / textWidth(unescaped(text), 1, 400)));
    const title = { x, y, fill: font.color, "font-size": size, "text-anchor": "middle" };
    if (text) texts.push([{ ...title, "data-trace": "title" }, unescaped(text)]);

    paths.forEach((attributes, index) => child(this.clipped, index, "path", attributes));
    texts.forEach(([attributes, words], index) => {
      const node = child(this.free, index, "text", attributes);
      // A new text node would have every ancestor's style checked again, for rules with :has().
      const content = node.firstChild ?? node.appendChild(new Text());
      if (content.data !== words) content.data = words;
    });
    trim(this.clipped, paths.length);
    trim(this.free, texts.length);
  }
}

// A trace's points in pixels. Many traces stand still during a drag, and keep those they had.
function place({ x, y }, axes, slack, before) {
  if (before?.axes === axes && before.slack === slack && before.x === x.bdata && before.y === y.bdata) return before;
  const [xs, ys, points] = [decode(x), decode(y), []];
  for (let i = 0; i < xs.length; i++) points.push([axes[0].pixel(xs[i]), axes[1].pixel(ys[i])]);
  return { axes, slack, x: x.bdata, y: y.bdata, points };
}

function decode({ dtype, bdata }) {
  const text = atob(bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new (dtype === "f4" ? Float32Array : Float64Array)(bytes.buffer);
}

const near = (pixel) => Math.round(Math.min(Math.max(pixel, -FAR), FAR) * 100) / 100;

function curve({ name, legendgroup, line, fillcolor }, d) {
  const dashes = line.dash === "solid" ? "none" : line.dash;
  return { ...stroke(name, legendgroup, d, fillcolor ?? "none", line), "stroke-dasharray": dashes };
}

function outline({ points, slack }) {
  let d = "";
  let last = null;
  points.forEach((point, i) => {
    if (Number.isNaN(point[0] + point[1])) return void (last = null);
    if (last && isOnTheWay(last, point, points[i + 1], slack)) return;
    d += `${last ? "L" : "M"}${near(point[0])},${near(point[1])}`;
    last = point;
  });
  return d;
}

// Whether a line runs straight on through a point, to within `slack` pixels.
function isOnTheWay(from, point, to, slack) {
  if (!to) return false;
  const [ax, ay, bx, by] = [point[0] - from[0], point[1] - from[1], to[0] - point[0], to[1] - point[1]];
  return ax * bx + ay * by > 0 && (ax * by - ay * bx) ** 2 < slack ** 2 * Math.min(ax * ax + ay * ay, bx * bx + by * by);
}

function markers({ name, legendgroup, marker }, points) {
  const r = marker.size / 2;
  const k = 1.3 * r;
  const shape = {
    circle: `m${r},0a${r},${r} 0 1,1 ${-2 * r},0a${r},${r} 0 1,1 ${2 * r},0z`,
    square: `m${r},${r}h${-2 * r}v${-2 * r}h${2 * r}z`,
    diamond: `m${k},0l${-k},${k}l${-k},${-k}l${k},${-k}z`,
    "arrow-up": `l${r},${2 * r}h${-2 * r}z`,
    "arrow-down": `l${r},${-2 * r}h${-2 * r}z`,
    "arrow-left": `l${2 * r},${r}v${-2 * r}z`,
    "arrow-right": `l${-2 * r},${r}v${-2 * r}z`,
  }[marker.symbol];
  const drawn = points.filter(([x, y]) => !Number.isNaN(x + y));
  const d = drawn.map(([x, y]) => `M${near(x)},${near(y)}${shape}`).join("");
  return stroke(name, legendgroup, d, marker.color, marker.line);
}

function stroke(name, group, d, fill, { color, width }) {
  return { "data-trace": name, "data-group": group ?? "", d, fill, stroke: color, "stroke-width": width };
}

export const unescaped = (text) => text.replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity]);

// Each label starts where Plotly would put it.
function labels({ text, textposition, textfont, marker, cliponaxis }, points, axes) {
  const [vertical, horizontal] = textposition.split(" ");
  const h = { left: -1, center: 0, right: 1 }[horizontal];
  const v = { top: -1, middle: 0, bottom: 1 }[vertical];
  const gap = marker.size ? marker.size / 2 / 0.8 + 1 : 0;
  const inView = (point) => point.every((px, i) => Math.abs(axes[i].clamp(px) - px) < 1);
  return points.flatMap((point, i) => (inView(point) ? [{ point, h, v, gap, pinned: cliponaxis, font: textfont, words: unescaped(text[i]) }] : []));
}

function written({ point, h, v, gap, font }, layout) {
  return {
    "data-trace": "label",
    // A new x or y would have the text laid out again.
    transform: `translate(${near(point[0])},${near(point[1])})`,
    x: h * gap,
    y: 0.75 * font.size + v * gap + ((v - 1) * font.size) / 2,
    fill: font.color,
    stroke: layout.plot_bgcolor,
    "font-size": font.size,
    "font-weight": font.weight,
    "text-anchor": ["end", "middle", "start"][h + 1],
  };
}

export function child(parent, index, tag, attributes) {
  return set(parent.children[index] ?? parent.appendChild(document.createElementNS(SVG, tag)), attributes);
}

export function set(node, attributes) {
  const old = node.drawn ?? {};
  for (const name in old) if (!(name in attributes)) node.removeAttribute(name);
  for (const name in attributes) {
    if (attributes[name] !== old[name]) node.setAttribute(name, attributes[name]);
  }
  node.drawn = attributes;
  return node;
}

export function trim(parent, count) {
  for (let extra = parent.childElementCount - count; extra > 0; extra--) parent.lastChild.remove();
}
