// The pictures in a figure's `layout.images`, which lie under its traces.
import { child, trim } from "../overlay.js";

/**
 * Each keeps its element from frame to frame, so that the old picture stays until the new one is read.
 * @param {Element} parent
 * @param {{source: string, x: number, y: number, sizex: number, sizey: number}[]} images
 * @param {import("./axes.js").Axis[]} axes
 */
export function drawImages(parent, images, [across, up]) {
  images.forEach(({ source, x, y, sizex, sizey }, index) => {
    const [left, top] = [across.pixel(x), up.pixel(y)];
    const size = { width: across.pixel(x + sizex) - left, height: up.pixel(y - sizey) - top };
    child(parent, index, "image", { href: source, x: left, y: top, ...size, preserveAspectRatio: "none", decoding: "sync" });
  });
  trim(parent, images.length);
}
