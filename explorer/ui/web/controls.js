// Turns what happens to buttons, sliders and text boxes into actions.
import { arrowSteps } from "./handles.js";
import { followLink } from "./navigation/links.js";
import { listenForTerms } from "./course/terms.js";
import { showValue } from "./tree.js";

// A sweep over slow results still shows this many pictures.
const FEWEST_FRAMES = 10;
const TYPED = "input[type=text], textarea";

export function listen({ root, session, notices, on, signal }) {
  const player = new Player(root, session, signal);
  listenForTerms(root, on);

  // Any other action ends a sweep where it is, and retires the notes and the hints.
  const begin = ({ target }) => {
    if (!target.closest("button, input, select, .handle, .grab, .clickable")) return;
    if (!target.closest(".term, .enlarge, .figure-switch")) player.stop();
    notices.clear();
    root.classList.add("touched");
  };
  // A finger that lands on a control may only be scrolling, so that counts once it acts.
  on(root, "pointerdown", (e) => (e.pointerType !== "touch" || e.target.closest(".handle")) && begin(e), true);
  on(root, "keydown", (event) => ["Tab", "Shift"].includes(event.key) || begin(event), true);
  for (const type of ["click", "input"]) on(root, type, begin, true);

  on(root, "click", ({ target }) => {
    const button = target.closest("button");
    const { name, play, enlarge, takes } = button?.dataset ?? {};
    const text = takes ? root.querySelector(`[data-submit][data-name=${takes}]`).value : button?.dataset.text;
    if (button?.matches(".sheet > button, .contents button")) closeMenus(root);
    if (enlarge !== undefined) button.closest(".picture").toggleAttribute("data-enlarged");
    else if (play) player.start(name, ...play.split(" ").map(Number));
    else if (name && name !== "download" && !button.closest("[data-tabs]")) session.act({ name, text });
  });
  on(root, "click", followLink);
  on(document, "keydown", ({ key }) => {
    if (key !== "Escape") return;
    player.stop();
    root.querySelector("[data-enlarged]")?.removeAttribute("data-enlarged");
  });

  let held;
  on(root, "pointerdown", ({ target }) => {
    if (target.type !== "range") return;
    held = Object.assign(target, { inUse: true });
    session.move(target.dataset.name);
    session.refresh();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(window, type, () => {
      if (held) session.rest();
      if (held) held.inUse = false;
      held = null;
    });
  }

  on(root, "input", ({ target }) => {
    if (target.type === "range") session.act({ name: target.dataset.name, at: +target.value });
    else if (target.matches(TYPED)) target.inUse = true;
    if ("live" in target.dataset) session.act({ name: target.dataset.name, text: target.value });
  });
  on(root, "change", ({ target }) => {
    if (!target.dataset.name || !target.matches(`${TYPED}, select`) || "submit" in target.dataset) return;
    target.inUse = false;
    session.act({ name: target.dataset.name, text: target.value });
  });
  on(root, "focusin", ({ target }) => target.matches("input.value:not(.wide)") && target.select());
  on(root, "focusout", ({ target }) => target.matches(TYPED) && (target.inUse = false));

  on(root, "keydown", (event) => {
    const { target, key } = event;
    if (key === "Escape") {
      target.inUse = false;
      showValue(target);
      return closeMenus(root);
    }
    if (key === "Enter" && !event.isComposing && "submit" in target.dataset) session.act({ name: target.dataset.name, text: target.value });
    const steps = target.type === "range" && arrowSteps(event);
    if (!steps) return;
    session.move(target.dataset.name, { briefly: true });
    session.act({ name: target.dataset.name, steps });
  });

  on(document, "pointerdown", ({ target }) => closeMenus(root, target));
  on(root, "focusin", ({ target }) => closeMenus(root, target));
}

function closeMenus(root, except) {
  for (const menu of root.querySelectorAll("details.menu[open]")) {
    if (except && menu.contains(except)) continue;
    if (!except && menu.contains(document.activeElement)) menu.firstChild.focus();
    menu.open = false;
  }
}

// Moves a slider through a sweep, rests a moment, and returns to the view it started from.
class Player {
  constructor(root, session, signal) {
    Object.assign(this, { root, session });
    signal.onabort = () => cancelAnimationFrame(this.frame);
  }

  get playing() {
    return this.root.classList.contains("playing");
  }

  start(name, from, to, seconds) {
    this.stop();
    const [link, began] = [this.session.link, performance.now()];
    this.root.classList.add("playing");
    this.session.move(name);
    let [done, last] = [0, began];
    const tick = () => {
      const now = performance.now();
      // The next step waits until this one's picture is on the screen.
      const waiting = this.session.busy || this.session.queue.length || this.root.querySelector("progress");
      if (done < 1 && !waiting) {
        done = Math.min(done + Math.min((now - last) / 1000 / seconds, 1 / FEWEST_FRAMES), 1);
        last = now;
        this.session.act({ name, at: from + done * (to - from) });
      } else if (done === 1 && waiting) last = now;
      else if (done === 1 && now > last + 1000) {
        this.stop();
        return this.session.visit({ link });
      }
      this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    if (!this.playing) return;
    cancelAnimationFrame(this.frame);
    this.root.classList.remove("playing");
    this.session.rest();
  }
}
