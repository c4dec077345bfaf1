"""The local linear approximation (Zou and Li, 2008): descent to a local minimum of RSS + λ·P.

A concave P lies below its tangent in |b|. So the weighted lasso whose weights are P's slopes at the
present b never raises the objective, and block pivoting solves it. Those steps slow down near a
minimum, so once the signs hold, Newton's step is tried beside them, and the best trial is taken.

Under a budget, the tangent is a linear constraint, whose multiplier stands in for λ.
Many fits descend at once, each on its own working set, and no fit affects another.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.solver.arrays import EPS, Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares, packed
from explorer.solver.fitting.pivoting.block_pivoting import Problem, Smooth, minimize
from explorer.solver.fitting.pivoting.quadratic import DAMPING, Quadratic
from explorer.solver.penalty import Folded, Separable
from explorer.solver.roots import find_root

# The most matrix entries in one batch of fits.
_BATCH = 400_000
# A correlation below this share of ‖x‖·‖y‖ is rounding error.
_NOISE = 1e-12
# A working set holds the active columns, and at most this many of the others.
_CANDIDATES = 20
# Near a saddle point the weighted lasso's step is short, so these multiples of it are tried too.
_MULTIPLES = np.array([2.0, 5, 15])[:, None]
_MOST_STEPS, _MOST_WORKING_SETS = 100, 100


class _Batch(NamedTuple):
    """Fits on their own working sets. `usable` is False for a column that only pads the batch."""

    gram: Array
    xy: Array
    noise: Array
    usable: Mask
    strength: Array
    rows: Array

    def take(self, fits: Mask) -> "_Batch":
        return self if fits.all() else _Batch._make(each[fits] for each in self)


class LocalMinima(NamedTuple):
    """Each fit's b, its objective less yᵀy, its λ, and whether a penalized one is stationary."""

    coefs: Array
    values: Array
    lams: Array
    stationary: Mask


