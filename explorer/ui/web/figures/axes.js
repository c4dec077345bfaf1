// A flat figure's frame, ticks and axis names, drawn from its Plotly layout (`plotting/axes.py`).
import { child, unescaped } from "../overlay.js";
import { textWidth } from "./labels.js";
import { ticks } from "./ticks.js";

/** @import { Tick } from "./ticks.js" */

/** Maps between a figure's units and its pixels. */
export class Axis {
  /**
   * @param {{range: number[], type?: string}} layout
   * @param {number} start
   * @param {number} length
   * @param {boolean} upward
   */
  constructor({ range, type }, start, length, upward) {
    this.start = start;
    this.length = length;
    this.log = type === "log";
    this.from = range[upward ? 1 : 0];
    this.to = range[upward ? 0 : 1];
  }

  /** @param {number} value */
  pixel(value) {
    const linear = this.log ? Math.log10(value) : value;
    return this.start + ((linear - this.from) / (this.to - this.from)) * this.length;
  }

  /** @param {number} pixel */
  value(pixel) {
    const linear = this.from + ((pixel - this.start) / this.length) * (this.to - this.from);
    return this.log ? 10 ** linear : linear;
  }

  /** @param {number} pixel */
  clamp(pixel) {
    return Math.min(Math.max(pixel, this.start), this.start + this.length);
  }
}

/**
 * Replaces what `parent` holds with the drawn axes.
 * @param {Element} parent
 * @param {any} layout With its width and height.
 * @returns {Axis[]} The horizontal one, and the vertical one.
 */
export function drawAxes(parent, layout) {
  const { width, height, xaxis, yaxis, font } = layout;
  const axes = placed(layout);
  const [[left, right], [top, bottom]] = axes.map(({ start, length }) => [start, start + length]);
  parent.replaceChildren();
  const svg = child(parent, 0, "svg", { class: "axes", width, height, "aria-hidden": true });
  const sheet = child(svg, 0, "g", { "font-family": font.family, "font-size": font.size, fill: font.color });
  /** @type {(tag: string, attributes: object, into?: Element) => Element} */
  const add = (tag, attributes, into = sheet) => child(into, into.childElementCount, tag, attributes);
  /** @type {(d: string, stroke: string) => Element} */
  const rule = (d, stroke) => add("path", { d, stroke, fill: "none" });
  /** @type {(tick: Tick) => number} */
  const widthOf = ({ words, power = "" }) => textWidth(words, font.size, 400) + textWidth(power, 0.7 * font.size, 400);
  /** @type {(name: string, tick: Tick, attributes: object) => void} */
  const label = (name, { words, power }, attributes) => {
    const text = add("text", attributes, add("g", { class: name }));
    text.append(words);
    if (power) add("tspan", { dy: "-0.55em", "font-size": "70%" }, text).append(power);
  };
  /** @type {(name: string, title: any, length: number, transform: string) => void} */
  const title = (name, { text, font: { size, color } }, length, transform) => {
    const words = unescaped(text);
    const fitted = Math.min(size, Math.floor(length / textWidth(words, 1, 400)));
    if (words) add("text", { class: name, transform, fill: color, "font-size": fitted, "text-anchor": "middle" }).append(words);
  };

  add("rect", { width, height, fill: layout.paper_bgcolor });
  add("g", { class: "images" });
  /** @type {(axis: Axis) => boolean} */
  const crossesZero = ({ from, to, log }) => !log && Math.sign(from) * Math.sign(to) < 0;
  if (xaxis.zeroline !== false && crossesZero(axes[0])) rule(`M${axes[0].pixel(0)},${top}V${bottom}`, xaxis.zerolinecolor);
  if (yaxis.zeroline !== false && crossesZero(axes[1])) rule(`M${left},${axes[1].pixel(0)}H${right}`, yaxis.zerolinecolor);
  if (xaxis.showline) rule(`M${left - 1},${top - 0.5}H${right + 1}M${left - 1},${bottom + 0.5}H${right + 1}`, xaxis.linecolor);
  if (yaxis.showline) rule(`M${left - 0.5},${top}V${bottom}M${right + 0.5},${top}V${bottom}`, yaxis.linecolor);

  const xs = xaxis.showticklabels === false ? [] : ticks(xaxis, axes[0].length, (tick) => widthOf(tick) + font.size);
  for (const tick of xs) {
    const x = axes[0].pixel(tick.value);
    // The last label moves in, if the margin has no room for half of it.
    const nudge = Math.min(width - x - widthOf(tick) / 2, 0);
    rule(`M${x},${bottom + 1}v${xaxis.ticklen}`, xaxis.tickcolor);
    label("xtick", tick, { transform: `translate(${x},${bottom})`, x: nudge, y: 6 + font.size, "text-anchor": "middle" });
  }
  const ys = yaxis.showticklabels === false ? [] : ticks(yaxis, axes[1].length, () => 1.6 * font.size);
  for (const tick of ys) {
    const y = axes[1].pixel(tick.value);
    rule(`M${left - 1},${y}h${-yaxis.ticklen}`, yaxis.tickcolor);
    label("ytick", tick, { transform: `translate(${left},${y})`, x: -7, y: 0.35 * font.size, "text-anchor": "end" });
  }

  const [middle, centre] = [(top + bottom) / 2, (left + right) / 2];
  const beside = Math.max(left - 14 - Math.max(0, ...ys.map(widthOf)), 0.85 * yaxis.title.font.size);
  // The corner's button stands to the right of this name.
  title("xtitle", xaxis.title, 2 * Math.min(centre, width - centre - 36), `translate(${centre},${bottom + (xs.length ? 40 : 22)})`);
  title("ytitle", yaxis.title, 2 * Math.min(middle, height - middle), `translate(${beside},${middle})rotate(-90)`);
  return axes;
}

/**
 * The axes fill what the margins leave, or the middle of it where their units must be equal.
 * @param {any} layout
 */
function placed({ width, height, margin: { l, r, t, b }, xaxis, yaxis }) {
  const room = [width - l - r, height - t - b].map((length) => Math.max(length, 10));
  const spans = [xaxis, yaxis].map(({ range }) => Math.abs(range[1] - range[0]));
  const unit = Math.min(room[0] / spans[0], room[1] / spans[1]);
  return [xaxis, yaxis].map((axis, i) => {
    const length = yaxis.scaleanchor ? unit * spans[i] : room[i];
    return new Axis(axis, [l, t][i] + (room[i] - length) / 2, length, i === 1);
  });
}
