"""The homotopy for RSS(b) + λ·max|b| (Fuchs, 2011), which gives every knot of its path.

Coefficients on the cube's faces share one magnitude t, and act as a single column. The others are
free, and fit what that column leaves. λ/2 is the sum of the |residual correlations|
of those at the faces.
"""

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.fitting.core.least_squares import LeastSquares


def max_norm_knots(squares: LeastSquares) -> tuple[Array, Array]:
    """λ at each knot and the answers there, for a single data set."""
    xy, lengths, varies = squares.xy[0], squares.lengths[0], squares.varies[0]
    signs = np.where(xy < 0, -1.0, 1.0) * varies
    coef, correlation, t = np.zeros_like(xy), xy, 0.0
    lams, coefs = [2 * float(signs @ xy)], [coef]
    for _ in range(100 + 50 * len(xy)):
        if lams[-1] == 0:
            break
        end, end_t = _end_of_segment(squares, signs, coef, correlation, t)
        end_correlation = squares.residual_correlation(end[None, None])[0, 0]
        noise = 1e-13 * np.sqrt(squares.yy[0]) + 4 * EPS * np.abs(end) @ lengths

        # A column leaves its face when its correlation turns inwards, and joins one on reaching ±t.
        on_face, side = signs != 0, np.sign(end)
        slack = np.maximum(
            np.where(on_face, signs * correlation / lengths, (t - side * coef) * lengths), 0
        )
        violation = np.where(
            on_face, -signs * end_correlation / lengths, (np.abs(end) - end_t) * lengths
        )
        shares = np.where(varies & (violation > noise), slack / (slack + violation), 1.0)
        share = float(shares.min())
        column = int((shares <= share * (1 + 1e-12)).argmax())

        t += share * (end_t - t)
        correlation = correlation + share * (end_correlation - correlation)
        coef = np.where(on_face, signs * t, np.clip(coef + share * (end - coef), -t, t))
        if share < 1:
            signs[column] = 0 if on_face[column] else side[column]
            coef[column] = coef[column] if on_face[column] else side[column] * t
        lams.append(lams[-1] * (1 - share))
        coefs.append(coef)
    return np.array(lams), np.array(coefs)


def _end_of_segment(
    squares: LeastSquares, signs: Array, coef: Array, correlation: Array, t: float
) -> tuple[Array, float]:
    """The answer and its t at λ = 0, were no column to change sides on the way."""
    free = np.flatnonzero((signs == 0) & squares.varies[0])
    joint = squares.times(signs[None, None])[0, 0]
    gram = squares.block(free[None])[0]
    gram = gram + np.diag(16 * EPS * gram.diagonal())
    correction, given_up = np.linalg.solve(
        gram, np.stack([correlation[free], joint[free]], axis=1)
    ).T
    direction = signs.copy()
    direction[free] = -given_up
    floor = EPS * (direction**2 @ squares.diagonal[0])
    rise = max(float(direction @ correlation / max(direction @ joint, floor)), 0.0)
    end = coef + rise * direction
    end[free] += correction
    return end, t + rise
