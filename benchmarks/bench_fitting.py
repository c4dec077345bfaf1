"""Lasso paths and cross-validation, from raw arrays. Every side gets one thread."""

from collections.abc import Iterator

import numpy as np
from sklearn.linear_model import LassoCV, lasso_path
from threadpoolctl import threadpool_limits

from benchmarks.r_peers import in_r, installed
from benchmarks.report import Row, peak_bytes, seconds
from benchmarks.tables import data, fading, scaled
from explorer import cross_validate, fit_path
from explorer.data.simulated import Design


def ratio(work: str, peer: str, theirs: float, ours: float, target: float) -> Row:
    detail = f"{ours * 1000:.3g} ms against {theirs * 1000:.4g} ms"
    return Row(work, theirs / ours, f"× as fast as {peer}", at_least=target, detail=detail)


def against_r(
    work: str,
    call: str,
    X: np.ndarray,
    y: np.ndarray,
    ours: float,
    target: float,
    repeats: int,
    **vectors: np.ndarray,
) -> Iterator[Row]:
    if installed("glmnet"):
        theirs, _ = in_r("glmnet", call, X, y, repeats, **vectors)
        yield ratio(work, call.split("(")[0], theirs, ours, target)


def against_lasso_path(work: str, X: np.ndarray, y: np.ndarray, ours: float) -> Row:
    theirs = seconds(lambda: lasso_path(scaled(X), y - y.mean()), 3)
    return ratio(work, "lasso_path", theirs, ours, 3)


def tall() -> Iterator[Row]:
    X, y = data(100_000, 100)
    work, ours = "Lasso path, 100,000 × 100", seconds(lambda: fit_path(X, y, "lasso"), 9)
    yield against_lasso_path(work, X, y, ours)
    yield from against_r(work, "glmnet(X, y)", X, y, ours, 8, repeats=3)
    gram = seconds(lambda: X.T @ X, 9)
    yield Row(work, ours / gram, "× the time of XᵀX", at_most=2, detail=f"XᵀX {gram * 1000:.3g} ms")
    peak = peak_bytes(lambda: fit_path(X, y, "lasso"))
    yield Row(work, 1 + peak / X.nbytes, "× the data's memory", at_most=3, detail="data included")

    work, ours = "Ten-fold lasso, 100,000 × 100", seconds(lambda: cross_validate(X, y, "lasso"))
    theirs = seconds(lambda: LassoCV(cv=10).fit(scaled(X), y), 1)
    yield ratio(work, "LassoCV", theirs, ours, 12)
    yield from against_r(work, "cv.glmnet(X, y, nfolds = 10)", X, y, ours, 30, repeats=1)
    peak = peak_bytes(lambda: cross_validate(X, y, "lasso"))
    yield Row(work, 1 + peak / X.nbytes, "× the data's memory", at_most=3, detail="data included")


def tall_with_correlated_neighbours() -> Iterator[Row]:
    (X,), (y,) = Design(tuple(fading(100)), 100_000, noise=0.6).draw(1)
    X += 5
    work = "Lasso path, 100,000 × 100, neighbours correlated at 0.5"
    yield against_lasso_path(work, X, y, seconds(lambda: fit_path(X, y, "lasso"), 9))


def wide() -> Iterator[Row]:
    X, y = data(200, 2000)
    ours = seconds(lambda: fit_path(X, y, "lasso", grid="short"))
    work = "Lasso path, 200 × 2,000"
    yield from against_r(f"{work}, short grid", "glmnet(X, y)", X, y, ours, 1, repeats=9)
    path, Z = fit_path(X, y, "lasso", grid="full"), scaled(X)
    slope, lams = 2 * (y - path.intercepts[:, None] - path.coefs @ X.T) @ Z, path.lams[:, None]
    off = np.where(
        path.coefs == 0, np.abs(slope) - lams, np.abs(slope - lams * np.sign(path.coefs))
    )
    yield Row(work, off.max() / np.abs(2 * y @ Z).max(), "from optimal", at_most=1e-8)


def growth() -> Iterator[Row]:
    X, y = data(1_000_000, 30)
    for name, function in (("Lasso path", fit_path), ("Ten-fold lasso", cross_validate)):
        runs = [lambda n=n, f=function: f(X[:n], y[:n], "lasso") for n in (100_000, 1_000_000)]
        work = f"{name}, from 100,000 to 1,000,000 rows × 30"
        few, many = (seconds(run, 3) for run in runs)
        yield Row(work, many / few, "× the time", at_most=12, detail=f"{many * 1000:.3g} ms")
        few, many = map(peak_bytes, runs)
        yield Row(work, many / few, "× the memory", at_most=12, detail=f"{many / 1e6:.3g} MB")


def rows() -> Iterator[Row]:
    with threadpool_limits(1):
        for group in (tall, tall_with_correlated_neighbours, wide, growth):
            yield from group()
