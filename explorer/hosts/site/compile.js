// Run by Node beside Pyodide's files. It replaces the Python in each named archive with bytecode.
const { process } = /** @type {any} */ (globalThis);
const load = (/** @type {string} */ name) => import(name);
const { readFileSync, writeFileSync } = await load("node:fs");
const python = await (await load("./pyodide.mjs")).loadPyodide();

const compile = python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile, ZipInfo

def compile_archive(optimize):
    with ZipFile("/in.zip") as source, ZipFile("/out.zip", "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(".py"):
                code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            target.writestr(ZipInfo(name), content)

compile_archive
`);

for (const name of process.argv.slice(2)) {
  python.FS.writeFile("/in.zip", readFileSync(name));
  // Docstrings are a fifth of the libraries' size. The explorer keeps its assertions.
  compile(name === "explorer" ? 0 : 2);
  writeFileSync(name, python.FS.readFile("/out.zip"));
}

export {};
