// The Streamlit server as the pages' host.
import { Connection } from "../connection.js";
import { showPages } from "../navigation/pages.js";
import { providePlotly } from "../plotly.js";

/**
 * @param {HTMLElement} parent
 * @param {Record<string, import("../navigation/navbar.js").Navigation>} pages
 * @param {URL} base The address of the server's home page.
 */
export function mount(parent, pages, base) {
  const connection = new Connection(base);
  providePlotly(() => new URL("../plotly.min.js", import.meta.url));
  const header = parent.appendChild(document.createElement("div"));
  const { open, stop } = showPages({ header, main: parent, pages, base, connection });
  return {
    /**
     * @param {(request: string) => void} relay Sends a request through Streamlit.
     * @param {string | null} reply The answer to the last one.
     */
    rerun(relay, reply) {
      connection.relay = /** @type {() => void} */ (relay);
      if (reply) connection.receive(reply, "relayed");
      open();
    },
    // Streamlit may mount the component again in the same place.
    stop() {
      stop();
      header.remove();
    },
  };
}
