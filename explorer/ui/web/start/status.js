// The line that says how a view's connection is: starting, slow, lost or failed.
import { tr } from "../text/text.js";

/** @type {Record<string, () => string>} */
const STATES = {
  starting: () => tr("Starting Python… The pictures will move in a moment."),
  lost: () => tr("The connection is lost. Reconnecting… Your view is kept."),
  relayed: () => tr("No live connection: dragging is slower."),
  silent: () => tr("The kernel is not answering. If it has been restarted, run this cell again."),
};

/**
 * @param {HTMLElement} line
 * @param {Pick<import("../core/protocol.js").Connection, "state" | "cause" | "download">} connection
 */
export function showStatus(line, { state, cause, download }) {
  if (state === "starting" && download && download.done < download.total) return showDownload(line, download);
  line.textContent = cause || (STATES[state ?? ""]?.() ?? "");
  if (state !== "failed") return;
  const again = { type: "button", textContent: tr("Try again"), onclick: () => location.reload() };
  line.append(Object.assign(document.createElement("button"), again));
}

/**
 * @param {HTMLElement} line
 * @param {{done: number, total: number}} download
 */
function showDownload(line, { done, total }) {
  const words = tr("Downloading Python, which moves the pictures…");
  // A screen reader announces each change of the words, so the count stays out of them.
  if (line.firstChild?.textContent !== words) {
    const count = Object.assign(document.createElement("span"), { ariaHidden: "true" });
    line.replaceChildren(words, Object.assign(document.createElement("progress"), { ariaLabel: words }), count);
  }
  const [bar, count] = line.children;
  Object.assign(bar, { max: total, value: done });
  count.textContent = tr("{done} of {total} MB", { done: (done / 1e6).toFixed(1), total: (total / 1e6).toFixed(1) });
}
