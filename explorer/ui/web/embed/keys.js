// An embed that has been touched has the keyboard. It gives back the keys that are not its own.

const KEPT = ["Tab", "Shift", "Control", "Alt", "Meta"];
const TYPED_IN = "input:not([type=range]), select, textarea, label";

/** @param {{root: HTMLElement, on: Function}} view */
export function passKeysOn({ root, on }) {
  const embedded = () => window !== parent && root.querySelector(":scope > .embed");
  // Arrow keys move a control that was reached by Tab, and the slides after one that was dragged.
  // The page must have the keyboard before its key comes, or in Chromium Space would not scroll it.
  on(root, "pointerup", (/** @type {{target: Element}} */ { target }) => {
    if (!embedded() || target.closest(TYPED_IN)) return;
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    // Selected words are about to be copied, and a definition to be closed.
    if (!String(getSelection()) && !target.closest(".term")) parent.focus();
  });
  const pass = (/** @type {KeyboardEvent} */ event) => {
    if (!embedded() || KEPT.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape" && root.querySelector(".definition:not(:empty)")) return;
    const inControl = root.contains(document.activeElement);
    if (inControl && !event.key.startsWith("Page")) return;
    if (inControl) event.preventDefault();
    event.stopImmediatePropagation();
    parent.postMessage(JSON.stringify({ method: "triggerKey", args: [event.keyCode] }), "*");
    // A deck unloads this frame a few slides on, and would then hear no keys at all.
    parent.focus();
  };
  on(window, "keydown", pass, true);
}
