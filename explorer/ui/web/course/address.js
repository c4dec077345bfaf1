// The course's address: Back returns to the step before, and an exercise's is the task alone.
import { inTab } from "../core/storage.js";
import { ownPlace } from "./progress.js";

/** @import { Action, Address } from "../core/protocol.js" */

const WORK = "normball-exercise";
// The settings that hold who a student is, and what they have done on an exercise.
const ATTEMPT = /^(student|view|answer|guess|hint)=/;

/** @param {string} link */
const task = (link) => link.split("&").filter((setting) => !ATTEMPT.test(setting)).join("&");

export class CourseAddress {
  /**
   * @param {Address} bar
   * @param {HTMLElement} root
   */
  constructor(bar, root) {
    this.bar = bar;
    this.root = root;
  }

  // The tab keeps the attempt, so that a reload loses nothing.
  read() {
    const [link, work] = [this.bar.read() || ownPlace(), inTab.get(WORK)];
    if (task(work) === link) return work;
    // Back within an assignment stays with the same student.
    const [now, before] = [link, work].map((each) => new URLSearchParams(each));
    const same = before.has("student") && !now.has("student") && ["exercises", "title"].every((name) => now.get(name) === before.get(name));
    return same ? `${link}&student=${encodeURIComponent(before.get("student") ?? "")}` : link;
  }

  /**
   * @param {string} link
   * @param {Action[]} actions
   * @param {boolean} dragging
   */
  write(link, actions, dragging) {
    // Whether this is an exercise is known once its frame has been drawn.
    queueMicrotask(() => {
      if (!this.root.isConnected) return;
      const moved = actions.some(({ name }) => ["go", "another", "show", "student"].includes(name));
      if (moved && !link.includes("bare=")) this.bar.leave?.(this.#shared(link));
      if (!dragging) inTab.set(WORK, link);
      this.bar.write(this.#shared(link), actions, dragging);
    });
  }

  /** @param {string} link */
  full(link) {
    return this.bar.full(this.#shared(link));
  }

  stop() {
    this.bar.stop();
  }

  /** @param {string} link */
  #shared(link) {
    return this.root.querySelector("[data-task]") ? task(link) : link;
  }
}

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {(target: EventTarget, type: string, handler: (event: any) => void, capture?: boolean) => void} view.on
 */
export function guardNext({ root, on }) {
  // The second press of a double one would land on the next step's own Next.
  const onward = ".moving-on :is(button, a), [data-name=another]";
  on(root, "click", (event) => {
    if (event.detail !== 2 || !event.target.closest(onward)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
}
