// A connection to Python in this browser. One worker draws frames, and a second does slow work.
import { accept, encode } from "../core/wire.js";
import { tr } from "../text/text.js";
import { Interpreter, PythonFailure } from "./interpreter.js";

/** @import { Frame, Request } from "../core/protocol.js" */
/** @import { Runtime } from "./interpreter.js" */

export class PythonConnection extends EventTarget {
  /** @type {"starting" | "live" | "failed"} */
  state = "starting";
  /** Why it has failed. */
  cause = "";
  /** @type {{done: number, total: number} | undefined} How many of Python's bytes have come. */
  download;
  /** @type {Interpreter | undefined} */
  #helper;
  #helperIsBusy = false;
  #runtime;
  #drawer;

  /** @param {(progress: (done: number, total: number) => void) => Promise<Runtime>} obtain */
  constructor(obtain) {
    super();
    const progress = (/** @type {number} */ done, /** @type {number} */ total) => {
      this.download = { done, total };
      this.dispatchEvent(new Event("state"));
    };
    const blocked = () => tr("WebAssembly is turned off in this browser, as Lockdown Mode does, so the pictures cannot move.");
    this.#runtime = globalThis.WebAssembly ? obtain(progress) : Promise.reject(new PythonFailure(blocked()));
    this.#drawer = this.#runtime.then((runtime) => new Interpreter(runtime));
    this.#drawer.catch((error) => this.#fail(error));
  }

  /**
   * Once Python has failed, no answer comes.
   * @param {Request} request
   * @returns {Promise<Frame>}
   */
  async ask(request) {
    try {
      const drawer = await this.#drawer;
      const { result, job } = await drawer.call("reply", encode(request));
      if (job) this.#run(...job, drawer);
      this.#enter("live");
      return accept(JSON.parse(result), request);
    } catch (error) {
      this.#fail(error);
      return new Promise(() => {});
    }
  }

  /**
   * Calls a method of the BrowserHost that draws the frames.
   * @param {string} name
   * @param {(string | Uint8Array)[]} given
   */
  async call(name, ...given) {
    return (await (await this.#drawer).call(name, ...given)).result;
  }

  /**
   * @param {number} number The drawer's name for the job, which goes back with its outcome.
   * @param {Uint8Array} job An empty one only ends the job before it.
   * @param {Interpreter} drawer
   */
  async #run(number, job, drawer) {
    const runtime = await this.#runtime;
    if (this.#helperIsBusy) {
      this.#helper?.stop();
      [this.#helper, this.#helperIsBusy] = [undefined, false];
    }
    if (!job.length) return;
    this.#helper ??= new Interpreter(runtime);
    const helper = this.#helper;
    helper.onprogress = (report) => drawer.call("advance", number, report).catch((error) => this.#fail(error));
    this.#helperIsBusy = true;
    const answer = await helper.call("run", job).catch(() => null);
    if (helper !== this.#helper) return;
    this.#helperIsBusy = false;
    if (!answer) this.#helper = undefined;
    drawer.call("finish", number, answer?.result ?? new Uint8Array()).catch((error) => this.#fail(error));
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!(error instanceof PythonFailure)) throw error;
    this.cause ||= error.message;
    this.#enter("failed");
  }

  /** @param {"live" | "failed"} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}
