"""Penalized logistic regression along a grid of λ, by warm-started proximal Newton fits.

The objective is glmnet's (Friedman, Hastie and Tibshirani, 2010). Each answer is the global
minimum, and is called exact if its optimality conditions hold.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.solver import Grid, Minimizers
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.fitting.logistic.deviance import best_intercepts, misfit
from explorer.solver.fitting.logistic.groups import GroupedDeviance
from explorer.solver.fitting.logistic.newton import ProximalNewton
from explorer.solver.fitting.logistic.samples import Samples
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.penalties.base import Diamond, Grouped, Penalty

# Up to this many features, a fit costs little more than NumPy's calls, so strengths are batched.
_NARROW = 48


class LogisticSolver(NewtonSolver):
    """For a penalty of the form u·Σ|b| + v·Σb², a weighted Σ|b|, or a grouped one."""

    # It works from the rows themselves, and checks each answer against them.
    uses_factor = True

    def __init__(self, samples: Samples, penalty: Penalty) -> None:
        super().__init__(samples.squares, penalty)
        self.samples = samples
        self._proximal: ProximalNewton | GroupedDeviance
        if isinstance(penalty, Grouped):
            self._proximal = GroupedDeviance(samples, self.groups)
        elif penalty.elastic_net_weights is not None:
            self._proximal = ProximalNewton(samples, *penalty.elastic_net_weights)
        else:
            assert isinstance(penalty, Diamond)
            # A weight of ∞ holds its coefficient at zero, and so does a huge one.
            weights = np.minimum(penalty.weights(self.unpenalized[0])[0], 1e100)
            self._proximal = ProximalNewton(samples, weights, 0)

    @cached_property
    def unpenalized(self) -> tuple[Array, Mask]:
        beta, separable = self.samples.mle
        return beta[:, 1:] * self.samples.scale, ~separable

    @property
    def ends_at_ols(self) -> bool:
        return super().ends_at_ols and not self.samples.mle[1].any()

    def holds_ols(self, ts: Array) -> Mask:
        return np.where(self.samples.mle[1][:, None], np.isinf(ts), super().holds_ols(ts))

    def lam_range(self) -> tuple[Array, Array]:
        high = self.lam_max()
        empties_soon = (self.penalty.elastic_net_weights or (1, 0))[
            0
        ] > 0 and not self.penalty.needs_ols
        return high, high * (1e-4 if empties_soon else 1e-7) * (1 if self.ends_at_ols else 10)

    def grid(self) -> Grid:
        return super().grid() if self.penalty.penalizes else Grid(np.zeros(1))

    def penalized(self, lams: Array) -> Minimizers:
        beta, exact = self._path(lams)
        return Minimizers(beta[..., 1:] * self.samples.scale[:, None], lams, exact)

    def budgeted(self, ts: Array) -> Minimizers:
        found = super().budgeted(ts)
        # Separate classes use up any budget, even where the λ for it is too small to find.
        lost = (found.lams == 0) & self.samples.mle[1][:, None]
        return Minimizers(found.coefs, found.lams, found.exact & ~lost)

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        beta, exact = self._proximal.minimize(np.arange(len(lams)), lams, self.samples.start(start))
        self._break_ties(beta[:, None], lams[:, None])
        return beta[:, 1:] * self.samples.scale, exact

    @np.errstate(all="ignore")
    def fits(self, grid: Grid) -> tuple[Array, Array]:
        """Each set's coefficients and intercepts at each strength, in original units."""
        samples = self.samples
        if grid.budget:
            slopes = self.solve(grid).coefs / samples.scale[:, None]
            signs, intercepts = samples.design[0], []
            for own, counts in zip(slopes, samples.counts, strict=True):
                rows = np.repeat(np.arange(len(counts)), counts.astype(np.intp))
                scores = own @ samples.design[1:, rows] * signs[rows]
                intercepts.append(best_intercepts(scores, (signs[rows] + 1) / 2))
            return samples.in_original_units(np.dstack([intercepts, slopes]))
        lams = grid.values + np.zeros((len(samples.counts), 1))
        beta, _ = self._path(np.where(lams > 0, lams, np.inf))
        if not lams.all():
            beta[lams == 0] = samples.mle[0][np.nonzero(lams == 0)[0]]
        return samples.in_original_units(beta)

    def _path(self, lams: Array) -> tuple[Array, Mask]:
        """β for (sets, strengths) of 0 < λ ≤ ∞."""
        empty = self.samples.start(np.zeros_like(self.squares.xy))
        beta, exact = np.repeat(empty[:, None], lams.shape[1], axis=1), np.ones(lams.shape, bool)
        # Every set's λ are in the same order: they are one grid, times the set's share of the rows.
        order = np.argsort(-lams[0])
        order = order[np.isfinite(lams[0, order])]
        if len(order):
            schedule = self._coarse_to_fine if empty.shape[1] <= 1 + _NARROW else self._one_by_one
            found, exact[:, order] = schedule(lams[:, order], empty)
            self._break_ties(found, lams[:, order])
            beta[:, order] = found
        return beta, exact

    def _coarse_to_fine(self, lams: Array, empty: Array) -> tuple[Array, Mask]:
        """Fit a few of the falling λ from scratch, and start the rest between those known."""
        sets, count = lams.shape
        beta, exact = np.zeros((sets, count, empty.shape[1])), np.zeros(lams.shape, dtype=bool)
        position, known = -np.log(lams[0]), np.zeros(count, dtype=bool)
        for stride in (16, 4, 1):
            wanted = (np.arange(count) % stride == 0) | (np.arange(count) == count - 1)
            new, old = np.flatnonzero(wanted & ~known), np.flatnonzero(known)
            if not len(new):
                continue
            start = np.repeat(empty[:, None], len(new), axis=1)
            if len(old):
                start = _interpolate(position, beta, old, new)
            # Fits at one λ go together, since they need about as many steps.
            owner, start = np.tile(np.arange(sets), len(new)), start.swapaxes(0, 1)
            found, done = self._proximal.minimize(
                owner, lams[:, new].T.ravel(), start.reshape(len(owner), -1)
            )
            beta[:, new], exact[:, new] = (
                found.reshape(start.shape).swapaxes(0, 1),
                done.reshape(-1, sets).T,
            )
            known |= wanted
        return beta, exact

    def _one_by_one(self, lams: Array, empty: Array) -> tuple[Array, Mask]:
        """Follow the falling λ in modest steps, so that each fit involves few new columns."""
        owner, found, exact = np.arange(len(lams)), [], []
        beta, slope, previous = empty, np.zeros_like(empty), np.maximum(self.lam_max(), lams[:, 0])
        for lam in lams.T:
            fall = float(np.log(previous / lam).max())
            stages = int(np.clip(np.ceil(fall), 1, 20))
            for stage in range(stages - 1, -1, -1):
                guess = beta + slope * (fall / stages)
                start = np.where(guess * beta > 0, guess, 0.0)
                last = beta
                beta, done = self._proximal.minimize(
                    owner, lam * np.exp(stage * fall / stages), start
                )
                slope = (beta - last) / max(fall / stages, 1e-3)
            found.append(beta)
            exact.append(done)
            previous = lam
        return np.stack(found, axis=1), np.stack(exact, axis=1)

    def _break_ties(self, beta: Array, lams: Array) -> None:
        """Newton's method shares weight among tied columns; the homotopy picks the earliest."""
        if self.penalty.elastic_net_weights != (1, 0):
            return
        samples = self.samples
        for k in np.flatnonzero(~self.squares.independent):
            weighted = samples.counts[k] * misfit(beta[k] @ samples.design)
            bound = lams[k, :, None] / 2 * samples.scale[k] * (1 - 1e-8)
            tight = (np.abs(weighted @ samples.design[1:].T) >= bound) | (beta[k, :, 1:] != 0)
            for place in self._dependent(
                int(k), tight & self.squares.varies[k], np.arange(len(tight))
            ):
                model = HomotopySolver(
                    samples.quadratic_model(int(k), beta[k, place]), self.penalty, lams[k, place]
                )
                slopes = model.solve(Grid(lams[k, place, None])).coefs[0, 0] / samples.scale[k]
                beta[k, place, 0] += (beta[k, place, 1:] - slopes) @ samples.means[k, 1:]
                beta[k, place, 1:] = slopes

    def _dependent(self, index: int, marked: Mask, places: Index) -> Iterator[int]:
        """The `places` whose row of `marked` holds dependent columns, found by bisection."""
        alone, columns = self.squares.one(index), np.flatnonzero(marked[places].any(axis=0))
        if len(columns) < alone.table.shape[1]:
            gram = alone.block(columns[None])[0]
            try:
                np.linalg.cholesky(gram - np.diag(1e-11 * gram.diagonal()))
                return
            except np.linalg.LinAlgError:
                pass
        if len(places) == 1:
            yield int(places[0])
        else:
            for half in np.array_split(places, 2):
                yield from self._dependent(index, marked, half)


def _interpolate(position: Array, beta: Array, old: Index, new: Index) -> Array:
    """β at the `new` places, on the line between the `old` ones on either side."""
    after = np.searchsorted(old, new)
    low, high = old[after - 1], old[after]
    share = np.nan_to_num((position[new] - position[low]) / (position[high] - position[low]))
    return np.asarray(beta[:, low] + share[:, None] * (beta[:, high] - beta[:, low]))
