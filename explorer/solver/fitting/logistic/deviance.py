"""The logistic loss: deviance = −2·log-likelihood = 2·Σ log(1 + exp(∓score))."""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import Array, Index

# Scores held at once, when many fits are judged on many rows.
_BATCH = 250_000


def deviance(scores: Array, y: Array) -> Array:
    """Summed over the last axis, for y of 0 and 1."""
    against = scores * (1 - 2 * y)
    return np.asarray(2 * (np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))).sum(-1))


@np.errstate(over="ignore")
def error_probability(margins: Array) -> Array:
    """The probability of the wrong class, where a margin is the log-odds of the right one."""
    odds = np.exp(margins)
    odds += 1
    return np.reciprocal(odds, out=odds)


def probability(scores: Array) -> Array:
    return error_probability(-scores)


def line_search(
    margins: Array,
    margin_step: Array,
    counts: Array,
    penalty: Callable[[Index, float], Array] = lambda fits, share: np.zeros(len(fits)),
) -> Array:
    """A backtracking line search: the first of 1, ½, ¼, … of each fit's step that does no harm.

    A whole step adds `margin_step` to the margins. `penalty` gives some fits' penalty after a share
    of it.
    """

    def objective(fits: Index, share: float) -> Array:
        moved = margins[fits] + share * margin_step[fits]
        losses = np.log1p(np.exp(-np.abs(moved))) - np.minimum(moved, 0)
        return np.asarray(np.vecdot(counts[fits], losses) + penalty(fits, share))

    # While no margin moves by more than 1 the curvature changes too little for a step to fail.
    fits = np.flatnonzero(((np.abs(margin_step) > 1) & (counts > 0)).any(axis=1))
    shares = np.ones(len(margin_step))
    if not len(fits):
        return shares
    before = objective(fits, 0)
    for halvings in range(60):
        worse = ~(objective(fits, 0.5**halvings) <= before * (1 + 1e-14))
        fits, before = fits[worse], before[worse]
        if not len(fits):
            break
        shares[fits] /= 2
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
    shift, unfinished = odds - scores.mean(axis=1), np.arange(len(scores))
    shifts = shift.copy()
    for _ in range(200):
        residual, variance = (part.sum(axis=1) for part in residuals(scores + shift[:, None], y))
        low, high = np.where(residual > 0, shift, low), np.where(residual < 0, shift, high)
        step = np.where(residual == 0, 0.0, residual / variance)
        done = np.abs(step) <= 1e-7
        inside = done | ((shift + step > low) & (shift + step < high))
        shifts[unfinished] = shift = np.where(inside, shift + step, (low + high) / 2)
        if done.all():
            break
        if done.any():
            unfinished, scores, shift = unfinished[~done], scores[~done], shift[~done]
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
