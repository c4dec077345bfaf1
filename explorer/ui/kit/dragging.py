"""Where a dragged or nudged handle lands."""

from math import floor, log10

from explorer.plotting.axes import Window
from explorer.ui.kit.page import Action, Pair


def drag_target(action: Action, start: Pair, window: Window) -> Pair:
    """On round numbers about a pixel apart, within the window or no farther out than it was.

    A key moves a hundredth of the way across, along its own axis only.
    """

    def along(axis: int, low: float, high: float) -> float:
        decimals, here = -floor(log10((high - low) / 200)), start[axis]
        if action.point is not None:
            moved = action.point[axis]
        elif steps := (action.steps or (0, 0))[axis]:
            stride = max(round((high - low) / 100 * 10**decimals / 5), 1) * 5 / 10**decimals
            moved = here + steps * stride
        else:
            return here
        return float(round(min(max(moved, min(low, here)), max(high, here)), decimals) + 0.0)

    return along(0, window.left, window.right), along(1, window.bottom, window.top)
