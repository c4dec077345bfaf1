// A user's own files on the static site. They go to Python in this browser, and nowhere else.
// The libraries that read them are fetched when the first one is opened, and kept for use offline.
import { Uploads } from "../files/uploads.js";
import { PythonConnection } from "../python/python.js";
import { tr } from "../text/text.js";
import { fetched } from "./download.js";

/** @import { Frame, Request } from "../core/protocol.js" */
/** @import { Runtime } from "../python/interpreter.js" */

export class SiteConnection extends PythonConnection {
  uploads = new Uploads((file) => this.#hold(file));
  #address;
  #giveReader;
  #hasReader = false;

  /**
   * @param {(progress: (done: number, total: number) => void) => Promise<Runtime>} obtain
   * @param {URL} assets
   */
  constructor(obtain, assets) {
    let give = (/** @type {ArrayBuffer} */ _) => {};
    /** @type {Promise<ArrayBuffer>} */
    const reader = new Promise((resolve) => {
      give = resolve;
    });
    super((progress) => obtain(progress).then(({ script, parts }) => ({ script, parts: { ...parts, reader } })));
    this.#address = new URL("reader.bin", assets);
    this.#giveReader = give;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Frame>}
   */
  async ask(request) {
    if (this.uploads.lacks(request)) await this.uploads.provide(request, []);
    for (;;) {
      const frame = await super.ask({ ...request, upload: this.uploads.tokens(request) });
      if (!frame.lost?.length) return frame;
      await this.uploads.provide(request, frame.lost);
    }
  }

  /** @param {File} file */
  async #hold(file) {
    if (!this.#hasReader) this.#giveReader(await kept(this.#address));
    this.#hasReader = true;
    const receipt = await this.call("hold", file.name, new Uint8Array(await file.arrayBuffer()));
    const [token, digest] = receipt.split(" ");
    return { token, digest };
  }
}

/**
 * In the service worker's cache for this edition, though that worker may not yet have started.
 * @param {URL} address
 */
async function kept(address) {
  const name = `normball ${new URL("..", address)} ${address.pathname.split("/").at(-2)}`;
  const cache = await (async () => caches.open(name))().catch(() => undefined);
  const found = await cache?.match(address);
  if (found) return found.arrayBuffer();
  const lacking = () => tr("The first file that you open needs the network, to fetch the reader. Connect, and open it again.");
  const content = await fetched(address, () => {}).catch((error) => Promise.reject(error.cause === "cut" ? new Error(lacking()) : error));
  await cache?.put(address, new Response(content)).catch(() => {});
  return content;
}
