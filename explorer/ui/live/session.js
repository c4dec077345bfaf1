// A page's link and the actions that have not reached the server. One request is in flight, and
// a newer position of a control replaces an older one that is still waiting.
import { uploadToken } from "./files.js";

const MOST_ACTIONS = 32;
// After a key press, the control counts as moving for this long.
const LINGER = 1200;
// A gaming mouse reports a thousand times a second, and no screen needs that many frames.
const SHORTEST_GAP = 7;
const POLL = 60;

export class Session {
  queue = [];
  moving = "";
  theme = "light";

  constructor(connection, page, link, onframe) {
    Object.assign(this, { connection, page, link, onframe });
  }

  act(action) {
    const last = this.queue.at(-1);
    const slides = (each) => each && (each.at !== undefined || each.point);
    if (slides(action) && slides(last) && last.name === action.name) this.queue.pop();
    this.queue.push(action);
    this.refresh();
  }

  move(name, { briefly = false } = {}) {
    clearTimeout(this.lingering);
    this.moving = name;
    if (briefly) this.lingering = setTimeout(() => this.rest(), LINGER);
  }

  rest() {
    if (!this.moving) return;
    this.move("");
    this.refresh();
  }

  // Goes to another view, dropping whatever was on its way.
  visit(link, page = this.page) {
    Object.assign(this, { link, page, queue: [], busy: false });
    this.refresh();
  }

  poll() {
    clearTimeout(this.polling);
    this.polling = setTimeout(() => this.refresh(), POLL);
  }

  restyle(theme) {
    this.theme = theme;
    this.refresh();
  }

  refresh() {
    this.stale = true;
    if (this.busy || this.stopped) return;
    const wait = this.asked + SHORTEST_GAP - performance.now();
    clearTimeout(this.pacing);
    if (wait > 0) return void (this.pacing = setTimeout(() => this.refresh(), Math.ceil(wait)));
    this.asked = performance.now();
    Object.assign(this, { busy: true, stale: false });
    const { page, link, theme, moving } = this;
    const actions = this.queue.splice(0, MOST_ACTIONS);
    this.connection.send({ page, link, theme, moving, actions, upload: uploadToken() }, (frame) => {
      if (this.stopped) return;
      if (frame.refused) frame = { link, notes: [frame.refused] };
      Object.assign(this, { link: frame.link, busy: false });
      if (this.stale || this.queue.length) this.refresh();
      this.present(frame);
    });
  }

  // Of the frames that arrive between two paints, only the last is drawn. Notes and files are kept.
  present(frame) {
    const skipped = this.next;
    const both = (name) => [...(skipped?.[name] ?? []), ...(frame[name] ?? [])];
    this.next = { ...skipped, ...frame, notes: both("notes"), files: both("files") };
    if (skipped) return;
    requestAnimationFrame(() => {
      const { next } = this;
      this.next = null;
      if (!this.stopped) this.onframe(next);
    });
  }

  stop() {
    this.stopped = true;
    clearTimeout(this.lingering);
  }
}
