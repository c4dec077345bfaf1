// A page's link and the actions that have not reached the server. One request is in flight, and
// a newer position of a control replaces an older one that is still waiting.
const MOST_ACTIONS = 32;
// After a key press, the control counts as moving for this long.
const LINGER = 1200;
const POLL = 60;

// Whether an action is one position of a slider or a handle.
export const slides = (action) => action && (action.at !== undefined || action.point);

export class Session {
  queue = [];
  moving = "";
  theme = "light";
  // Axes that follow what they show. Sent back, they hold still while something is moving.
  axes = {};

  // `place` holds the page, the link and, in a talk, the stage.
  constructor(connection, place, onframe) {
    Object.assign(this, { connection, place, onframe });
  }

  get link() {
    return this.place.link;
  }

  act(action) {
    const last = this.queue.at(-1);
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

  // Goes to another view, dropping the actions that were waiting.
  visit(place, ...actions) {
    Object.assign(this, { place: { ...this.place, ...place }, queue: actions });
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

  // Resolves once the link reflects every action so far.
  async settled() {
    while (this.busy || this.queue.length) await new Promise((resolve) => setTimeout(resolve, 10));
  }

  async refresh() {
    this.stale = true;
    // A hidden tab has no frames to wait for, and a page that has gone only sends what is left.
    if (this.busy || (this.paced && !document.hidden) || (this.stopped && !this.queue.length)) return;
    // One request a frame of the screen: the next leaves as that frame starts, and is back in time
    // for the one after.
    this.paced = requestAnimationFrame(() => {
      this.paced = null;
      if (this.stale || this.queue.length) this.refresh();
    });
    Object.assign(this, { busy: true, stale: false });
    const { place, theme, moving, axes } = this;
    const actions = this.queue.splice(0, MOST_ACTIONS);
    const frame = await this.connection.ask({ ...place, theme, moving, axes, actions });
    this.axes = { ...axes, ...frame.axes };
    if (place === this.place) this.place = { ...place, link: frame.link };
    this.busy = false;
    // Ask first, so that the server works on the next frame while this one is drawn.
    if (this.stale || this.queue.length) this.refresh();
    this.onframe(frame, place, actions);
  }

  stop() {
    this.stopped = true;
    clearTimeout(this.lingering);
  }
}
