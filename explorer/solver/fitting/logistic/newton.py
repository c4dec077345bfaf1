"""Proximal Newton's method (Lee, Sun and Saunders, 2014), for a batch of logistic fits at once.

Each fit minimizes half its objective, −log-likelihood + Σ l1_j·|β_j| + Σ l2_j·β_j²/2. A step solves
the penalized quadratic model exactly, by block pivoting if it has kinks. The result is exact if the
optimality conditions hold to `OPTIMAL`.

On a tall table a Hessian costs as much as many gradients. Along a path it is therefore kept, with
BFGS updates, for as long as its steps cut the error quickly.
"""

from functools import cached_property, partial

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.logistic.deviance import error_probability, line_search
from explorer.solver.fitting.logistic.model import FitTerms, QuadraticModel, secant_update
from explorer.solver.fitting.logistic.samples import Samples

# Margins held at once, so that they stay in the processor's cache.
_BATCH = 60_000
# With up to this many entries in all the rows' outer products, Hessians are one matrix product.
_OUTER = 2_000_000
# Past this many columns, one is set aside while its correlation is below this share of its bound.
_UNSCREENED, _NEARLY_ACTIVE = 120, 0.97
# A kept Hessian is remade after a step that leaves more than this share of the error.
_SLOW = 0.1
_MOST_STEPS = 200


