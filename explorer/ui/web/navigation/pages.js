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
 */
export function showPages({ header, main, pages, base, connection }) {
  /** @type {ReturnType<typeof start> | undefined} */
  let view;
  let shown = "";
  let navigating = new AbortController();

  function open() {
    const path = location.pathname.slice(base.pathname.length).replace(/\/?(index\.html)?$/, "");
    const page = Object.hasOwn(pages, path) ? path : "";
    // A host may add or drop a slash, which would change what relative links mean.
    const address = new URL(page + location.search + location.hash, base);
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    // As `kit/embed.py` reads it. The navigation must not show while the first frame comes.
    const bare = new URLSearchParams(location.search).get("bare") ?? "";
    document.documentElement.classList.toggle("nb-bare", !/^(0|false|off|)$/i.test(bare));
    navigating.abort();
    navigating = new AbortController();
    showNavigation(header, pages[page], navigating.signal);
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
