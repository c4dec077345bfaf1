"""One penalty fitted to many samples of a table's rows: training folds, or bootstrap samples.

Samples are solved in batches, because NumPy's cost per call outweighs the arithmetic of one fit.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.grid import Grid, has_lam_max
from explorer.solver.fitting.core.moments import WELL_CONDITIONED, Moments
from explorer.solver.fitting.core.solver import Solutions
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.fitting.pivoting.solver import is_piecewise_linear
from explorer.solver.penalty import Penalty

# The most entries of the samples' tables in one batch.
BATCH = 2_500_000


@dataclass(frozen=True)
class Fits:
    """`coefs` are (samples, strengths, features), in the original units."""

    coefs: Array
    intercepts: Array
    exact: Mask


def refit(
    batches: Iterable[Loss],
    penalty: Penalty,
    grid: Grid,
    *,
    rows: int,
    samples: int,
    naming: progress.Naming = progress.fold,
    warm_start: Solutions | None = None,
) -> Iterator[Fits]:
    """Each batch's fits. `samples` counts those of all the batches.

    The grid's λ are for a table of `rows` rows. The loss grows with the rows, so a sample with a
    share of them gets that share of λ. `warm_start` is the fit to the whole table.
    """
    done = 0
    for loss in batches:
        share = loss.squares.rows[:, None] / rows
        scaled = grid if grid.budget else Grid(grid.values * share)
        with progress.working_on(done, len(share), samples, naming):
            start = warm_start and _for_each_sample(warm_start, penalty, loss.squares.xy)
            found = loss.solver(penalty, samples, scaled).solve(scaled, start)
        yield Fits(*loss.in_original_units(found), found.exact)
        done += len(share)
        # On a wide table these are large, and must not outlast their batch.
        del found, loss


def sample_losses(
    rows: Rows,
    samples: Iterable[Index],
    penalty: Penalty,
    standardize: bool,
    floor: float = WELL_CONDITIONED,
) -> Iterator[Loss]:
    """The loss on each sample of the rows, a batch at a time. `floor` is as in `Moments.of`."""
    (n, features), waiting = rows.X.shape, iter(samples)
    batch_size = 1 + BATCH // ((features + 2) * n)
    if not rows.loss.quadratic:
        # These samples share one table, and each holds only its moments and a few numbers a row.
        batch_size = 1 + BATCH // max(8 * features * min(n, features), 10 * n)
    elif features > max(n, 64) and not (penalty.convex and has_lam_max(penalty)):
        # Without a working set, a wide sample is enough work by itself.
        batch_size = 1
    while batch := list(islice(waiting, batch_size)):
        yield rows.objective(_moments(rows, batch, floor), standardize, batch)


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


def _for_each_sample(start: Solutions, penalty: Penalty, xy: Array) -> Solutions:
    """The warm start, repeated for the samples with these Xᵀy.

    A sample can make one column a copy of another. The lasso would leave their weight where it
    starts, so a column starts at 0 if an earlier one has the same correlation with y.
    """
    start, kept = start.repeated(len(xy)), xy != 0
    if is_piecewise_linear(penalty):
        kept &= _first_of_its_size(xy)
    return replace(start, coefs=start.coefs * kept[:, None])


def _first_of_its_size(values: Array) -> Mask:
    """In each row, the earliest of each run of magnitudes that only rounding sets apart."""
    order = np.argsort(np.abs(values), axis=1)
    rising = np.take_along_axis(np.abs(values), order, axis=1)
    runs = np.flatnonzero(np.diff(rising, prepend=-np.inf) > 1e-10 * rising)
    first = np.zeros(values.shape, dtype=bool)
    first[runs // values.shape[1], np.minimum.reduceat(order.ravel(), runs)] = True
    return first
