// A connection to Python in this browser. One worker draws frames, and a second does slow work.
import { accept, encode } from "../core/wire.js";

/** @import { Frame, Request } from "../core/protocol.js" */
/** @typedef {{script: string, parts: Record<string, Blob | string>}} Runtime */

export class Interpreter {
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
  #owed = new Map();
  #id = 0;
  /** @type {Error | undefined} */
  #failure;

  /** @param {Runtime} runtime */
  constructor({ script, parts }) {
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
    this.worker.postMessage({ parts });
    this.worker.onmessage = ({ data }) => {
      if (data.error) return this.stop(data.error);
      this.#owed.get(data.id)?.resolve(data);
      this.#owed.delete(data.id);
    };
    this.worker.onerror = ({ message }) => this.stop(message);
  }

  /**
   * Calls a method of BrowserHost. `job` is slow work that the call has left for the other worker.
   * @param {string} name
   * @param {string | Uint8Array} argument
   * @returns {Promise<{result: any, job?: Uint8Array}>}
   */
  call(name, argument) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#owed.set(++this.#id, { resolve, reject });
      this.worker.postMessage({ id: this.#id, name, argument });
    });
  }

  /** @param {string} [reason] */
  stop(reason) {
    this.worker.terminate();
    this.#failure = new Error(reason);
    for (const { reject } of this.#owed.values()) reject(this.#failure);
  }
}

export class PythonConnection extends EventTarget {
  /** @type {"starting" | "live" | "failed"} */
  state = "starting";
  /** @type {Interpreter | undefined} */
  #helper;
  #helperIsBusy = false;
  #runtime;
  #drawer;
  #ready;

  /**
   * @param {Promise<Runtime>} runtime
   * @param {(request: Request) => Promise<Frame | undefined>} [ready] A frame made ahead, if any.
   */
  constructor(runtime, ready) {
    super();
    this.#runtime = runtime;
    this.#ready = ready;
    this.#drawer = runtime.then((given) => {
      if (!globalThis.WebAssembly) throw new Error("WebAssembly is blocked.");
      return new Interpreter(given);
    });
    this.#drawer.catch(() => {});
  }

  /**
   * @param {Request} request
   * @returns {Promise<Frame>}
   */
  async ask(request) {
    const frame = this.state !== "live" && (await this.#ready?.(request));
    if (!frame) return this.#draw(request);
    accept(frame, request);
    // Drawing it again, unseen, loads all that the first drag will need.
    this.#draw(request);
    return frame;
  }

  /** @param {Request} request */
  async #draw(request) {
    try {
      const drawer = await this.#drawer;
      const { result, job } = await drawer.call("reply", encode(request));
      if (job) this.#run(job, drawer);
      this.#enter("live");
      return accept(JSON.parse(result), request);
    } catch (error) {
      if (this.state !== "failed") console.error(error);
      this.#enter("failed");
      return { link: request.link, notes: [] };
    }
  }

  /**
   * @param {Uint8Array} job
   * @param {Interpreter} drawer
   */
  async #run(job, drawer) {
    const runtime = await this.#runtime;
    if (this.#helperIsBusy) this.#helper?.stop();
    if (this.#helperIsBusy || !this.#helper) this.#helper = new Interpreter(runtime);
    const helper = this.#helper;
    this.#helperIsBusy = true;
    const answer = await helper.call("run", job).catch(() => null);
    if (helper !== this.#helper) return;
    this.#helperIsBusy = false;
    if (!answer) this.#helper = undefined;
    drawer.call("finish", answer?.result ?? new Uint8Array()).catch(() => {});
  }

  /** @param {"live" | "failed"} state */
  #enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}
