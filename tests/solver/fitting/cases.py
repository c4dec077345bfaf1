"""Data sets, awkward ones among them, and optimality conditions worked out from the raw rows."""

from functools import cache
from math import inf
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.linalg import hadamard
from scipy.special import expit

from tests import oracle

REFERENCE = Path(__file__).parents[2] / "reference"


@cache
def table(name):
    frame = pd.read_csv(REFERENCE / "data" / name)
    return frame.iloc[:, :-1], frame.iloc[:, -1]


def correlated(rows, features, seed=0, rho=0.5):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)) * (1 - rho) ** 0.5 + rng.normal(size=(rows, 1)) * rho**0.5
    coef = rng.normal(size=features) * (rng.random(features) < 0.5)
    return X, X @ coef + X[:, 0] + rng.normal(size=rows)


def awkward(kind, seed=0):
    rng = np.random.default_rng(seed)
    X, y = correlated(*{"wide": (6, 10), "very wide": (15, 80)}.get(kind, (32, 7)), seed)
    if kind == "copies":
        X = np.column_stack([X, X[:, 0], -X[:, 1], 3 * X[:, 0]])
    elif kind == "dependent":
        X = np.column_stack([X, (X[:, 0] + X[:, 1]) / 2, np.eye(3)[np.arange(32) % 3]])
    elif kind == "ties":
        basis = hadamard(32)[:, 1:9].astype(float)
        X = basis[:, :7] + basis[:, 7:]
        y = X @ rng.choice([-1, 0, 1], 7) + X[:, 0] / 2 + hadamard(32)[:, 9]
    elif kind == "binary":
        X, y = rng.integers(0, 2, (8, 10)).astype(float), rng.permutation(8) // 3 * 1.0
    elif kind == "scales":
        X = X * 10.0 ** rng.permutation([-6, -3, 0, 0, 2, 4, 6])
    elif kind == "constant":
        X = np.column_stack([np.full(32, 0.1), X + 1000, np.zeros(32)])
    elif kind == "collinear":
        X = X[:, :1] + 1e-3 * X
    return X, y


AWKWARD = [
    *("plain", "copies", "dependent", "ties", "binary", "wide", "very wide"),
    *("scales", "constant", "collinear"),
]


def standardized(X, standardize=True):
    """The centred, scaled features, and what each was divided by."""
    X = np.asarray(X, dtype=float)
    varies = np.ptp(X, axis=0) > 0
    scale = np.where(varies & standardize, X.std(axis=0), 1)
    return (X - X.mean(axis=0)) / scale * varies, scale


def least_squares(Z, y):
    lengths = np.linalg.norm(Z, axis=0) + ~Z.any(axis=0)
    return np.linalg.lstsq(Z / lengths, y - np.mean(y), rcond=1e-10)[0] / lengths


def violation(X, y, coef, intercept, lam, spec, standardize=True, loss="squared"):
    """How far a convex fit is from its optimality conditions, relative to max|2Xᵀy|."""
    (Z, scale), y = standardized(X, standardize), np.asarray(y)
    scores = intercept + np.asarray(X) @ coef
    residual = y - (scores if loss == "squared" else expit(scores))
    b, pull, p = coef * scale, 2 * residual @ Z, oracle.norm_of(**spec)
    m, sign = np.abs(b), np.sign(b)
    if lam == 0:
        off = pull
    elif spec["method"] == "garrote":
        ols = least_squares(Z, y)
        assert (b * ols >= 0).all()
        off = np.where(b != 0, pull * ols - lam, np.maximum(pull * ols - lam, 0))
        off = off / np.maximum(np.abs(ols), 1e-100)
    elif spec["method"] == "adaptive":
        with np.errstate(divide="ignore"):
            slope = lam / np.abs(least_squares(Z, y)) ** spec["gamma"]
        off = np.where(b != 0, np.abs(pull - np.copysign(slope, b)), (np.abs(pull) - slope).clip(0))
    elif p == inf:
        total = np.abs(pull).sum() - lam
        inward = np.where(m >= m.max() * (1 - 1e-14), np.minimum(sign * pull, 0), pull)
        off = np.append(inward, total if b.any() else max(total, 0))
    else:
        if p is None:
            r = spec["l1_ratio"]
            slope = r + 2 * (1 - r) * m
        else:
            # Below 1e-290 a coefficient may stand in for one that has underflowed.
            slope = p * np.maximum(m, 1e-290) ** (p - 1)
        off = np.where(m > 1e-290, pull - lam * sign * slope, (np.abs(pull) - lam * slope).clip(0))
    assert abs(residual.mean()) < 1e-7 * y.std()
    return np.abs(off).max() / np.abs(2 * (y - y.mean()) @ Z).max()
