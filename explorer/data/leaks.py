"""Finds a target that was computed from a few features and then rounded.

The solver notes an exact blend. Rounding hides one from it, however good the fit looks.
"""

import numpy as np

from explorer.solver.arrays import Array

# With fewer rows than this, a formula holds to within rounding by chance too often.
_FEWEST_ROWS = 20
_MOST_ROWS, _MOST_CANDIDATES, _MOST_PARTS = 1000, 100, 12
# Rounding moves a value by half a step. Estimated weights add a little to that.
_SLACK = 0.65


def rounded_blend(X: Array, y: Array) -> list[int]:
    """The columns whose sum, mean or other blend gives y to its last decimal, if a few do."""
    every = 1 + len(y) // _MOST_ROWS
    X, y = X[::every], y[::every]
    steps = (10.0**-places for places in range(7) if (np.round(y, places) == y).all())
    step = next(steps, None)
    if step is None or len(y) < _FEWEST_ROWS or not np.ptp(y):
        return []
    centred, spreads = X - X.mean(axis=0), X.std(axis=0)
    standard, target = centred / np.where(spreads > 0, spreads, 1), y - y.mean()
    candidates = np.argsort(-np.abs(target @ standard), kind="stable")
    candidates = candidates[: min(_MOST_CANDIDATES, len(y) // 2)]
    weights = np.linalg.lstsq(standard[:, candidates], target)[0]
    ranked = candidates[np.argsort(-np.abs(weights), kind="stable")]
    for count in range(1, min(len(ranked), _MOST_PARTS) + 1):
        parts = np.sort(ranked[:count])
        fitted = standard[:, parts] @ np.linalg.lstsq(standard[:, parts], target)[0]
        miss, total = np.abs(target - fitted).max(), X[:, parts].sum(axis=1)
        if miss < 1e-9 * np.ptp(y):
            return []
        plain = min(np.abs(y - total).max(), np.abs(y - total / count).max()) <= 0.500001 * step
        # A target of few values is within a step of almost any good fit.
        if plain or (miss <= _SLACK * step and y.std() > 2 * step and len(y) > 10 * count):
            return [int(part) for part in parts]
    return []
