"""The plane's loss, (b − ols)ᵀ G (b − ols) with G = [[1, ρs], [ρs, s²]]."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index


@dataclass(frozen=True)
class Gram:
    """G, from the features' correlation and the second one's relative spread."""

    rho: float = 0.0
    scale: float = 1.0

    @cached_property
    def diagonal(self) -> Array:
        return np.array([1.0, self.scale * self.scale])

    @property
    def cross(self) -> float:
        return self.rho * self.scale

    @property
    def det(self) -> float:
        return (1 - self.rho) * (1 + self.rho) * self.scale * self.scale

    def times(self, v: Array) -> Array:
        return v * self.diagonal + self.cross * v[..., ::-1]

    def bound(self, v: Array) -> Array:
        """|G|·|v|, the size of the terms whose rounding errors `times` carries."""
        return np.abs(v) * self.diagonal + abs(self.cross) * np.abs(v[..., ::-1])

    def solve(self, v: Array) -> Array:
        return (v * self.diagonal[::-1] - self.cross * v[..., ::-1]) / self.det

    def distance(self, coef: Array, ols: Array) -> Array:
        """The square root of the loss."""
        d = coef - ols
        along = d[..., 0] + self.cross * d[..., 1]
        return np.asarray(np.hypot(along, np.sqrt(self.det) * d[..., 1]))

    def axis_fits(self, ols: Array) -> Array:
        """Each coefficient's least-squares value while the other is zero."""
        return ols + self.cross / self.diagonal * ols[..., ::-1]

    def quadrants(self, ols: Array) -> tuple[Index, Array]:
        """The quadrants that can hold an answer off the axes, as (problem, signs) rows.

        At a stationary point G(ols − b) has b's signs. Where the features help each other in b's
        quadrant that gives ols those signs, and where they compete it gives them to G·ols.
        """
        own, marginal = np.sign(ols), np.sign(self.axis_fits(ols))
        first = np.flatnonzero(own[:, 0] * own[:, 1])
        differs = (marginal[:, 0] != own[:, 0]) | (marginal[:, 1] != own[:, 1])
        second = np.flatnonzero(differs & (self.rho * marginal[:, 0] * marginal[:, 1] > 0))
        return np.concatenate([first, second]), np.concatenate([own[first], marginal[second]])


def dot(a: Array, b: Array) -> Array:
    """Along the last axis. On pairs this is several times faster than `sum`."""
    return a[..., 0] * b[..., 0] + a[..., 1] * b[..., 1]


def cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
