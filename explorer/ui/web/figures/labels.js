// Keeps a figure's labels off each other, and inside its frame.

/**
 * Text beside a point. `h` and `v` are −1, 0 or 1: to its left or right, and above or below it.
 * @typedef {object} Label
 * @property {number[]} point In pixels.
 * @property {number} h
 * @property {number} v
 * @property {number} gap The room left for a marker.
 * @property {{size: number, weight: number}} font
 * @property {string} words
 * @property {boolean} [pinned] Anywhere else it would mislead, so it is left out rather than moved.
 */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const SIDES = [-1, 1, 0].flatMap((v) => [1, -1, 0].map((h) => ({ h, v }))).slice(0, -1);
const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
  new OffscreenCanvas(1, 1).getContext("2d")
);
/** @type {Map<string, number>} Each character's width in ems. A drag's labels keep changing. */
const widths = new Map();

/**
 * @param {string} words
 * @param {number} size
 * @param {number} weight
 */
export function textWidth(words, size, weight) {
  let ems = 0;
  for (const character of words) {
    if (!widths.has(character)) {
      pen.font = '100px "Source Sans", sans-serif';
      widths.set(character, pen.measureText(character).width / 100);
    }
    ems += widths.get(character) ?? 0;
  }
  return ems * size * (weight > 400 ? 1.06 : 1);
}

/**
 * Each label where it was asked for, if that is free, and otherwise in the nearest free place.
 * Earlier labels choose first. One that has no free place is left out.
 * @param {Label[]} labels
 * @param {Box} frame
 * @returns {Label[]}
 */
export function placeLabels(labels, frame) {
  /** @type {Box[]} */
  const taken = [];
  return labels.flatMap((label) => {
    const width = textWidth(label.words, label.font.size, label.font.weight);
    // A curve's name stands in the right margin.
    const inMargin = label.h === 1 && label.point[0] > frame.x + frame.width - 1 && label.v === 0;
    for (const tried of places(label, inMargin)) {
      const box = boxOf(tried, width);
      if ((inMargin || holds(frame, box)) && !taken.some((other) => overlap(box, other))) {
        taken.push(box);
        return [tried];
      }
    }
    return [];
  });
}

/**
 * @param {Label} label
 * @param {boolean} inMargin
 */
function* places(label, inMargin) {
  const distance = (/** @type {{h: number, v: number}} */ side) =>
    Math.abs(side.h - label.h) + 1.1 * Math.abs(side.v - label.v);
  yield label;
  if (label.pinned) return;
  const sides = inMargin ? [label] : SIDES.toSorted((a, b) => distance(a) - distance(b));
  for (const lines of [0, -0.5, 0.5, -1, 1, -1.5, 1.5, -2.2, 2.2]) {
    const point = [label.point[0], label.point[1] + lines * label.font.size];
    for (const { h, v } of sides) yield { ...label, point, h, v, gap: Math.max(label.gap, 4) };
  }
}

/**
 * @param {Label} label
 * @param {number} width
 * @returns {Box}
 */
function boxOf({ point, h, v, gap, font }, width) {
  const x = point[0] + h * gap + ((h - 1) * width) / 2;
  return { x, y: point[1] + v * gap + ((v - 1) * font.size) / 2, width, height: font.size };
}

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width + 2 && b.x < a.x + a.width + 2 && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(frame: Box, box: Box) => boolean} */
const holds = (frame, box) =>
  box.x > frame.x - 3 &&
  box.y > frame.y - 6 &&
  box.x + box.width < frame.x + frame.width + 6 &&
  box.y + box.height < frame.y + frame.height + 3;
