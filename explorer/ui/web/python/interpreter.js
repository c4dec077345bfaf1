// One Python, in a worker of its own.
import { tr } from "../text/text.js";

/**
 * What a worker starts from: its script, and the parts that `hosts/site/runtime.py` makes.
 * @typedef {{script: Promise<string>, parts: Record<string, Promise<ArrayBuffer | string>>}} Runtime
 */

/** Python cannot run. The message tells the user why. */
export class PythonFailure extends Error {}

/** @type {Record<string, (detail: string) => string>} */
const CAUSES = {
  damaged: () => tr("One of Python’s files is damaged, so the pictures cannot move."),
  refused: (detail) => tr("This browser could not start Python’s WebAssembly. It may be short of memory: close other tabs. It said: {detail}", { detail }),
  stopped: (detail) => tr("Python stopped with an error, so the pictures cannot move. It said: {detail}", { detail }),
};

export class Interpreter {
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
  #owed = new Map();
  #id = 0;
  /** @type {Error | undefined} */
  #failure;
  #worker;
  /** @type {(report: Uint8Array) => void} Hears how far the job at hand is. */
  onprogress = () => {};

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#worker = this.#start(runtime);
    this.#worker.catch((error) => this.stop(error));
  }

  /** @param {Runtime} runtime */
  async #start({ script, parts }) {
    const worker = new Worker(`data:text/javascript;charset=utf-8,${encodeURIComponent(await script)}`, { type: "module" });
    /** @type {(detail: string, cause?: string) => void} */
    const fail = (detail, cause = "stopped") => {
      console.error(detail);
      this.stop(new PythonFailure((CAUSES[cause] ?? CAUSES.stopped)(detail.trim().split("\n").at(-1)?.slice(0, 200) ?? "")));
    };
    worker.onmessage = ({ data }) => {
      if ("error" in data) return fail(data.error, data.cause);
      if ("progress" in data) return this.onprogress(data.progress);
      this.#owed.get(data.id)?.resolve(data);
      this.#owed.delete(data.id);
    };
    worker.onerror = ({ message }) => fail(message ?? tr("The browser did not allow a worker."));
    for (const [part, coming] of Object.entries(parts)) {
      coming.then((content) => worker.postMessage({ part, content }), (error) => this.stop(error));
    }
    return worker;
  }

  /**
   * Calls a method of BrowserHost. `job` is slow work that the call has left for the other worker.
   * @param {string} name
   * @param {(string | number | Uint8Array)[]} given
   * @returns {Promise<{result: any, job?: [number, Uint8Array]}>}
   */
  async call(name, ...given) {
    const worker = await this.#worker;
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#owed.set(++this.#id, { resolve, reject });
      worker.postMessage({ id: this.#id, name, given });
    });
  }

  stop(reason = new Error("Stopped.")) {
    this.#worker.then((worker) => worker.terminate(), () => {});
    this.#failure ??= reason;
    for (const { reject } of this.#owed.values()) reject(this.#failure);
  }
}
