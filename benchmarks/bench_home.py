"""Dragging the OLS point on the home page, beside a plain Streamlit page."""

from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from benchmarks.dragging import VIEWPORT, drag, plain_delay
from benchmarks.report import Row
from tests.chromium import launch
from tests.serving import serving, streamlit_run

VIEWS = {
    "lasso": "method=lasso",
    "p = 0.5": "method=lp&p=0.5",
    "p = 0.5, no λ": "method=lp&p=0.5&t=2.5",
    "ridge": "method=ridge",
    "garrote": "method=garrote",
    "subset": "method=subset",
    "elastic net": "method=elastic_net",
    "p = 4": "method=lp&p=4",
}


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=VIEWPORT)
        with serving(streamlit_run("benchmarks/plain_page.py")) as (address, _):
            page.goto(address)
            plain = plain_delay(page)
        with serving() as (address, _):
            for name, link in VIEWS.items():
                page.goto(f"{address}/?{link}&rho=-0.6")
                rate, delay = drag(page, "ols-handle", '[data-trace="ols"]')
                yield Row(f"Drag, {name}: new pictures", 100 * rate / 60, "% of 60 Hz frames", 95)
                yield Row(
                    f"Drag, {name}: input to paint",
                    plain / delay,
                    "× shorter than plain",
                    15,
                    detail=f"{delay:.0f} ms against {plain:.0f} ms",
                )
