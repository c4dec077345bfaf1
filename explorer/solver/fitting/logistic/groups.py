"""The logistic group lasso by proximal Newton steps (Meier, van de Geer and Bühlmann, 2008).

Each step is a group lasso on the quadratic model of the deviance, which `group/newton.py` solves.
An answer is exact if its KKT conditions hold to `OPTIMAL`.
"""

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.group.newton import GroupWeights
from explorer.solver.fitting.logistic.deviance import error_probability, line_search
from explorer.solver.fitting.logistic.model import QuadraticModel
from explorer.solver.fitting.logistic.samples import Samples
from explorer.solver.fitting.pivoting.block_pivoting import Minimum, Smooth
from explorer.solver.penalty import Groups

# The most entries of the weighted rows that are held at once.
_BATCH = 2_000_000
_MOST_STEPS = 100


class GroupProximalNewton:
    """It offers what `ProximalNewton` does, for a penalty on groups."""

    def __init__(self, samples: Samples, groups: Groups) -> None:
        self._samples, self._groups = samples, GroupWeights.of(groups.labels, groups.weights)

    def hessian_store(self, fits: int) -> None:
        """No Hessian is kept from one λ to the next."""

    def minimize(
        self, dataset: Index, lams: Array, start: Array, hessians: Array | None = None
    ) -> tuple[Array, Mask]:
        beta, exact = start.copy(), np.zeros(len(start), dtype=bool)
        for fits in np.array_split(np.arange(len(start)), self._batches(len(start))):
            beta[fits], exact[fits] = self._iterate(dataset[fits], lams[fits, None], beta[fits])
        return beta, exact

    def _batches(self, fits: int) -> int:
        return min(fits, 1 + fits * self._samples.design.size // _BATCH)

    def _iterate(self, dataset: Index, lam: Array, beta: Array) -> tuple[Array, Mask]:
        samples, squares = self._samples, self._samples.squares
        counts, lengths = samples.counts[dataset], squares.lengths[dataset]
        scale, groups = samples.scale[dataset], self._groups.take(dataset)
        tolerance = OPTIMAL / 2 * np.abs(squares.xy[dataset] / lengths).max(axis=1) + 1e-14
        moved = np.full(len(beta), np.inf)
        for _ in range(_MOST_STEPS):
            margins = beta @ samples.design
            correlation = (counts * error_probability(margins)) @ samples.design.T
            standardized = correlation[:, 1:] / scale * squares.varies[dataset]
            violation = groups.violation(beta[:, 1:] * scale, standardized, lam) / lengths
            error = np.maximum(violation.max(axis=1), np.abs(correlation[:, 0]) / lengths.max())
            fits = np.flatnonzero(moved > 1e-6)
            if not len(fits):
                break
            step = self._step(dataset[fits], lam[fits], beta[fits], correlation[fits])
            margin_step = step @ samples.design

            def penalty(rows: Index, share: float, fits: Index = fits, step: Array = step) -> Array:
                coef = (beta[fits[rows], 1:] + share * step[rows, 1:]) * scale[fits[rows]]
                return np.asarray(lam[fits[rows], 0] / 2 * groups.take(fits[rows]).value(coef))

            share = line_search(margins[fits], margin_step, counts[fits], penalty)
            beta[fits] += share[:, None] * step
            moved[fits] = share * np.abs(margin_step * (counts[fits] > 0)).max(axis=1)
        return beta, error <= tolerance

    def _step(self, dataset: Index, lam: Array, beta: Array, correlation: Array) -> Array:
        """The step to the model's minimum, on the groups that are active or entering in any fit."""
        samples, groups = self._samples, self._groups.take(dataset)
        per_unit = samples.squares.varies[dataset] / samples.scale[dataset]
        coef = beta[:, 1:] * samples.scale[dataset]
        moving = (groups.norms(coef) > 0) | (
            groups.entry_lams(correlation[:, 1:] * per_unit) > 0.9 * lam
        )
        columns = np.flatnonzero(moving.any(axis=0) | (groups.labels[0] == 0))
        coef, per_unit, kept = coef[:, columns], per_unit[:, columns], np.append(0, columns + 1)

        error_prob = error_probability(beta @ samples.design)
        variance = samples.counts[dataset] * error_prob * (1 - error_prob)
        model = QuadraticModel.of_rows(samples.design[kept], variance)
        quadratic = model.slopes.scaled(per_unit)
        centred = model.centred(correlation[:, kept]) * per_unit
        linear = centred + quadratic.times(coef)
        noise = np.full_like(coef, 1e-12) * np.abs(linear).max(axis=1, keepdims=True)
        smooth = Smooth(quadratic, linear, noise, samples.squares.rows[dataset] - 1)
        own = groups.on_columns(np.tile(columns, (len(beta), 1)))
        found = own.minimize(smooth, lam, coef, Minimum(coef, centred, np.zeros(len(coef)))).coef
        step = np.zeros_like(beta)
        change = np.where(found, (found - coef) * per_unit, -beta[:, kept[1:]])
        step[:, kept] = model.with_intercept(change, correlation[:, kept])
        return step
