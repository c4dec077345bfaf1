// What only a browser can do for a saved figure: draw its 3-D scene, and turn its SVG into a PNG.
import { Figure } from "../figure.js";
import { markup, painted, snapshot } from "./snapshot.js";

// A PNG has this many pixels along its longer side.
const PNG_SIZE = 1920;
const MARGIN = 3;

/**
 * The SVG, with each 3-D scene drawn into the room that was left for it.
 * @param {string} source
 * @param {Element} view It holds the scenes as the user has turned them.
 * @param {Element} parent Where they can be drawn again, off the screen.
 * @param {boolean} transparent
 */
export async function finished(source, view, parent, transparent) {
  const svg = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const rooms = svg.querySelectorAll("[data-scene]");
  for (const room of rooms) {
    const shown = /** @type {any} */ (view.querySelector(`[data-figure="${room.getAttribute("data-scene")}"]`)).figure;
    const spec = structuredClone(shown.spec);
    spec.layout.scene.camera = shown.camera;
    if (transparent) spec.layout.paper_bgcolor = "rgba(0,0,0,0)";
    const sheet = parent.appendChild(document.createElement("div"));
    sheet.className = "picture saving-sheet";
    sheet.style.cssText = `width: ${room.getAttribute("width")}px; height: ${room.getAttribute("height")}px`;
    const canvas = sheet.appendChild(Object.assign(document.createElement("div"), { className: "canvas" }));
    const figure = /** @type {any} */ (new Figure(canvas, null));
    figure.show({ figure: spec, handles: [] });
    await painted();
    const scene = await snapshot(sheet);
    room.replaceWith(scene);
    for (const side of ["x", "y"]) scene.setAttribute(side, `${room.getAttribute(side)}`);
    figure.remove();
    sheet.remove();
  }
  return rooms.length ? cropped(svg) : svg;
}

/**
 * Cuts the picture down to what differs from its corner, since a scene does not fill its room.
 * @param {Element} svg
 */
async function cropped(svg) {
  const context = await raster(svg, 1);
  const { width, height } = context.canvas;
  const pixels = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      if (pixels[y * width + x] === pixels[width + 1]) continue;
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), y];
    }
  }
  const [x, y] = `${svg.getAttribute("viewBox")}`.split(" ").map(Number);
  const size = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  svg.setAttribute("viewBox", [x + left - MARGIN, y + top - MARGIN, ...size].join(" "));
  svg.setAttribute("width", `${size[0]}`);
  svg.setAttribute("height", `${size[1]}`);
  return svg;
}

/**
 * @param {Element} svg
 * @param {number} scale
 */
async function raster(svg, scale) {
  const image = Object.assign(new Image(), { src: addressOf(svg) });
  await image.decode();
  const [width, height] = sides(svg).map((side) => Math.round(scale * side));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/**
 * @param {Element} svg
 * @returns {Promise<Blob | null>}
 */
export async function png(svg) {
  const { canvas } = await raster(svg, PNG_SIZE / Math.max(...sides(svg)));
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {Element} svg */
const sides = (svg) => ["width", "height"].map((side) => Number(svg.getAttribute(side)));

/** @param {Element} svg */
export const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(markup(svg))}`;