@dataclass(frozen=True)
class LocalLinear:
    """A strength is a budget if `budget`, and a λ otherwise."""

    squares: LeastSquares
    penalty: Separable | Folded
    budget: bool = False

    @cached_property
    def _slope_at_zero(self) -> float:
        return float(self._term("slope", np.zeros(1), np.ones(1))[0])

    def descend(self, starts: Array, strengths: Array, wanted: Mask | bool = True) -> LocalMinima:
        """From `starts`, (data sets, fits, features), at `strengths`, (data sets, fits)."""
        squares, coefs = self.squares, starts.copy()
        values, lams = np.zeros((2, *strengths.shape))
        unfinished = np.broadcast_to(wanted, strengths.shape).copy()
        noise = np.maximum(_NOISE * np.sqrt(squares.yy[:, None]) * squares.lengths, 1e-300)
        # Under a budget, or with an infinite slope at zero as Lp has, no column can enter.
        entry_slope = np.inf if self.budget else self._slope_at_zero
        stationary = np.zeros_like(unfinished)
        for rounds in range(_MOST_WORKING_SETS if entry_slope < np.inf else 1):
            # Unfinished fit number k is at [dataset[k], some[fit[k]]].
            some = np.flatnonzero(unfinished.any(axis=0))
            dataset, fit = unfinished[:, some].nonzero()
            chosen = coefs[dataset, some[fit]] != 0
            if entry_slope < np.inf:
                correlation = squares.residual_correlation(coefs[:, some])[dataset, fit]
                bound = strengths[dataset, some[fit], None] / 2 * entry_slope + 2 * noise[dataset]
                kkt_ratio = np.where(chosen, 0, np.abs(correlation) / bound)
                goes_on = (kkt_ratio.max(axis=1) > 1) | (rounds == 0)
                unfinished[dataset, some[fit]] = goes_on
                dataset, fit = dataset[goes_on], fit[goes_on]
                chosen = chosen[goes_on] | _largest(kkt_ratio[goes_on])
            if not len(fit):
                break
            for part in self._batches(chosen.sum(axis=1)):
                columns, usable = packed(chosen[part])
                at = dataset[part], some[fit[part]]
                own, own_coef = (at[0][:, None], columns), (at[0][:, None], at[1][:, None], columns)
                gram, rows = squares.block(columns, at[0]), squares.rows[at[0]]
                batch = _Batch(gram, squares.xy[own], noise[own], usable, strengths[at], rows)
                found = self._descend(batch, coefs[own_coef])
                coefs[own_coef], values[at], lams[at], stationary[at] = found
        return LocalMinima(coefs, values, lams, stationary)

    def objective(
        self, coef: Array, linear: Array, quadratic: Array, strength: Array, rows: Array
    ) -> tuple[Array, Array]:
        """The factor that fits each b to its budget, or 1, and then the objective less yᵀy.

        `linear` is bᵀXᵀy, and `quadratic` is bᵀXᵀXb.
        """
        if not self.budget:
            terms = self._term("term", np.abs(coef), (strength / (2 * rows))[..., None])
            value = quadratic - 2 * linear + strength * terms.sum(axis=-1)
            return np.ones_like(value), np.where(np.isnan(value), np.inf, value)
        factor = np.where(quadratic > 0, np.maximum(linear / quadratic, 0), 0.0)
        if self.penalty.norm:
            factor = np.fmin(factor, strength / self.penalty.size(coef, coef))
        else:

            def excess(factor: Array) -> Array:
                return self.penalty.size(factor[..., None] * coef, coef) - strength

            over = np.maximum(excess(factor), 0)
            zero = np.zeros_like(over)
            factor = find_root(excess, zero, factor + zero, zero - strength, over)
        value = factor * (factor * quadratic - 2 * linear)
        return factor, np.where(np.isnan(value), np.inf, value)

    def slack(self, coef: Array, t: Array) -> Array:
        """How much P may rise before b leaves the ball of size t."""
        assert isinstance(self.penalty, Separable)
        return self.penalty.term(self.penalty.reach(t)) - self.penalty.value(coef, coef)

    def _term(self, name: str, magnitude: Array, tau: Array) -> Array:
        """The penalty's `term`, `slope` or `curvature`. Only a folded one depends on τ = λ/(2n)."""
        arguments = (magnitude, tau) if isinstance(self.penalty, Folded) else (magnitude,)
        return np.asarray(getattr(self.penalty, name)(*arguments))

    def _batches(self, widths: Index) -> list[Index]:
        """Fits with working sets of about the same width go together, to waste little padding."""
        waiting, batches = np.argsort(-widths, kind="stable"), []
        while len(waiting):
            width = max(int(widths[waiting[0]]), 1)
            depth = self.squares.table.shape[1] if self.squares.gram is None else 0
            batch, waiting = np.split(waiting, [1 + _BATCH // (width * max(width, depth))])
            batches.append(batch)
        return batches

    def _descend(self, batch: _Batch, start: Array) -> LocalMinima:
        coef, value = (part[:, 0] for part in self._evaluated(batch, start[:, None]))
        not_yet = np.zeros(len(coef), dtype=bool)
        found = LocalMinima(coef.copy(), value.copy(), batch.strength.copy(), not_yet)
        unfinished = np.arange(len(coef))
        for _ in range(_MOST_STEPS):
            correlation = batch.xy - (batch.gram @ coef[..., None])[..., 0]
            if self.budget:
                trials, found.lams[unfinished] = self._budget_trials(batch, coef, correlation)
            else:
                off = np.abs(correlation - np.sign(coef) * (weights := self._weights(batch, coef)))
                goes_on = (off - np.where(coef, 0, weights) - 2 * batch.noise).max(axis=1) > 0
                found.stationary[unfinished] = ~goes_on
                if not goes_on.any():
                    break
                batch, unfinished, value = batch.take(goes_on), unfinished[goes_on], value[goes_on]
                coef = coef[goes_on]
                trials = self._trials(batch, coef, correlation[goes_on], weights[goes_on])
            trials, values = self._evaluated(batch, trials)
            # The first trial converges fastest, so it wins when only rounding tells them apart.
            good = np.minimum(values.min(axis=1), value) + 64 * EPS * np.abs(value)
            best = np.arange(len(coef)), (values <= good[:, None]).argmax(axis=1)
            better = values[best] <= good
            changed = np.abs(trials[best] - coef) > (1e-9 if self.budget else 1e-13) * np.abs(coef)
            moved = better & changed.any(axis=1)
            coef, value = trials[best], values[best]
            found.coefs[unfinished[better]] = coef[better]
            found.values[unfinished[better]] = value[better]
            if not moved.any():
                break
            batch, unfinished = batch.take(moved), unfinished[moved]
            coef, value = coef[moved], value[moved]
        return found

    def _evaluated(self, batch: _Batch, trials: Array) -> tuple[Array, Array]:
        """The trials, (fits, any, columns), fitted to their budgets, and their objectives."""
        linear = np.vecdot(trials, batch.xy[:, None])
        quadratic = np.vecdot(trials @ batch.gram, trials)
        strength, rows = batch.strength[:, None], batch.rows[:, None]
        factor, value = self.objective(trials, linear, quadratic, strength, rows)
        return trials * factor[..., None], value

    def _weights(self, batch: _Batch, coef: Array) -> Array:
        """(λ/2)·P′(|b|): the bound on each residual correlation. Padding can never reach it."""
        slope = self._term("slope", np.abs(coef), np.c_[batch.strength / (2 * batch.rows)])
        return np.minimum(np.where(batch.usable, batch.strength[:, None] / 2 * slope, 1e300), 1e300)

    def _trials(self, batch: _Batch, coef: Array, correlation: Array, weights: Array) -> Array:
        smooth = Smooth(Quadratic(batch.gram), batch.xy, batch.noise, batch.rows - 1)
        lasso = minimize(Problem(smooth, weights, weights), coef, correlation).coef
        newton = np.repeat(lasso[:, None], 4, axis=1)
        if (same_signs := (np.sign(lasso) == np.sign(coef)).all(axis=1)).any():
            some, start = batch.take(same_signs), coef[same_signs]
            step, _ = self._newton_step(some, start, correlation[same_signs], some.strength / 2)
            # Newton's step can lead to a saddle point. The way down is then the opposite way,
            # along the negative curvature, and is tried at three times the length.
            newton[same_signs] = np.hstack([_inside_orthant(start, s) for s in (step, -3 * step)])
        if self._slope_at_zero == np.inf:
            # A bolder trial could drop a column for good, though a better minimum has it.
            return np.hstack([newton[:, :2], lasso[:, None]])
        further = coef[:, None] + _MULTIPLES * (lasso - coef)[:, None]
        return np.hstack([newton, lasso[:, None], further * (further * lasso[:, None] > 0)])

    def _budget_trials(self, batch: _Batch, coef: Array, correlation: Array) -> tuple[Array, Array]:
        """The trials, and the tangent's multiplier as a λ."""
        tangent, half_lam = self._newton_step(batch, coef, correlation, np.zeros(len(coef)))
        newton, _ = self._newton_step(batch, coef, correlation, half_lam)
        return np.hstack([_inside_orthant(coef, s) for s in (newton, tangent)]), 2 * half_lam

    def _newton_step(
        self, batch: _Batch, coef: Array, correlation: Array, curvature_weight: Array
    ) -> tuple[Array, Array]:
        """The step on the active columns, with the curvature of P so weighted, and its λ/2."""
        active, half_lam = coef != 0, batch.strength / 2
        magnitude, tau = np.where(active, np.abs(coef), 1.0), np.c_[half_lam / batch.rows]
        gradient = np.sign(coef) * self._term("slope", magnitude, tau)
        curvature = np.nan_to_num(
            curvature_weight[:, None] * self._term("curvature", magnitude, tau), neginf=0
        )
        hessian = batch.gram * (active[:, None] & active[..., None])
        diagonal = np.einsum("fjj->fj", hessian)
        diagonal[:] = np.where(active, diagonal * (1 + DAMPING) + curvature, 1.0)
        right_hand_sides = np.stack([correlation * active, gradient], axis=-1)
        unpenalized, response = np.moveaxis(np.linalg.solve(hessian, right_hand_sides), -1, 0)
        if self.budget:
            overshoot = np.vecdot(gradient, unpenalized) - self.slack(coef, batch.strength)
            half_lam = np.fmax(overshoot / np.vecdot(gradient, response), 0)
        return unpenalized - half_lam[:, None] * response, half_lam


def _largest(kkt_ratio: Array) -> Mask:
    """In each row, the inactive columns that are nearest to entering."""
    if kkt_ratio.shape[1] <= _CANDIDATES:
        return kkt_ratio > 0
    return kkt_ratio > np.partition(kkt_ratio, -_CANDIDATES, axis=1)[:, -_CANDIDATES, None] * (
        1 - 1e-9
    )


def _inside_orthant(coef: Array, step: Array) -> Array:
    """Two trials: the step cut short where a coefficient first reaches zero, and clipped at 0."""
    crosses = coef * (coef + step) <= 0
    shares = np.where(crosses & (coef != 0), -coef / step, 1.0)
    share = shares.min(axis=-1, keepdims=True)
    stopped = np.where(crosses & (shares <= share), 0.0, coef + share * step)
    return np.stack([stopped, np.where(crosses, 0.0, coef + step)], axis=1)
