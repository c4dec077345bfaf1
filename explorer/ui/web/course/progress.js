// Keeps a student's place in the course, and the exercises that they have solved, in this browser.
import { askToKeep, inBrowser, readJson } from "../core/storage.js";
import { tr } from "../text/text.js";

/** @import { Action } from "../core/protocol.js" */

const KEY = "normball-progress";
const VERSION = 1;

/**
 * The stored form. Every later release must open it: tests/released/ holds an example.
 * @typedef {object} Progress
 * @property {number} version
 * @property {string} place The link of the last step that the student went to.
 * @property {string[]} solved Exercises, each as "id@seed". An id alone counts for every seed.
 */

/** @returns {Progress} */
function stored() {
  const none = { version: VERSION, place: "", solved: [] };
  const found = readJson(inBrowser.get(KEY));
  const whole = typeof found?.place === "string" && Array.isArray(found.solved);
  return whole ? found : { ...none, version: Math.max(found?.version || 0, VERSION) };
}

/** Where a link with no settings leads. */
export const ownPlace = () => stored().place;

const seedOf = (/** @type {string} */ place) => new URLSearchParams(place).get("seed") ?? "0";

/**
 * @param {Progress} progress
 * @returns Why it will not outlast a reload, if it will not. Blocked storage has its own note.
 */
function keep(progress) {
  // What a later release stored is left as it is.
  if (progress.version !== VERSION) return tr("A newer version of the explorer keeps your progress in this browser, so what you do here is not saved.");
  if (inBrowser.set(KEY, JSON.stringify(progress)) || inBrowser.blocked) return;
  return tr("This browser’s storage is full, so your progress lasts only until a reload.");
}

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {{show(notes: string[]): void}} view.notices
 * @param {(target: EventTarget, type: string, handler: (event: any) => void) => void} view.on
 */
export function keepProgress({ root, notices, on }) {
  let last = "";
  // A step that someone else's link led to is not the student's place, until they go on from it.
  // With another seed it is a teacher's task, and never becomes that.
  let isOwn = false;
  on(root, "arrival", () => {
    isOwn = false;
  });
  on(root, "frame", (/** @type {CustomEvent<{actions: Action[]}>} */ { detail }) => {
    focusTitle(root);
    const place = root.querySelector("[data-place]")?.getAttribute("data-place");
    if (!place) return;
    const solved = root.querySelector("[data-solved]")?.getAttribute("data-solved");
    // Another tab may have solved more since, so each change starts from what is stored.
    const progress = stored();
    const seed = seedOf(place);
    const goesOn = !progress.place || detail.actions.some(({ name }) => name === "go");
    isOwn ||= place === progress.place || (goesOn && seed === seedOf(progress.place));
    /** @param {string} id */
    const done = (id) => progress.solved.includes(id) || progress.solved.includes(`${id}@${seed}`);
    /** @param {string} id */
    const doneOnce = (id) => progress.solved.some((each) => each.split("@")[0] === id);
    if (solved && !done(solved)) progress.solved.push(`${solved}@${seed}`);
    if (solved) askToKeep();
    const state = `${place} ${solved}`;
    if (last !== state) {
      const trouble = keep({ ...progress, place: isOwn ? place : progress.place });
      // It is said at the start, and again whenever a solved exercise goes unrecorded.
      if (trouble && (solved || !last)) notices.show([trouble]);
    }
    last = state;
    for (const node of root.querySelectorAll("[data-exercises], [data-done], [data-done-before]")) {
      const ids = node.getAttribute("data-exercises")?.split(" ");
      const now = node.toggleAttribute("data-done", Boolean(ids?.every(done)));
      node.toggleAttribute("data-done-before", !now && Boolean(ids?.every(doneOnce)));
    }
  });
}

/**
 * A new step replaces the button that led to it, so the keyboard goes on from its title.
 * @param {HTMLElement} root
 */
function focusTitle(root) {
  const title = root.querySelector(".learn :is(.rail, .column) h2");
  if (!(title instanceof HTMLElement) || title.hasAttribute("tabindex")) return;
  title.tabIndex = -1;
  if (root.classList.contains("touched") && document.activeElement === document.body) title.focus({ preventScroll: true });
}
