"""The group lasso (Yuan and Lin, 2006), by Newton's method on its variational form.

It minimizes ½bᵀHb − cᵀb + Σ μ_g‖b_g‖, where μ = λw/2. Since μ‖b‖ is the least of ‖b‖²/(2η) + μ²η/2
over η ≥ 0, this is a ridge regression with one weight 1/η_g for each group (Bach, Jenatton, Mairal
and Obozinski, 2012, section 5). With D = diag(η) and r = c − Hb, the ridge's answer is

    b = D·r,    r = (I + HD)⁻¹c.

What is left is smooth and convex in η, even at η_g = 0, where a group is out. Its gradient is
(μ_g² − ‖r_g‖²)/2, and its Hessian is Rᵀ(I + HD)⁻¹HR, where column g of R holds r_g. So Newton's
step is a non-negative least-squares problem in η, which block pivoting solves.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.least_squares import packed
from explorer.solver.fitting.pivoting.block_pivoting import Minimum, Problem, Smooth, minimize
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# A group at zero takes part in a step once its ‖r_g‖ passes this share of μ_g.
_NEARLY_ENTERING = 0.99
# The share of μ to which the KKT conditions are met, where rounding allows.
_ACCURACY = 1e-9
_MOST_STEPS = 100


@dataclass(frozen=True)
class GroupWeights:
    """P(b) = Σ w_g‖b_g‖ as a `PathPenalty`: each column's group and w, as (fits, columns)."""

    labels: Index
    weights: Array

    @classmethod
    def of(cls, labels: Index, weights: Array) -> "GroupWeights":
        return cls(np.broadcast_to(labels, weights.shape), weights)

    @cached_property
    def _bins(self) -> Index:
        """Labels that differ from fit to fit, so that one `bincount` serves the batch."""
        return np.asarray(
            self.labels + (self.labels.max() + 1) * np.arange(len(self.labels))[:, None]
        )

    def sums(self, values: Array) -> Array:
        """For each column, the sum over its group."""
        return np.asarray(np.bincount(self._bins.ravel(), values.ravel())[self._bins])

    def norms(self, values: Array) -> Array:
        return np.sqrt(self.sums(values * values))

    def value(self, coef: Array) -> Array:
        """P(b), as Σ w_g·b_j²/‖b_g‖ over the columns."""
        return np.asarray(np.where(coef, self.weights * coef**2 / self.norms(coef), 0).sum(axis=1))

    def take(self, fits: slice | Index) -> "GroupWeights":
        return GroupWeights(self.labels[fits], self.weights[fits])

    def on_columns(self, columns: Index) -> "GroupWeights":
        """From all the columns, whose labels every fit shares. A part of a group stays at zero."""
        own = np.arange(len(columns))[:, None], columns
        part = GroupWeights(self.labels[own], self.weights[own])
        whole = part.sums(np.ones(columns.shape)) == np.bincount(self.labels[0])[part.labels]
        return GroupWeights(part.labels, np.where(whole, part.weights, np.inf))

    def entry_lams(self, correlation: Array) -> Array:
        return 2 * self.norms(correlation) / self.weights

    def violation(self, coef: Array, correlation: Array, lam: Array) -> Array:
        norms, mu = self.norms(coef), lam / 2 * self.weights
        off = correlation - np.where(coef, mu * coef / norms, 0.0)
        return np.where(norms, np.abs(off), np.abs(off) * np.fmax(1 - mu / self.norms(off), 0))

    @np.errstate(all="ignore")
    def minimize(self, smooth: Smooth, lam: Array, last: Array, predicted: Minimum) -> Minimum:
        """A group that is predicted to pass through zero starts at zero."""
        coef = np.where(self.sums(predicted.coef * last) > 0, predicted.coef, 0.0)
        tolerance = _ACCURACY * lam / 2 * self.weights + smooth.noise / 100
        # A start that is good enough still takes a step, so that b follows small changes in λ.
        unfinished = np.ones(len(coef), dtype=bool)
        for steps in range(_MOST_STEPS):
            correlation = smooth.linear - smooth.quadratic.times(coef)
            if steps:
                unfinished &= (self.violation(coef, correlation, lam) > tolerance).any(axis=1)
            if not unfinished.any():
                break
            fits = np.flatnonzero(unfinished)
            stepped = self.take(fits)._step(smooth, fits, lam[fits], coef[fits], correlation[fits])
            unfinished[fits] = (np.abs(stepped - coef[fits]) > 1e-13 * np.abs(stepped)).any(axis=1)
            coef[fits] = stepped
        # No condition number is given: the caller's KKT check and `Solver.solve` judge the answer.
        return Minimum(coef, smooth.linear - smooth.quadratic.times(coef), np.zeros(len(coef)))

    def _step(self, smooth: Smooth, fits: Index, lam: Array, coef: Array, r: Array) -> Array:
        """One Newton step for these `fits` of `smooth`, on the active and the entering groups."""
        moving = (self.norms(coef) > 0) | (self.entry_lams(r) > _NEARLY_ENTERING * lam)
        if not moving.any():
            return coef
        columns, not_padding = packed(moving)
        own = np.arange(len(fits))[:, None], columns
        # Number each fit's moving groups from 0. `member` is 1 where a column is in a group.
        is_moving = np.zeros((len(fits), self.labels.max() + 1), dtype=bool)
        is_moving[own[0], np.where(not_padding, self.labels[own], self.labels[own][:, :1])] = True
        group = (is_moving.cumsum(axis=1) - 1)[own[0], self.labels[own]]
        member = 1.0 * (
            (group[..., None] == np.arange(group[not_padding].max() + 1)) & not_padding[..., None]
        )
        mu = np.where(not_padding, lam / 2 * self.weights[own], 0.0)
        mu = _by_group(mu, member) / np.maximum(member.sum(axis=1), 1)
        quadratic = smooth.quadratic.on_columns(fits, columns)
        stepped = np.zeros_like(coef)
        stepped[own] = _newton_step(quadratic, member, mu, coef[own], r[own], smooth.rank[fits])
        return stepped


