"""The tables on which people wait, on the short grid, beside `cv.glmnet` at its defaults.

Fit, How good and How sure are the data page's: cross-validation, nested cross-validation, and 200
bootstrap samples at the best strength. Every side gets one thread, and the same ten folds.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.r_peers import in_r, installed
from benchmarks.report import Row, once, peak_bytes
from benchmarks.tables import Table, data, two_classes, with_indicators
from explorer import cross_validate, stability
from explorer.solver.penalties import make_penalty
from explorer.solver.validation.nested import out_of_fold


@dataclass(frozen=True)
class Case:
    name: str
    table: Callable[[int, int], Table]
    shape: tuple[int, int]
    method: str = "lasso"
    loss: str = "squared"


CASES = [
    Case("Lasso", data, (1000, 1000)),
    Case("Lasso", data, (100, 5000)),
    Case("Elastic net", data, (100, 5000), "elastic_net"),
    Case("Elastic net with indicators", with_indicators, (3000, 300), "elastic_net"),
    Case("Logistic lasso", two_classes, (5000, 85), loss="logistic"),
    Case("Logistic lasso", two_classes, (10_000, 30), loss="logistic"),
]


def glmnet(case: Case, X: np.ndarray, y: np.ndarray, folds: np.ndarray) -> tuple[float, float]:
    """Its time and its least held-out error. It scales y, which changes the elastic net's mix."""
    alpha = 1 if case.method == "lasso" else 1 / (1 + 2 * y.std())
    family = "binomial" if case.loss == "logistic" else "gaussian"
    call = f'cv.glmnet(X, y, family = "{family}", alpha = {alpha}, foldid = folds)'
    return in_r("glmnet", call, X, y, 1, "min(result$cvm)", folds=folds + 1)


def measured(case: Case) -> Iterator[Row]:
    (n, features), (X, y) = case.shape, case.table(*case.shape)
    work, folds = f"{case.name}, {n:,} × {features:,}", np.arange(n) % 10

    def validate():
        return cross_validate(X, y, case.method, grid="short", folds=folds, loss=case.loss)

    def how_good():
        penalty = make_penalty(case.method)
        out_of_fold(X, y, penalty, "best", loss=case.loss, folds=folds, short=True)

    found, ours = validate(), median(once(validate) for _ in range(3))
    if installed("glmnet"):
        theirs, error = glmnet(case, X, y, folds)
        detail = f"{ours:.3g} s against {theirs:.3g} s"
        yield Row(work, ours / theirs, "× cv.glmnet's time", at_most=1.5, detail=detail)
        yield Row(work, found.mean[found.best] / error, "× its held-out error", at_most=1.01)
    good = once(how_good)
    yield Row(work, good / ours, "× Fit, for How good", at_most=8, detail=f"{good:.3g} s")
    sure = once(lambda: stability(X, y, case.method, loss=case.loss, **found.best_params))
    yield Row(work, sure / ours, "× Fit, for How sure", at_most=10, detail=f"{sure:.3g} s")
    peak, detail = X.nbytes + peak_bytes(validate), f"the data take {X.nbytes / 1e6:.2g}"
    yield Row(work, peak / 1e6, "MB", at_most=100, detail=detail)


def growth(case: Case) -> Row:
    (n, features), times = case.shape, []
    for X, y in (case.table(n, features), case.table(10 * n, features)):
        options = {"grid": "short", "loss": case.loss}
        times.append(once(lambda X=X, y=y, o=options: cross_validate(X, y, case.method, **o)))
    work = f"{case.name}, from {n:,} to {10 * n:,} rows × {features:,}"
    return Row(work, times[1] / times[0], "× the time", at_most=12, detail=f"{times[1]:.3g} s")


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        for case in CASES:
            yield from measured(case)
        yield from (growth(case) for case in CASES if case.shape[0] >= case.shape[1])
