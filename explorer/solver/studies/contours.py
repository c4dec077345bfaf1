"""Marching squares: the level curves of values on a grid, as lines that a NaN row parts."""

import numpy as np

from explorer.solver.arrays import Array


def grid_through(low: float, high: float, count: int, *places: float) -> Array:
    """Even steps, and these places too, so that a curve has a corner exactly on each."""
    return np.unique([*np.linspace(low, high, count), *(p for p in places if low < p < high)])


def level_curves(x: Array, y: Array, values: Array, level: float) -> Array:
    """`values[i, j]` belongs to (x[i], y[j]). A curve that meets the grid's edge ends there."""
    columns = len(y)
    below = (values < level).ravel()
    cells = (np.arange(len(x) - 1)[:, None] * columns + np.arange(columns - 1)).ravel()
    # Each cell's corners, in order round it. Side k runs from corner k to the next.
    corners = cells[:, None] + np.array([0, columns, columns + 1, 1])
    corners = corners[below[corners].sum(axis=1) % 4 > 0]
    nexts = np.roll(corners, -1, axis=1)
    cell, side = np.nonzero(below[corners] & ~below[nexts])
    later = (side[:, None] + np.arange(1, 4)) % 4
    rises = (~below[corners] & below[nexts])[cell[:, None], later]
    other = later[np.arange(len(cell)), rises.argmax(axis=1)]
    # A crossing is named by its side's two ends: the one below the level, and then the other.
    starts = corners[cell, side] * below.size + nexts[cell, side]
    ends = nexts[cell, other] * below.size + corners[cell, other]
    chain = np.array(_chained(dict(zip(starts.tolist(), ends.tolist(), strict=True))), np.int64)

    inner, outer = np.divmod(np.maximum(chain, 0), below.size)
    with np.errstate(invalid="ignore", divide="ignore"):
        share = (level - values.flat[inner]) / (values.flat[outer] - values.flat[inner])
    near, far = (np.column_stack([x[i // columns], y[i % columns]]) for i in (inner, outer))
    return np.asarray(near + np.where(chain < 0, np.nan, share)[:, None] * (far - near))


def _chained(following: dict[int, int]) -> list[int]:
    """The crossings in order along each curve, open ones first, with −1 after each curve."""
    chain: list[int] = []
    for crossing in [*sorted(following.keys() - following.values()), *following]:
        if crossing in following:
            chain.append(crossing)
            while (crossing := following.pop(crossing, -1)) >= 0:
                chain.append(crossing)
            chain.append(-1)
    return chain
