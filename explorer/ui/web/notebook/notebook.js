// A notebook as a view's host: the kernel draws the frames, and the widget's `link` is the address.
import { start } from "../main.js";
import { providePlotly } from "../plotly.js";
import { useLanguage, usualLanguage } from "../text/text.js";
import { accept, encode } from "../core/wire.js";

/** @import { Address, Request } from "../core/protocol.js" */

// In milliseconds: how long `link` may lag behind a drag.
const PAUSE = 200;
// In milliseconds: how long the kernel may take before the widget says that it is not answering.
const PATIENCE = 4000;

class KernelConnection extends EventTarget {
  /** @type {"live" | "silent"} */
  state = "live";
  #watchdog = 0;
  /** @type {Map<string, (text: string) => void>} */
  #owed = new Map();

  /** @param {any} model */
  constructor(model) {
    super();
    this.model = model;
    // Every view of a widget hears every answer.
    model.on("msg:custom", (/** @type {{id: string, text: string}} */ { id, text }) => {
      this.#owed.get(id)?.(text);
      this.#owed.delete(id);
      clearTimeout(this.#watchdog);
      this.#watchdog = 0;
      this.#enter("live");
    });
  }

  /**
   * @param {{request?: string}} message With no request, it asks for plotly.js.
   * @returns {Promise<string>}
   */
  send(message) {
    const id = `${Math.random()}`;
    this.#watchdog ||= setTimeout(() => this.#enter("silent"), PATIENCE);
    return new Promise((resolve) => {
      this.#owed.set(id, resolve);
      this.model.send({ ...message, id });
    });
  }

  /** @param {"live" | "silent"} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }

  /** @param {Request} request */
  async ask(request) {
    return accept(JSON.parse(await this.send({ request: encode(request) })), request);
  }
}

/** @param {{model: any, el: HTMLElement}} widget */
function render({ model, el }) {
  el.classList.add("nb-widget");
  const removed = new AbortController();
  // JupyterLab would take the arrow keys for moving between cells. Those that run a cell stay its own.
  const claim = (/** @type {KeyboardEvent} */ { key, shiftKey, ctrlKey, metaKey, altKey }) =>
    el.toggleAttribute("data-lm-suppress-shortcuts", !(ctrlKey || metaKey || altKey || (shiftKey && key === "Enter")));
  addEventListener("keydown", claim, { capture: true, signal: removed.signal });
  const connection = new KernelConnection(model);
  providePlotly(async () => URL.createObjectURL(new Blob([await connection.send({})], { type: "text/javascript;charset=utf-8" })));

  /** @type {ReturnType<typeof start> | undefined} */
  let view;
  let [shown, timer] = ["", 0];
  function open() {
    if (model.get("link") === shown) return;
    shown = model.get("link");
    const { pathname, search } = new URL(shown, "http://host");
    useLanguage(new URLSearchParams(search).get("lang") ?? usualLanguage());
    let latest = shown;
    const flush = () => {
      timer = 0;
      shown = latest;
      model.set("link", latest);
      model.save_changes();
    };
    /** @type {Address} */
    const address = {
      read: () => search.slice(1),
      write(link) {
        if (view?.session !== opened.session) return;
        latest = address.full(link);
        timer ||= setTimeout(flush, PAUSE);
      },
      full: (link) => `${pathname}?${link}`,
      stop() {
        clearTimeout(timer);
        timer = 0;
      },
    };
    view?.stop();
    const opened = start(el, { page: pathname.slice(1), connection, address });
    view = opened;
    view.restyle();
  }

  // A link to another page opens in the widget, and leaves the notebook where it is.
  const follow = (/** @type {Event} */ event) => {
    const href = event.target instanceof Element && event.target.closest("a[href^='./']")?.getAttribute("href");
    if (!href) return;
    event.preventDefault();
    event.stopPropagation();
    const spoken = shown.match(/lang=\w+/)?.[0];
    model.set("link", href.slice(1) + (spoken ? `${href.includes("?") ? "&" : "?"}${spoken}` : ""));
    model.save_changes();
  };
  el.addEventListener("click", follow, true);
  model.on("change:link", open);
  // The widget's channel has closed or opened. Asking for a frame finds out which.
  model.on("comm_live_update", () => view?.session.refresh());
  open();
  return () => {
    removed.abort();
    view?.stop();
  };
}

export default { render };
