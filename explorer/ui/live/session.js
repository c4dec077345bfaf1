// A page's link and the actions that have not reached the server. One request is in flight, and
// a newer position of a control replaces an older one that is still waiting.
import { uploadToken } from "./files.js";
import { formulas } from "./tree.js";

const MOST_ACTIONS = 32;
// After a key press, the control counts as moving for this long.
const LINGER = 1200;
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
    if (this.busy || this.paced || this.stopped) return;
    // One request a frame of the screen: the next leaves as that frame starts, and is back in time
    // for the one after.
    this.paced = requestAnimationFrame(() => {
      this.paced = null;
      if (this.stale || this.queue.length) this.refresh();
    });
    Object.assign(this, { busy: true, stale: false });
    const { page, link, theme, moving } = this;
    const actions = this.queue.splice(0, MOST_ACTIONS);
    const known = { upload: uploadToken(), typeset: [...formulas.keys()] };
    this.connection.send({ page, link, theme, moving, actions, ...known }, (frame) => {
      for (const entry of Object.entries(frame.formulas ?? {})) formulas.set(...entry);
      if (this.stopped) return;
      if (frame.refused) frame = { link, notes: [frame.refused] };
      Object.assign(this, { link: frame.link, busy: false });
      // Ask first, so that the server works on the next frame while this one is drawn.
      if (this.stale || this.queue.length) this.refresh();
      this.onframe(frame);
    });
  }

  stop() {
    this.stopped = true;
    clearTimeout(this.lingering);
  }
}
