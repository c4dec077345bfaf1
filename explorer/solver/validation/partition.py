"""A table cut into folds: the loss on each training set, and the error on each held-out fold."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.penalty import Penalty
from explorer.solver.validation.refitting import BATCH, sample_losses

# Pooling the other folds for each one takes time in the square of their number.
_MOST_POOLED = 100
# The most predictions that are held at once, when many fits are scored on many rows.
_PREDICTIONS = 100_000


class Partition(ABC):
    count: int
    # The rows of the smallest training set.
    training_rows: int

    @abstractmethod
    def training_losses(self, penalty: Penalty, standardize: bool) -> Iterator[Loss]:
        """The loss on each training set in turn, in batches that suit this penalty."""

    @abstractmethod
    def held_out_error(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        """The mean loss of each fit on that fold's rows."""


class RowPartition(Partition):
    """The rows themselves, and each fold's positions among them."""

    def __init__(self, rows: Rows, folds: list[Index]) -> None:
        self.rows, self.folds, self.count = rows, folds, len(folds)
        n, features = rows.X.shape
        self.training_rows = n - max(map(len, folds))
        # The folds' moments are then all that is needed, and are no larger than the rows.
        self.is_tall = rows.loss.quadratic and self.count <= min(_MOST_POOLED, n // features)

    def training_losses(self, penalty: Penalty, standardize: bool) -> Iterator[Loss]:
        every = np.arange(len(self.rows.y))
        samples = (np.delete(every, fold) for fold in self.folds)
        return sample_losses(self.rows, samples, penalty, standardize)

    def held_out_error(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        X, y = self.rows.X[self.folds[fold]], self.rows.y[self.folds[fold]]
        chunks = np.array_split(np.arange(len(coefs)), 1 + len(coefs) * len(y) // _PREDICTIONS)
        scores = (coefs[some] @ X.T + intercepts[some, None] for some in chunks)
        return np.concatenate([self.rows.loss.held_out(each, y) for each in scores])

    def compact(self) -> Partition:
        return self.as_moments(np.arange(self.count)) if self.is_tall else self

    def as_moments(self, folds: Index) -> "MomentPartition":
        """These folds as cross-products, or as QR factors if a training set is ill-conditioned."""
        partition = MomentPartition(self._products.take(folds), self.rows.loss)
        training = (moments.is_well_conditioned() for moments in partition.training_moments())
        if partition.whole.is_well_conditioned() and all(training):
            return partition
        return MomentPartition(self._factors.take(folds), self.rows.loss)

    @cached_property
    def _products(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.cross_products(X, y, fold) for fold in self.folds])

    @cached_property
    def _factors(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.factor(X, y, fold) for fold in self.folds])


class MomentPartition(Partition):
    """Each fold's moments, which are all that squared loss needs.

    A training set pools the others.
    """

    def __init__(self, folds: Moments, loss: type[Loss]) -> None:
        self._folds, self._loss, self.count = folds, loss, len(folds.count)
        self.training_rows = int(folds.count.sum() - folds.count.max())

    @cached_property
    def whole(self) -> Moments:
        return self._folds.pooled(np.arange(self.count)[None])

    def training_moments(self) -> Iterator[Moments]:
        others = np.array([np.delete(np.arange(self.count), k) for k in range(self.count)])
        batch_size = 1 + BATCH // (self._folds.table.shape[2] + 10) ** 2
        for first in range(0, self.count, batch_size):
            yield self._folds.pooled(others[first : first + batch_size])

    def training_losses(self, penalty: Penalty, standardize: bool) -> Iterator[Loss]:
        return (self._loss(moments, standardize, None) for moments in self.training_moments())

    def held_out_error(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        held_out = self._folds.take(slice(fold, fold + 1))
        return np.asarray(held_out.loss(coefs[None], intercepts[None])[0])
