"""Drives a real drag in Chromium, and reads what the page painted."""

from pathlib import Path

import numpy as np
from playwright.sync_api import Page

WATCH = Path(__file__).with_name("drag.js").read_text()
VIEWPORT = {"width": 1280, "height": 720}


def drag(page: Page, handle: str, marker: str, moves: int = 240) -> tuple[float, float]:
    """Drags a handle round a loop, one move a frame.

    Gives the new pictures a second, and the median milliseconds from a move to the paint that
    shows the solver's `marker` at that place.
    """
    page.wait_for_selector(marker, state="attached")
    page.wait_for_timeout(1000)
    box = page.get_by_test_id(handle).first.bounding_box()
    assert box
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    page.mouse.move(*centre)
    page.mouse.down()
    page.evaluate(WATCH, {"watched": marker, "marker": marker, "input": "pointermove"})
    for angle in np.arange(1, moves + 1) / 11:
        page.mouse.move(*centre + 50 * np.array([np.cos(angle) - 1, -np.sin(angle)]))
    page.mouse.up()
    log = page.evaluate("log")

    inputs, paints = np.array(log["inputs"]), np.array(log["paints"])
    paints = paints[(paints[:, 0] > inputs[0, 0]) & (paints[:, 0] <= inputs[-1, 0])]
    delays = []
    for time, *at in paints:
        earlier = inputs[inputs[:, 0] < time][-40:]
        delays.append(time - earlier[np.linalg.norm(earlier[:, 1:] - at, axis=1).argmin(), 0])
    return len(paints) / (inputs[-1, 0] - inputs[0, 0]) * 1000, float(np.median(delays))


def plain_delay(page: Page, moves: int = 9) -> float:
    """The median milliseconds from letting go of the plain page's slider to its new picture."""
    page.wait_for_selector(".scatterlayer .point")
    page.wait_for_timeout(1000)
    watch = {"watched": ".scatterlayer", "marker": None, "input": "pointerup"}
    page.evaluate(WATCH, watch)
    delays = []
    for move in range(moves):
        thumb = page.get_by_test_id("stSliderThumbValue").bounding_box()
        assert thumb
        x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] + 6
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + (-80 if move % 2 else 60), y, steps=3)
        page.evaluate("log.paints.length = 0")
        page.mouse.up()
        page.wait_for_function("log.paints.length")
        delays.append(page.evaluate("log.paints[0][0] - log.inputs.at(-1)[0]"))
        page.wait_for_timeout(400)
    return float(np.median(delays))
