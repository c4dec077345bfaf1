"""Drives a real drag in Chromium, and reads what the page painted."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import numpy as np
from playwright.async_api import Page

from benchmarks.report import Row

WATCH = Path(__file__).with_name("drag.js").read_text()
VIEWPORT = {"width": 1280, "height": 720}


async def collected(rows: AsyncIterator[Row]) -> list[Row]:
    return [row async for row in rows]


async def drag(page: Page, control: str, marker: str) -> tuple[float, float]:
    """Drags a handle or a slider round a loop for four seconds, at a mouse's 125 reports a second.

    Gives the new pictures a second, and the median milliseconds from a move to the paint that
    shows the solver's `marker` at that place.
    """
    await page.wait_for_selector(marker, state="attached")
    await page.wait_for_timeout(1000)
    box = await page.locator(
        f"[data-testid={control}], [type=range][data-name={control}]"
    ).first.bounding_box()
    assert box
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    await page.mouse.move(*centre)
    await page.mouse.down()
    await page.evaluate(WATCH, {"marker": marker, "input": "pointerrawupdate"})
    clock = asyncio.get_running_loop().time
    start = clock()
    async with asyncio.TaskGroup() as moves:
        for tick in range(1, 500):
            await asyncio.sleep(start + tick / 125 - clock())
            offset = 50 * np.array([np.cos(tick / 22) - 1, -np.sin(tick / 22)])
            moves.create_task(page.mouse.move(*centre + offset))
    await page.mouse.up()
    log = await page.evaluate("log")

    inputs, paints = np.array(log["inputs"]), np.array(log["paints"])
    paints = paints[(paints[:, 0] > inputs[0, 0]) & (paints[:, 0] <= inputs[-1, 0])]
    delays = []
    for time, *at in paints:
        earlier = inputs[inputs[:, 0] < time][-60:]
        delays.append(time - earlier[np.linalg.norm(earlier[:, 1:] - at, axis=1).argmin(), 0])
    return len(paints) / (inputs[-1, 0] - inputs[0, 0]) * 1000, float(np.median(delays))


async def plain_delay(page: Page, moves: int = 9) -> float:
    """The median milliseconds from letting go of the plain page's slider to its new picture."""
    await page.wait_for_selector(".scatterlayer .point")
    await page.wait_for_timeout(1000)
    await page.evaluate(WATCH, {"marker": ".scatterlayer .point", "input": "pointerup"})
    delays = []
    for move in range(moves):
        thumb = await page.get_by_test_id("stSliderThumbValue").bounding_box()
        assert thumb
        x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] + 6
        await page.mouse.move(x, y)
        await page.mouse.down()
        await page.mouse.move(x + (-80 if move % 2 else 60), y, steps=3)
        await page.evaluate("log.paints.length = 0")
        await page.mouse.up()
        await page.wait_for_function("log.paints.length")
        delays.append(await page.evaluate("log.paints[0][0] - log.inputs.at(-1)[0]"))
        await page.wait_for_timeout(400)
    return float(np.median(delays))
