// Keeps a student's place in the course, and the exercises that they have solved, in this browser.
import { inBrowser } from "../core/storage.js";
import { save } from "../files.js";
import { tr } from "../text/text.js";
import { sheet, withTry } from "./sheet.js";

const KEY = "normball-progress";
const VERSION = 1;

/**
 * The stored form. Every later release must open it: tests/released/ holds an example.
 * @typedef {object} Progress
 * @property {number} version
 * @property {string} place The link of the last step that was shown.
 * @property {string[]} solved Exercises, each as "id@seed". An id alone counts for every seed.
 * @property {Record<string, import("./sheet.js").Tries>} [tries] By "id@seed".
 */

/** @returns {Progress} */
function stored() {
  const none = { version: VERSION, place: "", solved: [] };
  try {
    const found = JSON.parse(inBrowser.get(KEY) || "null");
    const whole = typeof found?.place === "string" && Array.isArray(found.solved);
    return whole ? found : { ...none, version: Math.max(found?.version || 0, VERSION) };
  } catch (error) {
    if (error instanceof SyntaxError) return none;
    throw error;
  }
}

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
 * @param {{link: string, place: {link: string}}} view.session
 * @param {{show(notes: string[]): void}} view.notices
 * @param {(target: EventTarget, type: string, handler: (event: any) => void) => void} view.on
 */
export function keepProgress({ root, session, notices, on }) {
  if (!session.link) session.place.link = stored().place;
  let last = "";
  on(root, "click", ({ target }) => {
    if ("sheet" in target.dataset) save("my-answers.txt", new Blob([sheet(stored().tries ?? {})], { type: "text/plain" }));
  });
  on(root, "frame", () => {
    const place = root.querySelector("[data-place]")?.getAttribute("data-place");
    if (!place) return;
    const solved = root.querySelector("[data-solved]")?.getAttribute("data-solved");
    // Another tab may have solved more since, so each change starts from what is stored.
    const progress = stored();
    const seed = new URLSearchParams(place).get("seed");
    /** @param {string} id */
    const done = (id) => progress.solved.includes(id) || progress.solved.includes(`${id}@${seed}`);
    /** @param {string} id */
    const doneOnce = (id) => progress.solved.some((each) => each.split("@")[0] === id);
    if (solved && !done(solved)) progress.solved.push(`${solved}@${seed}`);
    const verdict = root.querySelector("[data-answer]");
    if (verdict instanceof HTMLElement) progress.tries = withTry(progress.tries ?? {}, verdict.dataset, new URLSearchParams(place));
    const state = `${place} ${solved} ${verdict?.getAttribute("data-answer")}`;
    if (last !== state) {
      const trouble = keep({ ...progress, place });
      // It is said at the start, and again whenever a solved exercise goes unrecorded.
      if (trouble && (solved || !last)) notices.show([trouble]);
    }
    last = state;
    for (const node of root.querySelectorAll("[data-exercises], [data-done], [data-done-before]")) {
      const ids = node.getAttribute("data-exercises")?.split(" ");
      const now = node.toggleAttribute("data-done", Boolean(ids?.every(done)));
      node.toggleAttribute("data-done-before", !now && Boolean(ids?.every(doneOnce)));
    }
    // A new step replaces the button that led to it, so the keyboard goes on from its title.
    const title = root.querySelector(".learn .rail h2");
    if (title instanceof HTMLElement && !title.hasAttribute("tabindex")) {
      title.tabIndex = -1;
      if (root.classList.contains("touched") && document.activeElement === document.body) {
        title.focus({ preventScroll: true });
      }
    }
  });
}
