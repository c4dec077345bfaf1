"""Where a dragged or nudged handle lands."""

from math import floor, log10

import numpy as np

from explorer.plotting.axes import Window
from explorer.ui.kit.page import Action, Pair


def drag_target(action: Action, start: Pair, window: Window) -> Pair:
    """Within the window, on round numbers about a pixel apart. A key moves a hundredth across."""
    sizes = np.array([window.width, window.height])
    decimals = [-floor(log10(size / 200)) for size in sizes]
    if action.point is None:
        stride = [
            max(round(size / 100 * 10**d / 5), 1) * 5 / 10**d
            for size, d in zip(sizes, decimals, strict=True)
        ]
        point = np.add(start, np.multiply(action.steps or (0, 0), stride))
    else:
        point = np.array(action.point)
    x, y = window.clamp(point)
    return round(float(x), decimals[0]) + 0.0, round(float(y), decimals[1]) + 0.0
