"""Newton's method on the active groups, after a proximal gradient step (Yuan and Lin, 2006).

It minimizes f(b) + (λ/2)·Σ w_g‖b_g‖ for a smooth convex f, which is half the RSS or the deviance.
The proximal step lets groups in and guarantees convergence. Off zero the penalty is smooth, with
Hessian (λ/2)·w_g·(I − uuᵀ)/‖b_g‖ for u = b_g/‖b_g‖, so Newton's step gives the speed. An answer is
exact if its optimality conditions hold to `OPTIMAL`.
"""

from typing import Protocol

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.newton_step import DAMPING, solve_free
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.penalty import Groups


class Loss(Protocol):
    """f for a batch of fits, each to the set that `owner` names."""

    # For each set: a diagonal that exceeds f's Hessian everywhere, with 0 for a constant column;
    # and the size of f's gradient at b = 0, with each entry divided by that diagonal's root.
    bound: Array
    scale: Array

    def value(self, owner: Index, coef: Array) -> Array: ...

    def correlation(self, owner: Index, coef: Array) -> Array:
        """−∇f."""

    def hessian(self, owner: Index, coef: Array, columns: Index) -> Array: ...


class GroupNewton:
    """Each set has its own weights. A weight of 0, as an intercept has, means no penalty."""

    def __init__(self, loss: Loss, groups: Groups) -> None:
        self._loss, self._groups = loss, groups
        self._varies = loss.bound > 0
        # The proximal step has a closed form only with one step length for a whole group.
        self._metric = np.maximum(groups.sums(loss.bound), 1e-300)

    @np.errstate(all="ignore")
    def minimize(self, owner: Index, lams: Array, start: Array) -> tuple[Array, Mask]:
        """For a set, a λ > 0 and a start a row: the best b, and whether it is exact."""
        loss, groups = self._loss, self._groups
        coefs, exact, live = start.copy(), np.zeros(len(start), dtype=bool), np.arange(len(start))
        for steps in range(300):
            own, coef = owner[live], coefs[live]
            weight = lams[live, None] / 2 * groups.weights[own]
            correlation, metric = loss.correlation(own, coef) * self._varies[own], self._metric[own]
            norms, pressure = groups.norms(coef), groups.norms(correlation)
            excess = correlation - np.where(coef, weight * coef / norms, 0.0)
            violation = np.where(norms, groups.norms(excess), pressure - weight * (1 + 1e-13))
            error = (violation / np.sqrt(metric)).max(axis=1)
            exact[live] = error <= OPTIMAL / 10 * loss.scale[own]
            level = (pressure / np.sqrt(metric)).max(axis=1)
            going = (error > 1e-10 * level + 1e-14 * loss.scale[own]) | (steps == 0)
            if not going.any():
                break
            moved = coef + correlation / metric
            kept = 1 - weight / metric / groups.norms(moved)
            stays_out = (norms == 0) & (violation <= 0)
            coef = np.where((kept > 0) & ~stays_out, moved * kept, 0.0)
            live = live[going]
            coefs[live] = self._newton(own[going], coef[going], weight[going])
        return coefs, exact

    def _newton(self, owner: Index, coef: Array, weight: Array) -> Array:
        loss, groups = self._loss, self._groups
        norms = groups.norms(coef)
        free = ((norms > 0) | (weight == 0)) & self._varies[owner]
        columns = np.flatnonzero(free.any(axis=0))
        if not len(columns):
            return coef
        unit = np.where(norms > 0, coef / norms, 0.0)
        excess = (loss.correlation(owner, coef) - weight * unit)[:, columns]
        curvature, u = np.where(norms > 0, weight / norms, 0.0)[:, columns], unit[:, columns]
        together = groups.labels[columns, None] == groups.labels[columns]
        hessian = loss.hessian(owner, coef, columns)
        damping = DAMPING * (np.einsum("sjj->sj", hessian) + curvature) + 1e-300
        hessian += curvature[..., None] * (
            np.eye(len(columns)) - together * (u[..., None] * u[:, None])
        )
        np.einsum("sjj->sj", hessian)[:] += damping

        # A group that the step would carry through zero stops there, and the others go on.
        step, point, left, first_leg = np.zeros_like(coef), coef, excess, None
        while True:
            step[:, columns] = solve_free(hessian, left, free[:, columns])
            radius, change = groups.sums(unit * point), groups.sums(unit * step)
            crosses = free & (weight > 0) & (radius + change < 0)
            shares = np.where(crosses, np.clip(-radius / change, 0, 1), 1.0)
            share = shares.min(axis=1, keepdims=True)
            stops = crosses & (shares <= share)
            first_leg = share * step if first_leg is None else first_leg
            point = np.where(stops, 0.0, point + share * step)
            if not crosses.any():
                break
            free &= ~stops
            left = excess - (hessian @ (point - coef)[:, columns, None])[..., 0]

        def objective(rows: Index, at: Array) -> Array:
            cost = np.vecdot(weight[rows] / groups.sizes, groups.norms(at))
            return np.asarray(loss.value(owner[rows], at) + cost)

        rows = np.arange(len(coef))
        before = objective(rows, coef)
        # The bends are a guess, but the first leg is sure to descend.
        for halvings in range(30):
            rows = rows[
                ~(objective(rows, point[rows]) <= before[rows] + 1e-13 * np.abs(before[rows]))
            ]
            if not len(rows):
                break
            point[rows] = coef[rows] + first_leg[rows] * 0.5**halvings
        point[rows] = coef[rows]
        return point
