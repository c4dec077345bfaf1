"""The logistic loss: deviance = −2·log-likelihood = 2·Σ log(1 + exp(∓score))."""

import numpy as np

from explorer.solver.arrays import Array

# Scores held at once, when many fits are judged on many rows.
_BATCH = 250_000


def deviance(scores: Array, y: Array) -> Array:
    """Summed over the last axis, for y of 0 and 1."""
    against = scores * (1 - 2 * y)
    return np.asarray(2 * (np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))).sum(-1))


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


def mean_deviance(X: Array, y: Array, coefs: Array, intercepts: Array) -> Array:
    """The deviance a row of each fit."""
    parts = _parts(len(coefs), len(X))
    totals = [deviance(coefs[part] @ X.T + intercepts[part, None], y) for part in parts]
    return np.concatenate(totals) / len(X)


def _parts(fits: int, rows: int) -> list[slice]:
    step = 1 + _BATCH // rows
    return [slice(start, start + step) for start in range(0, fits, step)]
