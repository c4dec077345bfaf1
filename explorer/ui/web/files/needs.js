// Which of the user's files a link or a request needs.

/** @import { Request } from "../core/protocol.js" */

/** @typedef {{name: string, digest: string}} Need A link may know its file only by name. */

/** The settings that name a file, each with the one that holds its digest. */
const FILES = { file: "digest", newdata: "newdigest" };
/** The settings that hold more links: a talk, and the views of earlier files. */
const NESTED = ["own", "earlier"];

/**
 * @param {string} text Links, between quotation marks or on lines of their own.
 * @param {string[]} [nested]
 * @returns {Need[]}
 */
export function needsOf(text, nested = []) {
  if (!/file|newdata/.test(text)) return [];
  return text.split(/["\n]/).flatMap((link) => {
    const settings = new URLSearchParams(link.slice(link.indexOf("?") + 1));
    const own = Object.entries(FILES).map(([name, digest]) => ({
      name: settings.get(name) ?? "",
      digest: settings.get(digest) ?? "",
    }));
    return [...own.filter(({ name }) => name), ...nested.flatMap((key) => needsOf(settings.get(key) ?? "", nested))];
  });
}

/**
 * @param {Request} request
 * @returns {Need[]}
 */
export function requestNeeds({ link, actions = [] }) {
  const acted = actions.flatMap(({ name, text = "" }) => {
    const [, file, digest] = text.match(/^(.*)\n(.*)$/s) ?? [];
    return Object.hasOwn(FILES, name) && file ? [{ name: file, digest }] : needsOf(text, NESTED);
  });
  return [...needsOf(link, NESTED), ...acted];
}

/** @param {Need} need What the browser stores a talk's file under. */
export const keyOf = ({ name, digest }) => digest || name;
