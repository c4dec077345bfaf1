"""Penalized logistic regression along a grid of λ, by warm-started proximal Newton fits.

The objective is glmnet's (Friedman, Hastie and Tibshirani, 2010). Each answer is the global
minimum, and is called exact if its optimality conditions hold.
"""

from functools import cached_property
from itertools import pairwise
from math import ceil

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.grid import has_lam_max
from explorer.solver.fitting.core.solver import Minimizers, Solutions
from explorer.solver.fitting.logistic.groups import GroupProximalNewton
from explorer.solver.fitting.logistic.newton import ProximalNewton
from explorer.solver.fitting.logistic.samples import Samples
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.penalty import Diamond, Grouped, Penalty

# Within these features and entries, a fit costs little more than NumPy's calls, so λ are batched.
_NARROW, _SMALL = 48, 50_000


class LogisticSolver(NewtonSolver):
    """For a penalty of the form u·Σ|b| + v·Σb², a weighted Σ|b|, or a grouped one."""

    # It works from the rows themselves, and checks each answer against them.
    uses_factor = True

    def __init__(self, samples: Samples, penalty: Penalty) -> None:
        super().__init__(samples.squares, penalty)
        self.samples = samples
        self.uses_warm_start = len(samples.design) > 1 + _NARROW or samples.design.size > _SMALL

    @cached_property
    def _proximal(self) -> ProximalNewton | GroupProximalNewton:
        if isinstance(self.penalty, Grouped):
            return GroupProximalNewton(self.samples, self.groups)
        if self.penalty.elastic_net_weights is not None:
            return ProximalNewton(self.samples, *self.penalty.elastic_net_weights)
        assert isinstance(self.penalty, Diamond)
        # A weight of ∞ holds its coefficient at zero, and so does a huge one.
        weights = np.minimum(self.penalty.weights(self.unpenalized[0])[0], 1e100)
        return ProximalNewton(self.samples, weights, 0)

    def lam_range(self) -> tuple[Array, Array]:
        high = self.lam_max()
        ends_early = has_lam_max(self.penalty) and not self.penalty.needs_ols
        return high, high * (1e-4 if ends_early else 1e-7) * (1 if self.ends_at_ols else 10)

    def penalized(self, lams: Array) -> Minimizers:
        return self._path(lams, None)

    def warm_started(self, lams: Array, after: Solutions) -> Minimizers:
        return self._path(lams, after)

    def budgeted(self, ts: Array) -> Minimizers:
        found = super().budgeted(ts)
        # Separate classes use up any budget, even where the λ for it is too small to find.
        lost = (found.lams == 0) & ~self.unpenalized[1][:, None]
        return Minimizers(found.coefs, found.lams, found.exact & ~lost)

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        beta, exact = self._proximal.minimize(np.arange(len(lams)), lams, self.samples.start(start))
        return beta[:, 1:] * self.samples.scale, exact

    def _path(self, lams: Array, after: Solutions | None) -> Minimizers:
        samples = self.samples
        empty = samples.start(np.zeros_like(self.squares.xy))
        beta, exact = np.repeat(empty[:, None], lams.shape[1], axis=1), np.ones(lams.shape, bool)
        # All the data sets' λ are in one order, since each has the same grid times a constant.
        order = np.argsort(-lams[0])
        order = order[np.isfinite(lams[0, order])]
        if len(order) and not self.uses_warm_start:
            beta[:, order], exact[:, order] = self._coarse_to_fine(lams[:, order], empty)
        elif len(order):
            known = [(np.maximum(self.lam_max(), lams[:, order[0]]), empty)]
            if after:
                positions = range(after.lams.shape[1])[-3:]
                known = [
                    (after.lams[:, k], samples.start(after.coefs[:, k], after.offsets[:, k]))
                    for k in positions
                ]
            beta[:, order], exact[:, order] = self._sequential(lams[:, order], known)
        coefs, offsets = (
            beta[..., 1:] * samples.scale[:, None],
            np.vecdot(beta, samples.means[:, None]),
        )
        return Minimizers(coefs, lams, exact, offsets=offsets)

    def _coarse_to_fine(self, lams: Array, empty: Array) -> tuple[Array, Mask]:
        """Fit a few of the falling λ from scratch, and start the rest between those known."""
        datasets, count = lams.shape
        beta, exact = np.zeros((datasets, count, empty.shape[1])), np.zeros(lams.shape, dtype=bool)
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
            dataset, start = np.tile(np.arange(datasets), len(new)), start.swapaxes(0, 1)
            found, done = self._proximal.minimize(
                dataset, lams[:, new].T.ravel(), start.reshape(len(dataset), -1)
            )
            beta[:, new], exact[:, new] = (
                found.reshape(start.shape).swapaxes(0, 1),
                done.reshape(-1, datasets).T,
            )
            known |= wanted
            if known.all():
                break
        return beta, exact

    def _sequential(self, lams: Array, known: list[tuple[Array, Array]]) -> tuple[Array, Mask]:
        """Follow the falling λ in modest steps from the `known` λ and β, predicting each answer."""
        dataset, found, exact = np.arange(len(lams)), [], []
        hessians = self._proximal.hessian_store(len(lams)) if lams.size > 1 else None
        for position, lam in enumerate(lams.T):
            fall = float(np.log(known[-1][0] / lam).max())
            stages = ceil(min(max(fall, 1), 20))
            with progress.working_on(position, 1, lams.shape[1], progress.strength):
                for stage in range(stages - 1, -1, -1):
                    at = lam * np.exp(stage * fall / stages)
                    beta, done = self._proximal.minimize(
                        dataset, at, _extrapolated(known, at), hessians
                    )
                    known = [*known[-2:], (at, beta)]
            found.append(beta)
            exact.append(done)
        return np.stack(found, axis=1), np.stack(exact, axis=1)


def _extrapolated(known: list[tuple[Array, Array]], lam: Array) -> Array:
    """β at λ, on the parabola through the last three, or a line. None is to pass through zero."""
    at, last = float(lam[0]), known[-1][1]
    positions = [float(each[0]) for each, _ in known]
    gaps, guess = [a - b for a, b in pairwise([*positions, at])], last
    if len(known) > 1 and 0 < gaps[-1] < 3 * gaps[-2]:
        slope = (last - known[-2][1]) / gaps[-2]
        guess = last + slope * gaps[-1]
        if len(known) > 2 and gaps[-1] < 3 * gaps[0]:
            earlier = (known[1][1] - known[0][1]) / gaps[0]
            # A column that has just entered or left puts a kink in the path.
            smooth = (np.sign(known[0][1]) == np.sign(last)).all(axis=1, keepdims=True)
            guess += smooth * (slope - earlier) * gaps[-1] * sum(gaps[1:]) / sum(gaps[:2])
    keeps_sign = guess * last > 0
    keeps_sign[:, 0] = True
    return np.where(keeps_sign, guess, 0.0)


def _interpolate(position: Array, beta: Array, old: Index, new: Index) -> Array:
    """β at the `new` places, on the line between the `old` ones on either side."""
    after = np.searchsorted(old, new)
    low, high = old[after - 1], old[after]
    share = np.nan_to_num((position[new] - position[low]) / (position[high] - position[low]))
    return np.asarray(beta[:, low] + share[:, None] * (beta[:, high] - beta[:, low]))
