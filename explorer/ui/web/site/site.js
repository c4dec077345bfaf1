// The static site as a view's host. Its pages share one Python, so they change without a reload.
import { showPages } from "../navigation/pages.js";
import { loadPlotly } from "../plotly.js";
import { PythonConnection } from "../python/python.js";
import { language } from "../text/text.js";

/** @import { Frame, Request } from "../core/protocol.js" */

/** @type {{pages: Record<string, import("../navigation/navbar.js").Navigation>, python: string[]}} */
const site = JSON.parse(`${document.getElementById("site")?.textContent}`);
const base = new URL("../..", import.meta.url);
const [header, main] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("header, main"));

/** @param {string} name */
async function asset(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function runtime() {
  const parts = site.python.map(async (file) => [file.replace(".bin", ""), await (await asset(file)).blob()]);
  const [script, ...entries] = await Promise.all([(await asset("python/python-worker.js")).text(), ...parts]);
  return { script, parts: Object.fromEntries(entries) };
}

/**
 * The frame that was drawn when the site was built, if that is the one that is asked for.
 * @param {Request} request
 * @returns {Promise<Frame | undefined>}
 */
async function readyMade({ page, link, theme, actions, stage, download }) {
  if (actions?.length || stage || download) return;
  const frame = await asset(`${page}-${theme}-${language()}.json`).then((response) => response.json(), () => undefined);
  const sets = [...new URLSearchParams(link).values()].some(Boolean);
  return !sets || link === frame?.link ? frame : undefined;
}

const plotly = loadPlotly(new URL("../plotly.min.js", import.meta.url));
// On a slow line, the first picture must not share it with ten megabytes of Python.
const python = plotly.then(runtime);
const connection = new PythonConnection(python, readyMade);
const { open } = showPages({ header, main, pages: site.pages, base, connection, plotly });
matchMedia("(prefers-color-scheme: dark)").onchange = open;
open();
// Where the browser allows none, or site data is blocked, the site only needs the network.
python.then(() => navigator.serviceWorker.register(new URL("service-worker.js", base))).catch(() => {});
