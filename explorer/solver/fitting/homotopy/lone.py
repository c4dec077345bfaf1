"""The path of `diamond.py` for a lone set, where a step's cost is its count of NumPy calls.

The rules for each knot are the same. Without a stack, the level and the event are plain numbers,
and the active columns can be kept packed. Nearly dependent columns are left to `diamond.py`.
"""

from math import copysign, sqrt

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.homotopy.active_set import DELICATE


def lone_knots(
    squares: LeastSquares, weights: Array, noise: Array, level: float, steps: int
) -> tuple[Array, Array] | None:
    """λ at each knot from h = `level` down, and the answers; or None on a delicate pivot."""
    table, lengths, diagonal = squares.table[0], squares.lengths[0], squares.diagonal[0]
    slots, features = table.shape
    root, held = np.zeros((slots, slots)), np.empty((slots, slots))
    columns = np.empty(slots, dtype=np.intp)
    # For each active column: b, its signed weight, −sign(b)·G_jj, its noise, and its rounding.
    packed = np.zeros((5, slots))
    pull, used = squares.xy[0].copy(), 0
    levels, supports, values = [], [], []
    for _ in range(steps):
        inside, factor = columns[:used], root[:used, :used]
        coef, signed, against, least, rounding = packed[:, :used]
        slope = (factor @ signed) @ factor
        drift = slope @ held[:used] @ table if squares.wide else slope @ held[:used]
        end, rest = coef + level * slope, pull - level * drift

        side = np.copysign(1.0, rest)
        gap, rate = side * rest * (used < slots), weights - side * drift
        gap[inside], rate[inside] = against * end, against * slope
        np.maximum(rate, 1e-100, out=rate)
        breaks = gap > noise + np.abs(end).dot(rounding) * lengths
        levels_reached = gap * breaks / rate
        reached = float(levels_reached[levels_reached.argmax()])
        if reached < level * (1 - 1e-14):
            coef += (level - reached) * slope
            pull -= (level - reached) * drift
            level = reached
        coef *= against * coef < least
        levels.append(level)
        supports.append(inside.copy())
        values.append(coef.copy())
        if not level:
            break

        column = int((breaks & (gap + noise >= level * (1 - 2e-14) * rate)).argmax())
        order = inside.tolist()
        if column in order:
            slot, used = order.index(column), used - 1
            values[-1][slot] = 0
            # The last column takes the slot, and a reflection clears the leaver from other rows.
            mirror = factor[:, slot].copy()
            mirror[used] += copysign(sqrt(mirror.dot(mirror)), mirror[used])
            factor[:, slot] = factor[:, used]
            root[:used] -= np.einsum(
                "i,j->ij", mirror[:used] * (2 / mirror.dot(mirror)), mirror @ root[: used + 1]
            )
            root[:, used] = 0
            columns[slot], held[slot], packed[:, slot] = columns[used], held[used], packed[:, used]
            continue

        held[used] = table[:, column]
        along = factor @ (held[:used] @ held[used] if squares.wide else held[:used, column])
        whole, sign = float(diagonal[column]), float(side[column])
        left = whole - float(along.dot(along))
        if not left >= DELICATE * whole:
            return None
        root[used, :used], root[used, used] = along @ factor / -sqrt(left), 1 / sqrt(left)
        weight, error = sign * weights[column], 4 * EPS * lengths[column]
        columns[used], packed[:, used] = column, (0, weight, -sign * whole, -noise[column], error)
        used += 1

    coefs = np.zeros((len(levels), features))
    knots = np.repeat(np.arange(len(levels)), [len(support) for support in supports])
    coefs[knots, np.concatenate(supports)] = np.concatenate(values)
    return 2 * np.array(levels), coefs
