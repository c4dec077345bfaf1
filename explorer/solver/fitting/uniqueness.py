"""Whether another answer is as good as the one found.

For the lasso this is the test on the equicorrelation set of R. J. Tibshirani (2013).
"""

from math import inf

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.homotopy.lasso import lasso_knots
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.penalty import Diamond, Grouped, Groups, Penalty, Separable

# Correlations or unit columns this close are taken as equal.
_SAME = 1e-10
# However rough the answer, a correlation further than this share from its bound is not at it.
_MOST_SLACK = 1e-4


def is_unique(loss: Loss, penalty: Penalty, coef: Array, lam: float) -> bool:
    """For a single data set.

    A convex problem's answers all share Xb, so they differ by a null vector.

    For other problems this sees only copied columns, and the search reports any further ties.
    """
    squares = loss.squares
    if lam == 0 or penalty.needs_ols or not squares.factored:
        return bool(squares.independent[0])
    # The rank of a large table takes far longer to find than that of the answer's own columns.
    return _has_no_rival(loss, penalty, coef, lam) or bool(squares.independent[0])


def _has_no_rival(loss: Loss, penalty: Penalty, coef: Array, lam: float) -> bool:
    squares = loss.squares
    if not coef.any():
        return True
    if not penalty.convex:
        return not _has_unused_copy(squares, coef, any_length=penalty.is_cardinality)
    correlation, varies = loss.residual_correlation(coef), squares.varies[0]
    rounding = 1e-12 * squares.lengths[0] * np.sqrt(squares.yy[0])
    if penalty.norm == inf:
        at_face = np.abs(coef) == np.abs(coef).max()
        inwards = np.where(at_face & (np.abs(correlation) <= rounding), -np.sign(coef), 0.0)
        return not _has_null_direction(squares, varies & ~at_face, inwards)
    if isinstance(penalty, Grouped):
        return not _groups_can_trade(squares, penalty.among(varies), coef, correlation, lam)
    if isinstance(penalty, Diamond):
        # These weights do not depend on OLS.
        weights = np.where(correlation > 0, *penalty.weights(coef))
    else:
        assert isinstance(penalty, Separable)
        if penalty.elastic_net_weights is None or penalty.elastic_net_weights[1] > 0:
            return True
        weights = penalty.slope(np.zeros_like(coef))
    at_bound = _at_bound(np.abs(correlation) + rounding, lam / 2 * weights, coef, _SAME)
    equicorrelated = varies & (coef == 0) & at_bound
    return not _has_null_direction(squares, coef != 0, np.sign(correlation) * equicorrelated)


@np.errstate(all="ignore")
def _at_bound(size: Array, bound: Array, coef: Array, least_slack: float) -> Mask:
    """The non-zeros' correlations are at their bounds, so they show how near the solver came."""
    active = coef != 0
    slack = max(least_slack, 10 * np.abs(size[active] / bound[active] - 1).max())
    return size >= bound * (1 - min(slack, _MOST_SLACK))


def _groups_can_trade(
    squares: LeastSquares, groups: Groups, coef: Array, correlation: Array, lam: float
) -> bool:
    """Every answer's b_g is a multiple of its correlations, so each group acts as one column."""
    assert squares.target is not None
    tight = _at_bound(groups.norms(correlation), lam / 2 * groups.weights, coef, 1e-8) | (coef != 0)
    members = groups.labels[:, None] == np.unique(groups.labels[tight])
    merged = LeastSquares.of_factor(
        squares.table @ (members * correlation[:, None]), squares.target
    )
    active = (coef != 0) @ members
    return _has_null_direction(merged, active, 1.0 * ~active)


def _has_null_direction(squares: LeastSquares, free: Mask, signs: Array) -> bool:
    """Whether Xv = 0 for some v ≠ 0 that uses the free columns, and others with these signs."""
    columns = np.concatenate([np.flatnonzero(free), np.flatnonzero(signs)])
    unit = np.where(free, 1.0, signs)[columns] / squares.lengths[0, columns]
    gram, k = squares.block(columns[None])[0] * np.outer(unit, unit), int(free.sum())
    if not len(columns) or np.linalg.eigvalsh(gram)[0] > _SAME:
        return False
    if k and np.linalg.eigvalsh(gram[:k, :k])[0] <= _SAME:
        return True
    if k == len(columns):
        return False
    # Is zero a weighted mean of what the free columns leave of the signed ones?
    left = gram[k:, k:] - gram[k:, :k] @ np.linalg.solve(gram[:k, :k], gram[:k, k:])
    if left.diagonal().min() <= _SAME:
        return True
    values, vectors = np.linalg.eigh(left)
    system = np.vstack([(vectors * np.sqrt(np.maximum(values, 0))).T, np.ones(len(left))])
    # Non-negative least squares is the end of the lasso's path with negative signs forbidden.
    hull = LeastSquares.of_factor(system[None], np.eye(len(system))[-1:])
    ones = np.ones_like(hull.xy)
    return bool(hull.rss(lasso_knots(hull, ones, np.inf * ones)[1][:, -1:])[0, 0] <= _SAME)


def _has_unused_copy(squares: LeastSquares, coef: Array, any_length: bool) -> bool:
    used, lengths = np.flatnonzero(coef), squares.lengths[0]
    cosines = squares.gram_rows(used[None])[0] / np.outer(lengths[used], lengths)
    alike = any_length | (np.abs(lengths / lengths[used, None] - 1) < _SAME)
    return bool(((np.abs(cosines) > 1 - _SAME) & alike & (coef == 0)).any())
