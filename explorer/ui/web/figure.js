// Shows a Plotly figure. Plotly draws a 3-D scene whole. A flat one's traces and title, which change
// on every frame, go on an SVG overlay over its axes.
import { drawAxes } from "./figures/axes.js";
import { Camera } from "./figures/camera.js";
import { drawImages } from "./figures/images.js";
import { awaitPlotly } from "./figures/scenes.js";
import { Handles } from "./handles.js";
import { Overlay } from "./overlay.js";
import { Plotly } from "./plotly.js";

// Type and lines keep their proportion to the page's text, whose usual size this is.
const TEXT_SIZE = 15;

export class Figure {
  constructor(node, session) {
    Object.assign(this, { node, session });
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
    this.sheet.style.cssText = `width: ${width}px; height: ${height}px; transform: scale(${zoom}); --zoom: ${zoom}`;
    return true;
  }

  show(block) {
    this.block = block;
    this.spec = block.figure;
    this.draw();
  }

  draw() {
    const { data, layout } = this.spec;
    if (layout.scene && !Plotly) return awaitPlotly(this.node, () => this.draw());
    const sized = { ...layout, width: this.width, height: this.height };
    const dimmed = (trace) => (!this.lit || this.lit(trace) ? trace : { ...trace, opacity: 0.22 * (trace.opacity ?? 1) });
    const signature = JSON.stringify(layout.scene ? [data.map(dimmed), sized] : { ...sized, title: undefined, images: undefined });
    if (signature !== this.signature) {
      this.signature = signature;
      if (layout.scene) this.drawScene(...JSON.parse(signature));
      else this.drawAxes(sized);
    }
    if (layout.scene) return;
    drawImages(this.plot.querySelector(".images"), layout.images ?? [], this.axes);
    this.overlay.draw(data, layout, this.axes, this.session?.moving);
    this.handles.show(this.block.handles, this.block.click);
  }

  // Plotly writes into what it is given, so this takes copies.
  drawScene(data, layout) {
    this.follower ??= new Camera(this.node, () => this.camera, (action) => this.session?.act(action));
    const [news, before] = [this.follower.isNews(layout.scene.camera), this.solids];
    this.solids = JSON.stringify([data, { ...layout, scene: { ...layout.scene, camera: null } }]);
    // Drawing again would stop a zoom that is still gliding.
    if (!news && this.solids === before) return;
    if (!news) layout.scene.camera = this.camera ?? layout.scene.camera;
    Plotly.react(this.plot, data, layout, { displayModeBar: false });
  }

  // Turns a 3-D scene back to its frame's own angle.
  turnBack() {
    if (!this.follower) return;
    this.follower.forget();
    this.signature = null;
    this.draw();
  }

  // In a 3-D scene, dims the traces that fail a test. With no test, none is dimmed.
  light(test) {
    this.lit = test;
    if (this.spec.layout.scene) this.draw();
  }

  drawAxes(layout) {
    const [across, up] = (this.axes = drawAxes(this.plot, layout));
    // The corners' buttons follow the axes.
    const { style } = this.node.parentElement;
    style.setProperty("--left", `${across.start * this.zoom}px`);
    style.setProperty("--top", `${up.start * this.zoom}px`);
    style.setProperty("--bottom", `${Math.max(this.height - up.start - up.length - 46, 0) * this.zoom}px`);
    style.setProperty("--right", `${(this.width - across.start - across.length) * this.zoom}px`);
  }

  // Where the user has turned a 3-D scene to.
  get camera() {
    return this.plot._fullLayout?.scene?._scene?.getCamera();
  }

  // Gives pointers' positions in the figure's units. It measures once, to spare each move a layout.
  locator() {
    const { left, top } = this.sheet.getBoundingClientRect();
    return ({ clientX, clientY }) =>
      [clientX - left, clientY - top].map((px, i) => this.axes[i].value(px / this.zoom));
  }

  remove() {
    this.observer.disconnect();
    Plotly?.purge(this.plot);
  }
}
