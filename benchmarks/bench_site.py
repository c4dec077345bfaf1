"""The static site and the live file, beside the still HTML export and a Pyodide with only NumPy."""

import gzip
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from shutil import copy
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.dragging import drag
from benchmarks.report import Row
from benchmarks.screen import Screen
from explorer.cli import main
from explorer.hosts.site.pins import PINS, PYODIDE
from explorer.hosts.site.runtime import cache_folder
from explorer.ui.pages.learn.course import chapters
from tests.browser.hosting import hosting
from tests.serving import ROOT

RUNS = 5
PICTURE, LIVE, BARE_READY = "path[data-trace]", ".nb[data-connection=live]", "body.ready"
BARE_PAGE = """<body><script>
new Worker("worker.mjs", { type: "module" }).onmessage = () => document.body.className = "ready";
</script>"""
BARE_WORKER = """import { loadPyodide } from "./package/pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const python = await loadPyodide();
python.unpackArchive(await wheel, "wheel");
python.runPython("import numpy");
postMessage("ready");"""


def build(folder: Path) -> None:
    tour = str(ROOT / "explorer/ui/talks/tour.json")
    main(["site", str(folder / "site")])
    main(["export", "/", "-o", str(folder / "view.html")])
    main(["export", tour, "-o", str(folder / "still.html")])
    main(["export", tour, "-o", str(folder / "live.html"), "--live"])
    with tarfile.open(cache_folder() / PYODIDE.file) as archive:
        archive.extractall(folder, filter="data")
    copy(cache_folder() / next(p for p in PINS if p.name == "numpy").file, folder / "numpy.whl")
    (folder / "bare.html").write_text(BARE_PAGE)
    (folder / "worker.mjs").write_text(BARE_WORKER)


def seconds_until(url: str, *selectors: str, slowdown: int = 1) -> list[float]:
    """In a new browser, by the page's own clock."""
    watch = """window.seen = {};
        new MutationObserver(() => {
            for (const s of %r) seen[s] ??= document.querySelector(s) && performance.now();
        }).observe(document, { subtree: true, childList: true, attributes: true });"""
    with Screen.opened() as screen:
        screen.call("Page.enable")
        screen.call("Emulation.setCPUThrottlingRate", rate=slowdown)
        screen.call("Page.addScriptToEvaluateOnNewDocument", source=watch % list(selectors))
        time.sleep(1)
        screen.goto(url)
        while not screen.evaluate(f"window.seen?.[{selectors[-1]!r}]"):
            time.sleep(0.25)
        return [screen.evaluate(f"seen[{each!r}]") / 1000 for each in selectors]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        build(folder)
        with hosting(folder, megabits=10) as host:
            yield from on_a_phone(host.address)
        with hosting(folder) as host:
            yield from starts(host.address, folder)
            yield from drags(host.address, folder)
        size = (folder / "live.html").stat().st_size / 1e6
        yield Row("The live tour’s file", size, "MB", at_most=20)


def on_a_phone(address: str) -> Iterator[Row]:
    """A link to an exercise, on a line of 10 Mbit/s, with the page's CPU slowed fourfold."""
    link = f"{address}/site/learn/?chapter=7&step={len(chapters()[6].steps) + 1}"
    runs = [
        seconds_until(link, f".learn:has(.text) {PICTURE}", LIVE, slowdown=4)
        + seconds_until(f"{address}/bare.html", BARE_READY, slowdown=4)
        for _ in range(RUNS)
    ]
    shown, live, bare = map(median, zip(*runs, strict=True))
    for work, ours, theirs, unit, target in (
        ("Slow line: an exercise’s words and picture", shown, live, "× the time to drag", 0.25),
        ("Slow line: until it can be dragged", live, bare, "× bare Pyodide’s time", 1.2),
    ):
        detail = f"{ours:.2f} s against {theirs:.2f} s"
        yield Row(work, ours / theirs, unit, at_most=target, detail=detail)


def starts(address: str, folder: Path) -> Iterator[Row]:
    pages = {
        "view": (f"{address}/view.html", PICTURE),
        "site": (f"{address}/site/", PICTURE, LIVE),
        "still": ((folder / "still.html").as_uri(), PICTURE),
        "live": ((folder / "live.html").as_uri(), PICTURE, LIVE),
        "bare": (f"{address}/bare.html", BARE_READY),
    }
    runs = [{name: seconds_until(*page) for name, page in pages.items()} for _ in range(RUNS)]
    for work, name, peer, index, unit in (
        ("Site: first picture", "site", "view", 0, "× the still export’s time"),
        ("Live file: first picture", "live", "still", 0, "× the still export’s time"),
        ("Site: until it can be dragged", "site", "bare", -1, "× bare Pyodide’s time"),
        ("Live file: until it can be dragged", "live", "bare", -1, "× bare Pyodide’s time"),
    ):
        ours, theirs = (median(run[each][index] for run in runs) for each in (name, peer))
        detail = f"{ours:.2f} s against {theirs:.2f} s"
        yield Row(work, ours / theirs, unit, at_most=1.3, detail=detail)


def drags(address: str, folder: Path) -> Iterator[Row]:
    with Screen.opened() as screen:
        for name, link, target in (("lasso", "method=lasso", 50), ("p = 0.5", "p=0.5", 35)):
            screen.goto(f"{address}/site/?{link}")
            screen.wait_for(
                f"location.search.includes({link!r}) && location.search.includes('b1=')"
            )
            rate, delay = drag(screen, "ols-handle", '[data-trace="ols"]')
            detail = f"{delay:.0f} ms from input to paint"
            yield Row(f"Site: drag, {name}", rate, "new pictures a second", target, detail=detail)
    # A first visit fetches all but the ready-made pictures and the reader, to keep for use offline.
    files = (path for path in (folder / "site").rglob("*") if path.is_file())
    files = (path for path in files if path.parent.name != "ready" and path.name != "reader.bin")
    size = sum(len(gzip.compress(path.read_bytes())) for path in files) / 1e6
    yield Row("Site: the whole download, compressed", size, "MB", at_most=14)
