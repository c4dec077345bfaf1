// Keeps a 3-D scene's camera and the link's `camera` in step, whichever of them moves.

// A wheel's zoom glides on after its last notch, and is read once it has rested this long.
const REST = 200;
const FARTHEST = 100;

/** @typedef {{eye: {x: number, y: number, z: number}}} Pose */

/** @param {Pose} pose */
const written = ({ eye }) =>
  [eye.x, eye.y, eye.z].map((at) => +Math.min(Math.max(at, -FARTHEST), FARTHEST).toFixed(3)).join(",");

export class Camera {
  // The link's eye in the last frame, and those sent since, whose frames are still to come.
  #linked = "";
  /** @type {string[]} */
  #sent = [];

  /**
   * Plotly reports a turn by mouse alone, and a wheel too early, so the gestures are watched here.
   * @param {HTMLElement} node
   * @param {() => Pose | undefined} current Where the user has the scene now.
   * @param {(action: {name: string, text: string}) => void} act
   */
  constructor(node, current, act) {
    let timer = 0;
    const report = () => {
      const pose = node.isConnected && current();
      if (!pose || written(pose) === (this.#sent.at(-1) ?? this.#linked)) return;
      this.#sent.push(written(pose));
      act({ name: "camera", text: written(pose) });
    };
    const soon = () => {
      clearTimeout(timer);
      timer = window.setTimeout(report, REST);
    };
    for (const type of ["wheel", "touchend"]) node.addEventListener(type, soon, { capture: true, passive: true });
    // A mouse may be let go outside the figure.
    node.addEventListener("pointerdown", () => addEventListener("pointerup", soon, { once: true }), true);
  }

  /** Makes the next frame's pose one to turn to, though it may be the one that was left. */
  forget() {
    this.#linked = "";
    this.#sent = [];
  }

  /**
   * Whether a frame's pose is one to turn to, and not the user's own coming back.
   * @param {Pose} linked
   */
  isNews(linked) {
    const eye = written(linked);
    const echo = this.#sent.indexOf(eye);
    const news = echo < 0 && eye !== this.#linked;
    this.#sent = news ? [] : this.#sent.slice(echo + 1);
    this.#linked = eye;
    return news;
  }
}
