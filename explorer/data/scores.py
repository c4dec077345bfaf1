"""How well held-out predictions match the truth."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from explorer.solver.arrays import Array

# The share of new rows that a prediction interval is meant to contain.
COVERAGE = 0.9
_MOST_BINS, _ROWS_A_BIN = 10, 20
_ROC_POINTS = 500


@dataclass(frozen=True)
class RegressionScores:
    """R² = 1 − MSE / var(y), so `spread`, y's standard deviation, is the RMSE to beat."""

    rmse: float
    r2: float
    spread: float

    @classmethod
    def of(cls, actual: Array, predicted: Array) -> "RegressionScores":
        mse = float(np.mean((actual - predicted) ** 2))
        return cls(mse**0.5, 1 - mse / float(actual.var()), float(actual.std()))


@dataclass(frozen=True)
class ClassScores:
    """`majority` is the accuracy of always naming the commoner class.

    `roc` has the false and the true positive rate at each threshold. `calibration` has, for groups
    of rows with like predictions, the mean prediction, the share of 1s, and its standard error.
    """

    accuracy: float
    majority: float
    auc: float
    roc: Array
    calibration: Array

    @classmethod
    def of(cls, actual: Array, chance: Array) -> "ClassScores":
        order = np.argsort(-chance, kind="stable")
        y, p = actual[order], np.clip(chance[order], 0, 1)
        # Tied predictions cross a threshold together, which counts each tied pair as a half.
        ends = np.append(np.diff(chance[order]) != 0, True)
        counts = np.column_stack([np.cumsum(1 - y), np.cumsum(y)])[ends]
        roc = np.vstack([[0, 0], counts / counts[-1]])
        bins = np.array_split(np.arange(len(y)), np.clip(len(y) // _ROWS_A_BIN, 2, _MOST_BINS))
        return cls(
            float(np.mean((p > 0.5) == y)),
            float(max(y.mean(), 1 - y.mean())),
            float(np.trapezoid(roc[:, 1], roc[:, 0])),
            roc[np.unique(np.linspace(0, len(roc) - 1, _ROC_POINTS).round().astype(int))],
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
