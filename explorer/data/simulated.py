"""Simulated regressions y = Xβ + noise, with normal features and a known β."""

from dataclasses import dataclass
from math import inf
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from explorer.solver import arguments
from explorer.solver.arrays import Array

# Features i and j have correlation ρ^|i − j|, or all pairs have ρ.
STRUCTURES = ("decaying", "equal")


@dataclass(frozen=True)
class Design:
    """`coef` is the true β, `noise` the noise's standard deviation, `variance` each feature's."""

    coef: tuple[float, ...]
    rows: int
    noise: float
    rho: float = 0.5
    structure: str = "decaying"
    variance: float = 1.0

    def __post_init__(self) -> None:
        if arguments.finite("coef", self.coef).ndim != 1 or not len(self.coef):
            raise arguments.refusal("coef", self.coef, "one or more finite numbers")
        if not isinstance(self.rows, int | np.integer) or self.rows < 2:
            raise arguments.refusal("rows", self.rows, "a whole number from 2 up")
        if self.structure not in STRUCTURES:
            raise arguments.refusal("structure", self.structure, " or ".join(map(repr, STRUCTURES)))
        arguments.between("noise", self.noise, 0, 1e100)
        arguments.between("variance", self.variance, 0, inf, strictly=True)
        # Many features cannot all be strongly opposed to one another.
        lowest = -1 / max(self.features - 1, 1) if self.structure == "equal" else -1
        arguments.between("rho", self.rho, lowest, 1, strictly=True)

    @property
    def features(self) -> int:
        return len(self.coef)

    @property
    def covariance(self) -> Array:
        """V, the population covariance of the features."""
        apart = np.abs(np.subtract.outer(np.arange(self.features), np.arange(self.features)))
        power = apart if self.structure == "decaying" else np.minimum(apart, 1)
        return np.asarray(self.variance * float(self.rho) ** power)

    def draw(self, sets: int | range, seed: int = 0, fixed_x: bool = False) -> tuple[Array, Array]:
        """X, (sets, rows, features), and y, (sets, rows). With `fixed_x`, all have set 0's X.

        Each set has its own random stream, so a range gives the same sets as one large draw does.
        The streams ignore β, ρ and the noise, so the data move smoothly as those change.
        """
        numbers = range(sets) if isinstance(sets, int) else sets
        if not len(numbers) or min(numbers) < 0:
            raise arguments.refusal("sets", sets, "a count from 1 up, or a range of set numbers")
        if not isinstance(seed, int | np.integer) or seed < 0:
            raise arguments.refusal("seed", seed, "a whole number from 0 up")

        drawn = _normals(tuple(numbers), seed, (self.rows, self.features + 1), fixed_x)
        X = drawn[..., 1:] @ np.linalg.cholesky(self.covariance).T
        return X, X @ np.array(self.coef) + self.noise * drawn[..., 0]


@cached(LRUCache(2**22, getsizeof=lambda drawn: drawn.nbytes), lock=Lock())
def _normals(numbers: tuple[int, ...], seed: int, shape: tuple[int, int], fixed_x: bool) -> Array:
    """Each set's noise and features, unscaled. Small draws are kept, for a slider to reuse."""

    def of_set(number: int) -> Array:
        return np.random.default_rng([seed, number]).standard_normal(shape)

    drawn = np.stack([of_set(number) for number in numbers])
    if fixed_x:
        drawn[..., 1:] = of_set(0)[:, 1:]
    return drawn


# Tibshirani (1996), Examples 1 to 4.
EXAMPLES = {
    1: Design((3.0, 1.5, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0), rows=20, noise=3.0),
    2: Design((0.85,) * 8, rows=20, noise=3.0),
    3: Design((5.0,) + (0.0,) * 7, rows=20, noise=2.0),
    4: Design(
        ((0.0,) * 10 + (2.0,) * 10) * 2, rows=100, noise=15.0, structure="equal", variance=2.0
    ),
}
