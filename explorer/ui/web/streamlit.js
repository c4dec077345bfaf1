// The Streamlit server as a view's host. Its pages share one connection and the address bar.
import { Address } from "./address.js";
import { Connection } from "./connection.js";
import { start } from "./main.js";
import { loadPlotly } from "./plotly.js";

/** @type {Connection | undefined} */
let shared;

/**
 * @param {HTMLElement} parent
 * @param {string} page
 * @param {URL} base The address of the server's home page.
 */
export async function mount(parent, page, base) {
  shared ??= new Connection(base);
  const connection = shared;
  await loadPlotly(new URL("plotly.min.js", import.meta.url));
  const view = start(parent, { page, connection, address: new Address(page, base) });
  return {
    /**
     * @param {(request: string) => void} relay Sends a request through Streamlit.
     * @param {string | null} reply The answer to the last one.
     */
    rerun(relay, reply) {
      connection.relay = /** @type {() => void} */ (relay);
      if (reply) connection.receive(reply, "relayed");
      view.restyle();
    },
    stop: view.stop,
  };
}
