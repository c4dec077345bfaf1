"""A batch of nodes in the search for best subsets. Columns are scaled to unit length."""

from dataclasses import dataclass, fields

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares

IN_NULL_SPACE = 1e-10


@dataclass(frozen=True)
class Nodes:
    """A node a row, each with the same number of open columns, on which the last four fields are.

    `matrices` holds H, the inverse Gram matrix. With dependent columns the inverse is the limit of
    H + N/ε, and N, the projector on the null space, follows H. A column that N involves can be
    dropped at no cost.
    """

    owner: Index
    support: Mask
    fixed: Index
    rss: Array
    columns: Index
    coef: Array
    costs: Array
    matrices: Array

    @classmethod
    def roots(cls, squares: LeastSquares) -> "Nodes":
        """For each set, the node with every column open."""
        sets, features = squares.xy.shape
        rss, coef, matrices = _solved(squares, bool((squares.rank < features).any()))
        return cls(
            np.arange(sets),
            np.ones((sets, features), dtype=bool),
            np.zeros(sets, dtype=np.intp),
            rss,
            np.tile(np.arange(features), (sets, 1)),
            coef,
            drop_costs(coef, matrices.diagonal(axis1=2, axis2=3)),
            matrices,
        )

    def take(self, rows: slice | Index) -> "Nodes":
        return Nodes(*(getattr(self, field.name)[rows] for field in fields(self)))

    def refresh(self, squares: LeastSquares, rows: Index) -> None:
        """Work these nodes out from the data, in place of the updates that led to them."""
        owner, kept, columns = self.owner[rows], self.support[rows], self.columns[rows]
        table = squares.table[owner] * kept[:, None]
        if not squares.wide:
            table *= kept[..., None]
        narrowed = LeastSquares(table, squares.wide, squares.xy[owner] * kept, squares.yy[owner])
        self.rss[rows], coef, matrices = _solved(narrowed, self.matrices.shape[1] > 1)
        matrices = np.take_along_axis(matrices, columns[:, None, :, None], axis=2)
        self.matrices[rows] = matrices = np.take_along_axis(
            matrices, columns[:, None, None], axis=3
        )
        self.coef[rows] = coef = np.take_along_axis(coef, columns, axis=1)
        self.costs[rows] = drop_costs(coef, matrices.diagonal(axis1=2, axis2=3))


def _solved(squares: LeastSquares, dependent: bool) -> tuple[Array, Array, Array]:
    """The least RSS, its coefficients, and H, with N if `dependent`."""
    values, vectors = squares.spectrum
    matrices = [vectors / np.where(values, values, 1.0)[:, None] @ vectors.mT]
    if dependent:
        matrices.append(np.eye(vectors.shape[1]) - vectors @ vectors.mT)
    fit = squares.solve(squares.xy)
    return (
        squares.yy - np.vecdot(fit, squares.xy),
        fit * squares.lengths,
        np.stack(matrices, axis=1),
    )


def drop_costs(coef: Array, diagonals: Array) -> Array:
    """The rise in RSS on dropping each open column alone."""
    costs = coef**2 / diagonals[:, 0]
    return costs if diagonals.shape[1] == 1 else np.where(diagonals[:, 1] > IN_NULL_SPACE, 0, costs)
