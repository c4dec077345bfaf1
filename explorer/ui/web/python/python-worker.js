// A worker that starts Pyodide and calls `hosts/site/worker.py`. It asks the network for nothing,
// and imports only from data: addresses, since it may belong to a file opened from disk.

/** @type {Promise<any>} */
let host;

/** @param {Blob | string} part Gzipped, and as text in base64. */
async function unzipped(part, type = "") {
  const zipped = new Response(typeof part === "string" ? bytesOf(part) : part);
  const stream = zipped.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {Blob | string} part */
async function imported(part) {
  const code = await (await unzipped(part, "text/javascript")).blob();
  const address = new /** @type {any} */ (globalThis).FileReaderSync().readAsDataURL(code);
  return import(address);
}

/** @param {Record<string, Blob | string>} parts */
async function start(parts) {
  const served = new Map([
    ["pyodide.asm.wasm", unzipped(parts.wasm, "application/wasm")],
    ["python_stdlib.zip", unzipped(parts.standard)],
  ]);
  const archives = [parts.packages, parts.explorer].map(async (part) => (await unzipped(part)).arrayBuffer());
  const [loader, engine] = await Promise.all([imported(parts.loader), imported(parts.engine)]);
  const fetchData = fetch;
  globalThis.fetch = (address) => served.get(`${address}`.replace(/.*\//, "")) ?? fetchData(address);
  const python = await loader.loadPyodide({
    indexURL: "memory:/",
    createPyodideModule: engine.default,
    lockFileContents: { info: { python: "3.14.2", abi_version: "2026_0" }, packages: {} },
    // The libraries' bytecode has no docstrings, and NumPy must be told so.
    env: { PYTHONOPTIMIZE: "2" },
  });
  for (const archive of archives) {
    python.unpackArchive(await archive, "zip", { extractDir: "/lib/python3.14/site-packages" });
  }
  return python.runPython(`
import gc
gc.disable()
from explorer.hosts.site.worker import BrowserHost
gc.freeze()
gc.enable()
from pyodide.ffi import to_js
host = BrowserHost()

def call(name, argument):
    result = getattr(host, name)(argument if isinstance(argument, str) else argument.to_bytes())
    return to_js([result, host.next_job()])

call`);
}

self.onmessage = async ({ data: { parts, id, name, argument } }) => {
  if (parts) {
    host = start(parts);
    host.catch(() => {});
    return;
  }
  try {
    const [result, job] = (await host)(name, argument);
    postMessage({ id, result, job });
  } catch (error) {
    postMessage({ id, error: `${error}`.slice(0, 4000) });
  }
};

export {};
