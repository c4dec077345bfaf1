// The static site as a view's host. Its pages share one Python, so they change without a reload.
import { showPages } from "../navigation/pages.js";
import { providePlotly } from "../plotly.js";
import { download } from "./download.js";
import { SiteConnection } from "./own-files.js";
import { preview } from "./previews.js";

/**
 * @typedef {object} Site What `hosts/site/build.py` writes into each page.
 * @property {Record<string, import("../navigation/navbar.js").Navigation>} pages
 * @property {Record<string, string[]>} openings
 * @property {Record<string, number>} python
 */
/** @type {Site} */
const site = JSON.parse(`${document.getElementById("site")?.textContent}`);
const [assets, base] = ["..", "../.."].map((path) => new URL(path, import.meta.url));
const [header, main] = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("header, main"));

// On a slow line, the first picture must not share it with eleven megabytes of Python.
let begin = () => {};
const pictured = new Promise((resolve) => {
  begin = () => resolve(undefined);
});
const connection = Object.assign(
  new SiteConnection((progress) => pictured.then(() => download(assets, site.python, progress)), assets),
  {
    /** @param {import("../core/protocol.js").Request} request */
    preview: (request) => preview(assets, site.openings[request.page], request).finally(begin),
  },
);
providePlotly(() => new URL("plotly.min.js", assets));
const { open } = showPages({ header, main, pages: site.pages, base, connection });
matchMedia("(prefers-color-scheme: dark)").onchange = open;
// If the browser is too old, or the styles are missing, the guard has said so.
if (!document.querySelector(".nb-trouble")) {
  open();
  setTimeout(begin, 2000);
}

// Where the browser allows no service worker, or site data is blocked, the site needs the network.
const keepForOffline = async () => navigator.serviceWorker.register(new URL("service-worker.js", base));
connection.addEventListener("state", () => connection.state === "live" && keepForOffline().catch(() => {}));
