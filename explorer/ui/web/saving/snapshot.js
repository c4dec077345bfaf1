// What is on the screen as a standalone SVG: its figures, formulas, text, boxes and rules.
import { scenesDrawn } from "../figures/scenes.js";

const SVG = "http://www.w3.org/2000/svg";
const LEFT_OUT = ".spoken, .handle, .corner";
// What the page's stylesheet gives to the marks inside a figure.
const STYLED = ["paint-order", "stroke-width", "stroke-opacity", "stroke-linejoin", "white-space"];

/**
 * @param {Element} root
 * @param {string} [paper] The background. Without it, the picture is transparent.
 */
export async function snapshot(root, paper) {
  const { x, y, width, height } = root.getBoundingClientRect();
  const svg = make("svg", { width, height, viewBox: `${x} ${y} ${width} ${height}` });
  svg.append(make("style", {}, await fontFace()));
  if (paper) svg.append(make("rect", { x, y, width, height, fill: paper }));
  svg.append(...[...root.childNodes].flatMap(shapes));
  return svg;
}

/**
 * @param {Node} node
 * @returns {Element[]}
 */
function shapes(node) {
  if (node instanceof Text) return lines(node);
  if (!(node instanceof Element) || node.matches(LEFT_OUT)) return [];
  const [style, box] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden") return [];
  const place = { x: box.x, y: box.y, width: box.width, height: box.height };
  if (node instanceof SVGSVGElement) return [drawing(node, place, style.color)];
  // WebGL forgets a picture once it is on the screen, so a 3-D scene is drawn again to be read.
  /** @type {any} */ (node)._fullLayout?.scene?._scene.glplot.redraw();
  if (node instanceof HTMLCanvasElement) return [make("image", { ...place, href: node.toDataURL() })];
  return [...decorations(node, style, box), ...[...node.childNodes].flatMap(shapes)];
}

/**
 * @param {SVGSVGElement} original
 * @param {Record<string, number>} place
 * @param {string} color
 */
function drawing(original, place, color) {
  const copy = /** @type {SVGSVGElement} */ (original.cloneNode(true));
  const [marks, copies] = [original, copy].map((svg) => svg.querySelectorAll(".overlay :is(path, text)"));
  marks.forEach((mark, index) => {
    const style = getComputedStyle(mark);
    copies[index].setAttribute("style", STYLED.map((name) => `${name}: ${style.getPropertyValue(name)}`).join("; "));
  });
  for (const grab of copy.querySelectorAll(".grab")) grab.remove();
  const viewBox = original.getAttribute("viewBox") ?? `0 0 ${original.clientWidth} ${original.clientHeight}`;
  const svg = make("svg", { ...place, viewBox, color, overflow: "visible" });
  svg.append(...copy.childNodes);
  return svg;
}

/**
 * An element's background, its borders, and the dot that a method's name has before it.
 * @param {Element} node
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 */
function decorations(node, style, { x, y, width, height }) {
  const found = [];
  const rect = { x, y, width, height, rx: Math.min(parseFloat(style.borderTopLeftRadius), height / 2) };
  if (style.backgroundColor !== "rgba(0, 0, 0, 0)") found.push(make("rect", { ...rect, fill: style.backgroundColor }));
  const border = { fill: "none", stroke: style.borderBottomColor, "stroke-width": parseFloat(style.borderBottomWidth) };
  if (parseFloat(style.borderLeftWidth)) found.push(make("rect", { ...rect, ...border }));
  else if (border["stroke-width"]) found.push(make("path", { d: `M${x},${y + height}h${width}`, ...border }));
  if (node.matches(".key")) {
    const dot = getComputedStyle(node, "::before");
    const r = parseFloat(dot.width) / 2;
    found.push(make("circle", { cx: x + r, cy: y + 0.54 * height, r, fill: dot.backgroundColor }));
  }
  return found;
}

/**
 * A `<text>` for each line that the browser broke some text into.
 * @param {Text} node
 */
