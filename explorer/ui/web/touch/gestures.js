// A swipe scrolls. A finger changes a value only from a handle, by a tap, or sideways on a slider.

// In pixels: how far a finger goes before its direction counts.
const SLOP = 8;
// In milliseconds: browsers send a tap's mouse events after the finger has lifted.
const AFTERMATH = 400;
// In milliseconds: a touch this soon after scrolling is there to stop it.
const GLIDE = 120;

let scrolled = -Infinity;
const noteScrolling = (/** @type {Event} */ { timeStamp }) => {
  scrolled = timeStamp;
};
addEventListener("scroll", noteScrolling, { capture: true, passive: true });

/**
 * Calls `tapped` if this touch ends where it began.
 * @param {PointerEvent} down
 * @param {() => void} tapped
 */
export function onTap(down, tapped) {
  if (down.timeStamp - scrolled < GLIDE) return;
  const over = new AbortController();
  const follow = (/** @type {PointerEvent} */ { type, clientX, clientY }) => {
    const near = Math.hypot(clientX - down.clientX, clientY - down.clientY) <= SLOP;
    if (near && type === "pointerup") tapped();
    if (!near || type !== "pointermove") over.abort();
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, follow, { capture: true, signal: over.signal });
  }
}

/**
 * The handle that a finger has landed on: the nearest, where several are within its reach.
 * @param {PointerEvent} down
 * @param {Element} handles
 */
export function touchedHandle({ target, clientX, clientY }, handles) {
  if (!(target instanceof Element && target.matches(".handle"))) return;
  const distance = (/** @type {Element} */ handle) => {
    const { x, y, width, height } = handle.getBoundingClientRect();
    return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
  };
  return [...handles.children].reduce((best, handle) => (distance(handle) < distance(best) ? handle : best));
}

/**
 * Browsers differ in what a touch does to a range input, and Chromium moves it to wherever a swipe
 * begins. So under a finger their own changes are undone, and these are made in their place.
 * It must listen before anything else in the view does.
 * @param {{root: HTMLElement, on: Function}} view
 */
export function steerSliders({ root, on }) {
  /** @type {{track: HTMLInputElement, down: PointerEvent, value: string, sliding: boolean} | undefined} */
  let touch;
  let timer = 0;

  const moveTo = (/** @type {number} */ x) => {
    if (!touch) return;
    const { left, width } = touch.track.getBoundingClientRect();
    const style = getComputedStyle(touch.track);
    const thumb = parseFloat(style.getPropertyValue("--thumb")) * parseFloat(style.fontSize);
    touch.track.value = touch.value = `${Math.min(Math.max((x - left - thumb / 2) / (width - thumb), 0), 1)}`;
    touch.track.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const press = (/** @type {PointerEvent} */ down) => {
    clearTimeout(timer);
    const track = down.target;
    const ours = down.pointerType === "touch" && track instanceof HTMLInputElement && track.type === "range";
    touch = ours ? { track, down, value: track.value, sliding: false } : undefined;
    if (ours) onTap(down, () => moveTo(down.clientX));
  };
  const move = (/** @type {PointerEvent} */ { pointerId, clientX, clientY }) => {
    if (pointerId !== touch?.down.pointerId) return;
    const [across, down] = [clientX - touch.down.clientX, clientY - touch.down.clientY].map(Math.abs);
    touch.sliding ||= across > SLOP && across > 1.5 * down;
    if (touch.sliding) moveTo(clientX);
  };
  const undo = (/** @type {Event} */ event) => {
    if (!event.isTrusted || event.target !== touch?.track) return;
    touch.track.value = touch.value;
    event.stopImmediatePropagation();
  };
  const lift = () => {
    timer = setTimeout(() => {
      touch = undefined;
    }, AFTERMATH);
  };
  on(root, "pointerdown", press, true);
  on(root, "pointermove", move, true);
  on(root, "input", undo, true);
  for (const type of ["touchend", "touchcancel"]) on(root, type, lift, true);
}
