// Shows a Plotly figure. Plotly draws the axes, and whatever is not a plain scatter trace. The
// scatter traces and the title, which change on every frame, go on an SVG overlay.
import { Handles } from "./handles.js";
import { Overlay } from "./overlay.js";

// Type and lines keep their proportion to the page's text, whose usual size this is.
const TEXT_SIZE = 15;
let Plotly, loading;

export function loadPlotly(address) {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve((Plotly = window.Plotly));
    script.onerror = () => reject(((loading = null), new Error("plotly.js did not load")));
    document.head.append(script);
  }));
}

export class Figure {
  constructor(node, session) {
    this.node = node;
    this.sheet = node.appendChild(document.createElement("div"));
    this.sheet.className = "zoomed";
    this.plot = this.sheet.appendChild(document.createElement("div"));
    this.overlay = new Overlay(this.sheet);
    this.handles = new Handles(this, session);
    this.measure();
    this.observer = new ResizeObserver(() => this.measure() && this.spec && this.draw());
    this.observer.observe(node);
  }

  // Returns whether the size changed.
  measure() {
    const zoom = parseFloat(getComputedStyle(this.node).fontSize) / TEXT_SIZE;
    const [width, height] = [this.node.clientWidth, this.node.clientHeight].map((length) =>
      Math.max(Math.floor(length / zoom), 80),
    );
    if (zoom === this.zoom && width === this.width && height === this.height) return false;
    Object.assign(this, { zoom, width, height });
    this.sheet.style.cssText = `width: ${width}px; height: ${height}px; transform: scale(${zoom})`;
    return true;
  }

  show(block) {
    this.block = block;
    this.spec = block.figure;
    this.draw();
  }

  draw() {
    const { data, layout } = this.spec;
    const flat = !layout.scene;
    const still = data.filter((trace) => trace.type !== "scatter");
    const { width, height } = this;
    const frame = { ...layout, width, height, ...(flat && { title: undefined }) };
    const signature = JSON.stringify([frame, still]);
    if (signature !== this.signature) {
      this.signature = signature;
      // Plotly writes into what it is given, so it gets a copy.
      const [copy, traces] = JSON.parse(signature);
      if (!flat) copy.scene.camera = this.camera ?? copy.scene.camera;
      Plotly.react(this.plot, traces, copy, { staticPlot: flat, displayModeBar: false });
      this.place();
    }
    if (!flat) return;
    const moving = data.filter((trace) => trace.type === "scatter");
    this.overlay.draw(moving, layout, this.axes);
    this.handles.show(this.block.handles, this.block.click);
  }

  // Where the user has turned a 3-D scene to.
  get camera() {
    return this.plot._fullLayout?.scene?._scene?.getCamera();
  }

  // The figure as Plotly itself draws it, on a 1920 × 1080 slide.
  async image(format) {
    const { data, layout } = structuredClone(this.spec);
    if (layout.scene) layout.scene.camera = this.camera;
    else if (!layout.title.text) {
      Object.assign(layout.title, { text: escaped(this.node.ariaLabel), font: { size: 14 } });
      layout.margin.t = 30;
    }
    // Without the page's own font, labels in the right margin run wider.
    for (const side in layout.margin) layout.margin[side] = 1.2 * layout.margin[side] + 14;
    const url = await Plotly.toImage({ data, layout }, { format, width: 960, height: 540, scale: 2 });
    return (await fetch(url)).blob();
  }

  // Reads where Plotly put the axes, for the overlay, the handles and the corner's buttons.
  place() {
    const { xaxis, yaxis } = this.plot._fullLayout;
    if (!xaxis) return;
    this.axes = [new Axis(xaxis, false), new Axis(yaxis, true)];
    const { style } = this.node.parentElement;
    style.setProperty("--left", `${xaxis._offset * this.zoom}px`);
    style.setProperty("--top", `${yaxis._offset * this.zoom}px`);
    style.setProperty("--right", `${(this.width - xaxis._offset - xaxis._length) * this.zoom}px`);
  }

  // Gives pointers' positions in the figure's units. It measures once, to spare each move a layout.
  locator() {
    const { left, top } = this.sheet.getBoundingClientRect();
    return ({ clientX, clientY }) =>
      [clientX - left, clientY - top].map((px, i) => this.axes[i].value(px / this.zoom));
  }

  remove() {
    this.observer.disconnect();
    Plotly.purge(this.plot);
  }
}

// Plotly reads text as HTML.
const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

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
