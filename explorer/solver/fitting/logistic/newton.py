"""Proximal Newton's method (Lee, Sun and Saunders, 2014), for a batch of logistic fits at once.

Each fit minimizes half its objective, −log-likelihood + Σ l1_j·|β_j| + Σ l2_j·β_j²/2. A step takes
the signs of the non-zero coefficients as given, lets in the zeros that break their optimality
condition, and solves the quadratic model on those columns. The result is exact if the conditions
hold to `OPTIMAL`.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.newton_step import DAMPING, bent_step, solve_free
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.logistic.deviance import descent_share, misfit
from explorer.solver.fitting.logistic.samples import Samples

# Margins held at once, so that they stay in the processor's cache.
_BATCH = 60_000
# With up to this many entries in all the rows' outer products, Hessians are one matrix product.
_OUTER = 2_000_000
# On wide data, a column is set aside while its correlation is below this share of its bound.
_NEARLY_ACTIVE = 0.9


class ProximalNewton:
    """For the penalty λ·(Σ u|b| + v·Σb²) on each set's standardized coefficients b."""

    def __init__(self, samples: Samples, u: Array | float, v: float) -> None:
        self._samples, self._kinked, self._curved = samples, bool(np.any(u)), v > 0
        squares, zeros = samples.squares, np.zeros((len(samples.scale), 1))
        self._l1 = np.hstack([zeros, u / 2 * samples.scale])
        self._l2 = np.hstack([zeros, v * samples.scale**2])
        # Gradients are compared on unit columns. A constant column gets 0, and so never moves.
        rows = samples.counts.sum(axis=1, keepdims=True)
        self._per_length = np.hstack(
            [rows**-0.5, squares.varies / (squares.lengths * samples.scale)]
        )
        self._optimal = OPTIMAL / 2 * np.abs(squares.xy / squares.lengths).max(axis=1) + 1e-14

    @cached_property
    def _outer(self) -> Array | None:
        design = self._samples.design
        if len(design) * design.size > _OUTER or len(design) > design.shape[1]:
            return None
        return (design[:, None] * design).reshape(-1, design.shape[1]).T

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_outer"}

    def minimize(self, owner: Index, lams: Array, start: Array) -> tuple[Array, Mask]:
        """For a set, a λ > 0 and a starting β a row: the best β, and whether it is exact."""
        width, rows = self._samples.design.shape
        together = (
            max(_BATCH // rows, 32) if self._outer is not None else 1 + _OUTER // (width * rows)
        )
        together = min(together, 1 + _OUTER // rows)
        beta, exact = start.copy(), np.zeros(len(start), dtype=bool)
        solve = self._screened if self._kinked and width > rows else self._iterate
        for first in range(0, len(start), together):
            part = slice(first, first + together)
            beta[part], exact[part] = solve(owner[part], lams[part, None], start[part])
        return beta, exact

    def _screened(self, owner: Index, lams: Array, start: Array) -> tuple[Array, Mask]:
        """Iterate on the columns that are active or nearly so, until no other breaks its bound."""
        design, counts, l1 = (
            self._samples.design,
            self._samples.counts[owner],
            lams * self._l1[owner],
        )
        beta, kept = start.copy(), np.asarray(start.any(axis=0))
        kept[0], exact = True, None
        while True:
            correlation = np.abs((counts * misfit(beta[:, kept] @ design[kept])) @ design.T)
            if exact is not None and (kept | (correlation <= l1)).all():
                return beta, exact
            kept |= (correlation > _NEARLY_ACTIVE * l1).any(axis=0)
            beta[:, kept], exact = self._iterate(owner, lams, beta[:, kept], np.flatnonzero(kept))

    def _iterate(
        self, owner: Index, lams: Array, start: Array, kept: Index | slice = slice(None)
    ) -> tuple[Array, Mask]:
        """Newton steps on the `kept` columns. Each fit leaves the batch when it has converged."""
        design, beta = self._samples.design[kept], start.copy()
        live: Index = np.arange(len(owner))
        answers, exact = start.copy(), np.zeros(len(start), dtype=bool)
        l1, l2 = lams * self._l1[owner][:, kept], lams * self._l2[owner][:, kept]
        per_length = self._per_length[owner][:, kept]
        counts, margins = self._samples.counts[owner], beta @ design
        moved: Array = np.full(len(owner), np.inf)
        for steps in range(200):
            wrong = misfit(margins)
            weighted = counts * wrong
            correlation = weighted @ design.T
            signs = np.sign(np.where(beta, beta, correlation))
            force = l1 * signs + l2 * beta
            excess = correlation - force
            violation = np.where(beta, np.abs(excess), signs * excess - 1e-13 * l1) * per_length
            error = violation.max(axis=1)

            # A start that is good enough still takes a step, so that β follows small changes in λ.
            if steps:
                answers[live], exact[live] = beta, error <= self._optimal[owner[live]]
                scale = np.abs(correlation * per_length).max(axis=1)
                going = np.flatnonzero((error > 1e-9 * scale) & (moved > 1e-8))
                if not len(going):
                    break
                if len(going) < len(live):
                    live, beta, signs = live[going], beta[going], signs[going]
                    l1, l2, per_length = l1[going], l2[going], per_length[going]
                    excess, violation = excess[going], violation[going]
                    counts, margins = counts[going], margins[going]
                    wrong, weighted = wrong[going], weighted[going]

            free = self._working_set(beta, violation)
            columns = slice(None) if self._outer is not None else np.flatnonzero(free.any(axis=0))
            chosen, at = design[columns], (slice(None), columns)
            weighted *= np.subtract(1, wrong, out=wrong)
            step = self._step(chosen, weighted, l2[at], excess[at], free[at], beta[at], signs[at])
            gains = step @ chosen
            moved = np.maximum(gains.max(axis=1), -gains.min(axis=1))
            if (far := np.flatnonzero(moved > 1)).size:
                penalty = beta[at][far], step[far], l1[at][far], l2[at][far]
                share = descent_share(margins[far], gains[far], counts[far], penalty)[:, None]
                step[far] *= share
                gains[far] *= share
            beta[at] += step
            margins += gains
        return answers, exact

    def _working_set(self, beta: Array, violation: Array) -> Mask:
        """The intercept, the non-zeros, and the worst of the zeros that break their condition."""
        active = beta != 0
        entering = np.where(active, 0.0, violation)
        free = entering > 0
        # Most of a crowd of correlated columns would only have to leave again.
        most = 8 + int(np.count_nonzero(active)) // (2 * len(beta))
        if self._kinked and free.sum(axis=1).max() > most:
            free &= entering >= np.partition(entering, -most, axis=1)[:, -most, None]
        free |= active
        free[:, 0] = True
        return free

    def _step(
        self,
        design: Array,
        variance: Array,
        l2: Array,
        excess: Array,
        free: Mask,
        beta: Array,
        signs: Array,
    ) -> Array:
        """Newton's step on the free columns. The intercept, and any ridge fit, may cross zero."""
        through_rows = self._curved and len(design) > design.shape[1]
        system = variance if through_rows else self._hessian(design, variance, l2)

        def solve(rows: Index | slice, right: Array, free: Mask) -> Array:
            if through_rows:
                return _solve_by_rows(design, system[rows], l2[rows], right, free)
            return solve_free(system[rows], right, free)

        signs = signs * self._kinked
        signs[:, 0] = 0
        return bent_step(solve, beta, signs, excess, free)

    def _hessian(self, design: Array, variance: Array, l2: Array) -> Array:
        if self._outer is not None:
            hessian = (variance @ self._outer).reshape(-1, len(design), len(design))
        else:
            scaled = design * np.sqrt(variance)[:, None]
            hessian = scaled @ scaled.mT
        diagonal = np.einsum("sjj->sj", hessian)
        diagonal += DAMPING * diagonal + l2 + 1e-300
        return np.asarray(hessian)


def _solve_by_rows(design: Array, variance: Array, l2: Array, right: Array, free: Mask) -> Array:
    """`solve_free`, with the intercept eliminated and Woodbury's identity for the rest."""
    total = variance.sum(axis=1, keepdims=True)
    means = (variance * design[0]) @ design[1:].T / total
    rows = (design[1:] - means[..., None] * design[0]) * np.sqrt(variance)[:, None]
    root = free[:, 1:] / np.sqrt(l2[:, 1:] + DAMPING * np.vecdot(rows, rows) + 1e-300)
    rows *= root[..., None]
    reduced = (root * (right[:, 1:] - means * right[:, :1]))[..., None]
    through = np.linalg.solve(rows.mT @ rows + np.eye(design.shape[1]), rows.mT @ reduced)
    slopes = root * (reduced - rows @ through)[..., 0]
    return np.column_stack([right[:, 0] / total[:, 0] - np.vecdot(means, slopes), slopes])
