"""How well held-out predictions match the truth."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.validation.roc import Roc, roc_within_folds

# The share of new rows that a prediction interval is meant to contain.
COVERAGE = 0.9
_MOST_BINS, _ROWS_A_BIN = 10, 20


@dataclass(frozen=True)
class RegressionScores:
    """R² = 1 − MSE / var(y), so `spread`, y's standard deviation, is the RMSE to beat.

    A forecast must also beat repeating the last known value. Where that is harder, it `persists`,
    and `spread` is its RMSE.
    """

    rmse: float
    r2: float
    spread: float
    persists: bool

    @classmethod
    def of(cls, actual: Array, predicted: Array, last: Array | None = None) -> "RegressionScores":
        mse, usual = float(np.mean((actual - predicted) ** 2)), float(actual.var())
        naive = usual if last is None else min(usual, float(np.mean((actual - last) ** 2)))
        return cls(mse**0.5, 1 - mse / naive if naive else 0.0, naive**0.5, naive < usual)


@dataclass(frozen=True)
class ClassScores:
    """`majority` is the accuracy of always naming the commoner class.

    `roc` compares rows within each fold, and is None if no fold has both classes. `calibration`
    has, for groups of rows with like predictions, the mean prediction, the share of 1s, and its
    standard error.
    """

    accuracy: float
    majority: float
    roc: Roc | None
    calibration: Array

    @classmethod
    def of(cls, actual: Array, chance: Array, fold: Index) -> "ClassScores":
        order = np.argsort(-chance, kind="stable")
        y, p = actual[order], np.clip(chance[order], 0, 1)
        bins = np.array_split(np.arange(len(y)), np.clip(len(y) // _ROWS_A_BIN, 2, _MOST_BINS))
        return cls(
            float(np.mean((p > 0.5) == y)),
            float(max(y.mean(), 1 - y.mean())),
            roc_within_folds(actual, chance, fold),
            np.array([(p[b].mean(), y[b].mean(), y[b].std() / len(b) ** 0.5) for b in bins[::-1]]),
        )


def interval_margin(residuals: Array) -> float | None:
    """The conformal half-width: the ⌈(n + 1)·COVERAGE⌉-th least of n held-out absolute residuals.

    None if there are too few of them.
    """
    rank = ceil((len(residuals) + 1) * COVERAGE - 1e-9)
    if rank > len(residuals):
        return None
    return float(np.partition(np.abs(residuals), rank - 1)[rank - 1])
