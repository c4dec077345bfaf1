"""One penalty fitted to many samples of a table's rows: training folds, or bootstrap samples."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting import notes
from explorer.solver.fitting.core.moments import WELL_CONDITIONED, Moments
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.dispatch import choose_solver, logistic_solver
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.logistic.samples import Samples
from explorer.solver.penalties.base import Penalty

# Entries of the tables that are solved together.
BATCH = 2_000_000


@dataclass(frozen=True)
class Fits:
    """`coefs` are (sets, strengths, features), in original units."""

    coefs: Array
    intercepts: Array
    exact: Mask


@dataclass(frozen=True)
class Refitter:
    """Fits each sample standardized on its own. `grid` is on the scale of `total` rows.

    `searches` is the number of samples among which the work of a subset search is shared.
    """

    penalty: Penalty
    grid: Grid
    standardize: bool
    total: int
    searches: int

    def of_moments(self, moments: Moments) -> Fits:
        """Under squared loss."""
        squares, scale = moments.squares(self.standardize)
        grid = scale_to_rows(self.grid, moments.count / self.total)
        found = choose_solver(squares, self.penalty, self.searches, only=grid).solve(grid)
        coefs = np.divide(found.coefs, scale[:, None], out=found.coefs)
        return Fits(coefs, moments.intercepts(coefs), found.exact)

    def of_rows(
        self, rows: Rows, samples: Iterable[Index], floor: float = WELL_CONDITIONED
    ) -> Iterator[Fits]:
        """The fits to these samples in order, a batch at a time. `floor` is as in `Moments.of`."""
        n, features = rows.X.shape
        # Wide sets gain nothing from a stack, which keeps each going until the last is done.
        together = 1 if features > max(n, 64) else 1 + BATCH // ((features + 2) * max(n, features))
        waiting = iter(samples)
        while batch := list(islice(waiting, together)):
            moments = _moments(rows, batch, floor)
            yield self._logistic(rows, batch, moments) if rows.classes else self.of_moments(moments)

    def _logistic(self, rows: Rows, batch: list[Index], moments: Moments) -> Fits:
        if not moments.spread[:, -1].all():
            raise notes.one_class_in_a_fold()
        samples = Samples.of(
            rows.X, rows.y, _counts(rows, batch), *moments.squares(self.standardize)
        )
        grid = scale_to_rows(self.grid, moments.count / self.total)
        coefs, intercepts = logistic_solver(samples, self.penalty).fits(grid)
        return Fits(coefs, intercepts, np.ones(intercepts.shape, dtype=bool))


def scale_to_rows(grid: Grid, share: Array) -> Grid:
    """The loss grows with the rows, so a set with a share of them gets that share of λ."""
    return grid if grid.budget else Grid(grid.values * share[:, None])


def _counts(rows: Rows, batch: list[Index]) -> Array:
    """How often each sample holds each row."""
    return np.array([np.bincount(sample, minlength=len(rows.y)) for sample in batch], dtype=float)


def _moments(rows: Rows, batch: list[Index], floor: float) -> Moments:
    """As `Moments.of`, for samples that may differ in size."""
    X, y, (n, features) = rows.X[None], rows.y[None], rows.X.shape
    if min(map(len, batch)) > features + 1:
        products = None
        if len(batch) > 1 and n * (features + 2) ** 2 <= BATCH:
            products = Moments.weighted(rows.X, rows.y, _counts(rows, batch))
        products = products or Moments.stacked(
            [Moments.cross_products(X, y, sample) for sample in batch]
        )
        if products.is_well_conditioned(floor):
            return products
    return Moments.stacked([Moments.factor(X, y, sample) for sample in batch])
