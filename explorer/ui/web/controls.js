// Turns what happens to buttons, sliders and text boxes into actions.
import { arrowSteps } from "./handles.js";
import { showValue } from "./tree.js";

const TYPED = "input[type=text], textarea";

export function listen({ root, session, notices, on, signal }) {
  const player = new Player(root, session, signal);

  // Any other action ends a sweep where it is, and retires the notes and the hints.
  const begin = ({ target, key }) => {
    if (["Tab", "Shift"].includes(key) || target.closest(".play")) return;
    player.stop();
    if (!target.closest("button, input, select, .handle, .grab")) return;
    notices.clear();
    root.classList.add("touched");
  };
  on(root, "pointerdown", begin, true);
  on(root, "keydown", begin, true);

  on(root, "click", (event) => {
    if (player.playing && event.target.closest(".play summary")) {
      event.preventDefault();
      return player.stop();
    }
    const button = event.target.closest("button");
    const { name, text, play } = button?.dataset ?? {};
    if (button?.matches(".sheet > button")) closeMenus(root);
    if (play) player.start(name, ...play.split(" ").map(Number));
    else if (name && name !== "download") session.act({ name, text });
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
  });
  on(root, "change", ({ target }) => {
    if (!target.dataset.name || !target.matches(`${TYPED}, select`)) return;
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
    let done = 0;
    const tick = () => {
      const elapsed = (performance.now() - began) / 1000;
      if (done < 1) {
        done = Math.min(elapsed / seconds, 1);
        this.session.act({ name, at: from + done * (to - from) });
      } else if (elapsed > seconds + 1) {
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
