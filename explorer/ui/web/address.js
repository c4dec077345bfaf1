// Keeps the address bar on the current view, and remembers it for the navigation to return to.
import { LEAVING } from "./navigation/links.js";
import { remember, withOpenFiles } from "./navigation/memory.js";
import { LANGUAGE_CHANGED, SYMBOLS, askedLanguage, symbol } from "./text/text.js";

// By page, the address that was opened last. A frame may still come for an earlier one.
const latest = new Map();
// Browsers refuse to rewrite the address more than about three times a second.
const PAUSE = 350;
// What tells Streamlit that it is in someone else's frame. It stays on every address.
const EMBEDDING = location.search.match(/(?<=[?&])embed(_options)?=[^&]*/g) ?? [];

// The language and the symbol are the reader's, so they are added only where a link is shown.
const spoken = (link) => [link, askedLanguage() && `lang=${askedLanguage()}`, symbol() !== SYMBOLS[0] && `symbol=${symbol()}`].filter(Boolean).join("&");
const isReaders = (setting) => (askedLanguage() && setting.startsWith("lang=")) || SYMBOLS.some((name) => setting === `symbol=${name}`);

export class Address {
  constructor(page, base) {
    Object.assign(this, { page, base });
    this.path = new URL(page, base).pathname;
    latest.set(page, this);
    addEventListener(LEAVING, (this.hurry = () => this.flush({ now: true })));
    addEventListener(LANGUAGE_CHANGED, this.hurry);
  }

  // Whether something else has changed the address since it was last read or written here.
  get moved() {
    return location.search !== this.search;
  }

  read() {
    const settings = location.search.slice(1).split("&").filter((each) => !EMBEDDING.includes(each) && !isReaders(each));
    this.search = location.search;
    return (this.link = this.page === "data" ? withOpenFiles(settings.join("&")) : settings.join("&"));
  }

  // Each rewrite costs the browser a frame or two, so the address waits for a drag to pause or end.
  write(link, _actions, dragging) {
    if (latest.get(this.page) !== this) return;
    this.link = link;
    if (!dragging) remember(this.page, { link });
    clearTimeout(this.dragging);
    this.dragging = dragging ? setTimeout(() => this.write(link), PAUSE) : null;
    if (!this.timer) this.flush();
  }

  // Leaves the view so far in the browser's history, for Back to return to from this link.
  leave(link) {
    if (link === this.link) return;
    this.flush({ now: true });
    history.pushState(history.state, "", location.href);
    clearTimeout(this.timer);
    this.timer = null;
  }

  flush({ now = false } = {}) {
    clearTimeout(this.timer);
    this.timer = null;
    if (this.dragging && !now) return;
    const search = `?${[spoken(this.link), ...EMBEDDING].join("&")}`;
    if (location.pathname !== this.path || location.search === search) return;
    history.replaceState(history.state, "", search + location.hash);
    this.search = location.search;
    if (window !== parent) tellHost(`?${spoken(this.link)}`);
    this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  full(link) {
    return new URL(`${this.page}?${spoken(link)}`, this.base).href;
  }

  stop() {
    removeEventListener(LEAVING, this.hurry);
    removeEventListener(LANGUAGE_CHANGED, this.hurry);
    clearTimeout(this.timer);
    clearTimeout(this.dragging);
  }
}

// Streamlit Community Cloud and Hugging Face Spaces show the app in a frame, under their own address.
function tellHost(search) {
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
  parent.postMessage({ queryString: search, hash: location.hash }, "https://huggingface.co");
}
