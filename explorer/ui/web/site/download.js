// Fetches Python's parts from the site, counts their bytes, and says why if they do not come.
import { PythonFailure } from "../python/interpreter.js";
import { tr } from "../text/text.js";

// In milliseconds: a download that brings nothing for this long has been cut.
const SILENCE = 45_000;
// The rest wait their turn, so that Python starts on these while its packages come.
const FIRST = ["loader", "engine", "wasm", "standard"];

/**
 * @param {URL} assets
 * @param {Record<string, number>} sizes Each part's bytes, in the order that they are needed.
 * @param {(done: number, total: number) => void} progress
 * @returns {import("../python/interpreter.js").Runtime}
 */
export function download(assets, sizes, progress) {
  const total = Object.values(sizes).reduce((a, b) => a + b);
  let done = 0;
  const count = (/** @type {number} */ bytes) => {
    done += bytes;
    progress(done, total);
  };
  const part = (/** @type {string} */ name) => fetched(new URL(`${name}.bin`, assets), count, sizes[name]);
  const parts = Object.fromEntries(FIRST.map((name) => [name, part(name)]));
  /** @type {Promise<unknown>} */
  let earlier = Promise.all(Object.values(parts));
  for (const name of Object.keys(sizes).filter((name) => !FIRST.includes(name))) {
    earlier = parts[name] = earlier.then(() => part(name));
  }
  // A worker reports the first failure, and may not yet be listening for the others.
  earlier.catch(() => {});
  const script = fetched(new URL("python/python-worker.js", assets), () => {});
  return { script: script.then((bytes) => new TextDecoder().decode(bytes)), parts };
}

/**
 * @param {URL} address
 * @param {(bytes: number) => void} count
 * @param {number} [size]
 */
export async function fetched(address, count, size) {
  const cut = () => new PythonFailure(tr("The download of Python was cut short. Check your connection."), { cause: "cut" });
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), SILENCE);
  let timer = watch();
  const overNetwork = /** @type {<T>(step: Promise<T>) => Promise<T>} */ ((step) => step.catch(() => Promise.reject(cut())));
  try {
    const { ok, status, body } = await overNetwork(fetch(address, { signal: stalled.signal }));
    if (!ok || !body) {
      const file = `${address.pathname.split("/").at(-1)}`;
      throw new PythonFailure(tr("The site did not give the file {file} (error {status}). It may have been updated: reload the page.", { file, status }));
    }
    const [reader, chunks] = [body.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let read = await overNetwork(reader.read()); !read.done; read = await overNetwork(reader.read())) {
      clearTimeout(timer);
      timer = watch();
      chunks.push(read.value);
      count(read.value.length);
    }
    const whole = new Blob(chunks);
    if (size && whole.size < size) throw cut();
    return await whole.arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}
