"""Ten folds of the group lasso, MCP, SCAD and Lp on a square and a wide table, on one thread.

Each peer gets our grid of λ and our folds. Our time includes the path on all the rows.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.report import Row, once, seconds
from benchmarks.tables import data, scaled
from explorer import cross_validate

SHAPES, GROUP = ((300, 300), (100, 2000)), 5
ADELIE = Path(sys.prefix, "adelie", Path(sys.executable).relative_to(sys.prefix))


def ours(X: np.ndarray, y: np.ndarray, method: str, **settings: object) -> tuple[float, np.ndarray]:
    """The time, and the grid."""
    work = partial(cross_validate, X, y, method, folds=np.arange(len(y)) % 10, **settings)
    return seconds(work, 1), work().lams


def adelie(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file, script = Path(folder, "table.npz"), Path(__file__).with_name("adelie_peer.py")
        np.savez(file, X=X, y=y, folds=np.arange(len(y)) % 10, lams=lams, size=GROUP)
        one_thread = {**os.environ, "OMP_NUM_THREADS": "1"}
        return float(subprocess.check_output([ADELIE, script, file], env=one_thread))


def skglm(X: np.ndarray, y: np.ndarray, lams: np.ndarray) -> float:
    from skglm import MCPRegression

    def path(fold: int) -> None:
        kept = np.arange(len(y)) % 10 != fold
        Z, centred = np.asfortranarray(scaled(X[kept])), y[kept] - y[kept].mean()
        MCPRegression(gamma=3, fit_intercept=False).path(Z, centred, lams / (2 * len(y)))

    # The first call compiles it.
    path(0)
    return once(lambda: [path(fold) for fold in range(10)])


def compared(rows: int, features: int) -> Iterator[Row]:
    X, y = data(rows, features)

    def row(method: str, own: float, peer: str, theirs: float, target: float) -> Row:
        work, detail = f"{method}, {rows} × {features:,}", f"{own:.3g} s against {theirs:.3g} s"
        return Row(work, own / theirs, f"× {peer}'s time", at_most=target, detail=detail)

    if ADELIE.exists():
        own, lams = ours(X, y, "group", groups=np.arange(features) // GROUP)
        yield row("Group lasso", own, "adelie", adelie(X, y, lams), 2)
    for method in ("mcp", "scad") if find_spec("skglm") else ():
        own, lams = ours(X, y, method)
        yield row(method.upper(), own, "skglm", skglm(X, y, lams), 0.5)
    for p in (0.5, 1.5):
        yield row(f"Lp at {p}", ours(X, y, "lp", p=p)[0], "our lasso", ours(X, y, "lasso")[0], 10)


def rows() -> Iterator[Row]:
    if not (ADELIE.exists() and find_spec("skglm")):
        print(
            "Comparisons with a missing peer are skipped. `make bench` installs adelie and skglm."
        )
    with threadpool_limits(1):
        for shape in SHAPES:
            yield from compared(*shape)
