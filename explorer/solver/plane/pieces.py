"""Every local minimum of a piecewise-quadratic objective in the plane, by trying every piece.

With q′(a) = τ·α − κ·a on a coefficient's piece, and s its sign, a stationary point off the axes has

    (G − diag κ)(b − ols) = κ·ols − τ·α·s

So where both pieces are level, b is exactly OLS.
"""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Folded
from explorer.solver.plane.choice import by_problem
from explorer.solver.plane.loss import Gram


def piecewise_minima(penalty: Folded, gram: Gram, ols: Array, lam: Array) -> Array:
    """(problems, most found, 2), padded with NaN. The origin is always among them."""
    if not len(ols):
        return np.zeros((0, 1, 2))
    sign, intercept, concavity, ends = (part[1:] for part in penalty.pieces.signed)
    tau = lam[:, None, None] / 2
    hessian = gram.diagonal[:, None] - concavity
    low, high = tau * ends[:, 0] * (1 - 1e-12), tau * ends[:, 1] * (1 + 1e-12)

    # Arrays are (problems, coefficient, piece), and then (problems, first's piece, second's).
    fits = gram.axis_fits(ols)[..., None]
    alone = fits + (concavity * fits - tau * intercept * sign) / hessian
    owner, axis, piece = np.nonzero((hessian > 0) & (sign * alone > low) & (sign * alone <= high))
    on_axes = np.where(axis[:, None] == (0, 1), alone[owner, axis, piece, None], 0.0)

    right = concavity * ols[..., None] - tau * intercept * sign
    r1, r2, h1, h2 = right[:, 0, :, None], right[:, 1, None], hessian[0, :, None], hessian[1]
    det = gram.det - concavity[:, None] * h2 - concavity
    first = ols[:, 0, None, None] + (h2 * r1 - gram.cross * r2) / det
    second = ols[:, 1, None, None] + (h1 * r2 - gram.cross * r1) / det
    m1, m2 = sign[:, None] * first, sign * second
    inside = np.nonzero(
        (det > 0) & (h1 > 0) & (m1 > low.mT) & (m1 <= high.mT) & (m2 > low) & (m2 <= high)
    )

    points = [np.zeros_like(ols), on_axes, np.column_stack([first[inside], second[inside]])]
    return by_problem(
        len(ols), np.concatenate([np.arange(len(ols)), owner, inside[0]]), np.vstack(points)
    )
