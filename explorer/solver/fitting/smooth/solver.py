"""Warm-started Newton fits along a grid, for convex separable penalties with curved paths.

A budget is met by finding its Lagrange multiplier. Every answer is the global minimum, and is
called exact if its optimality conditions hold.
"""

from functools import cached_property

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import SMALLEST, Array, Mask
from explorer.solver.fitting.core.grid import GRID_POINTS, Grid
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.smooth.multiplier import multiplier
from explorer.solver.fitting.smooth.newton import Newton
from explorer.solver.penalty import Diamond, Grouped, Groups, Separable

# Past this p, the λ of an Lp path span more than floats do, so its grid goes by budget.
_STEEP = 20


class NewtonSolver(Solver):
    """Goes from the strongest setting to the weakest, with each fit a warm start for the next."""

    @cached_property
    def _newton(self) -> Newton:
        assert isinstance(self.penalty, Separable)
        return Newton(self.squares, self.penalty)

    @cached_property
    def groups(self) -> Groups:
        """A grouped penalty's groups, with each data set's own weights."""
        assert isinstance(self.penalty, Grouped)
        return self.penalty.among(self.squares.varies)

    def size(self, coefs: Array) -> Array:
        if not isinstance(self.penalty, Grouped):
            return super().size(coefs)
        groups = self.groups
        return np.asarray(np.vecdot(groups.norms(coefs), (groups.weights / groups.sizes)[:, None]))

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        """Each data set's answer at one λ, with y measured in `unit`s, and whether it is exact."""
        return self._newton.minimize(self.squares.xy / unit[:, None], lams, start)

    def rough_lam(self, magnitude: Array) -> Array:
        """Roughly the λ at which the largest coefficient has this magnitude, judged at b = 0."""
        xy, penalty = self.squares.xy, self.penalty
        if isinstance(penalty, Separable):
            correlation = np.abs(xy).max(axis=1, keepdims=True)
            return np.where(correlation > 0, 2 * correlation / penalty.slope(magnitude), 0.0)
        # A norm has one slope at every magnitude, so this is twice the dual norm of Xᵀy.
        if isinstance(penalty, Grouped):
            ratios = self.groups.norms(xy) / self.groups.weights
        else:
            assert isinstance(penalty, Diamond)
            ratios = np.abs(xy) / penalty.weights(self.unpenalized[0])[0]
        return np.asarray(2 * ratios.max(axis=1, keepdims=True) + np.zeros_like(magnitude))

    @np.errstate(all="ignore")
    def lam_range(self) -> tuple[Array, Array]:
        assert isinstance(self.penalty, Separable)
        high, ols = self.lam_max(), self.squares.ols
        # To first order, λ moves OLS by λ/2 times `sensitivity`.
        sensitivity = self.squares.solve(np.sign(ols) * self.penalty.slope(np.abs(ols)))
        low = 0.01 * np.abs(ols).max(axis=1) / np.abs(sensitivity).max(axis=1)
        return high, np.fmin(low, high / 1000)

    @np.errstate(all="ignore")
    def lam_max(self) -> Array:
        """λ_max. A smooth penalty has none, so this is then the λ of a very small first step."""
        xy = self.squares.xy
        step = np.vecdot(xy, xy) / np.vecdot(xy, self.squares.times(xy[:, None])[:, 0])
        small = (0.01 * step * np.abs(xy).max(axis=1))[:, None]
        at_kink = self.rough_lam(np.zeros_like(small))
        return np.where(np.isfinite(at_kink), at_kink, self.rough_lam(small))[:, 0]

    def weakest_lam(self, bound: Array) -> Array:
        """How far below its rough `bound` a budget's λ is sought."""
        return 1e-14 * bound / self.squares.length_ratio

    def grid(self) -> Grid:
        if (self.penalty.norm or 0) <= _STEEP:
            return super().grid()
        whole = self.size(self.squares.ols[:, None])[0, 0]
        return Grid(np.linspace(0, whole, GRID_POINTS + 1), budget=True)

    def penalized(self, lams: Array) -> Minimizers:
        coefs, exact = self._zeros(lams)
        each, unit = np.arange(len(lams)), np.ones(len(lams))
        earlier = [(self.lam_max(), np.zeros_like(self.squares.xy))]
        for done, position in enumerate(np.argsort(-lams, axis=1).T):
            lam, previous = lams[each, position], earlier[-1][0]
            finite = np.isfinite(lam)
            if not finite.any():
                continue
            lam = np.where(finite, lam, np.clip(previous, 1e-300, 1e300))
            # Newton's method is quick only near its answer, so a long fall goes a decade at a time.
            decades = int(np.clip(np.nan_to_num(np.log10(previous / lam).max()), 0, 12))
            coef = _extrapolated(earlier, lam)
            with progress.working_on(done, 1, lams.shape[1], progress.strength):
                for decade in range(decades, -1, -1):
                    coef, optimal = self.minimize(lam * 10.0**decade, coef, unit)
            at = finite, position[finite]
            coefs[at], exact[at] = coef[finite], optimal[finite]
            earlier = [*earlier[-3:], (lam, coef)]
        return Minimizers(coefs, lams, exact)

    def budgeted(self, ts: Array) -> Minimizers:
        coefs, exact = self._zeros(ts)
        lams = self.rough_lam(np.zeros_like(ts))
        each, coef = np.arange(len(ts)), np.zeros_like(self.squares.xy)
        lam_ratio: Array = np.ones(len(ts))
        for position in np.argsort(ts, axis=1).T:
            t = ts[each, position]
            datasets = t > 0
            if datasets.any():
                coef, lam, reached, lam_ratio = self._solve_budget(t, coef, lam_ratio)
                at = datasets, position[datasets]
                coefs[at], lams[at], exact[at] = coef[datasets], lam[datasets], reached[datasets]
        return Minimizers(coefs, lams, exact)

    def _zeros(self, strengths: Array) -> tuple[Array, Mask]:
        shape = (*strengths.shape, self.squares.xy.shape[1])
        return np.zeros(shape), np.ones(strengths.shape, dtype=bool)

    def _solve_budget(
        self, t: Array, start: Array, lam_ratio: Array
    ) -> tuple[Array, Array, Mask, Array]:
        """For each data set's t: the answer, its λ, whether it is exact, and λ over its rough
        bound.
        """
        # An Lp problem is solved at radius 1, because t^p overflows long before t does.
        norm = None if self.penalty.elastic_net_weights else self.penalty.norm
        unit = np.where(t > 0, t, 1.0) if norm else np.ones_like(t)
        target = np.where(t > 0, t / unit, 1.0)
        coef: Array = start / unit[:, None]
        tried = [(np.zeros_like(coef), np.ones(len(t), dtype=bool), np.zeros_like(t))]

        def size_at(lams: Array) -> Array:
            nonlocal coef
            coef, exact = self.minimize(lams, coef, unit)
            tried.append((coef, exact, self.size(coef[:, None])[:, 0]))
            return tried[-1][2]

        reach = self.penalty.reach(target) if isinstance(self.penalty, Separable) else target
        bound = np.maximum(self.rough_lam(reach[:, None])[:, 0] / unit, SMALLEST)
        lam, spare = multiplier(size_at, t / unit, bound * lam_ratio, self.weakest_lam(bound))
        coefs, exact, sizes = map(np.stack, zip(*tried, strict=True))
        coef, reached = _on_the_boundary(coefs, exact, sizes / target)
        lam_ratio = lam / bound
        if norm:
            lam = np.maximum(np.exp(np.log(lam) + (2 - norm) * np.log(unit)), SMALLEST)
        return coef * unit[:, None], np.where(spare, 0.0, lam), reached, lam_ratio


