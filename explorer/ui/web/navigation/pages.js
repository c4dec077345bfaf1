// Shows the page that the address names, under the navigation, and changes it without a reload.
import { Address } from "../address.js";
import { start } from "../main.js";
import { showNavigation } from "./navbar.js";

/**
 * @param {object} host
 * @param {HTMLElement} host.header
 * @param {HTMLElement} host.main
 * @param {Record<string, import("./navbar.js").Navigation>} host.pages
 * @param {URL} host.base The address of the home page.
 * @param {import("../core/protocol.js").Connection} host.connection
 * @param {Promise<unknown>} host.plotly Resolves once plotly.js has loaded.
 */
export function showPages({ header, main, pages, base, connection, plotly }) {
  /** @type {ReturnType<typeof start> | undefined} */
  let view;
  let shown = "";
  let navigating = new AbortController();

  async function open() {
    const path = location.pathname.slice(base.pathname.length).replace(/\/?(index\.html)?$/, "");
    const page = Object.hasOwn(pages, path) ? path : "";
    // A host may add or drop a slash, which would change what relative links mean.
    const address = new URL(page + location.search + location.hash, base);
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    navigating.abort();
    navigating = new AbortController();
    showNavigation(header, pages[page], navigating.signal);
    await plotly;
    if (!view || shown !== page) {
      view?.stop();
      view = start(main, { page, connection, address: new Address(page, base) });
      shown = page;
    }
    view.restyle();
  }

  addEventListener("popstate", open);
  return {
    /** Call it to begin, and again whenever the host has changed the theme or the address. */
    open,
    stop() {
      removeEventListener("popstate", open);
      navigating.abort();
      view?.stop();
    },
  };
}
