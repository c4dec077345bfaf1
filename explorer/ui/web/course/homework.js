// Keeps a student's answers to an assignment in this browser, and writes the file that they hand in.
// `pages/learn/homework/files.py` reads that file.
import { askToKeep, inBrowser, readJson } from "../core/storage.js";
import { save } from "../files.js";
import { tr } from "../text/text.js";

/** @import { Action } from "../core/protocol.js" */

const KEY = "normball-homework";
const VERSION = 1;
const MOST_TRIES = 50;

/**
 * One student's work on one assignment. Every later release must open it: see tests/released/.
 * @typedef {object} Work
 * @property {Record<string, Record<string, string>[]>} answers By exercise, up to the first right one.
 * @property {string[]} solved For the ticks alone. It is not handed in.
 */
/** @typedef {{release: string, assignment: {title: string, exercises: string[]}, student: string, key: string}} Whose */

// Each has its own entry, so that two windows on two assignments cannot overwrite each other.
const keyOf = (/** @type {Whose} */ { assignment, key }) => `${KEY} ${JSON.stringify([VERSION, assignment.title, assignment.exercises, key])}`;

/** @type {(whose: Whose) => Work} */
const stored = (whose) => ({ answers: {}, solved: [], ...readJson(inBrowser.get(keyOf(whose))) });

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {{show(notes: string[]): void}} view.notices
 * @param {(target: EventTarget, type: string, handler: (event: any) => void) => void} view.on
 */
export function keepHomework({ root, notices, on }) {
  /** @returns {Whose | undefined} */
  const whose = () => readJson(root.querySelector("[data-homework]")?.getAttribute("data-homework") ?? "");

  on(root, "frame", (/** @type {CustomEvent<{actions: Action[], frame: {notes: string[]}}>} */ { detail }) => {
    const student = whose();
    if (!student) return;
    const work = stored(student);
    const verdict = root.querySelector("[data-answer]");
    // Only a press makes a try. A reload or a change of language shows the same verdict again.
    const checked = detail.actions.some(({ name }) => name === "answer" || name === "check");
    if (checked && verdict instanceof HTMLElement && isNew(work, verdict.dataset)) {
      const { exercise = "", answer = "", solved } = verdict.dataset;
      work.answers[exercise] = [...(work.answers[exercise] ?? []).slice(0, MOST_TRIES - 1), JSON.parse(answer)];
      if (solved) work.solved.push(exercise);
      askToKeep();
      if (!inBrowser.set(keyOf(student), JSON.stringify(work))) {
        notices.show([tr("This browser does not keep your answers. Save the file to hand in before you leave or reload.")]);
      }
    }
    for (const node of root.querySelectorAll("[data-exercises], [data-done], [data-tried]")) {
      const id = node.getAttribute("data-exercises") ?? "";
      const done = node.toggleAttribute("data-done", work.solved.includes(id));
      node.toggleAttribute("data-tried", !done && Object.hasOwn(work.answers, id));
    }
  });

  on(root, "click", ({ target }) => {
    const student = "handIn" in target.dataset && whose();
    if (!student) return;
    const { release, assignment } = student;
    const { answers, solved } = stored(student);
    const file = { format: KEY, version: VERSION, release, saved: new Date().toISOString(), assignment, student: student.student, answers };
    const name = `${`${assignment.title || "homework"} ${student.student}`.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "")}.json`;
    save(name, new Blob([JSON.stringify(file, null, 1)], { type: "application/json" }));
    notices.show([tr("Saved {name}, with {right} of {all} right. Now hand it in.", { name, right: solved.length, all: assignment.exercises.length })]);
  });
}

/**
 * Whether an answer is one more try. Once one is right, the rest are practice.
 * @param {Work} work
 * @param {DOMStringMap} verdict
 */
function isNew({ answers, solved }, { exercise = "", answer = "" }) {
  return !solved.includes(exercise) && JSON.stringify(answers[exercise]?.at(-1)) !== JSON.stringify(JSON.parse(answer));
}
