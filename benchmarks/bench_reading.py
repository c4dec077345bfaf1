"""Reading clean 50 MB CSV files beside pandas, and a file on the site beside the server."""

import io
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from playwright.sync_api import Page, sync_playwright

from benchmarks.report import Row, seconds
from explorer import read_table
from explorer.cli import main
from tests.browser.hosting import hosting
from tests.chromium import launch
from tests.serving import serving

# By shape: the time of the earlier reader, which was built on Arrow, over pandas.read_csv's.
ARROW = {(267_000, 20): 1.87, (105_000, 50): 2.15}
RUNS = 5


def rows() -> Iterator[Row]:
    for (length, width), earlier in ARROW.items():
        raw = numbers(length, width, seed=0)
        runs = [
            (
                seconds(lambda raw=raw: read_table(io.BytesIO(raw)).frame, 1),
                seconds(lambda raw=raw: pd.read_csv(io.BytesIO(raw)), 1),
            )
            for _ in range(RUNS)
        ]
        ours, theirs = map(median, zip(*runs, strict=True))
        work = f"Reading a CSV of {length:,} × {width}"
        detail = f"{ours * 1e3:.0f} ms against {theirs * 1e3:.0f} ms"
        yield Row(work, ours / theirs, "× pandas.read_csv's time", at_most=2, detail=detail)
        yield Row(work, ours / theirs / earlier, "× the earlier reader's ratio", at_most=1.2)
    yield in_the_browser()


def numbers(length: int, width: int, seed: int) -> bytes:
    """With six decimals. The last column depends on the first three."""
    values = np.random.default_rng(seed).normal(size=(length, width))
    values[:, -1] += values[:, :3].sum(axis=1)
    return pd.DataFrame(values).add_prefix("x").to_csv(index=False, float_format="%.6f").encode()


def in_the_browser() -> Row:
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        main(["site", str(Path(name, "site"))])
        with hosting(Path(name, "site")) as host, serving() as (server, _):
            browser = launch(playwright, Path(name, "profile"))
            pages = [browser.new_page(), browser.new_page()]
            for page, address in zip(pages, (host.address, server), strict=True):
                page.set_default_timeout(120_000)
                page.goto(f"{address}/data")
                page.wait_for_selector(".nb[data-connection=live] .page:not([inert]) .sentence")
            # The first file of each waits for a worker to start.
            runs = [[file_to_fit(page, seed) for page in pages] for seed in range(1 + RUNS)][1:]
            browser.close()
    ours, theirs = map(median, zip(*runs, strict=True))
    return Row(
        "Site: 10,000 × 20, from the file to a cross-validated lasso",
        ours / theirs,
        "× the server's time",
        at_most=5,
        detail=f"{ours:.2f} s against {theirs:.2f} s",
    )


def file_to_fit(page: Page, seed: int) -> float:
    def await_sentence(words: str) -> None:
        shown = "document.querySelector('.results:not(.stale) .sentence')?.textContent"
        page.wait_for_function(f"(words) => {shown}?.includes(words)", arg=words)

    file = {"name": f"{seed}.csv", "mimeType": "text/csv", "buffer": numbers(10_000, 21, seed)}
    page.bring_to_front()
    start = time.perf_counter()
    page.locator("input[data-name=file]").set_input_files(file)
    await_sentence("10,000 of 10,000 rows")
    page.get_by_role("button", name="Fit it").dispatch_event("click")
    await_sentence("the fit of x20 keeps")
    return time.perf_counter() - start
