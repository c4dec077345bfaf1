// A notebook as a view's host: the kernel draws the frames, and the widget's `link` is the address.
import { start } from "../main.js";
import { loadPlotly } from "../plotly.js";
import { useLanguage } from "../text/text.js";
import { accept, encode } from "../core/wire.js";

/** @import { Address, Request } from "../core/protocol.js" */

// In milliseconds: how long `link` may lag behind a drag.
const PAUSE = 200;
/** @type {Promise<unknown> | undefined} */
let plotly;

class KernelConnection extends EventTarget {
  state = "live";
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
    });
  }

  /**
   * @param {{request?: string}} message With no request, it asks for plotly.js.
   * @returns {Promise<string>}
   */
  send(message) {
    const id = `${Math.random()}`;
    this.model.send({ ...message, id });
    return new Promise((resolve) => this.#owed.set(id, resolve));
  }

  /** @param {Request} request */
  async ask(request) {
    return accept(JSON.parse(await this.send({ request: encode(request) })), request);
  }
}

/** @param {{model: any, el: HTMLElement}} widget */
async function render({ model, el }) {
  el.classList.add("nb-widget");
  // JupyterLab would take the arrow keys for moving between cells.
  el.dataset.lmSuppressShortcuts = "true";
  const connection = new KernelConnection(model);
  // Each widget asks until one is answered, since one that outlived its kernel never is.
  if (!plotly) {
    const code = await connection.send({});
    plotly ??= loadPlotly(URL.createObjectURL(new Blob([code], { type: "text/javascript;charset=utf-8" })));
  }
  await plotly;

  /** @type {ReturnType<typeof start> | undefined} */
  let view;
  let [shown, timer] = ["", 0];
  function open() {
    if (model.get("link") === shown) return;
    shown = model.get("link");
    const { pathname, search } = new URL(shown, "http://host");
    useLanguage(new URLSearchParams(search).get("lang"));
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
    model.set("link", href.slice(1));
    model.save_changes();
  };
  el.addEventListener("click", follow, true);
  model.on("change:link", open);
  open();
  return () => view?.stop();
}

export default { render };
