"""Local minima of the loss along the curved edge of a ball.

The edge is cut into eighths at the axes and the diagonals. Each eighth is followed by the
magnitude x that changes faster along it, so the other, y, is a well-conditioned function of x.
"""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import SMALLEST, Array, Index
from explorer.solver.penalty import Separable
from explorer.solver.plane.choice import by_problem
from explorer.solver.plane.loss import Gram
from explorer.solver.roots import find_root

# A concave edge can hide a minimum close to a tip or a diagonal, so nodes crowd both ends.
_CROWDED = np.geomspace(1e-7, 1 / 12, 16, endpoint=False)
_CONVEX_NODES = np.linspace(0, 1, 9)
_FINER = np.linspace(0, 1, 25)


@dataclass(frozen=True)
class _Arcs:
    """One eighth a row, reflected into the first quadrant. Every array is a column."""

    penalty: Separable
    t: Array
    ols_x: Array
    ols_y: Array
    weight_x: Array
    weight_y: Array
    coupling: Array

    def take(self, rows: Index) -> "_Arcs":
        t = self.t if len(self.t) == 1 else self.t[rows]
        columns = (self.ols_x, self.ols_y, self.weight_x, self.weight_y, self.coupling)
        return _Arcs(self.penalty, t, *(column[rows] for column in columns))

    def other(self, x: Array) -> Array:
        diagonal = self.penalty.diagonal(self.t)
        own_side = x < diagonal if self.penalty.convex else x > diagonal
        return np.where(own_side, self.penalty.partner(x, self.t), diagonal)

    def rise(self, x: Array) -> Array:
        """Half the loss's derivative along the arc, or a stand-in with the same useful sign."""
        y = self.other(x)
        fall = self.penalty.tradeoff(x, y)
        dx, dy = x - self.ols_x, y - self.ols_y
        rise = (self.weight_x * dx + self.coupling * dy) - fall * (
            self.weight_y * dy + self.coupling * dx
        )
        if not self.penalty.convex:
            return rise
        # The part of a convex edge that faces OLS holds the answer and no other stationary
        # point. Elsewhere, point the search towards that part.
        return np.where(fall * dx + dy <= 0, rise, x * self.ols_y - y * self.ols_x)


def arc_minima(penalty: Separable, gram: Gram, ols: Array, t: Array) -> Array:
    """Every local minimum off the axes: (problems, most found, 2), padded with NaN."""
    owner, signs = gram.quadrants(ols)
    axis = np.repeat([0, 1], len(owner))
    owner, signs = np.tile(owner, 2), np.tile(signs, (2, 1))
    z, rows = signs * ols[owner], np.arange(len(owner))
    arcs = _Arcs(
        penalty,
        # A shared budget shares its nodes, which is most of the work in a map of many points.
        t[:1, None] if (t == t[:1]).all() else t[owner, None],
        z[rows, axis, None],
        z[rows, 1 - axis, None],
        gram.diagonal[axis, None],
        gram.diagonal[1 - axis, None],
        gram.cross * signs[:, :1] * signs[:, 1:],
    )
    nodes = _nodes(penalty, arcs.t)
    rise = arcs.rise(nodes)
    nodes = np.broadcast_to(nodes, rise.shape)
    rows, cell = _upturns(rise)

    picked = rows
    if not penalty.convex:
        # A thin ellipse can touch twice within a few cells, so look closer round each find.
        low = nodes[rows, np.maximum(cell - 1, 0), None]
        high = nodes[rows, np.minimum(cell + 2, nodes.shape[1] - 1), None]
        nodes = low + (high - low) * _FINER
        nodes[:, -1:] = high
        rise = arcs.take(rows).rise(nodes)
        picked, cell = _upturns(rise)
        rows = rows[picked]

    arcs = arcs.take(rows)
    x = find_root(
        arcs.rise,
        *(table[picked, end, None] for table in (nodes, rise) for end in (cell, cell + 1)),
    )
    at_tip = (x >= penalty.reach(arcs.t)) & (not penalty.convex)
    pairs = np.where(at_tip, np.nan, np.maximum(np.hstack([x, arcs.other(x)]), SMALLEST))
    points = signs[rows] * np.where(axis[rows, None] == 0, pairs, pairs[:, ::-1])
    return by_problem(len(ols), owner[rows], points)


def _nodes(penalty: Separable, t: Array) -> Array:
    """Rising values of x that cover an eighth."""
    diagonal, reach = penalty.diagonal(t), penalty.reach(t)
    if penalty.convex:
        return diagonal * _CONVEX_NODES
    span = np.log(reach) - np.log(diagonal)
    even = np.linspace(0, 1, int(np.clip(4 * span.max(initial=0), 13, 1500)))
    nodes: Array = reach * np.exp(
        -span * np.sort(np.concatenate([_CROWDED, even, 1 - _CROWDED]))[::-1]
    )
    nodes[:, :1] = diagonal
    return nodes


def _upturns(rise: Array) -> tuple[Index, Index]:
    """The (row, cell) of each place where the loss stops falling."""
    before, after = rise[:, :-1], rise[:, 1:]
    rows, cells = np.nonzero((before <= 0) & (after >= 0) & (before < after))
    return rows, cells
