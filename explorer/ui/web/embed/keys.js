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
    // Otherwise the key does what it would in a plain page: it scrolls that, or reloads it.
    if (inControl) event.preventDefault();
    event.stopImmediatePropagation();
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
    // A deck unloads this frame a few slides on, and would then hear no keys at all. Space scrolls
    // only after this event, so the focus leaves a moment later.
    setTimeout(() => parent.focus());
  };
  on(window, "keydown", pass, true);
}
