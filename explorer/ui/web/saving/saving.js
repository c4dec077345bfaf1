// Save: a preview of one figure, cropped to its ink, and then its PNG or SVG.
import { Figure } from "../figure.js";
import { save } from "../files.js";
import { markup, painted, snapshot } from "./snapshot.js";
import { tr } from "../text/text.js";

// The figure is laid out at about this size, and the PNG has this many pixels along its longer side.
const WIDTH = 760;
const HEIGHT = 520;
const PNG_SIZE = 1920;
const MARGIN = 10;

/**
 * @param {Element} root The view.
 * @param {Element} picture
 */
export function previewSaving(root, picture) {
  const dialog = root.appendChild(document.createElement("dialog"));
  dialog.className = "saving-preview";
  dialog.ariaLabel = tr("Save this figure");
  dialog.innerHTML = `<img alt="${tr("The figure as it will be saved")}"><form method="dialog">
    <label><input type="checkbox" name="captioned" checked> ${tr("Caption")}</label>
    <textarea name="caption" rows="4" maxlength="300" aria-label="${tr("The caption’s words")}"></textarea>
    <label><input type="checkbox" name="formula" checked> ${tr("Formula")}</label>
    <label><input type="checkbox" name="transparent"> ${tr("Transparent background")}</label>
    <label>${tr("Text size")} <select name="size"><option value="13">${tr("Small")}</option>
      <option value="17" selected>${tr("Medium")}</option><option value="22">${tr("Large")}</option></select></label>
    <div class="buttons"><button type="button" class="primary" value="png">PNG</button>
      <button type="button" value="svg">SVG</button><button>${tr("Close")}</button></div></form>`;
  const [image, form] = /** @type {[HTMLImageElement, HTMLFormElement]} */ ([...dialog.children]);
  const canvas = /** @type {HTMLElement & {figure: Figure}} */ (picture.querySelector("[data-figure]"));
  const results = picture.closest(".results");
  const heading = picture.closest(".panel")?.querySelector(".heading");
  // Of an argument's cases, only one holds for the picture.
  const footer = results?.querySelector(".case[aria-current]") ?? results?.querySelector(".footer");
  const formula = (heading ?? footer)?.querySelector(".objective, .formula");
  // The headline speaks of the whole page, and so not of one figure beside its equals.
  const pictures = [...(results?.querySelectorAll(".picture") ?? [])];
  const leads = pictures.length === 1 || (picture === pictures[0] && picture.closest(".stage.lead"));
  form.caption.value = (leads && results?.querySelector(".sentence")?.textContent) || canvas.ariaLabel;
  if (!formula) form.formula.parentElement.remove();

  /** @type {Promise<Element | undefined>} */
  let drawn = Promise.resolve(undefined);
  const redraw = () => {
    const chosen = new FormData(form);
    drawn = drawn.then(async () => {
      if (!dialog.open) return;
      const caption = Object.assign(document.createElement("p"), { textContent: chosen.get("caption") });
      const above = heading?.querySelector(".key");
      const below = [chosen.has("formula") && formula, chosen.has("captioned") && caption];
      const svg = await compose(dialog, canvas.figure, above, below, chosen);
      image.src = addressOf(svg);
      return svg;
    });
  };
  form.oninput = redraw;
  form.onclick = async ({ target }) => {
    const kind = target instanceof HTMLButtonElement && target.value;
    const svg = kind && (await drawn);
    if (svg) save(`${canvas.dataset.figure}.${kind}`, kind === "svg" ? new Blob([markup(svg)]) : await png(svg));
  };
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
  redraw();
}

/**
 * Lays the figure out afresh, off the screen, between copies of what goes above and below it.
 * @param {Element} parent
 * @param {Figure} shown
 * @param {Element | null | undefined} above
 * @param {(Element | null | undefined | false)[]} below
 * @param {FormData} chosen
 */
async function compose(parent, shown, above, below, chosen) {
  const sheet = parent.appendChild(document.createElement("div"));
  sheet.className = "saving-sheet";
  sheet.style.fontSize = `${chosen.get("size")}px`;
  sheet.innerHTML = '<div class="picture"><div class="canvas"></div></div>';
  const [picture, canvas] = sheet.querySelectorAll("div");
  const spec = structuredClone(shown.spec);
  const paper = chosen.has("transparent") ? undefined : spec.layout.paper_bgcolor;
  if (!paper) Object.assign(spec.layout, { paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)" });
  if (spec.layout.scene) spec.layout.scene.camera = shown.camera;
  picture.style.cssText = `width: ${WIDTH}px; height: ${HEIGHT}px`;
  const figure = /** @type {any} */ (new Figure(canvas, null));
  figure.show({ figure: spec, handles: [] });
  if (figure.axes) {
    // Axes of equal units leave part of their box empty, and the words keep to what they fill.
    const { l, r, t, b } = spec.layout.margin;
    const [across, up] = [figure.axes[0].length + l + r, figure.axes[1].length + t + b];
    picture.style.cssText = `width: ${(across + 1) * figure.zoom}px; height: ${(up + 1) * figure.zoom}px`;
  }
  if (above) sheet.prepend(above.cloneNode(true));
  for (const part of below) if (part) sheet.append(part.cloneNode(true));
  await painted();
  const svg = await snapshot(sheet, paper);
  figure.remove();
  sheet.remove();
  return cropped(svg);
}

/**
 * Cuts the picture down to what differs from its corner, and a margin.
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
  const [width, height] = [image.width, image.height].map((length) => Math.round(scale * length));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, width, height);
  return context;
}

/**
 * @param {Element} svg
 * @returns {Promise<Blob | null>}
 */
async function png(svg) {
  const longer = Math.max(...["width", "height"].map((side) => Number(svg.getAttribute(side))));
  const { canvas } = await raster(svg, PNG_SIZE / longer);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** @param {Element} svg */
const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(markup(svg))}`;
