"""Folded concave penalties (Fan and Li, 2001): a lasso near zero that eases off farther out.

They add 2m·Σ q(|b|) to the RSS, where q′ is piecewise linear and starts at τ = λ/(2m). m is 1 in
the plane, and the number of rows on data. q changes shape with λ, so there is no budget form.
"""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.penalties.base import Penalty


@dataclass(frozen=True)
class Pieces:
    """From a = τ·`start` on, q′(a) = τ·`intercept` − `concavity`·a.

    At that start, q′ is τ·`slope` and q is τ²·`height`.
    """

    start: Array
    slope: Array
    intercept: Array
    concavity: Array
    height: Array

    @cached_property
    def signed(self) -> tuple[Array, Array, Array, Array]:
        """For 0 and then each sign and piece: sign, intercept, concavity and range of |b|/τ."""
        count = len(self.start)
        sign = np.concatenate([[0.0], np.ones(count), -np.ones(count)])
        ends = np.column_stack([self.start, np.append(self.start[1:], np.inf)])
        intercept, concavity = (
            np.concatenate([[0.0], v, v]) for v in (self.intercept, self.concavity)
        )
        return sign, intercept, concavity, np.vstack([[0, 0], ends, ends])


@dataclass(frozen=True)
class Folded(Penalty):
    """`tau` matters only to `value`, which draws the penalty at one λ. `at` sets it."""

    has_budget = False
    convex = False

    tau: float = field(default=1.0, kw_only=True)

    @property
    @abstractmethod
    def slopes(self) -> tuple[tuple[float, float], ...]:
        """The corners (a/τ, q′(a)/τ) of q′, from (0, 1) on. After the last, q′ is level."""

    @cached_property
    def pieces(self) -> Pieces:
        start, slope = np.array(self.slopes, dtype=float).T
        concavity = np.append(-np.diff(slope) / np.diff(start), 0) + 0.0
        height = np.append(0, np.cumsum(np.diff(start) * (slope[1:] + slope[:-1]) / 2))
        return Pieces(start, slope, slope + concavity * start, concavity, height)

    @property
    def bounded(self) -> bool:
        return self.slopes[-1][1] == 0

    def piece_of(self, magnitude: Array, tau: Array | float) -> Index:
        return np.asarray(np.searchsorted(self.pieces.start, magnitude / tau, side="right") - 1)

    def term(self, magnitude: Array, tau: Array | float) -> Array:
        """q(|b|)/τ."""
        pieces, k = self.pieces, self.piece_of(magnitude, tau)
        past = magnitude - tau * pieces.start[k]
        bend = pieces.concavity[k] * past / tau / 2
        return np.asarray(tau * pieces.height[k] + past * (pieces.slope[k] - bend))

    @np.errstate(all="ignore")
    def reach(self, level: Array) -> Array:
        """The least |b| whose term is `level`, or where a bounded term levels off."""
        pieces, level = self.pieces, level / self.tau
        k = np.maximum(np.searchsorted(pieces.height, level, side="right") - 1, 0)
        rise, slope = level - pieces.height[k], pieces.slope[k]
        root = np.sqrt(np.maximum(slope**2 - 2 * pieces.concavity[k] * rise, 0))
        return np.asarray(
            self.tau * (pieces.start[k] + np.where(slope, 2 * rise / (slope + root), 0))
        )

    def at(self, lam: float) -> Self:
        return replace(self, tau=min(max(lam / 2, 1e-100), 1e100))

    def value(self, coef: Array, ols: Array) -> Array:
        return np.asarray(self.term(np.abs(coef), self.tau).sum(axis=-1))

    def cost(self, coef: Array, ols: Array, lam: Array) -> Array:
        return np.asarray(lam * self.term(np.abs(coef), lam[..., None] / 2).sum(axis=-1))

    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """|ols| = |b| + q′(|b|), so what is taken off is piecewise linear in |ols| too."""
        pieces, z, tau = self.pieces, np.abs(ols), lam / 2
        taken = tau * np.interp(z / tau, pieces.start + pieces.slope, pieces.slope)
        return np.copysign(np.maximum(z - taken, 0), ols)

    def threshold(self, lam: float) -> float:
        return lam / 2
