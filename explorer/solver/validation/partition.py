"""A table cut into folds: fits without some of the folds, and their losses on those.

On tall data each fold is summarized once, and every training set is pooled from those summaries.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.fitting.pivoting.solver import is_large
from explorer.solver.validation.resampling import BATCH, Refitter, Walk

# Pooling the other folds for each one takes time in the square of their number.
_MOST_POOLED = 100
# Scores held at once, when many fits are judged on many rows.
_SCORES = 100_000


class Partition(ABC):
    """`left_out` has a row for each training set, with the folds that it lacks."""

    count: int

    @property
    def each_fold(self) -> Index:
        return np.arange(self.count)[:, None]

    @abstractmethod
    def walks(self, refitter: Refitter, left_out: Index) -> Iterator[Walk]: ...

    @abstractmethod
    def loss(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        """The mean loss of each fit on that fold's rows."""

    def losses(
        self,
        walks: Iterator[Walk] | list[Walk],
        left_out: Index,
        grid: Grid,
        naming: progress.Naming | None = None,
    ) -> tuple[Array, Mask]:
        """Each set's loss on each fold that it lacks, at each strength, and which are exact."""
        losses = np.empty((*left_out.shape, len(grid.values)))
        exact, done = np.empty((len(left_out), len(grid.values)), dtype=bool), 0
        for walk in walks:
            with progress.working_on(done, walk.sets, len(left_out), naming):
                fits = walk.fits(grid)
            for coefs, intercepts, proved in zip(
                fits.coefs, fits.intercepts, fits.exact, strict=True
            ):
                losses[done] = [self.loss(k, coefs, intercepts) for k in left_out[done].tolist()]
                exact[done] = proved
                done += 1
        return losses, exact


class MomentFolds(Partition):
    """Each fold's moments, which are all that a quadratic loss needs."""

    def __init__(self, held: Moments, loss: type[Loss]) -> None:
        self._held, self._loss, self.count = held, loss, len(held.count)

    @cached_property
    def whole(self) -> Moments:
        return self._held.pooled(np.arange(self.count)[None])

    def training(self, left_out: Index) -> Iterator[Moments]:
        others = np.array([np.delete(np.arange(self.count), folds) for folds in left_out])
        width = self._held.table.shape[2]
        # A stack saves calls, which matters only to small sets.
        together = 1 + BATCH // (width + 10) ** 2 // (4 if is_large(width, width) else 1)
        for first in range(0, len(others), together):
            yield self._held.pooled(others[first : first + together])

    def walks(self, refitter: Refitter, left_out: Index) -> Iterator[Walk]:
        return (refitter.of_moments(self._loss, each) for each in self.training(left_out))

    def loss(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        return np.asarray(
            self._held.take(slice(fold, fold + 1)).loss(coefs[None], intercepts[None])[0]
        )


class RowFolds(Partition):
    def __init__(self, rows: Rows, parts: list[Index]) -> None:
        self.rows, self.parts, self.count = rows, parts, len(parts)
        n, features = rows.X.shape
        # The folds' moments are all that is needed, and are no larger than the rows.
        self.is_tall = rows.loss.quadratic and self.count <= min(_MOST_POOLED, n // features)

    @cached_property
    def _products(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.cross_products(X, y, part) for part in self.parts])

    @cached_property
    def _factors(self) -> Moments:
        X, y = self.rows.X[None], self.rows.y[None]
        return Moments.stacked([Moments.factor(X, y, part) for part in self.parts])

    def summarized(self, left_out: Index, among: Index | slice = slice(None)) -> MomentFolds:
        """Some or all of the folds, as cross-products if those serve for these training sets."""
        folds = MomentFolds(self._products.take(among), self.rows.loss)
        serve = (moments.is_well_conditioned() for moments in folds.training(left_out))
        if folds.whole.is_well_conditioned() and all(serve):
            return folds
        return MomentFolds(self._factors.take(among), self.rows.loss)

    def smallest(self, left_out: Index) -> Partition:
        return self.summarized(left_out) if self.is_tall else self

    def walks(self, refitter: Refitter, left_out: Index) -> Iterator[Walk]:
        every = np.arange(len(self.rows.y))
        held = (np.concatenate([self.parts[k] for k in folds]) for folds in left_out)
        return refitter.of_rows(self.rows, (np.delete(every, each) for each in held))

    def loss(self, fold: int, coefs: Array, intercepts: Array) -> Array:
        X, y = self.rows.X[self.parts[fold]], self.rows.y[self.parts[fold]]
        pieces = np.array_split(np.arange(len(coefs)), 1 + len(coefs) * len(y) // _SCORES)
        scores = (coefs[some] @ X.T + intercepts[some, None] for some in pieces)
        return np.concatenate([self.rows.loss.held_out(each, y) for each in scores])
