"""How often a method keeps each feature, over bootstrap samples of the rows (Bach, 2008)."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments, progress
from explorer.solver.arrays import Array, Index
from explorer.solver.fitting import inputs
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.solver import Solutions
from explorer.solver.fitting.dispatch import NoUniqueOlsError
from explorer.solver.fitting.inputs import Rows
from explorer.solver.fitting.model import Dataset, Model
from explorer.solver.penalties import make_penalty
from explorer.solver.penalty import Penalty
from explorer.solver.validation.refitting import refit, sample_losses
from explorer.solver.validation.splitting import checked_seed
from explorer.text import InputError, ntr, tr

MOST_RESAMPLES = 100_000
# Percentiles need few digits, so cross-products serve far closer to dependence than in one fit.
_EIGENVALUE_FLOOR = 1e-6


@dataclass(frozen=True)
class Stability:
    """`frequency` is the share of the samples that keep each feature.

    `low` and `high` are the 5th and 95th percentiles of `coefs`, which has a row for each sample,
    in the original units.
    """

    frequency: Array
    low: Array
    high: Array
    coefs: Array = field(repr=False)
    notes: tuple[str, ...]


def stability(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    *,
    lam: float | None = None,
    t: float | None = None,
    resamples: int = 200,
    seed: int = 0,
    groups: ArrayLike | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **parameters: float | None,
) -> Stability:
    """Refit at one strength on bootstrap samples of the rows, each standardized afresh.

    The results describe the procedure. They are not confidence intervals for true values.

    Parameters
    ----------
    X, y, method, lam, t, groups, loss, standardize, **parameters
        As for `fit`.
    resamples : int, default 200
        The number of samples. Each draws as many rows as X has, with replacement. Under logistic
        loss, a sample that lacks one of the classes is drawn again.
    seed : int, default 0
        Fixes the samples.

    Returns
    -------
    Stability
        For each feature, `frequency` is the share of samples that keep it, and `low` and `high`
        are its coefficient's 5th and 95th percentiles, in the original units.

    Examples
    --------
    >>> import numpy as np
    >>> from explorer import stability
    >>> X = np.random.default_rng(0).normal(size=(100, 3))
    >>> y = 2 * X[:, 0] + np.sin(np.arange(100))
    >>> stability(X, y, "lasso", lam=100).frequency
    array([1., 0., 0.])
    """
    penalty = make_penalty(method, groups, **parameters)
    grid = inputs.strength(penalty, method, lam, t)
    return bootstrap(
        X, y, penalty, grid, loss=loss, standardize=standardize, resamples=resamples, seed=seed
    )


def bootstrap(
    X: ArrayLike,
    y: ArrayLike,
    penalty: Penalty,
    strength: Grid,
    *,
    loss: str = "squared",
    standardize: bool = True,
    resamples: int = 200,
    seed: int = 0,
    clusters: Index | None = None,
) -> Stability:
    """`stability`, for a penalty that is already made and a grid of one strength.

    `clusters` labels rows that belong together, such as one patient's. Whole clusters are then
    drawn, as many as there are, and a sample with more or fewer rows gets that share of λ.
    """
    rows = Rows.checked(X, y, loss)
    rows.require_finite()
    resamples = arguments.whole("resamples", resamples, 1, MOST_RESAMPLES)
    random = np.random.default_rng(checked_seed(seed))
    draws = _single_rows(len(rows.y), random) if clusters is None else _whole(clusters, random)
    usable = (sample for sample in draws if not rows.loss.unfit(rows.y[sample]))
    samples = islice(usable, resamples)
    standardize = inputs.flag("standardize", standardize)
    try:
        batches = [
            *refit(
                sample_losses(rows, samples, penalty, standardize, _EIGENVALUE_FLOOR),
                penalty,
                strength,
                rows=len(rows.y),
                samples=resamples,
                naming=progress.sample,
                warm_start=_start(Model(Dataset(rows, standardize), penalty), strength),
            )
        ]
    except NoUniqueOlsError:
        raise InputError(
            tr(
                "The weights of {method} come from the OLS fit, which is not unique in every "
                "bootstrap sample: there are too few rows, or some features are linearly "
                "dependent.",
                method=penalty.noun or penalty.label,
            )
        ) from None
    coefs = np.concatenate([fits.coefs[:, 0] for fits in batches])
    unproved = sum(int((~fits.exact).sum()) for fits in batches) if penalty.is_cardinality else 0
    note = ntr(
        "In {count} sample of {resamples}, the subset is the best that a bounded search found.",
        "In {count} samples of {resamples}, the subset is the best that a bounded search found.",
        unproved,
        claim="samples_unproved",
        resamples=resamples,
    )
    low, high = np.quantile(coefs, [0.05, 0.95], axis=0)
    return Stability((coefs != 0).mean(axis=0), low, high, coefs, (note,) if unproved else ())


def _start(model: Model, strength: Grid) -> Solutions | None:
    """The fit to all the rows, if the samples' fits are quicker from there."""
    helps = model.solver.uses_warm_start and not strength.budget and 0 < strength.values[0] < np.inf
    with progress.aside():
        return model.solutions(strength) if helps else None


def _single_rows(n: int, random: np.random.Generator) -> Iterator[Index]:
    while True:
        # Drawing many at a time gives the same samples as drawing them singly, in fewer calls.
        yield from random.integers(n, size=(1 + 20_000 // n, n), dtype=np.intp)


def _whole(clusters: Index, random: np.random.Generator) -> Iterator[Index]:
    """The cluster bootstrap: each drawn cluster brings all of its rows."""
    distinct, places = np.unique(clusters, return_inverse=True)
    for drawn in _single_rows(len(distinct), random):
        times = np.bincount(drawn, minlength=len(distinct))
        yield np.repeat(np.arange(len(places)), times[places])
