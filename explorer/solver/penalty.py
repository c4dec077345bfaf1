"""What a solver may know about a penalty. A penalty's own file imports from here.

A penalty is `Separable` (a sum of one term per coefficient), `Polygonal` (its ball is the hull of
a few corners), both, `Grouped`, or `Folded`. Solvers tell these shapes apart, and never one method
from another. `penalties/shape.py` holds each penalty to its shape as it is loaded.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from explorer.solver import arguments
from explorer.solver.arrays import EPS, SMALLEST, Array, Index, Mask
from explorer.solver.roots import find_root


@dataclass(frozen=True)
class Parameter:
    """A penalty's own number, from `low` to `high`, or if `strictly`, between them.

    The API's checks, the link's setting, the slider and the sweep all follow from it.
    """

    label: str
    low: float
    high: float
    default: float
    # The ends of its slider.
    usual: tuple[float, float]
    strictly: bool = False
    # The API insists on a value, and only pages use the default.
    required: bool = False

    def checked(self, name: str, given: float | None) -> float:
        if given is None and not self.required:
            return self.default
        return arguments.between(name, given, self.low, self.high, strictly=self.strictly)


class Penalty(ABC):
    """P(b) in RSS(b) + λ·P(b), as a frozen dataclass. Coefficients lie on the last axis.

    A subclass that sets `name` is a method: the API and the pages offer it under that name.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    # The label as it stands inside a sentence, where that differs.
    noun: ClassVar[str | None] = None
    order: ClassVar[int] = 100
    colour: ClassVar[str] = "#8C6D31"
    dash: ClassVar[str] = "12px,3px,3px,3px,3px,3px"

    # LaTeX for P(β), for size(β) where that differs, and for the map of z when XᵀX = I.
    formula: ClassVar[str]
    size_formula: ClassVar[str | None] = None
    map_formula: ClassVar[str | None] = None
    # LaTeX for any further condition on β.
    condition: ClassVar[str | None] = None

    # The keyword arguments of `create`.
    parameters: ClassVar[dict[str, Parameter]] = {}
    # Pages show it in front, and the others a press away.
    classic: ClassVar[bool] = False
    has_budget: ClassVar[bool] = True
    penalizes: ClassVar[bool] = True
    # The budget is a count of coefficients.
    is_cardinality: ClassVar[bool] = False
    # When XᵀX = I, each coefficient depends on its own OLS value alone.
    coordinatewise: ClassVar[bool] = True
    # P is measured against the OLS point, so it is undefined unless that point is unique.
    needs_ols: ClassVar[bool] = False

    @classmethod
    def create(cls, **parameters: float) -> "Penalty":
        """The penalty for these parameters, which are already checked."""
        return cls(**parameters)

    @property
    @abstractmethod
    def convex(self) -> bool: ...

    @property
    def norm(self) -> float | None:
        """The p for which the ball is the Lp ball, if there is one."""
        return None

    @property
    def elastic_net_weights(self) -> tuple[float, float] | None:
        """The (u, v) for which P(b) = u·Σ|b| + v·Σb², if there are any."""
        return None

    @property
    def takes_logistic(self) -> bool:
        """A `Diamond` with the same weight for both signs may also say that it does."""
        return self.elastic_net_weights is not None

    @abstractmethod
    def value(self, coef: Array, ols: Array) -> Array:
        """P(b). It looks at `ols` only if `needs_ols`."""

    def at(self, lam: float) -> Self:
        """This penalty with the P that it has at one λ. Only one without a budget form changes."""
        return self

    def cost(self, coef: Array, ols: Array, lam: Array) -> Array:
        """λ·P(b), what is added to the loss."""
        return lam * self.value(coef, ols)

    def size(self, coef: Array, ols: Array) -> Array:
        """What the budget t limits: P(b), or an increasing function of it."""
        return self.value(coef, ols)

    @abstractmethod
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """Minimize ‖b − ols‖² + λ·P(b), for 0 < λ < ∞. A tie goes to zero."""

    def threshold(self, lam: float) -> float:
        """The |ols| up to which a lone coefficient is exactly zero, for 0 < λ < ∞."""
        low, high = 1e-150, 1e150
        for _ in range(9):
            grid = np.geomspace(low, high, 257)
            zeros = int((self.shrink(grid[:, None], lam) == 0).sum())
            if zeros in (0, len(grid)):
                break
            low, high = grid[zeros - 1], grid[zeros]
        return float(low) if low > 1e-150 else 0.0


class Polygonal(Penalty):
    """A convex penalty whose unit ball is the hull of the origin and a few corners."""

    @property
    def convex(self) -> bool:
        return True

    @abstractmethod
    def corners(self, ols: Array) -> Array:
        """The unit ball's corners in the plane, in order round it: (..., corners, 2)."""


class Diamond(Polygonal):
    """A polygonal penalty whose corners lie on the axes: P(b) is a weighted sum of the |b|."""

    @abstractmethod
    def weights(self, ols: Array) -> tuple[Array, Array]:
        """Each coefficient's weight when positive and when negative.

        ∞ forbids a sign. OLS's own sign must stay allowed, as it does under the garrote.
        """


