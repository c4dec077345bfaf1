// A worker that starts Pyodide and calls `hosts/site/worker.py`. It asks the network for nothing,
// and imports only from data: addresses, since it may belong to a file opened from disk. In WebKit
// such a worker cannot read a Blob, so none is used.

const SITE = { extractDir: "/lib/python3.14/site-packages" };

/** @type {Map<string, {content: Promise<ArrayBuffer | string>, arrive: (content: any) => void}>} */
const parts = new Map();

/** Python starts on its first parts while the others are still on their way. @param {string} name */
function part(name) {
  let found = parts.get(name);
  if (!found) {
    let arrive = (/** @type {any} */ _) => {};
    const content = new Promise((resolve) => {
      arrive = resolve;
    });
    found = { content, arrive };
    parts.set(name, found);
  }
  return found;
}

/** A part comes gzipped, and perhaps in base64. @param {string} name */
async function unzipped(name) {
  const content = await part(name).content;
  parts.delete(name);
  const zipped = new Response(typeof content === "string" ? bytesOf(content) : content);
  const whole = new Response(zipped.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return whole.catch(() => Promise.reject(new Error(`The part “${name}” is damaged.`, { cause: "damaged" })));
}

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} name */
async function imported(name) {
  const code = new TextDecoder().decode(await unzipped(name));
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`);
}

/**
 * Pyodide only logs a failure to instantiate, and then waits for ever (its issue 6288).
 * @returns {Promise<never>}
 */
function failureToInstantiate() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const attempt = instantiate(source, imports);
      attempt.catch((error) => reject(new Error(`${error}`, { cause: "refused" })));
      return attempt;
    };
  });
}

/**
 * CPython's wasm-gc trampoline crashes iOS from 18.3.1 (WebKit bug 293113), and this Pyodide has no
 * guard. Where its module cannot be made, CPython calls through JavaScript. An iPad passes for a
 * Mac, so that is done in every WebKit.
 */
function refuseTheTrampoline() {
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const module = new Module(bytes);
      if (Module.exports(module)[0]?.name === "trampoline_call") throw new WebAssembly.CompileError();
      return module;
    },
  });
}

async function start() {
  if (/AppleWebKit(?!.*Chrome)/.test(navigator.userAgent)) refuseTheTrampoline();
  const [engineParts, archives] = [["wasm", "standard"], ["packages", "explorer"]].map((names) => names.map(unzipped));
  const [loader, engine, wasm, standard] = await Promise.all([imported("loader"), imported("engine"), ...engineParts]);
  const served = new Map([
    ["pyodide.asm.wasm", new Response(wasm, { headers: { "content-type": "application/wasm" } })],
    ["python_stdlib.zip", new Response(standard)],
  ]);
  const fetchData = fetch;
  globalThis.fetch = async (address) => served.get(`${address}`.replace(/.*\//, "")) ?? fetchData(address);
  const failure = failureToInstantiate();
  const loading = loader.loadPyodide({
    indexURL: "memory:/",
    createPyodideModule: engine.default,
    lockFileContents: { info: { python: "3.14.2", abi_version: "2026_0" }, packages: {} },
    // The libraries' bytecode has no docstrings, and NumPy must be told so.
    env: { PYTHONOPTIMIZE: "2" },
  });
  const python = await Promise.race([loading, failure]);
  python.unpackArchive(await archives[0], "zip", SITE);
  python.runPython("import gc; gc.disable(); import numpy");
  python.unpackArchive(await archives[1], "zip", SITE);
  python.globals.set("tell", (/** @type {Uint8Array} */ progress) => postMessage({ progress }));
  const call = python.runPython(`
from explorer.hosts.site.worker import BrowserHost
gc.freeze()
gc.enable()
from pyodide.ffi import JsProxy, to_js
host = BrowserHost(lambda report: tell(to_js(report)))

def call(name, *arguments):
    plain = (each.to_bytes() if isinstance(each, JsProxy) else each for each in arguments)
    return to_js([getattr(host, name)(*plain), host.next_job()])

call`);
  return { python, call };
}

/**
 * The libraries that read a user's files come only once one is opened.
 * @param {Awaited<ReturnType<typeof start>>} started
 */
async function withReader(started) {
  started.python.unpackArchive(await unzipped("reader"), "zip", SITE);
  started.python.runPython(`
import encodings, importlib
encodings.__path__.append("${SITE.extractDir}/more_encodings")
importlib.invalidate_caches()`);
  return started;
}

/** @param {any} error */
const report = (error) => postMessage({ error: `${error.message}`.slice(-4000), cause: error.cause });

let host = start();
host.catch(report);

self.onmessage = async ({ data }) => {
  if (data.part === "reader") host = host.then(withReader);
  if (data.part) return part(data.part).arrive(data.content);
  try {
    const [result, job] = (await host).call(data.name, ...data.given);
    postMessage({ id: data.id, result, job });
  } catch (error) {
    report(error);
  }
};

export {};
