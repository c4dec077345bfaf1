// Presents scenes from a clicker's two keys. A subclass's `show` gets the frames from somewhere.
import { tr } from "./text/text.js";
import { Tree } from "./tree.js";

const KEYS = {
  PageDown: "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  PageUp: "back",
  ArrowUp: "back",
  ArrowLeft: "back",
  " ": "pause",
  r: "restore",
  R: "restore",
  b: "blank",
  B: "blank",
  ".": "blank",
  s: "notes",
  S: "notes",
  f: "fill",
  F: "fill",
  F5: "fill",
  Escape: "leave",
};

// However slow its frames, a sweep shows at least this many of them.
const FEWEST_STEPS = 24;

export class Presenter {
  open = true;
  closed = new AbortController();
  onclose = () => {};

  static sceneInAddress() {
    const found = location.hash.match(/^#scene-([1-9]\d*)$/);
    return found && found[1] - 1;
  }

  constructor(scenes, theme, session) {
    this.scenes = scenes;
    const root = (this.root = document.body.appendChild(document.createElement("main")));
    root.className = "nb presenter";
    root.dataset.theme = theme;
    root.tabIndex = -1;
    root.innerHTML = `<div class="screen"></div><nav aria-label="${tr("Presenter")}">
      <input type="range" min="0" max="1" step="any" aria-label="${tr("The sweep")}">
      <button type="button" data-do="notes">${tr("Notes")}</button>
      <button type="button" data-do="back" aria-label="${tr("Back")}">‹</button><span data-testid="scene-number"></span>
      <button type="button" data-do="forward" aria-label="${tr("Go on")}">›</button>
      <button type="button" data-do="leave" aria-label="${tr("Leave")}">×</button></nav>`;
    this.tree = new Tree(root.firstChild, session);
    [this.slider, this.number] = root.querySelectorAll("input, span");
    this.slider.oninput = () => this.go({ hidden: false, at: +this.slider.value });
    root.onclick = ({ target }) => target.dataset.do && this.press(target.dataset.do);
    // Taking hold of the picture for a question stops the sweep where it is.
    root.firstChild.onpointerdown = ({ target }) => {
      this.halt();
      if (target.closest(".handle, .grab, .clickable, .gl-container")) this.dragged = true;
    };

    // These keys come first, whatever has the focus, and never reach Streamlit's shortcuts.
    this.onkey = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (KEYS[event.key] || event.key === "c") event.stopImmediatePropagation();
      if (!KEYS[event.key]) return;
      event.preventDefault();
      if (!event.repeat) this.press(KEYS[event.key]);
    };
    addEventListener("keydown", this.onkey, true);
    this.covered = [...document.body.children].filter((node) => node !== root && !node.inert);
    this.focused = document.activeElement;
    for (const node of this.covered) node.inert = true;
    root.focus();
  }

  get scene() {
    return this.scenes[this.state.index];
  }

  // A press that could not be seen to do anything does nothing, or the talk would run ahead unseen.
  press(action) {
    const moves = ["forward", "back", "pause", "restore"].includes(action);
    if (moves && this.root.classList.contains("blank")) this.blank();
    else if (!moves || !this.cutOff) this[action]?.();
  }

  enter(index, state = {}) {
    this.state = { index };
    this.turnBack();
    this.go({ hidden: Boolean(this.scene.hide_answer), at: 0, ...state });
    history.replaceState(history.state, "", `#scene-${index + 1}`);
  }

  go(change) {
    this.halt();
    this.update(change);
  }

  update(change) {
    Object.assign(this.state, change);
    this.dragged = false;
    this.slider.value = this.state.at;
    this.show(this.state);
  }

  draw(tree, index) {
    this.tree.show(tree);
    this.number.textContent = `${index + 1} / ${this.scenes.length}`;
    this.slider.hidden = !this.scenes[index].sweep;
  }

  // Reveals, then plays the sweep, then advances. During a sweep, it skips to the end.
  forward() {
    const { index, hidden, at } = this.state;
    if (hidden && this.dragged) this.reveal();
    else if (hidden) this.go({ hidden: false });
    else if (this.playing) this.go({ at: 1 });
    else if (this.scene.sweep && at < 1) this.play();
    else if (index + 1 < this.scenes.length) this.enter(index + 1);
  }

  // The answer to the picture as it has been dragged.
  async reveal() {
    const { state, session } = this;
    if (!session?.place.stage) return this.go({ hidden: false });
    state.hidden = false;
    await session.settled();
    if (state !== this.state || !this.dragged) return;
    session.visit({ stage: (this.stage = { ...session.place.stage, hidden: false }) });
  }

  // To the start of this scene if anything has happened in it, and otherwise to the one before.
  back() {
    const { index, hidden, at } = this.state;
    const begun = at > 0 || this.playing || this.dragged || (this.scene.hide_answer && !hidden);
    this.enter(begun ? index : Math.max(index - 1, 0));
  }

  pause() {
    if (this.playing) this.halt();
    else if (this.scene.sweep && !this.state.hidden) this.play();
  }

  // To the picture as it was before it was dragged.
  restore() {
    this.turnBack();
    this.go({});
  }

  turnBack() {
    for (const { figure } of this.tree.figures ?? []) figure?.turnBack();
  }

  blank() {
    this.halt();
    this.root.classList.toggle("blank");
  }

  play() {
    const length = 1000 * (this.scene.sweep.seconds ?? 6);
    let [at, last] = [this.state.at % 1, performance.now()];
    const tick = () => {
      // The sweep waits while the picture is behind it.
      const waits = this.playing && this.behind;
      if (!waits) {
        at = Math.min(at + Math.min((performance.now() - last) / length, 1 / FEWEST_STEPS), 1);
        last = performance.now();
      }
      this.playing = at < 1 && requestAnimationFrame(tick);
      if (!waits) this.update({ at });
    };
    tick();
  }

  halt() {
    cancelAnimationFrame(this.playing);
    this.playing = false;
  }

  fill() {
    // A browser may refuse, and the talk then fills its window instead.
    this.root.requestFullscreen?.().catch(() => {});
  }

  leave() {
    history.replaceState(history.state, "", location.pathname + location.search);
    this.close();
  }

  close() {
    if (!this.open) return;
    this.open = false;
    this.closed.abort();
    this.halt();
    this.onclose();
    removeEventListener("keydown", this.onkey, true);
    for (const node of this.covered) node.inert = false;
    this.tree.remove();
    this.root.remove();
    this.focused?.focus();
  }
}
