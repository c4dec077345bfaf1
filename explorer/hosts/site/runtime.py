"""Python for the browser: Pyodide and a few wheels, fetched once, and the explorer's own code.

Everything is compiled ahead, by Pyodide itself under Node, because a browser takes seconds over it.
"""

import gzip
import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path
from tqdm import tqdm

from explorer.hosts.site.pins import PINS, PLATFORM, PYODIDE, PYTHON, READER_PINS, Pin
from explorer.text import TransientError, tr

Files = dict[str, bytes]
_HERE = Path(__file__).parent
_PACKAGE = _HERE.parents[1]
# Nothing that the explorer runs imports these.
_UNUSED_STANDARD = (
    *(
        "_pyrepl/*",
        "multiprocessing/*",
        "unittest/*",
        "xmlrpc/*",
        "wsgiref/*",
        "dbm/*",
        "sqlite3/*",
    ),
    *("encodings/cp[0135-9]*", "encodings/iso*", "encodings/mac*", "xml/dom/*", "http/cookie*"),
    *("_pydatetime.py", "_pydecimal.py", "_pyio.py", "bdb.py", "doctest.py", "pdb.py", "pydoc*"),
    *("ftplib.py", "imaplib.py", "mailbox.py", "poplib.py", "smtplib.py", "http/server.py"),
    *("logging/config.py", "logging/handlers.py", "optparse.py", "pickletools.py", "plistlib.py"),
)
_UNUSED_IN_WHEELS = (
    *(
        "*/tests/*",
        "*.dist-info/licenses/*",
        "*/RECORD",
        "*.pyi",
        "*.pxd",
        "*.h",
        "*.c",
        "*.a",
        "*_tests.*.so",
    ),
    *("numpy/f2py/*", "numpy/testing/*", "numpy/fft/*", "numpy/random/_examples/*"),
    "ziafont/fonts/DejaVuSans.ttf",
)
_OF_THE_INSTALLED_APP = ("hosts/server/*", "hosts/export/*", "hosts/notebook/widget.py", "ui/web/*")


def runtime() -> Files:
    """The parts that web/python/python-worker.js starts from, each gzipped, by name."""
    pyodide, compiler = _pyodide(), (_HERE / "compile.js").read_bytes()
    recipe = repr((PINS, _UNUSED_STANDARD, _UNUSED_IN_WHEELS)).encode() + compiler
    own = _zipped(_own_files())
    wanted = {
        "standard": _cached("standard", recipe),
        "packages": _cached("packages", recipe),
        "explorer": _cached("explorer", recipe + own),
    }
    if missing := [name for name, path in wanted.items() if not path.exists()]:
        standard = _without(_unzipped(pyodide["python_stdlib.zip"]), _UNUSED_STANDARD)
        packages = _without(wheel_files(), _UNUSED_IN_WHEELS)
        sources = {"standard": _zipped(standard), "packages": _zipped(packages), "explorer": own}
        for name, content in _compiled({name: sources[name] for name in missing}, pyodide).items():
            _keep(wanted[name], _gzipped(content))
    for name, file in (("loader", "mjs"), ("engine", "asm.mjs"), ("wasm", "asm.wasm")):
        wanted[name] = _cached(name, recipe)
        if not wanted[name].exists():
            _keep(wanted[name], _gzipped(pyodide[f"pyodide.{file}"]))
    return {name: path.read_bytes() for name, path in wanted.items()}


def reader() -> bytes:
    """One more part, for a user's files: the reader's libraries, and the other encodings."""
    compiler = (_HERE / "compile.js").read_bytes()
    recipe = repr((PYODIDE, READER_PINS, _UNUSED_STANDARD, _UNUSED_IN_WHEELS)).encode() + compiler
    path = _cached("reader", recipe)
    if not path.exists():
        pyodide = _pyodide()
        standard = _unzipped(pyodide["python_stdlib.zip"])
        left_out = sorted(standard.keys() - _without(standard, _UNUSED_STANDARD))
        files = {
            f"more_{name}": standard[name] for name in left_out if name.startswith("encodings/")
        }
        files |= _without(wheel_files(READER_PINS), _UNUSED_IN_WHEELS)
        _keep(path, _gzipped(_compiled({"reader": _zipped(files)}, pyodide)["reader"]))
    return path.read_bytes()