function lines(node) {
  /** @type {{text: string, box: DOMRect, right: number}[]} */
  const found = [];
  const range = new Range();
  for (const { 0: char, index } of node.data.matchAll(/./gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + char.length);
    const [box, last] = [range.getBoundingClientRect(), found.at(-1)];
    if (last && box.top < last.box.top + box.height / 2) {
      last.text += char;
      if (char.trim()) last.right = box.right;
    } else if (box.width && char.trim()) found.push({ text: char, box, right: box.right });
  }
  if (!found.length || !node.parentElement) return [];
  const { color, fontFamily, fontSize, fontStyle, fontWeight } = getComputedStyle(node.parentElement);
  const font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = font;
  const ascent = ruler.measureText("").fontBoundingBoxAscent;
  // A program that cannot use the font in the file takes the next, which is wider, and may ignore
  // textLength. So each line is squeezed for that font, and a browser stretches it back.
  ruler.font = font.replace(/"Source Sans[^,]*,/g, "");
  return found.map(({ text, box, right }) => {
    const textLength = Math.max(ruler.measureText(text.trimEnd()).width, right - box.x);
    const transform = `matrix(${((right - box.x) / textLength).toFixed(4)} 0 0 1 ${box.x.toFixed(2)} 0)`;
    const place = { y: box.y + ascent, textLength, lengthAdjust: "spacingAndGlyphs", transform };
    return make("text", { ...place, fill: color, style: `font: ${font}; white-space: pre` }, text.trimEnd());
  });
}

/** The page's upright typeface, as a rule that holds the font itself. */
async function fontFace() {
  for (const sheet of document.styleSheets) {
    if (sheet.href && !sheet.href.startsWith(location.origin)) continue;
    for (const rule of sheet.cssRules) {
      if (!(rule instanceof CSSFontFaceRule) || !/Source Sans/.test(rule.cssText) || /italic/.test(rule.cssText)) continue;
      const address = new URL(rule.cssText.match(/url\("(.*?)"\)/)?.[1] ?? "", sheet.href ?? location.href);
      // Without the network the picture is still made, in the next font of its list.
      const font = await fetch(address).then((response) => response.blob(), () => null);
      if (font) return `@font-face { font-family: "Source Sans"; font-weight: 200 900; src: url(${await dataUrl(font)}) }`;
    }
  }
  return "";
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`);
    reader.readAsDataURL(blob);
  });
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function make(tag, attributes, text = "") {
  const node = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, `${typeof value === "number" ? +value.toFixed(2) : portable(value)}`);
  }
  node.textContent = text;
  return node;
}

/**
 * A mixed colour is computed as `color(srgb …)`, which programs other than browsers draw black.
 * @param {string} value
 */
const portable = (value) =>
  value.replace(/^color\(srgb (\S+) (\S+) ([^\s)]+)(?: \/ (\S+))?\)$/, (_, red, green, blue, alpha = 1) =>
    `rgba(${[red, green, blue].map((share) => Math.round(255 * share))},${alpha})`,
  );

/**
 * Printing leaves WebGL out, so each 3-D scene is laid over with a picture of itself.
 * @param {Element} root
 */
export async function flattenScenes(root) {
  for (const old of root.querySelectorAll("canvas + img")) old.remove();
  for (const canvas of root.querySelectorAll("canvas")) {
    /** @type {any} */ (canvas.closest(".js-plotly-plot"))?._fullLayout.scene._scene.glplot.redraw();
    const image = Object.assign(new Image(), { src: canvas.toDataURL() });
    image.style.cssText = canvas.style.cssText;
    canvas.after(image);
    await image.decode();
  }
}

/** @param {Element} svg */
export const markup = (svg) => new XMLSerializer().serializeToString(svg);

/** Resolves once what has been drawn is on the screen, a 3-D scene included. */
export async function painted() {
  await Promise.all([document.fonts.ready, scenesDrawn()]);
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}
