"""A batch of nodes in the search for best subsets. Columns are scaled to unit length."""

from dataclasses import dataclass, fields

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares

IN_NULL_SPACE = 1e-10
# Updates that have divided some H_jj by more than this have cancelled too many digits.
MOST_CANCELLATION = 1e4


@dataclass(frozen=True)
class Nodes:
    """A node a row. It stands for the subsets of `support` that keep all but its open `columns`.

    Every node has the same number of open columns, and the fields from `columns` on cover those.
    """

    # The data set that the node belongs to.
    dataset: Index
    support: Mask
    # How many columns of the support are fixed.
    fixed: Index
    # The RSS of OLS on the support.
    rss: Array
    columns: Index
    # That fit's coefficients b, and the rise in RSS on dropping each column alone.
    coef: Array
    costs: Array
    # H_jj as it was when last computed from the data.
    fresh_diagonal: Array
    # H, the inverse Gram matrix of the support. With dependent columns the inverse is the limit of
    # H + N/ε, and N, the projector on the null space, follows H on the second axis.
    matrices: Array

    @classmethod
    def roots(cls, squares: LeastSquares) -> "Nodes":
        """For each data set, the node with every column open."""
        datasets, features = squares.xy.shape
        rss, coef, matrices = _from_data(squares, bool((squares.rank < features).any()))
        diagonals = matrices.diagonal(axis1=2, axis2=3)
        return cls(
            np.arange(datasets),
            np.ones((datasets, features), dtype=bool),
            np.zeros(datasets, dtype=np.intp),
            rss,
            np.tile(np.arange(features), (datasets, 1)),
            coef,
            drop_costs(coef, diagonals),
            diagonals[:, 0].copy(),
            matrices,
        )

    def __len__(self) -> int:
        return len(self.rss)

    @property
    def open(self) -> int:
        return int(self.coef.shape[1])

    @property
    def diagonals(self) -> Array:
        return self.matrices.diagonal(axis1=2, axis2=3)

    def take(self, rows: slice | Index) -> "Nodes":
        return Nodes(*(getattr(self, field.name)[rows] for field in fields(self)))

    def recompute(self, squares: LeastSquares, rows: Index) -> None:
        """Work these nodes out from the data, in place of the updates that led to them."""
        restricted, columns = (
            squares.take(self.dataset[rows]).restricted(self.support[rows]),
            self.columns[rows],
        )
        self.rss[rows], coef, matrices = _from_data(restricted, self.matrices.shape[1] > 1)
        matrices = np.take_along_axis(matrices, columns[:, None, :, None], axis=2)
        self.matrices[rows] = matrices = np.take_along_axis(
            matrices, columns[:, None, None], axis=3
        )
        self.coef[rows] = coef = np.take_along_axis(coef, columns, axis=1)
        diagonals = matrices.diagonal(axis1=2, axis2=3)
        self.costs[rows], self.fresh_diagonal[rows] = drop_costs(coef, diagonals), diagonals[:, 0]


def _from_data(squares: LeastSquares, dependent: bool) -> tuple[Array, Array, Array]:
    """The least RSS, its coefficients, and H, with N if `dependent`."""
    spectrum = squares.spectrum
    matrices = [spectrum.inverse_root.mT @ spectrum.inverse_root]
    if dependent:
        matrices.append(np.eye(squares.xy.shape[1]) - spectrum.axes.mT @ spectrum.axes)
    rss = squares.rss((spectrum.ols / squares.lengths)[:, None])[:, 0]
    return rss, spectrum.ols, np.stack(matrices, axis=1)


def drop_costs(coef: Array, diagonals: Array) -> Array:
    """b_j²/H_jj: the rise in RSS on dropping each open column alone. A dependent one costs 0."""
    costs = coef**2 / diagonals[:, 0]
    return costs if diagonals.shape[1] == 1 else np.where(diagonals[:, 1] > IN_NULL_SPACE, 0, costs)
