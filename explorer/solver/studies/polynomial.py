"""Polynomials through noisy values of sin(πx), at evenly spaced x from −1 to 1."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalty import Penalty
from explorer.solver.studies.simulation import Study

NOISE = 0.25
# Gauss–Legendre quadrature, which is exact for the square of any polynomial here.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(32)


def truth(x: Array) -> Array:
    return np.asarray(np.sin(np.pi * x))


def positions(count: int) -> Array:
    return np.linspace(-1, 1, count)


def sample(count: int, seed: int) -> Array:
    noise = NOISE * np.random.default_rng(seed).standard_normal(count)
    return np.asarray(np.round(truth(positions(count)) + noise, 2) + 0.0)


def powers(x: Array, degree: int) -> Array:
    """The features x, x², …, a column each."""
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


@dataclass(frozen=True)
class Polynomials:
    """Fits to `y`, a row each. `coefs` are those of x, x², …; `y` is one row, or one for each."""

    y: Array
    coefs: Array

    def at(self, x: Array) -> Array:
        degree = self.coefs.shape[1]
        centre = powers(positions(self.y.shape[-1]), degree).mean(axis=0)
        return np.asarray(
            self.y.mean(-1, keepdims=True) + self.coefs @ (powers(x, degree) - centre).T
        )

    @cached_property
    def training_error(self) -> Array:
        """The root mean square of the residuals. What is only rounding counts as 0."""
        error = np.sqrt(((self.at(positions(self.y.shape[-1])) - self.y) ** 2).mean(axis=1))
        return np.where(error > 1e-6, error, 0.0)

    @cached_property
    def distance(self) -> Array:
        """The root mean square distance from sin(πx), over −1 ≤ x ≤ 1."""
        return np.asarray(np.sqrt((self.at(_NODES) - truth(_NODES)) ** 2 @ _WEIGHTS / 2))

    @cached_property
    def test_error(self) -> Array:
        """The root mean square miss on new points, whose own noise adds to the distance."""
        return np.hypot(self.distance, NOISE)


@lru_cache(maxsize=4)
def _study(samples: tuple[tuple[float, ...], ...], degree: int) -> Study:
    """Kept so that a fit, and the errors along λ beside it, follow one path."""
    ys = np.array(samples)
    return Study(np.tile(powers(positions(ys.shape[1]), degree), (len(ys), 1, 1)), ys)


def fit_samples(ys: Array, degree: int, penalty: Penalty, lam: float) -> Polynomials:
    """One fit to each row of `ys`."""
    study = _study(tuple(map(tuple, ys)), degree)
    return Polynomials(ys, study.path(penalty, Grid(np.array([lam])))[:, 0])


def fit_lams(y: Array, degree: int, penalty: Penalty, lams: Array) -> Polynomials:
    return Polynomials(y, _study((tuple(y),), degree).path(penalty, Grid(lams))[0])


def fit_degrees(y: Array, highest: int, penalty: Penalty, lam: float) -> Polynomials:
    """A fit of each degree from 1 up, as one stack: a column of zeros is left out of its fit."""
    X = powers(positions(len(y)), highest) * np.tri(highest)[:, None]
    study = Study(X, np.tile(y, (highest, 1)))
    return Polynomials(y, study.path(penalty, Grid(np.array([lam])))[:, 0])
