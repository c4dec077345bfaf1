// The speaker's own window: the notes, the next scene and a clock. Its keys drive the talk.
import { tr } from "../text/text.js";
import { Tree } from "../tree.js";

/** @import { Block, Scene } from "../core/protocol.js" */

export class Speaker {
  #began = Date.now();
  #index = -1;
  /** @type {Element[]} */
  #printed = [];

  /**
   * @param {Window} popup
   * @param {Scene[]} scenes
   * @param {string} theme
   * @param {(index: number) => Promise<Block | undefined>} preview A scene, as it opens.
   */
  constructor(popup, scenes, theme, preview) {
    this.popup = popup;
    this.scenes = scenes;
    this.preview = preview;
    const { head, body } = popup.document;
    // The page's address may have changed since a relative link to a style sheet was followed.
    const styles = [...document.styleSheets].map(({ href, ownerNode }) =>
      href ? Object.assign(document.createElement("link"), { rel: "stylesheet", href }) : (ownerNode?.cloneNode(true) ?? ""),
    );
    head.replaceChildren(...styles);
    popup.document.title = tr("Speaker’s window");
    body.innerHTML = `<main class="nb speaker"><header><h1></h1><time></time>
      <div class="warning" role="status"></div></header>
      <p class="said"></p><section><h2></h2><div class="slide"><div class="screen"></div></div></section></main>`;
    const [root, title, clock, notes, next, screen] = body.querySelectorAll("main, h1, time, p, h2, .screen");
    root.setAttribute("data-theme", theme);
    this.parts = { title, notes, next, screen };
    this.tree = new Tree(screen, null);
    const tick = () => {
      const seconds = Math.floor((Date.now() - this.#began) / 1000);
      const elapsed = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
      const now = new Date().toLocaleTimeString([], { timeStyle: "short" });
      clock.textContent = tr("{elapsed} elapsed, at {now}", { elapsed, now });
    };
    tick();
    popup.setInterval(tick, 500);
  }

  /** @param {string} html The sheet of notes to print, whose formulas are set. */
  useNotes(html) {
    this.#printed = [...new DOMParser().parseFromString(html, "text/html").querySelectorAll("section")];
    if (!this.popup.closed) this.#write();
  }

  #write() {
    const [scene, printed] = [this.scenes[this.#index], this.#printed[this.#index]];
    const copied = (/** @type {string} */ part) => printed?.querySelector(part)?.cloneNode(true).childNodes;
    this.parts.title.replaceChildren(...(copied("h2") ?? [`${this.#index + 1}. ${scene.title ?? ""}`]));
    this.parts.notes.replaceChildren(...(copied(".notes") ?? [scene.notes ?? ""]));
  }

  /** @param {number} index The scene that the audience sees. */
  async show(index) {
    if (index === this.#index || this.popup.closed) return;
    this.#index = index;
    const { next, screen } = this.parts;
    const following = this.scenes[index + 1];
    this.#write();
    next.textContent = following ? tr("Next") : tr("This is the last scene.");
    screen.toggleAttribute("hidden", !following);
    const tree = following && (await this.preview(index + 1));
    if (tree && index === this.#index && !this.popup.closed) this.tree.show(tree);
  }

  /** @param {{blank: boolean, lost: boolean}} state What the speaker, facing the room, cannot see. */
  warn({ blank, lost }) {
    const said = [
      blank ? tr("The screen is blank. Press any of the talk’s keys to bring it back.") : "",
      lost ? tr("The connection is lost, so presses do nothing until it is back.") : "",
    ];
    this.popup.document?.querySelector(".warning")?.replaceChildren(...said.filter(Boolean).map((words) => `${words} `));
  }

  close() {
    this.tree.remove();
    this.popup.close();
  }
}
