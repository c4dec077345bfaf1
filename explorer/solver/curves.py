"""Adaptive sampling of a solver's answers along a sweep, fine at kinks, and broken at jumps."""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import Array, Index

_FINER = np.linspace(0, 1, 25)[1:-1]


def sample_curve(
    answer: Callable[[Array], Array], grid: Array, *, jumps: bool, refine: bool = True
) -> Array:
    """Rows of a position and the values there, with a NaN row in every jump.

    `answer(positions)` gives one row of values for each, and is called at most twice.
    """
    curve = np.column_stack([grid, answer(grid)])
    if not (refine or jumps):
        return curve
    resolution = 1e-4 * np.abs(curve[:, 1:]).max(initial=0.0)
    if refine:
        cell = _sharp_cells(curve, resolution)
        extra = (grid[cell, None] + np.diff(grid)[cell, None] * _FINER).ravel()
        curve = np.concatenate([curve, np.column_stack([extra, answer(extra)])])
        curve = curve[curve[:, 0].argsort()]
    return _break_at_jumps(curve, resolution) if jumps else curve


def _sharp_cells(curve: Array, resolution: float) -> Index:
    """The cells on both sides of each sharp bend."""
    steps = curve[1:] - curve[:-1]
    slopes = steps[:, 1:] / steps[:, :1]
    turn = np.abs(slopes[1:] - slopes[:-1]).sum(axis=1)
    speed = np.abs(slopes).sum(axis=1)
    bends = (turn > 0.1 * (speed[1:] + speed[:-1])) & (turn * steps[1:, 0] > resolution)
    rough = np.zeros(len(speed), dtype=bool)
    rough[1:] = bends
    rough[:-1] |= bends
    return np.flatnonzero(rough)


def _break_at_jumps(curve: Array, resolution: float) -> Array:
    """A jump is a step far steeper than those on both sides of it."""
    steps = curve[1:] - curve[:-1]
    rise = np.abs(steps[:, 1:]).sum(axis=1)
    speed = np.concatenate([[0.0], rise / steps[:, 0], [0.0]])
    gaps = 1 + np.flatnonzero(
        (speed[1:-1] > 4 * np.maximum(speed[:-2], speed[2:])) & (rise > resolution)
    )
    return np.insert(curve, gaps, np.nan, axis=0)