@dataclass(frozen=True, eq=False)
class Groups:
    """Each column's group, numbered from 0, and that group's weight. Results are also by column."""

    labels: Index
    weights: Array

    @cached_property
    def sizes(self) -> Array:
        return np.bincount(self.labels)[self.labels].astype(float)

    @cached_property
    def _layout(self) -> tuple[Index, Index]:
        order = np.argsort(self.labels, kind="stable")
        return order, np.flatnonzero(np.diff(self.labels[order], prepend=-1))

    def sums(self, values: Array) -> Array:
        order, starts = self._layout
        return np.add.reduceat(values[..., order], starts, axis=-1)[..., self.labels]

    def norms(self, values: Array) -> Array:
        return np.sqrt(self.sums(values * values))


@dataclass(frozen=True)
class Grouped(Penalty):
    """P(b) = Σ w_g·‖b_g‖₂ over groups of columns, so it exists only on data."""

    convex = True
    coordinatewise = False
    takes_logistic = True

    # Each column's group, numbered from 0.
    groups: tuple[int, ...] = ()

    @abstractmethod
    def group_weights(self, sizes: Array) -> Array:
        """w for groups of these sizes."""

    @cached_property
    def structure(self) -> Groups:
        labels = np.array(self.groups, dtype=np.intp)
        return Groups(labels, self.group_weights(np.bincount(labels).astype(float))[labels])

    def among(self, varies: Mask) -> Groups:
        """With weights for each row of `varies`. A constant column adds nothing to a size."""
        sizes = np.maximum(self.structure.sums(varies.astype(float)), 1)
        return Groups(self.structure.labels, self.group_weights(sizes))

    def value(self, coef: Array, ols: Array) -> Array:
        groups = self.structure
        return np.asarray(groups.norms(coef) @ (groups.weights / groups.sizes))

    @np.errstate(all="ignore")
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        kept = 1 - lam / 2 * self.structure.weights / self.structure.norms(ols)
        return np.where(kept > 0, ols * kept, 0.0)


class Separable(Penalty):
    """P(b) = Σ term(|b|), with term(0) = 0.

    The term rises, and is either convex, or concave with a convex slope (as √m and log(1 + m) are).
    Such a problem has at most one local minimum in each orthant, and the solvers rely on that.
    """

    @abstractmethod
    def term(self, m: Array) -> Array: ...

    @abstractmethod
    def slope(self, m: Array) -> Array:
        """term′(m), from the right at 0. A positive slope at 0 is the kink that makes zeros."""

    @abstractmethod
    def curvature(self, m: Array) -> Array:
        """term″(m), for m > 0."""

    @abstractmethod
    def reach(self, t: Array) -> Array:
        """How far along an axis the ball of size t extends."""

    def value(self, coef: Array, ols: Array) -> Array:
        return np.asarray(self.term(np.abs(coef)).sum(axis=-1))

    def partner(self, m: Array, t: Array) -> Array:
        """The other magnitude of the point on the ball's edge that has one magnitude m."""
        return self.reach(np.maximum(t - self.term(m), 0))

    def diagonal(self, t: Array) -> Array:
        """The magnitude at which the ball's edge crosses the diagonal."""
        return self.reach(t / 2)

    def tradeoff(self, m: Array, other: Array) -> Array:
        """How fast `other` falls along the ball's edge as m rises."""
        return self.slope(m) / self.slope(other)

    @np.errstate(all="ignore")
    def shrink(self, ols: Array, lam: Array | float) -> Array:
        """Solves m + (λ/2)·slope(m) = |ols|. Override it where there is a closed form."""
        z, half = np.broadcast_arrays(np.abs(ols), np.divide(lam, 2))
        if self.convex:
            m = self._only_root(z, half)
        else:
            m = self.outer_root(z, lam)
            beats_zero = 2 * z - m > 2 * half * self.term(m) / m * (1 + 8 * EPS)
            m = np.where(beats_zero, m, 0.0)
        return np.where(m > 0, np.sign(ols) * m, 0.0)

    def _only_root(self, z: Array, half: Array) -> Array:
        def excess(m: Array) -> Array:
            return m + half * self.slope(m) - z

        zero = np.zeros_like(z)
        at_zero = np.minimum(excess(zero), 0)
        m = find_root(excess, zero, z, at_zero, excess(z))
        return np.where(at_zero < 0, np.maximum(m, SMALLEST), 0.0)

    def outer_root(self, z: Array, lam: Array | float) -> Array:
        """For a concave term: the local minimum of (m − z)² + λ·term(m) off zero, or NaN.

        Newton's method falls monotonically from z to it.
        """
        m, half = z, lam / 2
        for _ in range(60):
            rise = 1 + half * self.curvature(m)
            step = np.where((rise > 0) & (m > 0), (m + half * self.slope(m) - z) / rise, np.nan)
            m = m - step
            if not (step > 1e-9 * m).any():
                break
        return np.where(m > 0, m, np.nan)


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
    """A folded concave penalty (Fan and Li, 2001): a lasso near zero that eases off farther out.

    It adds 2m·Σ q(|b|) to the RSS, where q′ is piecewise linear and starts at τ = λ/(2m). m is 1 in
    the plane, and the number of rows on data. q changes shape with λ, so there is no budget form.
    `tau` matters only to `value`, which draws the penalty at one λ, and `at` sets it.
    """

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

    def slope(self, magnitude: Array, tau: Array | float) -> Array:
        return np.asarray(np.interp(magnitude / tau, self.pieces.start, self.pieces.slope))

    def curvature(self, magnitude: Array, tau: Array | float) -> Array:
        return -self.pieces.concavity[self.piece_of(magnitude, tau)] / tau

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
