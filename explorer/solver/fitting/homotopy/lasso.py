"""The exact path of RSS(b) + λ·Σ w|b| as λ falls, for every set of a stack in step.

Write h = λ/2. While the same columns A are active, with signed weights s, each unit that h falls
adds slope = G_AA⁻¹s to b and takes drift = G·slope from the pull Xᵀ(y − Xb). The next knot is the
largest h at which a coefficient reaches 0 or a pull reaches h·w. Each stretch starts from the last
knot rather than from a fresh solve, which on nearly dependent columns would make the path jump.
"""

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.homotopy.active_set import Active
from explorer.solver.fitting.homotopy.lone import lone_knots


def diamond_knots(squares: LeastSquares, positive: Array, negative: Array) -> tuple[Array, Array]:
    """λ at each knot, (sets, knots), and the answers there, for these weights of each sign."""
    lengths, steps = squares.lengths, 100 + 50 * squares.table.shape[1]
    symmetric = np.array_equal(positive, negative)
    noise, rounding = 1e-13 * np.sqrt(squares.yy)[:, None] * lengths, 4 * EPS * lengths
    # −sign(b)·G_jj for an active column, else 0. It turns a coefficient into a pull.
    against = np.zeros_like(lengths)
    coef, pull = np.zeros_like(lengths), squares.xy
    demand = np.where(np.abs(pull) > noise, np.maximum(pull / positive, -pull / negative), 0.0)
    level = demand.max(axis=1, keepdims=True)
    if len(level) == 1 and symmetric and level[0, 0] > 0:
        path = lone_knots(squares, positive[0], noise[0], float(level[0, 0]), steps)
        if path is not None:
            return path[0][None], path[1][None]
    active = Active(squares)
    levels, coefs = [], []
    for _ in range(steps):
        slope, drift = active.direction()
        end, rest = coef + level * slope, pull - level * drift

        # `gap` is how far a column would break its condition at h = 0, and `rate` is how fast h
        # mends that. A column in the span of the active ones has no gap, so it never enters.
        inside, side = against != 0, np.copysign(1.0, rest)
        weight = positive if symmetric else np.where(rest > 0, positive, negative)
        gap = np.where(inside, against * end, side * rest)
        rate = np.maximum(np.where(inside, against * slope, weight - side * drift), 1e-100)
        breaks = gap > noise + rounding * np.vecdot(np.abs(end), lengths)[:, None]
        if active.used == active.slots < active.free:
            breaks &= inside | active.has_room()
        reached = (gap * breaks / rate).max(axis=1, keepdims=True)
        fall = (level - reached) * (reached < level * (1 - 1e-14))
        level = np.where(fall, reached, level)
        coef, pull = coef + fall * slope, pull - fall * drift
        coef *= against * coef < -noise
        levels.append(level)
        coefs.append(coef)

        going = level.nonzero()[0]
        if not len(going):
            break
        # Tied events go one at a time, the earliest column first, which cannot cycle.
        column = (breaks & (gap + noise >= level * (1 - 2e-14) * rate)).argmax(axis=1)
        leaves = inside[going, column[going]]
        leaving, entering = going[leaves], going[~leaves]
        if len(leaving):
            coef[leaving, column[leaving]] = against[leaving, column[leaving]] = 0
            active.drop(leaving, column)
        if len(entering):
            at = entering, column[entering]
            sign = side[at]
            against[at] = -sign * squares.diagonal[at]
            active.add(entering, column, sign * weight[at])
    if len(levels) == 1:
        levels, coefs = 2 * levels, 2 * coefs
    return 2 * np.concatenate(levels, axis=1), np.stack(coefs, axis=1)
