"""The ROC curve of held-out predictions, and the area under it, fold by fold.

Each fold is predicted by another fit, and a fold that holds more of a class leaves less of it to
train on. So pooled predictions rank that class too low. Only rows of one fold are compared here.
"""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index

_POINTS = 250


@dataclass(frozen=True)
class Roc:
    """`auc` is the share of a fold's (1, 0) pairs that are ranked rightly, with a tie as a half.

    `curve` has (false, true) positive rates: the folds' curves, averaged with the same weights.
    """

    auc: float
    curve: Array


def roc_within_folds(actual: Array, predicted: Array, fold: Index) -> Roc | None:
    """For `actual` of 0 and 1. None if no fold holds both classes."""
    held = (fold == k for k in np.unique(fold))
    counts = [_counts(actual[rows], predicted[rows]) for rows in held if np.ptp(actual[rows])]
    if not counts:
        return None
    pairs, curves = [each[-1].prod() for each in counts], [each / each[-1] for each in counts]
    auc = np.average([np.trapezoid(c[:, 1], c[:, 0]) for c in curves], weights=pairs)
    rates = np.unique(np.concatenate([c[:, 0] for c in curves]))
    rates = rates[np.unique(np.linspace(0, len(rates) - 1, _POINTS).round().astype(int))]
    # A curve can rise straight up, so each rate has a height on arriving and one on leaving.
    heights = [
        np.column_stack([np.interp(-rates, -c[::-1, 0], c[::-1, 1]), np.interp(rates, *c.T)])
        for c in curves
    ]
    mean = np.average(heights, axis=0, weights=pairs)
    return Roc(float(auc), np.column_stack([np.repeat(rates, 2), mean.ravel()]))


def _counts(actual: Array, predicted: Array) -> Array:
    """The false and true positives at each threshold. Tied predictions cross it together."""
    order = np.argsort(-predicted, kind="stable")
    ends = np.append(np.diff(predicted[order]) != 0, True)
    passed = np.column_stack([np.cumsum(1 - actual[order]), np.cumsum(actual[order])])
    return np.vstack([[0, 0], passed[ends]])
