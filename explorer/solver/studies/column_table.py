"""A made-up table whose columns mix three patterns, and what some of them leave of the others."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.columns import ColumnCurve, column_curve, standardized_gram

ROWS, COLUMNS = 20, 9
_PATTERNS, _NOISE = 3, 0.27


class ColumnTable:
    """`values` is A, with standardized columns."""

    def __init__(self, seed: int) -> None:
        random = np.random.default_rng(seed)
        waves = np.cos(np.outer(np.arange(ROWS) + 0.5, [1, 2, 5]) * np.pi / ROWS) * np.sqrt(2)
        # Each column is mostly one of the patterns, with a little of the others.
        mixes = np.eye(_PATTERNS)[:, random.permutation(COLUMNS) % _PATTERNS]
        mixes += 0.2 * random.standard_normal(mixes.shape)
        values = waves @ mixes + _NOISE * random.standard_normal((ROWS, COLUMNS))
        self.values: Array = (values - values.mean(axis=0)) / values.std(axis=0)

    @cached_property
    def best(self) -> ColumnCurve:
        return column_curve(standardized_gram(self.values))

    def left_by(self, kept: Sequence[int]) -> Array:
        """A − A₁Z, for the least-squares Z."""
        basis = np.linalg.qr(self.values[:, list(kept)])[0]
        left = self.values - basis @ (basis.T @ self.values)
        left[:, list(kept)] = 0
        return np.asarray(left)
