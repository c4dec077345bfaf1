"""Logistic fits, and ridge on a large square table. Every side gets one thread."""

from collections.abc import Iterator

import numpy as np
from sklearn.datasets import load_breast_cancer
from threadpoolctl import threadpool_limits

from benchmarks.bench_fitting import against_r
from benchmarks.report import Row, once, seconds
from benchmarks.tables import data, two_classes
from explorer import cross_validate, fit_path


def logistic() -> Iterator[Row]:
    """glmnet gets our default grid, as λ/(2n), and the same folds."""
    for X, y in (load_breast_cancer(return_X_y=True), two_classes(10_000, 2)):
        rows, folds = len(y), np.arange(len(y)) % 10 + 1
        lams = fit_path(X, y, "lasso", loss="logistic").lams
        ours = seconds(
            lambda X=X, y=y, folds=folds, lams=lams: cross_validate(
                X, y, "lasso", lams=lams, folds=folds, loss="logistic"
            )
        )
        work = f"Ten-fold logistic lasso, {rows:,} × {X.shape[1]}"
        call = 'cv.glmnet(X, y, family = "binomial", lambda = grid, foldid = folds)'
        yield from against_r(
            work, call, X, y, ours, 1 / 2, repeats=3, grid=lams / (2 * rows), folds=folds
        )

    X, y = two_classes(200, 2000)
    lams = fit_path(X, y, "lasso", loss="logistic").lams
    ours = seconds(lambda: fit_path(X, y, "lasso", lams=lams, loss="logistic"))
    call = 'glmnet(X, y, family = "binomial", lambda = grid)'
    yield from against_r(
        "Logistic lasso path, 200 × 2,000", call, X, y, ours, 1 / 3, repeats=9, grid=lams / 400
    )


def ridge() -> Iterator[Row]:
    """Each side takes many seconds, so it runs once."""
    X, y = data(3200, 3000)
    svd = once(lambda: np.linalg.svd(X, full_matrices=False))
    ours = once(lambda: cross_validate(X, y, "ridge"))
    detail = f"{ours:.3g} s against {svd:.3g} s"
    yield Row(
        "Ten-fold ridge, 3,200 × 3,000",
        ours / svd,
        "× the time of one SVD",
        at_most=5,
        detail=detail,
    )


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        for group in (logistic, ridge):
            yield from group()
