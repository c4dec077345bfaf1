"""One penalty fitted to many samples of a table's rows: training folds, or bootstrap samples."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.moments import WELL_CONDITIONED, Moments
from explorer.solver.fitting.core.solver import Grid, Solutions, Solver
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.fitting.pivoting.counted import CountedRows, SharedTable
from explorer.solver.fitting.pivoting.descent import Weights, descend
from explorer.solver.fitting.pivoting.solver import is_large, is_piecewise_linear, pivots
from explorer.solver.penalty import Penalty

# Entries of the tables that are solved together.
BATCH = 2_000_000


@dataclass(frozen=True)
class Fits:
    """`coefs` are (sets, strengths, features), in original units."""

    coefs: Array
    intercepts: Array
    exact: Mask


class Walk(ABC):
    """A batch of samples. Every λ here is on the scale of all the table's rows."""

    sets: int
    # It is as quick a few strengths at a time as all at once.
    resumes: bool
    # How many numbers it holds of its own, roughly.
    entries: int

    @abstractmethod
    def lam_max(self) -> Array: ...

    @abstractmethod
    def fits(self, grid: Grid) -> Fits:
        """Each call starts from where the last one ended."""

    def narrowed(self, wanted: Index) -> tuple["Walk", Index]:
        """A walk that goes on with at least these of its samples, and which those are."""
        return self, np.arange(self.sets)


