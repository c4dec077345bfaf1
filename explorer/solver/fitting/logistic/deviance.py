"""The logistic loss: deviance = −2·log-likelihood = 2·Σ log(1 + exp(∓score))."""

import numpy as np

from explorer.solver.arrays import Array, Index

# Scores held at once, when many fits are judged on many rows.
_BATCH = 250_000
# The start and the end of a step, as shares of it.
_ENDS = np.array([0.0, 1.0])[:, None, None]


def deviance(scores: Array, y: Array) -> Array:
    """Summed over the last axis, for y of 0 and 1."""
    against = scores * (1 - 2 * y)
    return np.asarray(2 * (np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))).sum(-1))


@np.errstate(over="ignore")
def misfit(margins: Array) -> Array:
    """The probability of the wrong class, where a margin is the log-odds of the right one."""
    odds = np.exp(margins)
    odds += 1
    return np.reciprocal(odds, out=odds)


def probability(scores: Array) -> Array:
    return misfit(-scores)


def descent_share(
    margins: Array,
    gains: Array,
    counts: Array,
    penalty: tuple[Array, Array, Array, Array] | None = None,
) -> Array:
    """For each row, the first of 1, ½, ¼, … of a step that does not raise the objective.

    The step adds `gains` to the margins. `penalty` is β, its step, and the weights of |β| and β²/2.
    """

    def objective(rows: Index, shares: Array) -> Array:
        moved = margins[rows] + shares * gains[rows]
        value = np.vecdot(counts[rows], np.log1p(np.exp(-np.abs(moved))) - np.minimum(moved, 0))
        if penalty is not None:
            beta, step, l1, l2 = (part[rows] for part in penalty)
            size = np.abs(beta + shares * step)
            value += np.vecdot(size, l1 + l2 * size / 2)
        return np.asarray(value)

    # While no margin moves by more than 1 the curvature changes too little for a step to fail.
    rows = np.flatnonzero(((np.abs(gains) > 1) & (counts > 0)).any(axis=1))
    shares = np.ones(len(gains))
    if not len(rows):
        return shares
    before, after = objective(rows, _ENDS)
    for halvings in range(1, 61):
        worse = ~(after <= before * (1 + 1e-14))
        rows, before = rows[worse], before[worse]
        if not len(rows):
            break
        shares[rows] /= 2
        after = objective(rows, np.array(0.5**halvings))
    return shares


def residuals(scores: Array, y: Array) -> tuple[Array, Array]:
    """y − probability, and the variance of y. Both keep their digits when the fit is sure."""
    small = np.exp(-np.abs(scores))
    likely, sign = 1 / (1 + small), 2 * y - 1
    unlikely = small * likely
    return sign * np.where(sign * scores > 0, unlikely, likely), likely * unlikely


@np.errstate(all="ignore")
def best_intercepts(scores: Array, y: Array) -> Array:
    """For each row of scores, the shift with the least deviance: Newton's method in a bracket."""
    odds = np.log(y.mean() / (1 - y.mean()))
    low, high = odds - scores.max(axis=1), odds - scores.min(axis=1)
    shift, live = odds - scores.mean(axis=1), np.arange(len(scores))
    shifts = shift.copy()
    for _ in range(200):
        residual, variance = (part.sum(axis=1) for part in residuals(scores + shift[:, None], y))
        low, high = np.where(residual > 0, shift, low), np.where(residual < 0, shift, high)
        step = np.where(residual == 0, 0.0, residual / variance)
        done = np.abs(step) <= 1e-7
        inside = done | ((shift + step > low) & (shift + step < high))
        shifts[live] = shift = np.where(inside, shift + step, (low + high) / 2)
        if done.all():
            break
        if done.any():
            live, scores, shift = live[~done], scores[~done], shift[~done]
            low, high = low[~done], high[~done]
    return np.asarray(shifts)


def profile(X: Array, y: Array, coefs: Array) -> tuple[Array, Array]:
    """The least deviance over the intercept, and that intercept, for `coefs`, (..., features)."""
    flat = coefs.reshape(-1, coefs.shape[-1])
    deviances, intercepts = np.empty(len(flat)), np.empty(len(flat))
    for part in _parts(len(flat), len(X)):
        scores = flat[part] @ X.T
        intercepts[part] = best_intercepts(scores, y)
        deviances[part] = deviance(scores + intercepts[part, None], y)
    return deviances.reshape(coefs.shape[:-1]), intercepts.reshape(coefs.shape[:-1])


def _parts(fits: int, rows: int) -> list[slice]:
    step = 1 + _BATCH // rows
    return [slice(start, start + step) for start in range(0, fits, step)]
