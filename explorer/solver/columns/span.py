"""The standardized columns in a few coordinates, and what a subset of them leaves unexplained."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from explorer.solver.arrays import EPS, Array

Subset = tuple[int, ...]

# A column that keeps less than this share of its squared length lies in the span of the others.
DEPENDENT = 1e-10
# Errors closer than this share of the total are tied.
TIED = 1e-12


@dataclass(frozen=True)
class Span:
    """The columns A in their principal axes: FᵀF = AᵀA, and FFᵀ = diag(variances), descending.

    A unit vector q then explains ‖Fᵀq‖² = Σ variances·q² of all the columns together.
    """

    factor: Array
    variances: Array

    @classmethod
    def of_gram(cls, gram: Array) -> Self:
        # Pivoted Cholesky stops at the rank, which spares wide data a p × p eigenproblem.
        rows, pivots, rank = np.zeros_like(gram), gram.diagonal().copy(), 0
        floor = 8 * len(gram) * EPS * pivots.max()
        while pivots[j := pivots.argmax()] > floor:
            rows[rank] = (gram[j] - rows[:rank, j] @ rows[:rank]) / np.sqrt(pivots[j])
            pivots -= rows[rank] ** 2
            pivots[j], rank = 0, rank + 1
        return cls.of_rows(rows[:rank])

    @classmethod
    def of_rows(cls, rows: Array) -> Self:
        """From any matrix with the columns' inner products; it should have few rows."""
        variances, axes = np.linalg.eigh(rows @ rows.T)
        return cls(axes[:, ::-1].copy().T @ rows, np.maximum(variances[::-1], 0))

    @property
    def width(self) -> int:
        return int(self.factor.shape[1])

    @property
    def total(self) -> float:
        return float(self.variances.sum())

    @property
    def floor(self) -> float:
        """The squared length below which a residual is rounding error."""
        return DEPENDENT * self.total / self.width

    def unexplained(self, subset: Subset) -> Array:
        """Each column's squared distance from the span of `subset`."""
        axes, lengths, _ = np.linalg.svd(self.factor[:, subset], full_matrices=False)
        axes = axes[:, lengths**2 > EPS * self.total]
        left = squares(self.factor - axes @ (axes.T @ self.factor))
        left[list(subset)] = 0
        return np.where(left > self.floor, left, 0)


def squares(columns: Array) -> Array:
    lengths: Array = np.einsum("ij,ij->j", columns, columns)
    return lengths


def gains(explained: Array, lengths: Array, floor: float) -> Array:
    """‖Aᵀr‖²/‖r‖², the fall in error when a column with residual r joins the subset."""
    gain: Array = explained / np.where(lengths > floor, lengths, np.inf)
    return gain
