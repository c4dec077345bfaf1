// Presents scenes from a clicker's two keys. A subclass's `show` gets the frames from somewhere.
import { Tree } from "./tree.js";

const KEYS = {
  PageDown: "forward",
  ArrowRight: "forward",
  PageUp: "back",
  ArrowLeft: "back",
  " ": "pause",
  r: "restore",
  R: "restore",
  f: "fill",
  F5: "fill",
  Escape: "leave",
};

export class Presenter {
  open = true;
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
    root.innerHTML = `<div class="screen"></div><nav aria-label="Presenter">
      <input type="range" min="0" max="1" step="any" aria-label="The sweep">
      <button type="button" data-do="back" aria-label="Back">‹</button><span data-testid="scene-number"></span>
      <button type="button" data-do="forward" aria-label="Go on">›</button>
      <button type="button" data-do="leave" aria-label="Leave">×</button></nav>`;
    this.tree = new Tree(root.firstChild, session);
    [this.slider, this.number] = root.querySelectorAll("input, span");
    this.slider.oninput = () => this.go({ hidden: false, at: +this.slider.value });
    root.onclick = ({ target }) => target.dataset.do && this[target.dataset.do]();
    // Taking hold of the picture for a question stops the sweep where it is.
    root.firstChild.onpointerdown = () => this.halt();

    // These keys come first, whatever has the focus, and never reach Streamlit's shortcuts.
    this.onkey = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (KEYS[event.key] || event.key === "c") event.stopImmediatePropagation();
      if (!KEYS[event.key]) return;
      event.preventDefault();
      if (!event.repeat) this[KEYS[event.key]]();
    };
    addEventListener("keydown", this.onkey, true);
    this.behind = [...document.body.children].filter((node) => node !== root && !node.inert);
    this.focused = document.activeElement;
    for (const node of this.behind) node.inert = true;
    root.focus();
  }

  get scene() {
    return this.scenes[this.state.index];
  }

  enter(index) {
    this.state = { index };
    this.go({ hidden: Boolean(this.scene.hide_answer), at: 0 });
    history.replaceState(history.state, "", `#scene-${index + 1}`);
  }

  go(change) {
    this.halt();
    this.update(change);
  }

  update(change) {
    Object.assign(this.state, change);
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
    if (hidden) this.go({ hidden: false });
    else if (this.playing) this.go({ at: 1 });
    else if (this.scene.sweep && at < 1) this.play();
    else if (index + 1 < this.scenes.length) this.enter(index + 1);
  }

  // To the start of this scene if anything has happened in it, and otherwise to the one before.
  back() {
    const { index, hidden, at } = this.state;
    const begun = at > 0 || this.playing || (this.scene.hide_answer && !hidden);
    this.enter(begun ? index : Math.max(index - 1, 0));
  }

  pause() {
    if (this.playing) this.halt();
    else if (this.scene.sweep && !this.state.hidden) this.play();
  }

  restore() {
    this.go({ at: 0 });
  }

  play() {
    const length = 1000 * (this.scene.sweep.seconds ?? 6);
    const began = performance.now() - (this.state.at % 1) * length;
    const tick = () => {
      const at = Math.min((performance.now() - began) / length, 1);
      this.playing = at < 1 && requestAnimationFrame(tick);
      this.update({ at });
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
    this.halt();
    this.onclose();
    removeEventListener("keydown", this.onkey, true);
    for (const node of this.behind) node.inert = false;
    this.tree.remove();
    this.root.remove();
    this.focused?.focus();
  }
}
