"""The lasso's corners on other things than coefficients: differences, and singular values."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array, Mask

_MOST_STEPS = 5000


def total_variation(y: Array, lam: float) -> Array:
    """The exact minimum of Σ(y − b)² + λ·Σ|bᵢ₊₁ − bᵢ|, along its path (Friedman et al., 2007).

    As λ grows, neighbouring levels only ever fuse, and between fusions each moves in a line.
    """
    starts = np.flatnonzero(np.append(True, np.diff(y) != 0))
    sums = np.add.reduceat(y, starts).tolist()
    sizes = np.diff(starts, append=len(y)).tolist()
    # The sign of the jump into each level, with none before the first or after the last.
    signs = [0.0, *np.sign(np.diff(y[starts])).tolist(), 0.0]

    def speed(k: int) -> float:
        return float((signs[k + 1] - signs[k]) / (2 * sizes[k]))

    def fusion(k: int) -> float:
        """The λ at which level k meets the next."""
        gap, closing = sums[k + 1] / sizes[k + 1] - sums[k] / sizes[k], speed(k) - speed(k + 1)
        if closing:
            return float(gap / closing)
        return 0.0 if abs(gap) < 1e-12 else np.inf

    times = [fusion(k) for k in range(len(sums) - 1)]
    while times and (first := min(times)) <= lam * (1 + 1e-12):
        k = times.index(first)
        sums[k : k + 2], sizes[k : k + 2] = [sums[k] + sums[k + 1]], [sizes[k] + sizes[k + 1]]
        del signs[k + 1], times[k]
        for near in range(max(k - 1, 0), min(k + 1, len(times))):
            times[near] = fusion(near)
    return np.repeat([sums[k] / sizes[k] + lam * speed(k) for k in range(len(sums))], sizes)


def squared_variation(y: Array, lam: float) -> Array:
    """The minimum of Σ(y − b)² + λ·Σ(bᵢ₊₁ − bᵢ)², which is ridge on the differences."""
    differences = np.diff(np.eye(len(y)), axis=0)
    return np.asarray(np.linalg.solve(np.eye(len(y)) + lam * differences.T @ differences, y))


@dataclass(frozen=True, eq=False)
class Completion:
    """`before` holds the singular values of the known entries, with `matrix` in the gaps.

    `after` holds those of `matrix` itself, which are the same values soft-thresholded.
    """

    matrix: Array
    before: Array
    after: Array

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.after))


def soft_impute(values: Array, known: Mask, lam: float, tolerance: float = 1e-8) -> Completion:
    """Minimizes the squared error on the known entries plus λ times the nuclear norm.

    It is Mazumder, Hastie and Tibshirani's (2010) iteration, with Nesterov's momentum and restarts.
    It ends when a step moves no entry by more than `tolerance`.
    """
    matrix = ahead = np.zeros(values.shape)
    run = 0
    for _ in range(_MOST_STEPS):
        filled = np.where(known, values, ahead)
        # An eigendecomposition of this small product is about twice as quick as an SVD.
        squares, right = np.linalg.eigh(filled.T @ filled)
        before = np.sqrt(np.maximum(squares, 0))
        after = np.maximum(before - lam / 2, 0)
        following = filled @ (right * (after / np.maximum(before, 1e-300))) @ right.T
        if np.abs(following - ahead).max() <= tolerance:
            break
        run = 0 if np.vdot(ahead - following, following - matrix) > 0 else run + 1
        matrix, ahead = following, following + run / (run + 3) * (following - matrix)
    return Completion(following, before[::-1], after[::-1])
