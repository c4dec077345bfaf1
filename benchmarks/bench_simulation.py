"""Many small data sets solved as one stack, beside a loop over scikit-learn. One thread each."""

import warnings
from collections.abc import Iterator

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, Ridge, lasso_path
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, peak_bytes, seconds
from explorer.data.simulated import EXAMPLES
from explorer.solver.penalties import make_penalty
from explorer.solver.studies.simulation import Study, obstacle

PATHS = ("ols", "ridge", "lasso", "garrote")


def loop(X: np.ndarray, y: np.ndarray, lams: dict[str, np.ndarray]) -> None:
    """The same fits. Ridge takes all its λ in one call, as copies of y with an alpha each."""
    for features, target in zip(X, y, strict=True):
        Z = (features - features.mean(axis=0)) / features.std(axis=0)
        centred, half = target - target.mean(), 2 * len(target)
        ols = LinearRegression().fit(Z, centred).coef_
        Ridge(alpha=lams["ridge"]).fit(Z, np.tile(centred[:, None], len(lams["ridge"])))
        lasso_path(Z, centred, alphas=lams["lasso"] / half)
        lasso_path(Z * ols, centred, alphas=lams["garrote"] / half, positive=True)


def paths() -> Iterator[Row]:
    X, y = EXAMPLES[1].draw(1000)
    grids = {name: Study(X, y).grid(make_penalty(name), 50) for name in PATHS}

    def stack() -> list[np.ndarray]:
        study = Study(X, y)
        return [study.path(make_penalty(name), grid) for name, grid in grids.items()]

    ours = seconds(stack)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        theirs = seconds(lambda: loop(X, y, {name: g.values for name, g in grids.items()}), 1)
    work, detail = "1,000 sets of 20 × 8, 4 methods, 50 λ", f"{ours:.3g} s against {theirs:.3g} s"
    yield Row(work, theirs / ours, "× as fast as a loop", at_least=100, detail=detail)
    yield Row(work, peak_bytes(stack) / 1e6, "MB", at_most=500)


def tuning(example: int, sets: int, target: float) -> Row:
    design = EXAMPLES[example]
    penalties = [make_penalty(name) for name in (*PATHS, "subset")]
    penalties = [one for one in penalties if not obstacle(one, design.rows, design.features)]

    def tune() -> list[np.ndarray]:
        study = Study(*design.draw(sets))
        return [study.tuned(penalty) for penalty in penalties]

    work = f"Example {example}, {sets} sets, {len(penalties)} methods cross-validated"
    return Row(work, seconds(tune, 3), "s", at_most=target)


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        yield from paths()
        yield tuning(1, sets=200, target=1)
        yield tuning(4, sets=100, target=3)
