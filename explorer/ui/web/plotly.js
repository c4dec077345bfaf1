// Loads plotly.js, and has it draw a flat figure's axes: the backdrop that the overlay draws on.
const MOST_KEPT = 200;
const backdrops = new Map();
let loading, easel;

export let Plotly;

export function loadPlotly(address) {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve((Plotly = window.Plotly));
    script.onerror = () => reject(((loading = null), new Error("plotly.js did not load")));
    document.head.append(script);
  }));
}

// The drawn axes of a layout, given as JSON, and where they lie. Plotly takes a frame or two over
// each, so small multiples, and pages that are seen again, get copies.
export function backdrop(layout) {
  if (!backdrops.has(layout)) {
    if (backdrops.size === MOST_KEPT) backdrops.delete(backdrops.keys().next().value);
    backdrops.set(layout, drawn(JSON.parse(layout)));
  }
  const { node, axes } = backdrops.get(layout);
  return { node: node.cloneNode(true), axes };
}

function drawn(layout) {
  easel ??= document.body.appendChild(document.createElement("div"));
  // Plotly measures text, so the easel is laid out while it works.
  easel.style.cssText = "position: fixed; visibility: hidden";
  Plotly.react(easel, [], layout, { staticPlot: true });
  easel.style.display = "none";
  const node = easel.cloneNode(true);
  node.removeAttribute("style");
  // These clip traces, of which there are none, and their ids would repeat.
  for (const clips of node.querySelectorAll("defs")) clips.remove();
  const { xaxis, yaxis } = easel._fullLayout;
  return { node, axes: [new Axis(xaxis, false), new Axis(yaxis, true)] };
}

class Axis {
  constructor({ _offset, _length, range, type }, upward) {
    Object.assign(this, { start: _offset, length: _length, log: type === "log" });
    [this.from, this.to] = upward ? [range[1], range[0]] : range;
  }

  pixel(value) {
    const linear = this.log ? Math.log10(value) : value;
    return this.start + ((linear - this.from) / (this.to - this.from)) * this.length;
  }

  value(pixel) {
    const linear = this.from + ((pixel - this.start) / this.length) * (this.to - this.from);
    return this.log ? 10 ** linear : linear;
  }

  clamp(pixel) {
    return Math.min(Math.max(pixel, this.start), this.start + this.length);
  }
}
