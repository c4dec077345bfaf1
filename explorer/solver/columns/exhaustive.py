"""Exhaustive search, so its answer is the best subset but for rounding.

It decides on one column at a time, for all the partial subsets at once.
"""

from dataclasses import dataclass
from math import comb

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.columns.span import TIED, Span, Subset, gains

# Matrix entries that one search may compute: about a second.
MAX_WORK = 130_000_000


@dataclass(frozen=True)
class Batch:
    """Partial subsets of one size, along the last axis.

    With r the residuals of the columns not yet decided on, `inner` is rᵀr and `outer` is rᵀAAᵀr.
    """

    chosen: Index
    explained: Array
    inner: Array
    outer: Array

    def skipping(self) -> "Batch":
        return Batch(self.chosen, self.explained, self.inner[1:, 1:], self.outer[1:, 1:])

    def joined(self, other: "Batch") -> "Batch":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Batch(*(np.concatenate(pair, axis=-1) for pair in pairs))


def can_finish(width: int, smallest: int, largest: int) -> bool:
    work = 4 * width**2
    for column in range(width):
        left = width - column
        for size in range(max(0, smallest - left), min(column, max(largest - 2, 0)) + 1):
            work += comb(column, size) * ((left**2 if largest > 2 else left) + size + 4)
            if work > MAX_WORK:
                return False
    return True


def best_subsets(span: Span, smallest: int, largest: int) -> dict[int, Subset]:
    """The best subset of each size from `smallest` to `largest`; the earliest among ties."""
    inner = span.factor.T @ span.factor
    outer = (span.factor.T * span.variances) @ span.factor
    empty = np.empty((0, 1), np.intp)
    batches = {0: Batch(empty, np.zeros(1), inner[..., None], outer[..., None])}
    best: dict[int, tuple[float, Subset]] = {}

    def offer(chosen: Index, explained: Array, endings: Index) -> None:
        """Subset n of `chosen`, followed by ending e, explains `explained[e, n]`."""
        size, top, tie = len(chosen) + len(endings), float(explained.max()), TIED * span.total
        most, incumbent = best.get(size, (-np.inf, ()))
        if size < smallest or top < most - tie:
            return
        ending, start = np.nonzero(explained >= top - tie)
        tied = np.vstack([chosen[:, start], endings[:, ending]])
        subset = tuple(tied[:, np.lexsort(tied[::-1])[0]].tolist())
        if top > most + tie or subset < incumbent:
            best[size] = top, subset

    for column in range(span.width):
        later = np.arange(column + 1, span.width)
        following = {
            size: batch.skipping()
            for size, batch in batches.items()
            if size + len(later) >= smallest
        }
        for size, batch in batches.items():
            explained = batch.explained + gains(batch.outer[0, 0], batch.inner[0, 0], span.floor)
            offer(batch.chosen, explained[None], np.array([[column]]))
            if size + 1 == largest or not later.size:
                continue
            chosen = np.vstack([batch.chosen, np.full(len(explained), column)])
            # Taking the column changes each later residual by −u·r, so that
            # inner −= u·inner₀ᵀ and outer −= u·vᵀ + v·uᵀ, with v = outer₀ − u·outer₀₀/2.
            u = gains(batch.inner[0, 1:], batch.inner[0, 0], span.floor)
            v = batch.outer[0, 1:] - u * batch.outer[0, 0] / 2
            rest = batch.skipping()
            if size + 2 == largest:
                lengths = rest.inner.diagonal().T - u * batch.inner[0, 1:]
                last = gains(rest.outer.diagonal().T - 2 * u * v, lengths, span.floor)
                offer(chosen, explained + last, later[None])
                continue
            change = u[:, None] * v
            taken = Batch(
                chosen,
                explained,
                rest.inner - u[:, None] * batch.inner[0, 1:],
                rest.outer - change - change.swapaxes(0, 1),
            )
            skipped = following.get(size + 1)
            following[size + 1] = skipped.joined(taken) if skipped else taken
        batches = following
    return {size: subset for size, (_, subset) in best.items()}