def _by_group(values: Array, member: Array) -> Array:
    return np.asarray((values[:, None] @ member)[:, 0])


def _by_column(values: Array, member: Array) -> Array:
    return np.asarray((member @ values[..., None])[..., 0])


def _newton_step(
    quadratic: Quadratic, member: Array, mu: Array, coef: Array, correlation: Array, rank: Array
) -> Array:
    """The next b. `mu` is (fits, groups), with 0 for a group that only pads the batch."""
    norms = np.sqrt(_by_group(coef**2, member))
    eta = np.where(norms > 0, norms / mu, 0.0)
    diagonal = _by_column(eta, member)
    # At the answer, b/η and the residual correlations agree. Solving for the gap keeps its digits.
    r = np.where(diagonal > 0, coef / diagonal, correlation)
    R = member * r[..., None]
    # −`r_slopes` is the derivative of r in η.
    correction, r_slopes = quadratic.solve_scaled(diagonal, correlation - r, R)
    r, hessian = r + correction, R.mT @ r_slopes
    minus_gradient = (_by_group(r**2, member) - mu**2) / 2

    # More groups than rows make the Hessian singular. Levenberg and Marquardt's damping mends that,
    # and fades with the gradient, so the last steps are still Newton's.
    slope = np.where(eta > 0, np.abs(minus_gradient), np.maximum(minus_gradient, 0)) / (
        mu**2 + 1e-300
    )
    damping = 1e-10 + 0.01 * np.minimum(slope.max(axis=1, keepdims=True), 1)
    ridge = damping * np.einsum("fgg->fg", hessian) + (mu == 0)
    linear = minus_gradient + (hessian @ eta[..., None])[..., 0] + ridge * eta
    model = Smooth(Quadratic(hessian), linear, 1e-12 * mu**2 + 1e-300, rank)
    non_negative = Problem(model, np.where(mu > 0, 0.0, np.inf), np.full_like(mu, np.inf), ridge)
    change = minimize(non_negative, eta, minus_gradient).coef - eta
    eta_change, r_change = _by_column(change, member), -(r_slopes @ change[..., None])[..., 0]

    # Backtrack. A share of 0 is the ridge's answer at the present η, which always descends.
    share, penalty = np.ones((len(coef), 1)), np.vecdot(mu, norms)
    for _ in range(30):
        trial = (diagonal + share * eta_change) * (r + share * r_change)
        step = trial - coef
        rise = np.vecdot(step, quadratic.times(step) / 2 - correlation)
        rise += np.vecdot(mu, np.sqrt(_by_group(trial**2, member))) - penalty
        worse = ~(rise <= 1e-13 * penalty)
        if not worse.any():
            return np.asarray(trial)
        share[worse] /= 2
    return np.where(worse[:, None], coef, trial)
