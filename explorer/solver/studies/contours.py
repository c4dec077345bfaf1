"""Marching squares: the level curves of values on a grid, as lines that a NaN row parts."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver.arrays import Array


def grid_through(low: float, high: float, count: int, *places: float) -> Array:
    """Even steps, and these places too, so that a curve has a corner exactly on each."""
    return np.unique([*np.linspace(low, high, count), *(p for p in places if low < p < high)])


def level_curves(x: Array, y: Array, values: Array, levels: ArrayLike) -> Array:
    """`values[i, j]` belongs to (x[i], y[j]). A curve that meets the grid's edge ends there."""
    columns = len(y)
    # All levels are traced at once, each on its own copy of the grid.
    values = values - np.reshape(levels, (-1, 1, 1))
    inside = values < 0
    count = inside[:, 1:].view(np.int8) + inside[:, :-1].view(np.int8)
    copy, i, j = np.nonzero((count[..., 1:] + count[..., :-1]) & 3)
    below = inside.ravel()
    # The corners of each cell that the level crosses, in order. Side k runs from corner k on.
    corners = ((copy * len(x) + i) * columns + j)[:, None] + np.array([0, columns, columns + 1, 1])
    nexts = corners[:, [1, 2, 3, 0]]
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
        share = values.flat[inner] / (values.flat[inner] - values.flat[outer])
    near, far = (
        np.column_stack([x[k // columns % len(x)], y[k % columns]]) for k in (inner, outer)
    )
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
