"""Of all the perfect fits, the one of least size: on a line, and by basis pursuit."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import erfc, inf, sqrt

import numpy as np

from explorer.solver.arrays import Array, Index

LENGTH = 100


def least_on_line(a: Array, y: float, p: float) -> Array:
    """Each b of least Lp size with a·b = y, for a ≠ 0. Where a whole edge ties, its two ends."""
    sizes = np.abs(a) / np.abs(a).max()
    if p <= 1:
        axes = np.argsort(-sizes, kind="stable")[: np.count_nonzero(a if p == 0 else sizes == 1)]
        return np.eye(2)[axes[: 2 if y else 1]] * y / np.where(a == 0, 1, a) + 0.0
    direction = np.sign(a) * (1 if p == inf else sizes ** (1 / (p - 1)))
    best = direction * y / (a @ direction) + 0.0
    if p == inf and y and not a.all():
        # The square meets the line with a whole side.
        return np.asarray(best + np.outer([1, -1], a == 0) * np.abs(best).max())
    return np.asarray([best])


def basis_pursuit(A: Array, y: Array) -> Array:
    """Minimize ‖b‖₁ subject to Ab = y, for A of full row rank and in general position.

    It is a linear programme in b's positive and negative parts, solved by Mehrotra's
    predictor-corrector method (1992). The columns that it ends on are then fitted exactly.
    """
    both = np.hstack([A, -A])
    x, slack = np.ones((2, both.shape[1]))
    for _ in range(60):
        if (gap := x @ slack / len(x)) < 1e-10:
            break
        ratio, unmet = x / slack, y - both @ x
        normal = (A * ratio.reshape(2, -1).sum(axis=0)) @ A.T
        normal[np.diag_indices(len(A))] *= 1 + 1e-14
        aim = -x * slack
        for corrected in (False, True):
            d_dual = np.linalg.solve(normal, unmet - both @ (aim / slack))
            d_slack = -d_dual @ both
            d_x = aim / slack - ratio * d_slack
            primal_step, dual_step = _longest(x, d_x), _longest(slack, d_slack)
            if not corrected:
                reached = (x + primal_step * d_x) @ (slack + dual_step * d_slack) / len(x)
                aim = aim - d_x * d_slack + gap * (reached / gap) ** 3
        x, slack = x + primal_step * d_x, slack + dual_step * d_slack
    kept = np.flatnonzero((x > slack).reshape(2, -1).any(axis=0))
    coef = np.zeros(A.shape[1])
    coef[kept] = np.linalg.lstsq(A[:, kept], y)[0]
    return coef


def _longest(values: Array, change: Array) -> float:
    """The step, of at most 1, that keeps them just positive."""
    return 1 / max(float((-change / values).max()) / 0.995, 1)


@lru_cache(maxsize=4)
def _draws(seed: int) -> tuple[Array, Index, Array]:
    random = np.random.default_rng(seed)
    heights = random.choice([-1, 1], LENGTH) * random.uniform(0.5, 1, LENGTH)
    return random.standard_normal((LENGTH, LENGTH)), random.permutation(LENGTH), heights


@dataclass(frozen=True)
class Sensing:
    """k spikes, seen through m Gaussian measurements. One more of either leaves the rest alone."""

    k: int
    m: int
    seed: int

    @cached_property
    def truth(self) -> Array:
        _, ranks, heights = _draws(self.seed)
        return np.where(ranks < self.k, heights, 0.0)

    @property
    def matrix(self) -> Array:
        return _draws(self.seed)[0][: self.m]

    @cached_property
    def least_l2(self) -> Array:
        """The part of the signal that lies in the span of the measurements."""
        basis = np.linalg.qr(self.matrix.T)[0]
        return np.asarray(basis @ (self.truth @ basis))

    @cached_property
    def least_l1(self) -> Array:
        return basis_pursuit(self.matrix, self.matrix @ self.truth)

    def miss(self, fit: Array) -> float:
        """As a share of the signal's own size."""
        return float(np.linalg.norm(fit - self.truth) / np.linalg.norm(self.truth))

    @property
    def recovered(self) -> bool:
        return self.miss(self.least_l1) < 1e-6


def half_chance(k: Array) -> Array:
    """The measurements at which L1 recovers k spikes half of the time (Donoho and Tanner).

    It is the length times the least over τ of s(1 + τ²) + 2(1 − s)((1 + τ²)Φ(−τ) − τφ(τ)), where
    s is the share of the signal that is not zero.
    """
    tau, share = np.linspace(0, 4, 801), k[..., None] / LENGTH
    tail = np.array([erfc(each / sqrt(2)) / 2 for each in tau])
    beyond = (1 + tau**2) * tail - tau * np.exp(-(tau**2) / 2) / sqrt(2 * np.pi)
    return np.asarray(LENGTH * (share * (1 + tau**2) + 2 * (1 - share) * beyond).min(axis=-1))
