// An embed that has been touched has the keyboard. It gives back the keys that are not its own.

const KEPT = ["Tab", "Shift", "Control", "Alt", "Meta"];

/** @param {{root: HTMLElement, on: Function}} view */
export function passKeysOn({ root, on }) {
  const embedded = () => window !== parent && root.querySelector(":scope > .embed");
  // Arrow keys move a control that was reached by Tab, and the slides after one that was dragged.
  on(root, "pointerup", () => {
    const held = document.activeElement;
    if (embedded() && held instanceof HTMLElement && held.matches("button, [type=range]")) held.blur();
  });
  const pass = (/** @type {KeyboardEvent} */ event) => {
    if (!embedded() || KEPT.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    const inControl = root.contains(document.activeElement);
    if (inControl && !event.key.startsWith("Page")) return;
    // A key does what it would in a plain page, which it scrolls or reloads. Only Space's scrolling
    // stops at a frame's edge in Chromium. Under a page of another origin, that takes a second press.
    const pages = event.key === " " && frameElement;
    if (pages) parent.scrollBy(0, (event.shiftKey ? -0.875 : 0.875) * parent.innerHeight);
    if (inControl || pages) event.preventDefault();
    event.stopImmediatePropagation();
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
    // A deck unloads this frame a few slides on, and would then hear no keys at all.
    parent.focus();
  };
  on(window, "keydown", pass, true);
}
