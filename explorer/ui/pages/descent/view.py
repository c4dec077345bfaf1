"""What the two tabs share: the problem's settings, and their axes."""

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.solver.arrays import Array
from explorer.text import tr
from explorer.ui.kit.fields import Number
from explorer.ui.kit.sliders import Scale, Slider

PLACE = Number(-10, 10)
RATE = Number(0.001, 2)
STEP = Number(0, 1000, whole=True)
SHARED = frozenset({"b1", "b2", "rho"})


def rate_slider(rate: float, high: float) -> Slider:
    return Slider("rate", tr("learning rate η"), Scale.even(0.01, high), rate)


def step_slider(step: int, most: int) -> Slider:
    return Slider("step", tr("steps"), Scale.even(0, most, decimals=0), step)


def plane_window(usual: Window, *points: Array) -> Window:
    """The usual axes, widened to any point beyond them."""
    if usual.holds(np.array(points)).all():
        return usual
    low, high = np.floor(np.min(points, axis=0) - 0.5), np.ceil(np.max(points, axis=0) + 0.5)
    (left, bottom), (right, top) = np.minimum(low, usual[::2]), np.maximum(high, usual[1::2])
    return Window(*map(float, (left, right, bottom, top)))


def history_window(plane: Window, step: int, most: int) -> Window:
    last = most if step <= most else round_up(step)
    low, high = min(plane.left, plane.bottom), max(plane.right, plane.top)
    return Window(-0.02 * last, 1.02 * last, low, high)


def diverges(iterates: Array, steps: int, goal: Array) -> bool:
    """Whether the steps have left the picture, and are still moving away."""
    away = np.hypot(*(iterates - goal).T)
    return len(away) <= steps or bool(away[-1] > max(3 * away[0], 10, *away[:-1]))


def divergence() -> str:
    return tr("The learning rate is too large, so the steps diverge.", claim="diverges")