class ProximalNewton:
    """For the penalty λ·(Σ u|b| + v·Σb²) on each data set's standardized coefficients b."""

    def __init__(self, samples: Samples, u: Array | float, v: float) -> None:
        self._samples, self._kinked = samples, bool(np.count_nonzero(u))
        squares, counts = samples.squares, samples.counts
        l1, l2, per_length = np.zeros((3, len(counts), len(samples.design)))
        l1[:, 1:], l2[:, 1:] = u / 2 * samples.scale, v * samples.scale**2
        per_length[:, 0] = squares.rows**-0.5
        per_length[:, 1:] = squares.varies / (squares.lengths * samples.scale)
        tolerance = OPTIMAL / 2 * np.abs(squares.xy / squares.lengths).max(axis=1) + 1e-14
        self._unit = FitTerms(l1, l2, per_length, counts, (counts > 0).sum(axis=1) - 1.0, tolerance)

    @cached_property
    def _outer(self) -> Array | None:
        """Each row's outer product with itself, if the table is small enough to keep them."""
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

    def hessian_store(self, fits: int) -> Array | None:
        """Room for the Hessians of a path's fits, where that pays. NaN marks none yet."""
        width, rows = self._samples.design.shape
        if self._outer is not None or self._screens or width > rows:
            return None
        return np.full((fits, width, width), np.nan)

    def minimize(
        self, dataset: Index, lams: Array, start: Array, hessians: Array | None = None
    ) -> tuple[Array, Mask]:
        """For a data set, a λ > 0 and a starting β a row: the best β, and whether it is exact."""
        design = self._samples.design
        width, rows = design.shape
        batch_size = max(_BATCH // rows, 32 if self._outer is not None else 4)
        held = min(width, 2 * rows) if self._screens else width
        batch_size = min(batch_size, 1 + _OUTER // max(rows, held * min(width, rows)))
        beta, exact = start.copy(), np.zeros(len(start), dtype=bool)
        for first in range(0, len(start), batch_size):
            part = slice(first, first + batch_size)
            terms = self._unit.take(dataset[part]).times(lams[part, None])
            if self._screens:
                beta[part], exact[part] = self._screened(terms, start[part])
            else:
                kept = None if hessians is None else hessians[part]
                beta[part], exact[part] = self._iterate(design, terms, start[part], kept)
        return beta, exact

    def _screened(self, terms: FitTerms, start: Array) -> tuple[Array, Mask]:
        """Iterate on the columns that are active or nearly so, until no other breaks its bound."""
        design, beta, wanted = self._samples.design, start.copy(), np.asarray(start.any(axis=0))
        wanted[0], exact = True, None
        (kept,) = wanted.nonzero()
        while True:
            correlation = np.abs(
                (terms.counts * error_probability(beta[:, kept] @ design[kept])) @ design.T
            )
            if exact is not None and (wanted | (correlation <= terms.l1)).all():
                return beta, exact
            wanted |= (correlation > _NEARLY_ACTIVE * terms.l1).any(axis=0)
            (kept,) = wanted.nonzero()
            beta[:, kept], exact = self._iterate(design[kept], terms.among(kept), beta[:, kept])

    def _iterate(
        self, design: Array, terms: FitTerms, beta: Array, hessians: Array | None = None
    ) -> tuple[Array, Mask]:
        """Newton steps from β. Each fit leaves the batch when it has converged."""
        answers, exact, unfinished = (
            beta.copy(),
            np.zeros(len(beta), dtype=bool),
            np.arange(len(beta)),
        )
        margins, step, before = beta @ design, *np.zeros((2, *beta.shape))
        moved, last_error = np.full((2, len(beta)), np.inf)
        for steps in range(_MOST_STEPS + 1):
            error_prob = error_probability(margins)
            weighted = terms.counts * error_prob
            correlation = weighted @ design.T
            error = self._violation(beta, correlation, terms)
            scale = np.abs(correlation * terms.per_length).max(axis=1)
            if hessians is None:
                # A start that is good enough still takes a step, so that β follows λ closely.
                going = (error > (1e-9 * scale if steps else -1)) & (moved > 1e-8)
            else:
                going = (error > np.minimum(terms.tolerance / 2, 1e-5 * scale)) & (moved > 1e-10)
            if (left := np.count_nonzero(going) if steps < _MOST_STEPS else 0) < len(unfinished):
                answers[unfinished], exact[unfinished] = beta, error <= terms.tolerance
                if not left:
                    break
                unfinished, beta, correlation, error = (
                    a[going] for a in (unfinished, beta, correlation, error)
                )
                terms, margins, error_prob = terms.take(going), margins[going], error_prob[going]
                weighted, moved, last_error = weighted[going], moved[going], last_error[going]
                step, before = step[going], before[going]

            variance = np.subtract(1, error_prob, out=error_prob)
            variance *= weighted
            if len(design) > design.shape[1]:
                model = QuadraticModel.of_rows(design, variance)
            elif hessians is None:
                model = QuadraticModel.of_hessians(self._hessians(design, variance))
            else:
                stale = np.isnan(hessians[unfinished, 0, 0])
                if steps:
                    stale = (error > _SLOW * last_error) | (moved > 1)
                    hessians[unfinished] = secant_update(
                        hessians[unfinished], step, before - correlation
                    )
                hessians[unfinished[stale]] = self._hessians(design, variance[stale])
                model = QuadraticModel.of_hessians(hessians[unfinished])
            if not self._kinked:
                step = model.ridge_step(beta, correlation, terms)
            # A whole step of pivoting leaves independent columns, and seldom a sign to change.
            elif (
                moved.max() > 1 or (step := model.same_signs_step(beta, correlation, terms)) is None
            ):
                size = weighted.sum(axis=1, keepdims=True)
                step = model.pivoted_step(beta, correlation, terms, size)

            margin_step = step @ design
            moved = np.maximum(margin_step.max(axis=1), -margin_step.min(axis=1))
            if np.count_nonzero(moved > 1):
                penalty = partial(terms.penalty_after, beta, step)
                share = line_search(margins, margin_step, terms.counts, penalty)[:, None]
                step *= share
                margin_step *= share
            margins += margin_step
            del error_prob, weighted, variance, margin_step
            beta, before, last_error = beta + step, correlation, error
        return answers, exact

    def _violation(self, beta: Array, correlation: Array, terms: FitTerms) -> Array:
        """By how much each fit breaks its optimality conditions, on unit columns."""
        excess = correlation - terms.l2 * beta
        if self._kinked:
            at_zero = np.maximum(np.abs(excess) - (1 + 1e-13) * terms.l1, 0)
            excess = np.where(beta, excess - np.copysign(terms.l1, beta), at_zero)
        return np.asarray(np.abs(excess * terms.per_length).max(axis=1))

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
