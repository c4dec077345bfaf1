// Requests and frames as JSON, for every kind of connection.
import { language, symbol } from "../text/text.js";
import { formulas } from "../tree.js";

/** @import { Frame, Request } from "./protocol.js" */

/**
 * @param {Request} request
 * @param {{id?: number, upload?: string}} [more]
 */
export function encode(request, more) {
  return JSON.stringify({ id: 0, language: language(), symbol: symbol(), typeset: [...formulas.keys()], ...request, ...more });
}

/**
 * Keeps a reply's formulas. A refused request leaves the view as it was, with a note.
 * @param {Frame & {refused?: string}} reply
 * @param {Request} request
 * @returns {Frame}
 */
export function accept(reply, request) {
  for (const entry of Object.entries(reply.formulas ?? {})) formulas.set(...entry);
  return reply.refused ? { link: request.link, notes: [reply.refused] } : reply;
}
