"""Choosing a model on a small table: cross-validation fold by fold, and every subset's RSS."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.inputs import Rows
from explorer.solver.penalties.lasso import Lasso
from explorer.solver.validation.cross_validation import Curve, Folds
from explorer.solver.validation.splitting import fold_rows


@dataclass(frozen=True)
class FoldFits:
    """The lasso, fitted without each fold. `predictions` is (λ, rows), each row's from that fit."""

    folds: list[Index]
    lams: Array
    y: Array
    predictions: Array

    @classmethod
    def of(cls, X: Array, y: Array, lams: Array, count: int, seed: int) -> "FoldFits":
        """With the folds and the scaling of λ that `cross_validate` uses."""
        folds = fold_rows(count, seed, Rows.checked(X, y, "squared"))
        batches = [*Folds(X, y, folds=count, seed=seed).training_fits(Lasso(), Grid(lams))]
        coefs = np.concatenate([fits.coefs for fits in batches])
        intercepts = np.concatenate([fits.intercepts for fits in batches])
        predictions = np.empty((len(lams), len(y)))
        for k, held in enumerate(folds):
            predictions[:, held] = intercepts[k, :, None] + coefs[k] @ X[held].T
        return cls(folds, lams, y, predictions)

    @property
    def errors(self) -> Array:
        """Each fold's mean squared error: (folds, λ)."""
        squares = (self.predictions - self.y) ** 2
        return np.array([squares[:, held].mean(axis=1) for held in self.folds])

    def choices(self) -> tuple[int, int, float]:
        """The places of the least mean error and of the one-standard-error λ, and its limit."""
        curve = Curve(Grid(self.lams), self.errors, np.ones_like(self.errors, dtype=bool))
        return curve.best, curve.best_1se, float(curve.mean[curve.best] + curve.se[curve.best])


@dataclass(frozen=True)
class AllSubsets:
    """Subset number s holds column j if bit j of s is set. `rss` has one value for each."""

    rows: int
    support: Mask
    rss: Array

    @classmethod
    def of(cls, X: Array, y: Array) -> "AllSubsets":
        """For a dozen independent columns at most."""
        Z, centred, features = (X - X.mean(axis=0)) / X.std(axis=0), y - y.mean(), X.shape[1]
        support = (np.arange(2**features)[:, None] >> np.arange(features)) & 1 > 0
        grams = np.where(support[:, None] & support[..., None], Z.T @ Z, np.eye(features))
        xy = support * (centred @ Z)
        coefs = np.linalg.solve(grams, xy[..., None])[..., 0]
        return cls(len(y), support, centred @ centred - np.vecdot(coefs, xy))

    @property
    def sizes(self) -> Index:
        return np.asarray(self.support.sum(axis=1))

    @property
    def best(self) -> Index:
        """The number of the best subset of each size, from 0 up."""
        sizes = np.arange(self.support.shape[1] + 1)
        return np.asarray(np.where(self.sizes == sizes[:, None], self.rss, np.inf).argmin(axis=1))

    @property
    def stepwise(self) -> Index:
        """The subsets on forward selection's route."""
        route, columns = [0], [1 << j for j in range(self.support.shape[1])]
        for _ in columns:
            larger = (route[-1] | column for column in columns if not route[-1] & column)
            route.append(min(larger, key=lambda subset: self.rss[subset]))
        return np.array(route)

    @property
    def cp(self) -> Array:
        """Mallows's Cp of each size's best subset: RSS/σ̂² − n + 2(k + 1), with OLS's σ̂²."""
        rss = self.rss[self.best]
        variance = rss[-1] / (self.rows - len(rss))
        return np.asarray(rss / variance - self.rows + 2 * np.arange(1, len(rss) + 1))

    @property
    def bic(self) -> Array:
        """n·ln(RSS/n) + (k + 1)·ln n, for each size's best subset."""
        rss, n = self.rss[self.best], self.rows
        return np.asarray(n * np.log(rss / n) + np.arange(1, len(rss) + 1) * np.log(n))
