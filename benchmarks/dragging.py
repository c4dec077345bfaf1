"""Drives a real drag in Chromium, and reads what the page painted."""

import json
import time
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.report import Row
from benchmarks.screen import Screen

WATCH = Path(__file__).with_name("drag.js").read_text()
MOUSE_RATE, SECONDS = 125, 4


def _watch(screen: Screen, marker: str, event: str) -> None:
    screen.box(marker)
    time.sleep(1.5)
    screen.evaluate(f"({WATCH})({json.dumps({'marker': marker, 'input': event})})")


def drag(screen: Screen, control: str, marker: str, radius: int = 50) -> tuple[float, float]:
    """Drags a handle or a slider round a loop, at a mouse's rate, never waiting for the page.

    Gives the new pictures a second, and the median milliseconds from a move to the paint that
    shows the solver's `marker` at that place.
    """
    _watch(screen, marker, "pointermove")
    box = screen.box(f"[data-testid={control}], [type=range][data-name={control}]")
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    turn = np.arange(1, SECONDS * MOUSE_RATE) / 22
    loop = (centre + radius * np.column_stack([np.cos(turn) - 1, -np.sin(turn)])).tolist()
    screen.mouse("Pressed", *centre)
    start = time.perf_counter()
    for tick, point in enumerate(loop, 1):
        time.sleep(max(start + tick / MOUSE_RATE - time.perf_counter(), 0))
        screen.mouse("Moved", *point)
    screen.mouse("Released", *centre)
    log = screen.evaluate("log")

    inputs, paints = np.array(log["inputs"]), np.array(log["paints"])
    paints = paints[(paints[:, 0] > inputs[0, 0]) & (paints[:, 0] <= inputs[-1, 0])]
    delays = []
    for painted, *at in paints:
        earlier = inputs[inputs[:, 0] < painted][-20:]
        nearest = np.linalg.norm(earlier[:, 1:] - at, axis=1).argmin()
        delays.append(painted - earlier[nearest, 0])
    return len(paints) / (inputs[-1, 0] - inputs[0, 0]) * 1000, float(np.median(delays))


@cache
def _dot_rate(screen: Screen) -> float:
    screen.goto(Path(__file__).with_name("dot.html").resolve().as_uri())
    return drag(screen, "dot", "[data-testid=dot]")[0]


def beside_a_dot(
    screen: Screen, work: str, address: str, control: str, trace: str, target: float
) -> tuple[Row, float]:
    """A drag's pictures a second over those of a dot in the same browser, and its delay."""
    dot = _dot_rate(screen)
    screen.goto(address)
    rate, delay = drag(screen, control, f'[data-trace="{trace}"]')
    detail = f"{rate:.0f} pictures a second against {dot:.0f}"
    return Row(work, rate / dot, "× a dot's pictures", target, detail=detail), delay


def plain_delay(screen: Screen, moves: int = 9) -> float:
    """The median milliseconds from letting go of the plain page's slider to its new picture."""
    _watch(screen, ".scatterlayer .point", "pointerup")
    delays = []
    for move in range(moves):
        thumb = screen.box("[data-testid=stSliderThumbValue]")
        x, y = thumb["x"] + thumb["width"] / 2, thumb["bottom"] + 6
        screen.evaluate("log.paints.length = 0")
        for event, share in (("Pressed", 0), ("Moved", 0.5), ("Moved", 1), ("Released", 1)):
            screen.mouse(event, x + share * (-80 if move % 2 else 60), y)
            time.sleep(0.05)
        screen.wait_for("log.paints.length")
        delays.append(screen.evaluate("log.paints[0][0] - log.inputs.at(-1)[0]"))
        time.sleep(0.4)
    return float(np.median(delays))
