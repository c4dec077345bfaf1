// Keeps what the user has chosen in each tab of a page, and Undo for points that were replaced.
import { slides } from "../session.js";
import { recall, remember } from "./memory.js";

/** @import { Action, Frame } from "../core/protocol.js" */

const MOST_UNDO = 20;

/** @param {string} link */
const tabOf = (link) => new URLSearchParams(link).get("tab") ?? "";

/**
 * The settings that differ between two links.
 * @param {string} before
 * @param {string} after
 */
function changed(before, after) {
  const old = new URLSearchParams(before);
  return [...new URLSearchParams(after)].filter(([name, text]) => old.get(name) !== text).map(([name]) => name);
}

/**
 * @param {object} view
 * @param {HTMLElement} view.root
 * @param {any} view.session
 * @param {(target: EventTarget, type: string, handler: (event: any) => void) => void} view.on
 */
export function keepChoices({ root, session, on }) {
  const { page } = session.place;
  let { tabs, chosen } = recall(page);
  let arriving = true;
  /** The points as the last press left them. Any others have been dragged since. */
  let pressed = "";
  /** @type {(tab: string, setting: string) => void} */
  const choose = (tab, setting) => {
    chosen = [...chosen.filter((each) => each[0] !== tab || each[1] !== setting), [tab, setting]];
  };

  on(root, "arrival", () => {
    arriving = true;
  });
  on(root, "frame", (/** @type {CustomEvent<{frame: Frame, actions: Action[]}>} */ { detail }) => {
    const { link, points } = detail.frame;
    if (points === undefined) return;
    const tab = tabOf(link);
    const left = tabs[tab] ?? { link: "", points: "", undo: [] };
    const presses = detail.actions.filter(({ text }) => text !== undefined).map(({ name }) => name);
    if (presses.includes("reset") || (arriving && link !== left.link)) choose(tab, "");
    else if (!presses.includes("tab")) {
      const typed = detail.frame.notes.length ? [] : presses;
      for (const name of [...changed(left.link, link), ...typed]) choose(tab, name);
    }
    const replaced = (arriving || presses.length > 0) && left.points && left.points !== points;
    const undo = replaced ? [...left.undo.filter((each) => each !== left.link), left.link].slice(-MOST_UNDO) : left.undo;
    if (arriving || (presses.length && left.points !== points) || presses.includes("tab")) pressed = replaced ? points : "";
    tabs = { ...tabs, [tab]: { link, points, undo } };
    arriving = false;
    if (root.hasAttribute("data-replaced") !== undo.length > 0) root.toggleAttribute("data-replaced");
    if (!detail.actions.some(slides) || !session.moving) remember(page, { tabs, chosen });
  });

  on(root, "click", async ({ target }) => {
    const button = target.closest("[data-tabs] button, [data-restore]");
    if (!button) return;
    await session.settled();
    const { name, text } = button.dataset;
    if (name) return session.act({ name, text: JSON.stringify({ to: text, left: Object.values(tabs).map(({ link }) => link), chosen }) });
    const { link, points, undo } = tabs[tabOf(session.link)];
    const earlier = undo.pop();
    // Undo replaces points too. If they are the user's own, they wait at the end of the line.
    if (earlier && points && points !== pressed) undo.unshift(link);
    pressed = "";
    if (earlier) session.visit({ link: earlier });
  });
}