def _extrapolated(earlier: list[tuple[Array, Array]], lam: Array) -> Array:
    """A start at λ: Lagrange's polynomial in log λ through the `earlier` λ and their answers.

    It is trusted only if all those λ are about evenly spaced.
    """
    at, known = np.log(lam)[:, None], [np.log(each)[:, None] for each, _ in earlier]
    gaps = -np.diff([*known, at], axis=0)
    if len(earlier) < 2 or not (gaps.min() > 0 and gaps.max() < 3 * gaps.min()):
        return earlier[-1][1]
    start = np.zeros_like(earlier[-1][1])
    for k, (_, coef) in enumerate(earlier):
        others = known[:k] + known[k + 1 :]
        start += coef * np.prod([(at - other) / (known[k] - other) for other in others], axis=0)
    return start


def _on_the_boundary(coefs: Array, exact: Mask, size_ratio: Array) -> tuple[Array, Mask]:
    """Blend each data set's last tries inside and outside its budget, so that it is met.

    Rounding can keep every single λ from doing so. The blend is within it, as the ball is convex.
    """
    each, order = np.arange(coefs.shape[1]), np.arange(1, len(coefs) + 1)[:, None]
    within = size_ratio <= 1 + 1e-12
    inner, outer = (((side * order).argmax(axis=0), each) for side in (within, ~within))
    short, apart = 1 - size_ratio[inner], size_ratio[outer] - size_ratio[inner]
    share = np.where((short > 1e-12) & (apart > 0), short / apart, 0.0)
    blend = coefs[inner] + share[:, None] * (coefs[outer] - coefs[inner])
    return blend, exact[inner] & (exact[outer] | (share == 0))
