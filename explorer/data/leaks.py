"""Finds features that are the target in disguise: relabelled, transformed, or blended."""

from math import lgamma, log

import numpy as np

from explorer.solver.arrays import Array, Index

# With fewer rows than this, a formula holds to within rounding by chance too often.
_FEWEST_ROWS = 20
_MOST_CANDIDATES, _MOST_PARTS = 100, 12
# Rounding moves a value by half a step. Estimated weights add a little to that.
_SLACK = 0.65
# An order is taken for chance unless chance gives it less than once in exp(this) tables.
_SURPRISE = 14


def gives_away(codes: Index, y: Array, is_text: bool) -> bool:
    """Whether y rises or falls with a column's values without exception, and not by chance.

    Text is put in the order that suits y. Gaps count as a value only if most rows have one.
    """
    known = (codes >= 0) | (2 * (codes < 0).sum() > len(y))
    groups, y = np.unique(codes[known], return_inverse=True)[1], y[known]
    x = (np.bincount(groups, y) / np.bincount(groups)).round(9)[groups] if is_text else 1.0 * groups
    counts = min((np.unique(each, return_counts=True)[1] for each in (x, y)), key=len)
    orders = lgamma(len(x) + 1) - sum(lgamma(count + 1) for count in counts)
    if orders - is_text * (groups.max() + 1) * log(len(counts)) < _SURPRISE:
        return False
    for signed in (x, -x):
        order = np.lexsort([signed, y])
        rises, moves = np.diff(signed[order]), np.diff(y[order]) > 0
        # Among few values, one column must also be a function of the other.
        determined = len(counts) >= 10 or rises[moves].all() or moves[rises > 0].all()
        if determined and (rises >= 0).all():
            # Bands that were cut from y touch. Groups that only differ greatly leave room.
            room = np.median(np.diff(y[order])[rises > 0]) if rises.any() else np.inf
            return bool(room <= 5 * np.ptp(y) / moves.sum())
    return False


def leaves_signal(x: Array, X: Array, y: Array) -> bool:
    """Whether other features predict the little that a line in x leaves: then x is no copy."""
    x, y = np.nan_to_num(x - np.nanmean(x)), y - y.mean()
    left = y - x * (x @ y) / (x @ x)
    if not 1e-20 * y.var() < left.var() < 1e-3 * y.var():
        return False
    scores = np.abs(left @ X) / X.std(axis=0).clip(1e-300) / np.linalg.norm(left)
    return bool(scores.max() > 4)


def blend(X: Array, y: Array) -> list[int]:
    """The columns whose sum, mean, product or other blend gives y to its last decimal."""
    steps = (10.0**-places for places in range(7) if (np.round(y, places) == y).all())
    step = next(steps, 1e-7 * float(np.ptp(y)))
    if len(y) < _FEWEST_ROWS or not np.ptp(y):
        return []
    if parts := _linear_blend(X, y, step):
        return parts
    positive = np.flatnonzero((X > 0).all(axis=0))
    if y.min() < 100 * step or len(positive) < 2:
        return []
    logs = _linear_blend(np.log(X[:, positive]), np.log(y), 2 * step / float(y.min()))
    return [int(positive[part]) for part in logs]


def _linear_blend(X: Array, y: Array, step: float) -> list[int]:
    centred, spreads = X - X.mean(axis=0), X.std(axis=0)
    standard, target = centred / np.where(spreads > 0, spreads, 1), y - y.mean()
    candidates = np.argsort(-np.abs(target @ standard), kind="stable")
    candidates = candidates[: min(_MOST_CANDIDATES, len(y) // 2)]
    weights = np.linalg.lstsq(standard[:, candidates], target)[0]
    ranked = candidates[np.argsort(-np.abs(weights), kind="stable")]
    for count in range(1, min(len(ranked), _MOST_PARTS) + 1):
        parts = np.sort(ranked[:count])
        fitted = standard[:, parts] @ np.linalg.lstsq(standard[:, parts], target)[0]
        miss, total = np.abs(target - fitted).max(), X[:, parts].sum(axis=1)
        plain = min(np.abs(y - total).max(), np.abs(y - total / count).max()) <= 0.500001 * step
        # A target of few values is within a step of almost any good fit.
        if plain or (miss <= _SLACK * step and y.std() > 2 * step and len(y) > 10 * count):
            return [int(part) for part in parts]
    return []
