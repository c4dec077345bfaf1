"""The exact path of RSS(b) + λ·max|b| as λ falls.

Coefficients on the cube's faces share one magnitude t, and act as a single column. The others are
free, and fit what that column leaves. λ/2 is the sum of the pulls on those at the faces.
"""

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.fitting.core.least_squares import LeastSquares


def cube_knots(squares: LeastSquares) -> tuple[Array, Array]:
    """λ at each knot and the answers there, for a lone set."""
    xy, lengths, varies = squares.xy[0], squares.lengths[0], squares.varies[0]
    signs = np.where(xy < 0, -1.0, 1.0) * varies
    coef, pull, t = np.zeros_like(xy), xy, 0.0
    lams, coefs = [2 * float(signs @ xy)], [coef]
    for _ in range(100 + 50 * len(xy)):
        if lams[-1] == 0:
            break
        end, end_t = _end(squares, signs, coef, pull, t)
        end_pull = squares.pull(end[None, None])[0, 0]
        noise = 1e-13 * np.sqrt(squares.yy[0]) + 4 * EPS * np.abs(end) @ lengths

        # A column leaves its face when its pull turns inwards, and joins one on reaching ±t.
        held, side = signs != 0, np.sign(end)
        room = np.maximum(np.where(held, signs * pull / lengths, (t - side * coef) * lengths), 0)
        gap = np.where(held, -signs * end_pull / lengths, (np.abs(end) - end_t) * lengths)
        shares = np.where(varies & (gap > noise), room / (room + gap), 1.0)
        share = float(shares.min())
        column = int((shares <= share * (1 + 1e-12)).argmax())

        t += share * (end_t - t)
        pull = pull + share * (end_pull - pull)
        coef = np.where(held, signs * t, np.clip(coef + share * (end - coef), -t, t))
        if share < 1:
            signs[column] = 0 if held[column] else side[column]
            coef[column] = coef[column] if held[column] else side[column] * t
        lams.append(lams[-1] * (1 - share))
        coefs.append(coef)
    return np.array(lams), np.array(coefs)


def _end(
    squares: LeastSquares, signs: Array, coef: Array, pull: Array, t: float
) -> tuple[Array, float]:
    """The answer and its t at λ = 0, were no column to change sides on the way."""
    free = np.flatnonzero((signs == 0) & squares.varies[0])
    joint = squares.times(signs[None, None])[0, 0]
    gram = squares.block(free[None])[0]
    gram = gram + np.diag(16 * EPS * gram.diagonal())
    correction, given_up = np.linalg.solve(gram, np.stack([pull[free], joint[free]], axis=1)).T
    direction = signs.copy()
    direction[free] = -given_up
    floor = EPS * (direction**2 @ squares.diagonal[0])
    rise = max(float(direction @ pull / max(direction @ joint, floor)), 0.0)
    end = coef + rise * direction
    end[free] += correction
    return end, t + rise
