// Keeps the address bar on the current view, and remembers it while other pages are visited.
const remembered = new Map();
// Browsers refuse to rewrite the address more than about three times a second.
const PAUSE = 350;
// What tells Streamlit that it is in someone else's frame. It stays on every address.
const EMBEDDING = location.search.match(/(?<=[?&])embed(_options)?=[^&]*/g) ?? [];

export class Address {
  constructor(page, base) {
    Object.assign(this, { page, base });
    this.path = location.pathname;
  }

  read() {
    const settings = location.search.slice(1).split("&").filter((each) => !EMBEDDING.includes(each));
    return settings.join("&") || remembered.get(this.page) || "";
  }

  write(link) {
    remembered.set(this.page, link);
    if (!this.timer) this.flush();
  }

  flush() {
    this.timer = null;
    const search = `?${[remembered.get(this.page), ...EMBEDDING].join("&")}`;
    if (location.pathname !== this.path || location.search === search) return;
    history.replaceState(history.state, "", search + location.hash);
    if (window !== parent) tellHost(`?${remembered.get(this.page)}`);
    this.timer = setTimeout(() => this.flush(), PAUSE);
  }

  full(link) {
    return new URL(`${this.page}?${link}`, this.base).href;
  }

  stop() {
    clearTimeout(this.timer);
  }
}

// Streamlit Community Cloud and Hugging Face Spaces show the app in a frame, under their own address.
function tellHost(search) {
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
  parent.postMessage({ queryString: search, hash: location.hash }, "https://huggingface.co");
}
