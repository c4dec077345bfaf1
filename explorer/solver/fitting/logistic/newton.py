"""Proximal Newton's method (Lee, Sun and Saunders, 2014), for a batch of logistic fits at once.

Each fit minimizes half its objective, −log-likelihood + Σ l1_j·|β_j| + Σ l2_j·β_j²/2. A step solves
the penalized quadratic model exactly, by block pivoting. The result is exact if the optimality
conditions hold to `OPTIMAL`.

On a tall table a Hessian costs as much as many gradients. Along a path it is therefore kept, with
BFGS updates, for as long as its steps cut the error quickly.
"""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.logistic.deviance import descent_share, misfit
from explorer.solver.fitting.logistic.model import QuadraticModel, secant_update
from explorer.solver.fitting.logistic.samples import Samples

# Margins held at once, so that they stay in the processor's cache.
_BATCH = 60_000
# With up to this many entries in all the rows' outer products, Hessians are one matrix product.
_OUTER = 2_000_000
# Past this many columns, one is set aside while its correlation is below this share of its bound.
_UNSCREENED, _NEARLY_ACTIVE = 120, 0.97
# A kept Hessian is remade after a step that leaves more than this share of the error.
_SLOW = 0.1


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

    @property
    def _screens(self) -> bool:
        width, rows = self._samples.design.shape
        return self._kinked and width > min(rows, _UNSCREENED)

    def memory(self, fits: int) -> Array | None:
        """A place to keep the Hessians of a path's fits, where that pays. NaN marks none yet."""
        width, rows = self._samples.design.shape
        if self._outer is not None or self._screens or width > rows:
            return None
        return np.full((fits, width, width), np.nan)

    def minimize(
        self, owner: Index, lams: Array, start: Array, hessians: Array | None = None
    ) -> tuple[Array, Mask]:
        """For a set, a λ > 0 and a starting β a row: the best β, and whether it is exact."""
        width, rows = self._samples.design.shape
        together = max(_BATCH // rows, 32 if self._outer is not None else 4)
        held = min(width, 2 * rows) if self._screens else width
        together = min(together, 1 + _OUTER // max(rows, held * min(width, rows)))
        beta, exact = start.copy(), np.zeros(len(start), dtype=bool)
        for first in range(0, len(start), together):
            part = slice(first, first + together)
            fits, kept = (
                (owner[part], lams[part, None], start[part]),
                None if hessians is None else hessians[part],
            )
            found = self._screened(*fits) if self._screens else self._iterate(*fits, hessians=kept)
            beta[part], exact[part] = found
        return beta, exact

    def _screened(self, owner: Index, lams: Array, start: Array) -> tuple[Array, Mask]:
        """Iterate on the columns that are active or nearly so, until no other breaks its bound."""
        design, counts = self._samples.design, self._samples.counts[owner]
        l1 = lams * self._l1[owner]
        beta, kept = start.copy(), np.asarray(start.any(axis=0))
        kept[0], exact = True, None
        while True:
            correlation = np.abs((counts * misfit(beta[:, kept] @ design[kept])) @ design.T)
            if exact is not None and (kept | (correlation <= l1)).all():
                return beta, exact
            kept |= (correlation > _NEARLY_ACTIVE * l1).any(axis=0)
            beta[:, kept], exact = self._iterate(owner, lams, beta[:, kept], np.flatnonzero(kept))

    def _iterate(
        self,
        owner: Index,
        lams: Array,
        start: Array,
        kept: Index | slice = slice(None),
        hessians: Array | None = None,
    ) -> tuple[Array, Mask]:
        """Newton steps on the `kept` columns. Each fit leaves the batch when it has converged."""
        design, beta, live = self._samples.design[kept], start.copy(), np.arange(len(owner))
        l1, l2 = lams * self._l1[owner][:, kept], lams * self._l2[owner][:, kept]
        per_length, optimal = self._per_length[owner][:, kept], self._optimal[owner]
        counts, margins = self._samples.counts[owner], beta @ design
        rank = np.count_nonzero(counts, axis=1) - 1.0
        exact, step, before = np.zeros(len(live), dtype=bool), *np.zeros((2, *beta.shape))
        moved, last_error = np.full((2, len(live)), np.inf)
        for steps in range(200):
            wrong = misfit(margins)
            weighted = counts * wrong
            correlation, own = weighted @ design.T, beta[live]
            signs = np.sign(np.where(own, own, correlation))
            excess = correlation - l1[live] * signs - l2[live] * own
            violation = np.where(own, np.abs(excess), signs * excess - 1e-13 * l1[live])
            error = (violation * per_length[live]).max(axis=1)
            exact[live] = error <= optimal[live]
            scale = np.abs(correlation * per_length[live]).max(axis=1)
            if hessians is None:
                # A start that is good enough still takes a step, so that β follows λ closely.
                going = (error > 1e-9 * scale) & (moved > 1e-8) | (steps == 0)
            else:
                going = (error > np.minimum(optimal[live] / 2, 1e-5 * scale)) & (moved > 1e-10)
            if not going.all():
                if not going.any():
                    break
                live, own, correlation, error = (a[going] for a in (live, own, correlation, error))
                counts, margins, wrong = counts[going], margins[going], wrong[going]
                weighted, moved, last_error = weighted[going], moved[going], last_error[going]
                step, before = step[going], before[going]

            # The gradient's rounding error grows with the residuals, and with a column's length.
            noise = 4e-12 * weighted.sum(axis=1, keepdims=True) * per_length[live, :1]
            if len(design) > design.shape[1]:
                model = QuadraticModel.of_rows(design, weighted * (1 - wrong))
            elif hessians is None:
                model = QuadraticModel.of_hessians(self._hessians(design, weighted * (1 - wrong)))
            else:
                stale = np.isnan(hessians[live, 0, 0])
                if steps:
                    stale = (error > _SLOW * last_error) | (moved > 1)
                    hessians[live] = secant_update(hessians[live], step, before - correlation)
                hessians[live[stale]] = self._hessians(design, weighted[stale] * (1 - wrong[stale]))
                model = QuadraticModel.of_hessians(hessians[live])
            ridge = l2[live] if self._curved else None
            step = model.step(
                own, correlation, l1[live], ridge, noise, per_length[live], rank[live]
            )

            gains = step @ design
            moved = np.maximum(gains.max(axis=1), -gains.min(axis=1))
            if (far := np.flatnonzero(moved > 1)).size:
                penalty = own[far], step[far], l1[live[far]], l2[live[far]]
                share = descent_share(margins[far], gains[far], counts[far], penalty)[:, None]
                step[far] *= share
                gains[far] *= share
            beta[live] += step
            margins += gains
            before, last_error = correlation, error
        return beta, exact

    def _hessians(self, design: Array, variance: Array) -> Array:
        width, rows = design.shape
        if not self._screens and self._outer is not None:
            return np.asarray(variance @ self._outer).reshape(-1, width, width)
        hessians, block = np.zeros((len(variance), width, width)), max(_BATCH // 2 // width, 500)
        for hessian, root in zip(hessians, np.sqrt(variance), strict=True):
            for first in range(0, rows, block):
                scaled = design[:, first : first + block] * root[first : first + block]
                hessian += scaled @ scaled.T
        return hessians
