"""Bracketed root finding, for many equations at once.

SciPy's `elementwise.find_root` uses the same method, but costs a millisecond a call and cannot
reach a root of 1e-200 quickly. A dragged picture needs both.
"""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import EPS, SMALLEST, Array


@np.errstate(all="ignore")
def find_root(
    f: Callable[[Array], Array],
    a: Array,
    b: Array,
    fa: Array,
    fb: Array,
    *,
    precision: float = 2 * EPS,
) -> Array:
    """Roots of f between a and b, to a relative precision, by Chandrupatla's method.

    `fa` and `fb` are f at the two ends, and must not share a sign.
    """
    step = fa / (fa - fb)
    smooth = (step > 0) & (step < 1)
    for _ in range(200):
        width = b - a
        nearer = np.where(np.abs(fa) <= np.abs(fb), a, b)
        least = (precision * np.abs(nearer) + SMALLEST) / np.abs(width)
        done = ~(least < 0.5) | (fa == 0) | (fb == 0)
        if done.all():
            break
        x = a + np.minimum(np.maximum(step, least), 1 - least) * width
        if not (smooth | done).all():
            x = np.where(smooth, x, _midpoint(a, b))
        x = np.where(done, a, x)
        fx = np.where(done, fa, f(x))
        same_side = (fx > 0) == (fa > 0)
        c, fc = np.where(same_side, a, b), np.where(same_side, fa, fb)
        b, fb = np.where(same_side, b, a), np.where(same_side, fb, fa)
        a, fa = x, fx
        xi, phi = (a - b) / (c - b), (fa - fb) / (fc - fb)
        smooth = (phi * phi < xi) & ((1 - phi) ** 2 < 1 - xi)
        step = fa / (fb - fa) * fc / (fb - fc) + (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb)
    return nearer


def _midpoint(a: Array, b: Array) -> Array:
    """Halves the exponent of a positive bracket, so that tiny roots take few steps."""
    low, high = np.minimum(a, b), np.maximum(a, b)
    geometric = np.sqrt(np.maximum(low, SMALLEST)) * np.sqrt(high)
    return np.where((low >= 0) & (high > 16 * low), geometric, a + (b - a) / 2)
