"""How many new pictures a second the lessons show during a drag."""

import asyncio
from collections.abc import AsyncIterator

from playwright.async_api import async_playwright

from benchmarks.dragging import VIEWPORT, collected, drag
from benchmarks.report import Row
from tests.chromium import launch
from tests.serving import serving

# The link, what is dragged, and a trace that moves with it.
DRAGS = {
    "five balls": ("balls", "ols-handle", "ols"),
    "sparsity map, OLS": ("balls?tab=sparsity&p=0.5&rho=0.4", "ols-handle", "ols"),
    "sparsity map, ρ": ("balls?tab=sparsity&p=0.5&rho=0.4", "rho", "ellipse"),
    "the maps, probe": ("shrinkage", "probe-handle", "probe"),
    "the maps, λ": ("shrinkage", "lam", "zero zone"),
    "prior and wall": ("shrinkage?tab=prior", "probe-handle", "z"),
    "the garrote's flaw": ("shrinkage?tab=flaw", "ols-handle", "ols"),
    "the proof": ("proof?step=5", "probe-handle", "z"),
    "clouds, ρ": ("why", "rho", "estimates"),
    "instability": ("why?tab=instability", "observation-handle", "moved"),
}


async def _rows() -> AsyncIterator[Row]:
    async with async_playwright() as playwright:
        page = await (await launch(playwright)).new_page(viewport=VIEWPORT)
        with serving() as (address, _):
            for name, (link, control, trace) in DRAGS.items():
                await page.goto(f"{address}/{link}")
                rate, _ = await drag(page, control, f'[data-trace="{trace}"]')
                yield Row(f"Drag, {name}", rate, "pictures a second", 30)


def rows() -> list[Row]:
    return asyncio.run(collected(_rows()))
