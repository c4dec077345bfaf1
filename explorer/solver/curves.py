"""Adaptive sampling of a solver's answers along a sweep, fine at kinks, and broken at jumps."""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import Array, Index

_FINER = np.linspace(0, 1, 25)[1:-1]


def sample_curves(
    answer: Callable[[Index, Array], Array],
    grid: Array,
    *,
    curves: int = 1,
    jumps: bool,
    refine: bool = True,
) -> list[tuple[Array, Array]]:
    """Each curve's positions and its values there, with a NaN row in every jump.

    `answer(curve, position)` gives one row of values for each pair, so all curves share two calls.
    """
    curve, at = np.repeat(np.arange(curves), len(grid)), np.concatenate([grid] * curves)
    values = answer(curve, at)
    resolution = 1e-4 * np.abs(values).max(initial=0.0)

    if refine:
        which, cell = _sharp_cells(grid, values.reshape(curves, len(grid), -1), resolution)
        extra = (grid[cell, None] + np.diff(grid)[cell, None] * _FINER).ravel()
        which = np.repeat(which, len(_FINER))
        values = np.concatenate([values, answer(which, extra)])
        curve, at = np.concatenate([curve, which]), np.concatenate([at, extra])

    found = []
    for index in range(curves):
        rows = (curve == index).nonzero()[0]
        rows = rows[at[rows].argsort()]
        found.append(
            _break_at_jumps(at[rows], values[rows], resolution)
            if jumps
            else (at[rows], values[rows])
        )
    return found


def _sharp_cells(grid: Array, values: Array, resolution: float) -> tuple[Index, Index]:
    """The (curve, cell) of the cells on both sides of each sharp bend."""
    steps = np.diff(values, axis=1)
    slopes = steps / np.diff(grid)[:, None]
    turn = np.abs(np.diff(slopes, axis=1)).sum(axis=2)
    speed = np.abs(slopes).sum(axis=2)
    bends = (turn > 0.1 * (speed[:, 1:] + speed[:, :-1])) & (turn * np.diff(grid)[1:] > resolution)
    rough = np.zeros(speed.shape, dtype=bool)
    rough[:, 1:] = bends
    rough[:, :-1] |= bends
    which, cell = np.nonzero(rough)
    return which, cell


def _break_at_jumps(at: Array, values: Array, resolution: float) -> tuple[Array, Array]:
    """A jump is a step far steeper than those on both sides of it."""
    step = np.abs(np.diff(values, axis=0)).sum(axis=1)
    speed = np.concatenate([[0.0], step / np.diff(at), [0.0]])
    gaps = 1 + np.flatnonzero(
        (speed[1:-1] > 4 * np.maximum(speed[:-2], speed[2:])) & (step > resolution)
    )
    both = np.insert(np.column_stack([at, values]), gaps, np.nan, axis=0)
    return both[:, 0], both[:, 1:]
