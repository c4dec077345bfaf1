"""Greedy selection (Farahat, Ghodsi and Kamel, 2011), then local search by single swaps.

It is for when there are too many subsets to score, and proves nothing.
"""

from collections.abc import Sequence

import numpy as np

from explorer.solver.columns.span import TIED, Span, Subset, gains, squares

# Multiplications that the swaps of one call may take: about a second.
MAX_WORK = 10_000_000_000
# What a round of swaps costs however small the matrices are, in the same unit.
OVERHEAD = 500_000
MAX_STARTS = 200


def greedy_order(span: Span, count: int, first: Sequence[int] = ()) -> list[int]:
    """`count` independent columns, or as many as there are: `first`, then each the best to add."""
    residual, order, waiting = span.factor.copy(), list[int](), list(first)
    while len(order) < count:
        squared = residual**2
        lengths = squared.sum(axis=0)
        gain = gains(span.variances @ squared, lengths, span.floor)
        if not gain.any():
            break
        column = waiting.pop() if waiting else int(np.argmax(gain >= gain.max() * (1 - TIED)))
        if gain[column]:
            order.append(column)
            axis = residual[:, column] / np.sqrt(lengths[column])
            residual -= np.outer(axis, axis @ residual)
    return order


def good_subset(span: Span, size: int, greedy: list[int], work: int) -> Subset:
    """The best of the local optima that `work` reaches, from `greedy` and then seeded starts."""
    if len(greedy) < size:
        spare = [column for column in range(span.width) if column not in greedy]
        return tuple(sorted(greedy + spare[: size - len(greedy)]))
    rounds = work // (OVERHEAD + span.factor.size * (3 * size + 20) + 100 * size * span.width)
    random = np.random.default_rng(0)
    best, least_error, start = greedy[:size], np.inf, greedy[:size]
    for _ in range(MAX_STARTS if rounds else 0):
        subset, error, used = _descend(span, start, rounds)
        if len(subset) == size and error < least_error - TIED * span.total:
            best, least_error = subset, error
        rounds -= used + size
        if rounds <= 0 or least_error <= span.floor:
            break
        kept = random.permutation(best)[: size // 2]
        fresh = random.permutation(span.width)[: (size + 3) // 4]
        start = greedy_order(span, size, [*kept.tolist(), *fresh.tolist()])
    return tuple(sorted(best))


def _descend(span: Span, start: list[int], rounds: int) -> tuple[list[int], float, int]:
    """Make the best single swap until none helps. Gives the subset, its error and rounds used."""
    subset, used = list(start), 0
    while True:
        used += 1
        axes, triangle = np.linalg.qr(span.factor[:, subset])
        residual = span.factor - axes @ (axes.T @ span.factor)
        lengths = squares(residual)
        # Dropping column i frees the unit vector qᵢ, and residual j becomes rⱼ + qᵢ·(qᵢᵀaⱼ).
        freed = axes @ np.linalg.inv(triangle).T
        freed /= np.sqrt(squares(freed))
        along, lost = freed.T @ span.factor, (span.variances @ freed**2)[:, None]
        cross = (freed.T * span.variances) @ residual
        explained = span.variances @ residual**2 + along * (2 * cross + along * lost)
        benefit = gains(explained, lengths + along**2, span.floor) - lost
        benefit[:, subset] = 0
        out, column = divmod(int(benefit.argmax()), span.width)
        helps = benefit[out, column] > TIED * span.total
        if helps:
            subset[out] = column
        if not helps or used >= rounds:
            return subset, float(lengths.sum() - helps * benefit[out, column]), used
