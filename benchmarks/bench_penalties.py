"""SCAD, MCP and group lasso paths beside skglm's, on one grid. Every side gets one thread."""

from collections.abc import Iterator
from importlib.util import find_spec

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.bench_fitting import ratio
from benchmarks.report import Row, seconds
from benchmarks.tables import data, scaled
from explorer import fit_path
from tests.oracle import folded_cost

ROWS, FEATURES, GROUP = 10_000, 100, 5
SETTINGS = {
    "scad": {"gamma": 3.7},
    "mcp": {"gamma": 3},
    "group": {"groups": np.arange(FEATURES) // GROUP},
}


def skglm_path(X: np.ndarray, y: np.ndarray, method: str, lams: np.ndarray) -> np.ndarray:
    """Standardized, warm-started, at skglm's default tolerance. Its alpha is λ/(2n)."""
    from skglm import datafits, penalties, solvers
    from skglm.utils.data import grp_converter

    Z, centred, coef, path = np.asfortranarray(scaled(X)), y - y.mean(), np.zeros(FEATURES), []
    if method == "group":
        indices, pointers = grp_converter(GROUP, FEATURES)
        loss, solver = (
            datafits.QuadraticGroup(pointers, indices),
            solvers.GroupBCD(fit_intercept=False),
        )
        weights = np.full(FEATURES // GROUP, GROUP**0.5)
    else:
        loss, solver = datafits.Quadratic(), solvers.AndersonCD(fit_intercept=False)
    for alpha in lams / (2 * ROWS):
        if method == "group":
            penalty = penalties.WeightedGroupL2(alpha, weights, pointers, indices)
        else:
            kind = penalties.SCAD if method == "scad" else penalties.MCPenalty
            penalty = kind(alpha, float(SETTINGS[method]["gamma"]))
        coef = solver.solve(Z, centred, loss, penalty, coef.copy(), Z @ coef)[0]
        path.append(coef)
    return np.array(path)


def objectives(
    X: np.ndarray, y: np.ndarray, method: str, lams: np.ndarray, path: np.ndarray
) -> np.ndarray:
    rss = ((y - y.mean() - path @ scaled(X).T) ** 2).sum(axis=1)
    if method == "group":
        return rss + lams * GROUP**0.5 * np.linalg.norm(
            path.reshape(len(path), -1, GROUP), axis=2
        ).sum(axis=1)
    return rss + folded_cost(path, lams[:, None], method, **SETTINGS[method], rows=ROWS)


def compared(method: str) -> Iterator[Row]:
    (X, y), settings = data(ROWS, FEATURES), SETTINGS[method]
    lams = fit_path(X, y, method, **settings).lams[:-1]
    paths = {}

    def ours() -> None:
        paths["ours"] = fit_path(X, y, method, lams=lams, **settings).coefs * X.std(axis=0)

    def theirs() -> None:
        paths["theirs"] = skglm_path(X, y, method, lams)

    work = f"Path of {method}, {ROWS:,} × {FEATURES}"
    yield ratio(work, "skglm", seconds(theirs, 1), seconds(ours, 3), 1)
    own, peer = (objectives(X, y, method, lams, paths[side]) for side in ("ours", "theirs"))
    yield Row(work, float((own / peer - 1).max()), "most above its objective", at_most=1e-12)


def rows() -> Iterator[Row]:
    if not find_spec("skglm"):
        print("SCAD, MCP and group paths: skipped, as skglm is missing (pip install skglm).")
        return
    with threadpool_limits(1):
        for method in SETTINGS:
            yield from compared(method)
