"""From the command to the first picture, and from page to page, beside a one-chart app."""

import compileall
import time
from collections.abc import Iterator, Sequence
from statistics import median

from benchmarks.report import Row
from benchmarks.screen import Screen
from tests.serving import NORMBALL, ROOT, serving, streamlit_run

# Each page's path, and what is there once its picture is drawn.
OURS = {
    "": "[data-figure=mapping] path[data-trace]",
    "balls": "[data-figure=ball-4] path[data-trace]",
    "shrinkage": "[data-figure=map-3] path[data-trace]",
    "proof": "[data-figure=slopes] path[data-trace]",
}
# Our lessons are two presses away, so both apps change page as Back and Forward do.
SWITCH = "history.pushState(null, '', './%s'); dispatchEvent(new PopStateEvent('popstate'))"
THEIRS = {
    path: f".js-plotly-plot:has(.point) [data-unformatted*={path or 'first'}]"
    for path in ("", "second")
}


def timed(command: Sequence[str], pages: dict[str, str]) -> tuple[float, float]:
    """Seconds to the first picture in a new browser, and for a switch to a page, on average."""
    with Screen.opened() as screen:
        time.sleep(1)
        start = time.perf_counter()
        with serving(command) as (address, _):
            screen.goto(address)
            names = list(pages)
            screen.box(pages[names[0]])
            first, switches = time.perf_counter() - start, []
            for name in (names[1:] + names[:1]) * (8 // len(names)):
                time.sleep(0.5)
                start = time.perf_counter()
                screen.evaluate(SWITCH % name)
                screen.box(pages[name])
                switches.append(time.perf_counter() - start)
    return first, sum(switches) / len(switches)


def rows() -> Iterator[Row]:
    # As pip does for an installed package, and has done for the peer's.
    compileall.compile_dir(ROOT / "explorer", quiet=1)
    peer = streamlit_run("benchmarks/one_chart.py")
    runs = [(timed(NORMBALL, OURS), timed(peer, THEIRS)) for _ in range(5)]
    for index, work in enumerate(("Start to first picture", "Switching pages")):
        ours, theirs = (median(run[side][index] for run in runs) for side in (0, 1))
        detail = f"{ours:.2f} s against {theirs:.2f} s"
        yield Row(work, ours / theirs, "× a one-chart app's time", at_most=1.3, detail=detail)
