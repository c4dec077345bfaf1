"""Dropout on two standardized features, which is ridge on average (Srivastava and others, 2014).

Dropping each with probability q, and scaling the rest by 1/(1 − q), adds q/(1 − q)·Σb² to the
expected RSS.
"""

from functools import lru_cache

import numpy as np

from explorer.solver.arrays import Array

STEPS = 400


def matching_lam(q: float) -> float:
    return q / (1 - q)


def rate(q: float) -> float:
    """Scaled features have a steeper loss, so their steps must be shorter."""
    return 0.15 * (1 - q) ** 2


@lru_cache(maxsize=4)
def draws(seed: int) -> Array:
    """A feature is dropped at a step where its draw is below q."""
    return np.random.default_rng(seed).random((STEPS, 2))


def dropout_steps(ols: tuple[float, float], rho: float, q: float, seed: int) -> Array:
    """From OLS, gradient steps on the RSS of whichever features are kept at each."""
    (b1, b2), twice = ols, 2 * rate(q)
    c1, c2, route = b1 + rho * b2, b2 + rho * b1, [ols]
    for m1, m2 in ((draws(seed) >= q) / (1 - q)).tolist():
        a1, a2 = m1 * b1, m2 * b2
        b1, b2 = b1 - twice * m1 * (a1 + rho * a2 - c1), b2 - twice * m2 * (a2 + rho * a1 - c2)
        route.append((b1, b2))
    return np.array(route)
