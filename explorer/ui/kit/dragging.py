"""Where a dragged or nudged handle lands."""

from math import floor, log10

from explorer.plotting.axes import Window
from explorer.ui.kit.page import Action, Pair


def drag_target(action: Action, start: Pair, window: Window) -> Pair:
    """Within the window, on round numbers about a pixel apart.

    A key moves a hundredth of the way across, along its own axis only, even from outside.
    """

    def along(axis: int, low: float, high: float) -> float:
        decimals = -floor(log10((high - low) / 200))
        if action.point is not None:
            return round(min(max(action.point[axis], low), high), decimals) + 0.0
        steps, here = (action.steps or (0, 0))[axis], start[axis]
        if not steps:
            return here
        stride = max(round((high - low) / 100 * 10**decimals / 5), 1) * 5 / 10**decimals
        moved = min(max(here + steps * stride, min(low, here)), max(high, here))
        return float(round(moved, decimals) + 0.0)

    return along(0, window.left, window.right), along(1, window.bottom, window.top)