@dataclass(frozen=True)
class Refitter:
    """Fits each sample standardized on its own. λ is on the scale of `total` rows.

    `grid` is like the most that will be asked for at once. `searches` is the number of samples
    among which the work of a subset search is shared. `start` is a fit to all the rows.
    """

    penalty: Penalty
    grid: Grid
    standardize: bool
    total: int
    searches: int
    start: Solutions | None = None
    # As in `Moments.of`.
    floor: float = WELL_CONDITIONED

    def counts_rows(self, rows: Rows) -> bool:
        """Whether the samples are quickest fitted from the one table, with no summary of each."""
        (n, features), grid = rows.X.shape, self.grid
        quick = is_large(n, features) and pivots(self.penalty, n, features, grid)
        return rows.loss.quadratic and quick and not grid.budget

    def start_for(self, xy: Array) -> Solutions | None:
        """`start`, for each of the samples with these Xᵀy.

        A sample can make one column a copy of another. The lasso would leave their weight where it
        starts, so a column starts at 0 if an earlier one has the same correlation with y.
        """
        if not self.start:
            return None
        start, kept = self.start.repeated(len(xy)), xy != 0
        if is_piecewise_linear(self.penalty):
            kept &= _first_of_its_size(xy)
        return replace(start, coefs=start.coefs * kept[:, None])

    def of_moments(self, loss: type[Loss], moments: Moments) -> Walk:
        return _BySolver(self, loss(moments, self.standardize, None))

    def of_rows(self, rows: Rows, samples: Iterable[Index]) -> Iterator[Walk]:
        """These samples in order, a batch at a time."""
        if not self.counts_rows(rows):
            yield from self.summarizing(rows, samples)
            return
        table, (n, features) = SharedTable(rows.X, rows.y), rows.X.shape
        each = max(4 * n, features * max(len(self.grid.values), 10))
        for batch in _batches(samples, 1 + BATCH // 4 // each):
            yield _OnSharedTable(self, rows, table, batch)

    def summarizing(self, rows: Rows, samples: Iterable[Index]) -> Iterator[Walk]:
        n, features = rows.X.shape
        # Wide sets gain nothing from a stack, which keeps each going until the last is done.
        together = 1 if features > max(n, 64) else 1 + BATCH // ((features + 2) * max(n, features))
        if not rows.loss.quadratic:
            # These sets share one table, and each holds only its summary and a few numbers a row.
            together = 1 + BATCH // max(8 * features * min(n, features), 10 * n)
        for batch in _batches(samples, together):
            moments = _moments(rows, batch, self.floor)
            yield _BySolver(self, rows.objective(moments, self.standardize, batch))


class _BySolver(Walk):
    """By the loss's own solver."""

    def __init__(self, refitter: Refitter, loss: Loss) -> None:
        self._refitter, self._loss, self.sets = refitter, loss, len(loss.mean)
        self._share = loss.squares.rows / refitter.total
        self._solver = self._solver_for(scale_to_rows(refitter.grid, self._share))
        self.resumes, self.entries = self._solver.resumes, loss.squares.table.size
        self._after = refitter.start_for(loss.squares.xy)

    def _solver_for(self, only: Grid | None) -> Solver:
        return self._loss.solver(self._refitter.penalty, self._refitter.searches, only)

    def lam_max(self) -> Array:
        return self._solver.lam_max() / self._share

    def fits(self, grid: Grid) -> Fits:
        own = scale_to_rows(grid, self._share)
        solver = (
            self._solver if self.resumes or grid is self._refitter.grid else self._solver_for(own)
        )
        found = solver.solve(own, self._after)
        if self.resumes and not grid.budget and ((found.lams > 0) & (found.lams < np.inf)).all():
            self._after = found.take([*range(found.lams.shape[1])[-3:]])
        return Fits(*self._loss.in_original_units(found), found.exact)


class _OnSharedTable(Walk):
    """By block pivoting on the shared table. Whatever that leaves is summarized and solved anew."""

    resumes = True

    def __init__(
        self, refitter: Refitter, rows: Rows, table: SharedTable, samples: list[Index]
    ) -> None:
        self._refitter, self._rows, self._table, self._samples = refitter, rows, table, samples
        self._data = data = CountedRows(table, rows.counts(samples), refitter.standardize)
        self.sets, self._share = len(samples), data.count / refitter.total
        self.entries = 4 * self.sets * sum(rows.X.shape)
        self._start: tuple[Array, Array] | None = None
        if start := refitter.start_for(data.xy):
            nonzero = np.count_nonzero(start.coefs[0, -1])
            # The lasso cannot start from nearly as many columns as the sample has distinct rows.
            if 2 * nonzero < data.rows.min() or not is_piecewise_linear(refitter.penalty):
                self._start = start.coefs, start.lams * self._share[:, None]

    def narrowed(self, wanted: Index) -> tuple[Walk, Index]:
        if len(wanted) == self.sets or self._refitter.penalty.needs_ols:
            return self, np.arange(self.sets)
        fewer = _OnSharedTable(
            self._refitter, self._rows, self._table, [self._samples[k] for k in wanted]
        )
        fewer._start = self._start and (self._start[0][wanted], self._start[1][wanted])
        return fewer, wanted

    def _alone(self, k: int, grid: Grid) -> "_BySolver":
        refitter = replace(self._refitter, grid=grid, start=None)
        moments = _moments(self._rows, [self._samples[k]], refitter.floor)
        return _BySolver(refitter, self._rows.objective(moments, refitter.standardize, None))

    @cached_property
    def _weights(self) -> Weights:
        penalty, grid = self._refitter.penalty, self._refitter.grid
        if not penalty.needs_ols:
            return Weights.of(penalty, self._data.xy)
        ols = [self._alone(k, grid)._solver.unpenalized[0][0] for k in range(self.sets)]
        return Weights.of(penalty, np.array(ols))

    @np.errstate(all="ignore")
    def lam_max(self) -> Array:
        highest: Array = self._weights.entry(self._data.xy).max(axis=1) / self._share
        for k in np.flatnonzero(~self._data.trusted).tolist():
            highest[k] = self._alone(k, self._refitter.grid).lam_max()[0]
        return highest

    def fits(self, grid: Grid) -> Fits:
        data, order = self._data, np.argsort(-grid.values, kind="stable")
        # A λ of 0 repeats the one before it here, and is then among what is left.
        falling = np.minimum.accumulate(np.where(grid.values > 0, grid.values, np.inf)[order])
        lams = falling * self._share[:, None]
        coefs, exact = descend(data, self._weights, lams, self._start)
        self._start = coefs[:, -2:].copy(), lams[:, -2:]
        if (np.diff(order) < 0).any():
            coefs, exact = coefs[:, order.argsort()], exact[:, order.argsort()]
        coefs /= data.scale[:, None]
        intercepts = data.mean[:, -1:] - (coefs @ data.mean[:, :-1, None])[..., 0]
        left = ~(exact & data.trusted[:, None] & (grid.values > 0))
        for k in np.flatnonzero(left.any(axis=1)).tolist():
            rest = Grid(grid.values[left[k]])
            found, at = self._alone(k, rest).fits(rest), (k, left[k])
            coefs[at], intercepts[at], exact[at] = (
                found.coefs[0],
                found.intercepts[0],
                found.exact[0],
            )
        return Fits(coefs, intercepts, exact)


def scale_to_rows(grid: Grid, share: Array) -> Grid:
    """The loss grows with the rows, so a set with a share of them gets that share of λ."""
    return grid if grid.budget else Grid(grid.values * share[:, None])


def _first_of_its_size(values: Array) -> Mask:
    """In each row, the earliest of each run of magnitudes that only rounding sets apart."""
    order = np.argsort(np.abs(values), axis=1)
    rising = np.take_along_axis(np.abs(values), order, axis=1)
    runs = np.flatnonzero(np.diff(rising, prepend=-np.inf) > 1e-10 * rising)
    first = np.zeros(values.shape, dtype=bool)
    first[runs // values.shape[1], np.minimum.reduceat(order.ravel(), runs)] = True
    return first


def _batches(samples: Iterable[Index], size: int) -> Iterator[list[Index]]:
    waiting = iter(samples)
    while batch := list(islice(waiting, size)):
        yield batch


def _moments(rows: Rows, batch: list[Index], floor: float) -> Moments:
    """As `Moments.of`, for samples that may differ in size."""
    X, y, (n, features) = rows.X[None], rows.y[None], rows.X.shape
    if min(map(len, batch)) > features + 1:
        products = None
        if len(batch) > 1 and n * (features + 2) ** 2 <= BATCH:
            products = Moments.weighted(rows.X, rows.y, rows.counts(batch))
        products = products or Moments.stacked(
            [Moments.cross_products(X, y, sample) for sample in batch]
        )
        if products.is_well_conditioned(floor):
            return products
    return Moments.stacked([Moments.factor(X, y, sample) for sample in batch])
