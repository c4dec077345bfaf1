"""The lasso homotopy, or LARS with the lasso modification, for every data set of a stack in step.

It is due to Osborne, Presnell and Turlach (2000) and Efron, Hastie, Johnstone and Tibshirani
(2004). It gives every knot of the path of RSS(b) + λ·Σ w_j|b_j|, exact but for rounding.

Write h = λ/2, and c = Xᵀ(y − Xb) for the residual correlations. Then b is optimal when

    c_j = h·w_j·sign(b_j)  on the active columns,    |c_j| ≤ h·w_j  and  b_j = 0  on the others.

These equations are linear in h. So until the active set changes, (b, c, h) moves in a straight
line towards (b̂, ĉ, 0), where b̂ is OLS on the active columns and ĉ its residual correlations.
Each round finds that end, moves towards it until a condition would break, and changes one column.
"""

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.active_set import ActiveSet, paired
from explorer.solver.fitting.core.least_squares import LeastSquares

# A correlation or a coefficient's contribution below this share of ‖y‖ is rounding error.
_NOISE = 1e-13


@np.errstate(all="ignore")
def lasso_knots(
    squares: LeastSquares, positive: Array, negative: Array, down_to: float = 0.0
) -> tuple[Array, Array]:
    """λ at each knot, (data sets, knots), and the answers there, until every λ is at most
    `down_to`.

    `positive` and `negative` are each coefficient's weight w with that sign; ∞ forbids the sign.
    """
    path = _Homotopy(squares, positive, negative)
    halves, coefs = [], []
    for _ in range(100 + 50 * min(squares.table.shape[1:])):
        end_coef, end_correlation, noise = path.end_of_segment()
        slack, violation = path.margins(end_coef, end_correlation, noise)
        # A condition with this slack now, and this violation at the end, is met exactly when the
        # distances gone and still to go are in the ratio slack : violation.
        odds = np.fmin.reduce(slack / violation, axis=1, keepdims=True, initial=np.inf)
        path.advance(odds, end_coef, end_correlation)
        halves.append(path.half)
        coefs.append(path.coef)
        if not np.count_nonzero(path.half > down_to / 2):
            break
        path.pivot((slack - noise) / violation <= odds, end_correlation)
    if len(halves) == 1:
        halves, coefs = 2 * halves, 2 * coefs
    return 2 * np.concatenate(halves, axis=1), np.stack(coefs, axis=1)


class _Homotopy:
    """The current knot: `coef` is b, `correlation` is c, and `half` is h."""

    def __init__(self, squares: LeastSquares, positive: Array, negative: Array) -> None:
        self.squares, self.active = squares, ActiveSet(squares)
        self.positive, self.negative = positive, negative
        self.symmetric = np.array_equal(positive, negative)
        self.unit_noise, shape = _NOISE * np.sqrt(squares.yy)[:, None], squares.xy.shape
        self.noise = self.unit_noise * squares.lengths
        self.coef, self.correlation = np.zeros(shape), squares.xy
        self.is_active = np.zeros(shape, dtype=bool)
        # sign(b_j)·‖x_j‖² on the active columns, else 0. It puts b_j on the scale of c_j.
        self.orientation = np.zeros(shape)
        # Columns that tried to enter on rounding error alone, as the active ones span them.
        self.in_span = np.zeros(shape, dtype=bool)
        entry = np.maximum(squares.xy / positive, -squares.xy / negative)
        self.half = (entry * (np.abs(squares.xy) > self.noise)).max(axis=1, keepdims=True)

    def end_of_segment(self) -> tuple[Array, Array, Array]:
        """b̂ and ĉ, and the size below which a violation is rounding error.

        A column in the span of the active ones has ĉ_j = 0, so it never enters.
        """
        squares = self.squares
        coef, correlation, rss = self.active.fit()
        if squares.noise is None:
            return coef, correlation, self.noise
        residual = np.sqrt(rss)[:, None]
        correlation *= (residual > squares.rounding(coef)[:, None]) & ~self.in_span
        # A nearly dependent column has a tiny ĉ_j, which a small residual lets us resolve.
        resolved = np.minimum(self.unit_noise, 100 * _NOISE * residual)
        noise = np.maximum(resolved, squares.largest_noise * residual) * squares.lengths
        np.putmask(noise, self.is_active, self.noise)
        return coef, correlation, noise

    def margins(self, end_coef: Array, end_correlation: Array, noise: Array) -> tuple[Array, Array]:
        """Each column's slack in its condition now, and its violation at the end, or NaN.

        Active: sign(b_j)·b_j ≥ 0. Inactive: sign(ĉ_j)·c_j ≤ h·w_j, which at the end is ĉ_j = 0.
        """
        side = np.sign(end_correlation)
        weight = (
            self.positive if self.symmetric else np.where(side > 0, self.positive, self.negative)
        )
        slack, violation = self.half * weight - side * self.correlation, side * end_correlation
        np.putmask(slack, self.is_active, self.orientation * self.coef)
        np.putmask(violation, self.is_active, -self.orientation * end_coef)
        violation[violation <= noise] = np.nan
        return np.maximum(slack, 0.0), violation

    def advance(self, odds: Array, end_coef: Array, end_correlation: Array) -> None:
        """Go to the next knot. Both shares come from the odds, so a tiny one keeps its digits."""
        left = np.reciprocal(1.0 + odds)
        gone = np.fmin(odds * left, 1.0)
        self.coef = left * self.coef + gone * end_coef
        self.coef[self.orientation * self.coef <= self.noise] = 0.0
        self.correlation = left * self.correlation + gone * end_correlation
        # Events that only rounding keeps apart share one λ.
        self.half = np.where(odds > _NOISE / 10, left * self.half, self.half)

    def pivot(self, blocking: Mask, end_correlation: Array) -> None:
        """Drop or add each data set's first blocking column. Taking ties in order cannot cycle."""
        column, going = blocking.argmax(axis=1), self.half.nonzero()[0]
        leaves = self.is_active[paired(going, column)]
        leaving, entering = going[leaves], going[~leaves]
        if len(leaving):
            at = paired(leaving, column)
            self.coef[at], self.orientation[at], self.is_active[at] = 0.0, 0.0, False
            self.active.drop(leaving, column)
            self.in_span[leaving] = False
        if len(entering):
            entered, _ = self.active.add(entering, column)
            at = paired(entered, column)
            self.is_active[at] = True
            self.orientation[at] = np.copysign(self.squares.diagonal[at], end_correlation[at])
            if len(entered) < len(entering):
                refused = np.setdiff1d(entering, entered)
                self.in_span[refused, column[refused]] = True
