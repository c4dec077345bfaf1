// The types of what passes between a view and its host. `ui/frames.py` is the other end.

/**
 * One thing that the user did to the control `name`.
 * @typedef {object} Action
 * @property {string} name
 * @property {string} [text] Typed, or carried by a button.
 * @property {number} [at] A slider's position, from 0 to 1.
 * @property {number[]} [point] Where a handle was dragged to, in the figure's units.
 * @property {number[]} [steps] Arrow keys: steps to the right, and steps up.
 * @property {number[]} [anchor] The place on the handle's line where the drag began.
 */

/**
 * A scene, as the talk file holds it.
 * @typedef {object} Scene
 * @property {string} [link] Without one, the scene is words alone.
 * @property {string} [title]
 * @property {string} [caption]
 * @property {string} [notes]
 * @property {{to: string, seconds?: number}} [sweep]
 * @property {boolean} [hide_answer]
 */

/**
 * @typedef {object} Request
 * @property {string} page The page's path, without a slash.
 * @property {string} link The view's settings, without a question mark.
 * @property {Action[]} [actions]
 * @property {"light" | "dark"} [theme]
 * @property {string} [language] The reader's. A `lang` in the link overrules it.
 * @property {string} [symbol] The reader's letter for the coefficients, likewise.
 * @property {string} [moving] The control that is being moved.
 * @property {Record<string, number[]>} [axes] Those of the frames so far, to hold still.
 * @property {{scene: Scene, index: number, hidden: boolean}} [stage] Shows the page as a scene.
 * @property {string} [upload] The secrets of the files that it needs, with spaces between them.
 * @property {object} [saving] Asks for the view's figures as a file, with these choices.
 * @property {string} [download] Asks for a file of the view, in place of a drawing.
 */

/**
 * An element of a page. Strings among its children are text nodes.
 * @typedef {object} Block
 * @property {string} tag
 * @property {Record<string, any>} attrs
 * @property {(Block | string)[]} kids
 * @property {string} [latex]
 * @property {Spec} [figure]
 */

/** @typedef {{data: any[], layout: any}} Spec A Plotly figure. */

/**
 * @typedef {object} Frame
 * @property {string} link The view after the request's actions.
 * @property {string[]} notes What could not be used, and why.
 * @property {Block} [tree] Absent if the last drawing should stay.
 * @property {{name: string, text: string, base64: boolean} | null} [file] Null while it is made.
 * @property {Record<string, number[]>} [axes] By name, the axes that follow what they show.
 * @property {string} [points] The view's own points as text, which is empty for the page's example.
 * @property {string[]} [lost] The secrets of uploads that the host no longer has.
 * @property {Record<string, string>} [formulas] The markup of formulas, by their LaTeX.
 */

/** @typedef {{tree?: Block, exact: boolean}} Preview `exact` if it is of the settings asked for. */

/**
 * How a view reaches its host. It sends a "state" event when `state` or `download` changes.
 * @typedef {EventTarget & {
 *   state?: "starting" | "live" | "relayed" | "lost" | "silent" | "failed",
 *   cause?: string,
 *   download?: {done: number, total: number},
 *   preview?(request: Request): Promise<Preview | undefined>,
 *   ask(request: Request): Promise<Frame>,
 *   uploads?: import("../files/uploads.js").Uploads,
 * }} Connection
 */

/**
 * Where a view's link is kept.
 * @typedef {object} Address
 * @property {() => string} read
 * @property {(link: string, actions: Action[], dragging: boolean) => void} write
 * @property {(link: string) => void} [leave] Keeps the view so far for Back, before `link` comes.
 * @property {() => void} stop
 * @property {(link: string) => string} full The link as it is given to someone else.
 */

export {};
