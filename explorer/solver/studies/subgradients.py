"""The slopes of the lines that touch a penalty's curve from below."""

from math import copysign

import numpy as np

from explorer.solver.penalty import Separable


def subdifferential(penalty: Separable, at: float) -> tuple[float, float] | None:
    """The least and greatest v with P(x) ≥ P(at) + v·(x − at) for all x. None if there is no v.

    A concave term flattens out for ever, so only the level line through zero stays under it.
    """
    if not penalty.convex:
        return None if at else (0.0, 0.0)
    slope = float(penalty.slope(np.array(abs(at))))
    return (copysign(slope, at), copysign(slope, at)) if at else (-slope, slope)
