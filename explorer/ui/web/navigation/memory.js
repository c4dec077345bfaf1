// What a window remembers of each page, through reloads. No other window sees it.
//
// The rule: a link or a card opens what it shows. Only the navigation and a lesson's tabs return
// to where the user was.
import { inTab, readJson } from "../core/storage.js";

/**
 * @typedef {object} Memory
 * @property {string} link Where the navigation returns to.
 * @property {Record<string, Left>} tabs By name. A page without tabs has one, named "".
 * @property {string[][]} chosen Each [tab, setting] that the user has set, the latest last. With
 *   no setting, the tab was reset or opened by a link.
 */
/**
 * @typedef {object} Left How a tab was left.
 * @property {string} link
 * @property {string} points The user's own points in it, as text.
 * @property {string[]} undo Earlier links whose points were replaced, the latest last.
 */

const key = (/** @type {string} */ page) => `normball-page-${page}`;
// An embed shares its storage with the window that holds it.
const isEmbed = () => document.documentElement.classList.contains("nb-bare");

/**
 * @param {string} page
 * @returns {Memory}
 */
export const recall = (page) => ({ link: "", tabs: {}, chosen: [], ...(isEmbed() ? {} : readJson(inTab.get(key(page)))) });

/**
 * @param {string} page
 * @param {Partial<Memory>} change
 */
export function remember(page, change) {
  if (!isEmbed()) inTab.set(key(page), JSON.stringify({ ...recall(page), ...change }));
}

/**
 * A link to Your data, with the user's open files among its earlier ones, so that they stay open.
 * @param {string} link
 */
export function withOpenFiles(link) {
  const open = recall("data").link;
  const [now, before] = [link, open].map((each) => new URLSearchParams(each));
  if (link === open || now.has("earlier") || !(before.get("data") === "upload" || before.has("earlier"))) return link;
  return [link, `earlier=${encodeURIComponent(open)}`].filter(Boolean).join("&");
}
