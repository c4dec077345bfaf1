// What stands in a 3-D figure's place while plotly.js comes, or if it does not.
import { loadPlotly } from "../plotly.js";
import { tr } from "../text/text.js";

/** @type {Set<Promise<void>>} */
const awaited = new Set();

/**
 * @param {HTMLElement} canvas
 * @param {() => void} draw Called once plotly.js is there.
 */
export function awaitPlotly(canvas, draw) {
  if (canvas.querySelector(".awaiting")) return;
  const note = canvas.appendChild(document.createElement("p"));
  note.className = "awaiting";
  const attempt = () => {
    note.textContent = tr("Loading the 3-D picture…");
    const arrived = () => {
      note.remove();
      if (canvas.isConnected) draw();
    };
    const failed = () => {
      const again = Object.assign(document.createElement("button"), { textContent: tr("Try again"), onclick: attempt });
      note.replaceChildren(tr("The code that draws in 3-D could not be downloaded."), again);
    };
    const done = loadPlotly().then(arrived, failed).finally(() => awaited.delete(done));
    awaited.add(done);
  };
  attempt();
}

/** Resolves once no 3-D figure is waiting for plotly.js. */
export const scenesDrawn = () => Promise.all(awaited);
