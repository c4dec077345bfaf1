"""A budget's Lagrange multiplier, by bracketing and root finding in log λ.

For a convex penalty the answer's size falls steadily as λ grows, so the bracket holds the root.
"""

from collections.abc import Callable

import numpy as np

from explorer.solver.arrays import Array, Mask
from explorer.solver.roots import find_root

_LARGEST = np.log(1e305)


def multiplier(
    size_at: Callable[[Array], Array], ts: Array, guess: Array, floor: Array
) -> tuple[Array, Mask]:
    """The λ ≥ `floor` at which each size is its t, and whether even `floor` leaves room to spare.

    A budget of 0 is left at its guess. The bracket grows in modest steps, because `size_at` may
    start from its previous answer.
    """

    def excess(log_lam: Array) -> Array:
        over = size_at(np.exp(log_lam)) / ts - 1
        return np.where((np.abs(over) > 1e-13) & (ts > 0), over, 0.0)

    lowest = np.clip(np.log(floor), -_LARGEST, _LARGEST)
    far = near = np.clip(np.log(guess), lowest, _LARGEST)
    at_far = at_near = excess(near)
    step = 0.5
    while True:
        going = (at_far * at_near > 0) & np.where(at_far > 0, far < _LARGEST, far > lowest)
        if not going.any():
            break
        near, at_near = np.where(going, far, near), np.where(going, at_far, at_near)
        far = np.where(going, np.clip(far + step * np.sign(at_far), lowest, _LARGEST), far)
        at_far = np.where(going, excess(far), at_far)
        step = min(2 * step, step + 1)
    outside = at_far * at_near > 0
    root = find_root(excess, near, far, at_near, np.where(outside, 0.0, at_far))
    return np.exp(root), outside & (at_far < 0)
