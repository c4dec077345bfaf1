// The user's talk, in this browser's storage, which every tab shares. Each tab undoes its own edits.
import { askToKeep, inBrowser, inTab, readJson } from "../core/storage.js";
import { tr } from "../text/text.js";
import { merged, paired } from "./merge.js";

/** @import { Talk } from "./merge.js" */
/** @typedef {{show(notes: string[]): void}} Notices */

export const STORED = "normball-talk";
const EDITS = "normball-edits";
// In characters: about a third of what a browser lets a tab keep.
const LONGEST_HISTORY = 1_500_000;

export const stored = () => inBrowser.get(STORED);

/** @type {(link: string, settings: Record<string, string>) => string} */
export const withSettings = (link, settings) => `${new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(link)), ...settings })}`;

/** @param {string} link Of the talks page. */
export const talkIn = (link) => new URLSearchParams(link).get("own") ?? "";

/**
 * @param {string} text
 * @returns {Talk | undefined}
 */
function read(text) {
  const talk = readJson(text);
  return Array.isArray(talk?.scenes) ? talk : undefined;
}

/**
 * Whether two links hold the same talk, however it is laid out.
 * @type {(first: string, second: string) => boolean}
 */
export function sameTalk(first, second) {
  const [a, b] = [first, second].map(talkIn).map((text) => JSON.stringify(read(text) ?? text));
  return a === b;
}

/**
 * Stores the change from `base` to `ours`, along with whatever another tab has stored since `base`.
 * @param {string} base
 * @param {string} ours
 * @param {Notices} notices
 * @returns Whether it will outlast a reload.
 */
export function store(base, ours, notices) {
  const theirs = stored();
  const now = read(theirs);
  const [from, to] = [base, ours].map((text) => read(text) ?? (text || !now ? undefined : { ...now, scenes: [] }));
  const text = theirs !== base && now && from && to ? JSON.stringify(merged(from, to, now), null, 2) : ours;
  askToKeep();
  if (inBrowser.set(STORED, text)) return true;
  notices.show([tr("This browser does not keep your talk. Save the talk file before you leave or reload.")]);
  return false;
}

/**
 * A link of the talks page, on the stored talk and still on the same scene of it.
 * @param {string} link
 * @returns `gone` if that scene is no longer there.
 */
export function followed(link) {
  const [settings, own] = [new URLSearchParams(link), stored()];
  const [before, after] = [talkIn(link), own].map((text) => read(text)?.scenes ?? []);
  const index = Math.min(Number(settings.get("scene") ?? 1), before.length) - 1;
  const place = settings.get("talk") === "yours" ? (paired(before, after)[index] ?? index) : index;
  return { link: withSettings(link, place < 0 || place === index ? { own } : { own, scene: `${place + 1}` }), gone: place < 0 && index >= 0 };
}

/** This tab's edits, which outlast a reload: each as the link before it, and the talk after it. */
export const edits = {
  /** @returns {string[][]} */
  all: () => readJson(inTab.get(EDITS)) ?? [],

  /**
   * @param {string} link
   * @param {string} after
   * @param {boolean} [continues] Whether it is to be undone as one with the last.
   */
  push(link, after, continues = false) {
    const all = this.all();
    const before = continues && all.at(-1)?.[1] === talkIn(link) ? (all.pop() ?? [])[0] : link;
    all.push([before, after]);
    while (all.length > 1 && all.flat().join("").length > LONGEST_HISTORY) all.shift();
    inTab.set(EDITS, JSON.stringify(all));
  },

  /**
   * Takes back the last one, and leaves other tabs' edits as they are.
   * @param {Notices} notices
   * @returns The link to show, unless there was nothing to undo.
   */
  undo(notices) {
    const all = this.all();
    const [link, after] = all.pop() ?? [];
    if (!link) return;
    inTab.set(EDITS, JSON.stringify(all));
    store(after, talkIn(link), notices);
    return followed(link).link;
  },
};
