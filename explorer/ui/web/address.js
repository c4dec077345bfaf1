// Keeps the address bar on the current view, and remembers it while other pages are visited.
const remembered = new Map();
// Browsers refuse to rewrite the address more than about three times a second.
const PAUSE = 350;

export class Address {
  constructor(page, base) {
    Object.assign(this, { page, base });
    this.path = location.pathname;
  }

  read() {
    return location.search.slice(1) || remembered.get(this.page) || "";
  }

  write(link) {
    remembered.set(this.page, link);
    if (!this.timer) this.flush();
  }

  flush() {
    this.timer = null;
    const search = `?${remembered.get(this.page)}`;
    if (location.pathname !== this.path || location.search === search) return;
    history.replaceState(history.state, "", search + location.hash);
    this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  full(link) {
    return new URL(`${this.page}?${link}`, this.base).href;
  }

  stop() {
    clearTimeout(this.timer);
  }
}
