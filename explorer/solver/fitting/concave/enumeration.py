"""The global minimum for a few features, by trying every sign and piece of every coefficient.

With q′(a) = τ·α − κ·a on each piece, and signs s, the stationary point on the non-zero columns is

    b = H⁻¹Xᵀy − τ·m·H⁻¹(α·s),    H = XᵀX − m·diag κ

It is linear in τ. So each choice lies within its pieces on one interval of τ, found once for all λ.
"""

from functools import cache
from itertools import product

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.penalty import Folded

# Objectives this close, relative to yᵀy, are tied.
_TIE = 1e-12


@cache
def _choices(pieces: int, features: int) -> tuple[Index, Index, Index]:
    """Each feature's piece, or 0, in every pattern; the same with signs; and each one's pattern."""
    patterns = np.array(list(product(range(1 + pieces), repeat=features)), dtype=np.intp)
    signed = (
        np.indices((1 + 2 * pieces,) * features).reshape(features, (1 + 2 * pieces) ** features).T
    )
    unsigned = np.where(signed > pieces, signed - pieces, signed)
    return patterns, signed, unsigned @ (1 + pieces) ** np.arange(features)[::-1]


class Enumeration:
    """For a single data set."""

    @np.errstate(all="ignore")
    def __init__(self, squares: LeastSquares, penalty: Folded) -> None:
        self._squares, self._penalty, self._columns = (
            squares,
            penalty,
            np.flatnonzero(squares.varies[0]),
        )
        sign, intercept, concavity, ends = penalty.pieces.signed
        columns, m = self._columns, squares.rows[0]
        patterns, signed, pattern = _choices(len(penalty.pieces.start), len(columns))
        lengths, free = squares.lengths[0, columns], patterns > 0

        unit = squares.block(columns[None]) / np.outer(lengths, lengths)
        hessian = unit * (free[:, None] & free[..., None])
        np.einsum("sjj->sj", hessian)[:] = 1 - m * concavity[patterns] / lengths**2
        # Where H is singular and the point a minimum, an equally good one lies on another piece.
        minimum = np.linalg.eigvalsh(hessian)[:, 0] > 1e-14
        inverse = np.zeros_like(hessian)
        inverse[minimum] = np.linalg.inv(hessian[minimum])
        inverse *= (free[:, None] & free[..., None]) / np.outer(lengths, lengths)

        signed, pattern = signed[minimum[pattern]], pattern[minimum[pattern]]
        signs = sign[signed]
        origin = (inverse @ squares.xy[0, columns])[pattern]
        slope = m * np.einsum("sij,sj->si", inverse[pattern], signs * intercept[signed])

        # low ≤ s·b/τ ≤ high says that (low + s·slope)/(s·origin) and its like bound 1/τ.
        low, high = ((ends[signed, side] + signs * slope) / (signs * origin) for side in (0, 1))
        unbounded = (signs == 0) | np.isnan(low) | np.isnan(high)
        first = np.where(unbounded, 0, np.minimum(low, high)).max(axis=1, initial=0)
        last = np.where(unbounded, np.inf, np.maximum(low, high)).min(axis=1, initial=np.inf)
        kept = (first <= last * (1 + 1e-9)) & (last > 0)
        self._origin, self._slope = origin[kept], slope[kept]
        self._first, self._last = first[kept] * (1 - 1e-9), last[kept] * (1 + 1e-9)

    def best(self, taus: Array) -> tuple[Array, Mask]:
        """The answer at each τ, and whether another point ties with it."""
        squares = self._squares
        coefs, tied = np.zeros((len(taus), squares.xy.shape[1])), np.zeros(len(taus), dtype=bool)
        for k, tau in enumerate(taus):
            feasible = (self._first <= 1 / tau) & (1 / tau <= self._last)
            points = np.zeros((feasible.sum(), coefs.shape[1]))
            points[:, self._columns] = self._origin[feasible] - tau * self._slope[feasible]
            cost = 2 * squares.rows[0] * tau * self._penalty.term(np.abs(points), tau).sum(axis=1)
            values = squares.rss(points[None])[0] + cost
            points = points[values <= values.min() + _TIE * squares.yy[0]]
            # A tie goes to the fewest non-zeros, and then to the earliest columns.
            coefs[k] = points[
                np.lexsort([*(points == 0).T[::-1], np.count_nonzero(points, axis=1)])[0]
            ]
            apart = np.abs(points - coefs[k]) * squares.lengths[0]
            tied[k] = apart.max() > 1e-4 * np.sqrt(squares.yy[0])
        return coefs, tied
