"""Dragging the OLS point on the home page, beside a plain Streamlit page."""

import asyncio
from collections.abc import AsyncIterator

from playwright.async_api import async_playwright

from benchmarks.dragging import VIEWPORT, collected, drag, plain_delay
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


async def _rows() -> AsyncIterator[Row]:
    async with async_playwright() as playwright:
        page = await (await launch(playwright)).new_page(viewport=VIEWPORT)
        with serving(streamlit_run("benchmarks/plain_page.py")) as (address, _):
            await page.goto(address)
            plain = await plain_delay(page)
        with serving() as (address, _):
            for name, link in VIEWS.items():
                await page.goto(f"{address}/?{link}&rho=-0.6")
                rate, delay = await drag(page, "ols-handle", '[data-trace="ols"]')
                yield Row(f"Drag, {name}: new pictures", 100 * rate / 60, "% of 60 Hz frames", 95)
                yield Row(
                    f"Drag, {name}: input to paint",
                    plain / delay,
                    "× shorter than plain",
                    15,
                    detail=f"{delay:.0f} ms against {plain:.0f} ms",
                )


def rows() -> list[Row]:
    return asyncio.run(collected(_rows()))