def wheel_files(pins: Iterable[Pin] = PINS) -> Files:
    wheels = (_unzipped(_fetched(pin)) for pin in pins if pin != PYODIDE)
    return {name: content for wheel in wheels for name, content in wheel.items()}


def cache_folder() -> Path:
    return user_cache_path("normball", appauthor=False)


def _cached(name: str, recipe: bytes) -> Path:
    return cache_folder() / f"{name}-{sha256(recipe).hexdigest()[:16]}.gz"


def _pyodide() -> Files:
    missing = [pin for pin in PINS if not _is_cached(pin)]
    for pin in tqdm(missing, desc=tr("Fetching Python for the browser"), disable=not missing):
        _fetched(pin)
    with tarfile.open(fileobj=io.BytesIO(_fetched(PYODIDE))) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {Path(name).name: file.read() for name, file in files if file}


def _is_cached(pin: Pin) -> bool:
    path = cache_folder() / pin.file
    return path.exists() and sha256(path.read_bytes()).hexdigest() == pin.sha256


def _fetched(pin: Pin) -> bytes:
    if _is_cached(pin):
        return (cache_folder() / pin.file).read_bytes()
    if pin == PYODIDE:
        tool, command = "npm", [_program("npm"), "pack", f"{pin.name}@{pin.version}"]
        command += ["--fetch-retries=0", "--ignore-scripts", "--loglevel=error"]
    elif not find_spec("pip"):
        raise TransientError(
            tr(
                "Python for the browser is fetched with pip, which this environment lacks. "
                "Install it."
            )
        )
    else:
        tool, command = (
            "pip",
            [sys.executable, "-m", "pip", "download", f"{pin.name}=={pin.version}"],
        )
        command += ["--no-deps", "--only-binary=:all:", "--retries=1", "--quiet"]
        command += [f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    with TemporaryDirectory() as folder:
        if said := _failure(command, folder):
            failed = tr(
                "{tool} could not fetch {name}. The first run needs the network. It said: {said}",
                tool=tool,
                name=pin.name,
                said=said,
            )
            raise TransientError(failed)
        content = next(Path(folder).iterdir()).read_bytes()
    if sha256(content).hexdigest() != pin.sha256:
        raise TransientError(
            tr(
                "The {name} that was fetched is not the pinned one: its hash differs.",
                name=pin.name,
            )
        )
    _keep(cache_folder() / pin.file, content)
    return content


def _compiled(archives: Files, pyodide: Files) -> Files:
    with TemporaryDirectory() as folder:
        script = {"compile.mjs": (_HERE / "compile.js").read_bytes()}
        for name, content in (pyodide | archives | script).items():
            Path(folder, name).write_bytes(content)
        if said := _failure([_program("node"), "compile.mjs", *archives], folder):
            failed = tr(
                "Node could not run Pyodide, which needs Node 18 or later: {said}", said=said
            )
            raise TransientError(failed)
        return {name: Path(folder, name).read_bytes() for name in archives}


def _program(name: str) -> str:
    found = shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent)
    if not found:
        raise TransientError(
            tr(
                "Python for the browser needs {name}, which comes with Node.js. Install it.",
                name=name,
            )
        )
    return found


def _failure(command: list[str], folder: str) -> str | None:
    """Runs a command. If it fails, this gives the start of what it said."""
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    return (
        (" ".join(done.stderr.split())[:300] or str(done.returncode)) if done.returncode else None
    )


def _keep(path: Path, content: bytes) -> None:
    """Another run may be reading the cache, so a file appears there whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def _own_files() -> Files:
    paths = (path for path in sorted(_PACKAGE.rglob("*")) if path.is_file())
    files = {path.relative_to(_PACKAGE).as_posix(): path.read_bytes() for path in paths}
    unread = "*__pycache__*", "*.js", "*/licences/*", "*.po", "*.pot"
    kept = _without(files, (*_OF_THE_INSTALLED_APP, *unread))
    return {f"explorer/{name}": content for name, content in kept.items()}


def _without(files: Files, patterns: Iterable[str]) -> Files:
    return {k: v for k, v in files.items() if not any(fnmatch(k, each) for each in patterns)}


def _unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same files always give the same bytes."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
