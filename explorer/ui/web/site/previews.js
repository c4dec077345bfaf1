// The pictures that were drawn when the site was built, to show while Python comes.
import { accept } from "../core/wire.js";
import { SYMBOLS, language, symbol } from "../text/text.js";

/** @import { Preview, Request } from "../core/protocol.js" */

const NOT_OF_THE_VIEW = ["lang", "embed", "embed_options"];

/**
 * The step or tab that a link names, as it opens.
 * @param {URL} assets
 * @param {string[]} openings The links that name each of the page's, the first as the page opens.
 * @param {Request} request
 * @returns {Promise<Preview | undefined>}
 */
export async function preview(assets, openings, request) {
  const asked = new URLSearchParams(request.link);
  const usual = new URLSearchParams(openings[0]);
  const named = (/** @type {string} */ opening) =>
    [...new URLSearchParams(opening)].every(([name, text]) => (asked.get(name) ?? usual.get(name)) === text);
  const file = `ready/${request.page}-${Math.max(openings.findIndex(named), 0)}-${request.theme}-${language()}.json`;
  // They are not kept for use offline, where Python itself starts soon enough.
  const frame = await fetch(new URL(file, assets)).then((response) => response.json()).catch(() => undefined);
  if (!frame) return;
  const drawn = new URLSearchParams(`${frame.link}&${openings[0]}`);
  // They are drawn with β.
  const exact = symbol() === SYMBOLS[0] && [...asked].every(([name, text]) => !text || NOT_OF_THE_VIEW.includes(name) || drawn.get(name) === text);
  return { tree: accept(frame, request).tree, exact };
}
