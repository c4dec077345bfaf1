"""Best subsets of every size by branch and bound, thousands of nodes at a time.

A node is a set of columns, some fixed and the rest open, and stands for every subset that keeps the
fixed ones. It branches on its most useful open column: fix it, or drop it. Dropping column j costs
b_j²/H_jj, with H the inverse Gram matrix. So any r drops cost at least the r-th smallest of these,
and at least their sum times the smallest eigenvalue of the correlations.
"""

from dataclasses import dataclass, fields

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.records import Records
from explorer.solver.fitting.squares import Squares

# Matrix entries in a batch of nodes. Larger batches are split, and searched depth first.
_BATCH = 400_000
# A node costs about as much as this many entries, beside those of its matrices.
_OVERHEAD = 60
# Work after which a size that is known to be tied is searched for better subsets only.
_PATIENCE = 2e7
_IN_NULL_SPACE = 1e-10


@dataclass(frozen=True)
class _Nodes:
    """A node a row, each with the same number of open columns, on which the last four fields are.

    With dependent columns, the inverse is the limit of H + N/ε. `matrices` then holds N, the
    projector on the null space, after H. A column that N involves can be dropped at no cost.
    """

    owner: Index
    support: Mask
    fixed: Index
    rss: Array
    columns: Index
    coef: Array
    costs: Array
    matrices: Array

    def take(self, rows: slice) -> "_Nodes":
        return _Nodes(*(getattr(self, field.name)[rows] for field in fields(self)))


class Search:
    """Improves `records` for the sizes that `wanted`, (sets, sizes), marks."""

    def __init__(self, squares: Squares, records: Records, wanted: Mask) -> None:
        self.squares, self.records, self.wanted = squares, records, wanted
        values = squares.spectrum[0]
        self.smallest = np.where(squares.independent, np.where(values, values, 1).min(axis=1), 0)
        self.work = 0.0
        self._set_bar()

    def run(self, limit: float) -> Mask:
        """Search until done, or for `limit` matrix entries a set. Returns the sizes proved."""
        stack = [self._roots()]
        while stack and self.work < limit:
            nodes = stack.pop()
            count = len(nodes.rss)
            entries = nodes.matrices.size + _OVERHEAD * count
            if entries > _BATCH and count > 1:
                stack += [nodes.take(slice(count // 2, None)), nodes.take(slice(count // 2))]
            elif count and nodes.coef.shape[1]:
                self.work += entries / len(self.wanted)
                stack.append(self._children(nodes))
        unproved = np.zeros(self.bar.size, dtype=bool)
        for nodes in stack:
            hopeful, places = self._prospects(nodes.owner, nodes.fixed, nodes.rss, nodes.costs)
            unproved[places[hopeful]] = True
        return self.wanted & ~unproved.reshape(self.bar.shape)[:, : self.wanted.shape[1]]

    def _set_bar(self) -> None:
        """The RSS below which a subset of each size is worth a look."""
        records = self.records
        settled = records.tied & (self.work > _PATIENCE)
        bar = np.minimum(records.rss + np.where(settled, -1, 1) * records.slack, records.smaller())
        self.bar = np.full((len(bar), self.squares.xy.shape[1] + 1), -np.inf)
        self.bar[:, 1 : bar.shape[1]] = np.where(self.wanted, bar, -np.inf)[:, 1:]

    def _roots(self) -> _Nodes:
        squares = self.squares
        sets, features = squares.xy.shape
        values, vectors = squares.spectrum
        matrices = [vectors / np.where(values, values, 1.0)[:, None] @ vectors.mT]
        if (squares.rank < features).any():
            matrices.append(np.eye(features) - vectors @ vectors.mT)
        stacked, fit = np.stack(matrices, axis=1), squares.solve(squares.xy)
        return _Nodes(
            np.arange(sets),
            np.ones((sets, features), dtype=bool),
            np.zeros(sets, dtype=np.intp),
            squares.yy - np.vecdot(fit, squares.xy),
            np.tile(np.arange(features), (sets, 1)),
            fit * squares.lengths,
            _costs(fit * squares.lengths, stacked.diagonal(axis1=2, axis2=3)),
            stacked,
        )

    def _prospects(
        self, owner: Index, fixed: Index, rss: Array, costs: Array
    ) -> tuple[Mask, Index]:
        """Whether 1, 2, … more drops could pass the bar, and the bar's place for each."""
        least = np.sort(costs, axis=1)
        least = np.maximum(least, self.smallest[owner, None] * least.cumsum(axis=1))
        places = (owner * self.bar.shape[1] + fixed)[:, None] + np.arange(costs.shape[1])[::-1]
        return rss[:, None] + least < self.bar.take(places), places

    def _children(self, nodes: _Nodes) -> _Nodes:
        count, last = len(nodes.rss), nodes.coef.shape[1] - 1
        each, j = np.arange(count), nodes.costs.argmax(axis=1)
        column, dropped_rss = nodes.columns[each, j], nodes.rss + nodes.costs[each, j]
        self._record(nodes, column, dropped_rss)

        def without(values: np.ndarray) -> np.ndarray:
            """The last open column takes the place of the one branched on."""
            shorter = values.copy()
            shorter[each, ..., j] = values[..., last]
            return shorter[..., :last]

        line = nodes.matrices[each, :, j]
        pivot, line = line[each, :, j][..., None], without(line)
        # Dropping moves b along `lead`, which is a null direction if there is one.
        lead, null = line[:, 0] / pivot[:, 0], np.zeros((count, 1), dtype=bool)
        if line.shape[1] > 1:
            null = pivot[:, 1] > _IN_NULL_SPACE
            lead = np.where(null, line[:, 1] / pivot[:, 1], lead)
            line[:, 1] *= null
        # Each matrix M becomes M − lead·lineᵀ − skew·leadᵀ, and skew is 0 off the null space.
        skew = line - pivot * lead[:, None] if null.any() else None
        diagonals = without(nodes.matrices.diagonal(axis1=2, axis2=3))
        diagonals = diagonals - lead[:, None] * (line if skew is None else line + skew)
        coef, costs = without(nodes.coef), without(nodes.costs)
        moved = coef - lead * nodes.coef[each, j, None]

        owner, fixed = np.tile(nodes.owner, 2), np.concatenate([nodes.fixed + 1, nodes.fixed])
        rss = np.concatenate([nodes.rss, dropped_rss])
        costs = np.concatenate([costs, _costs(moved, diagonals)])
        alive = np.flatnonzero(self._prospects(owner, fixed, rss, costs)[0].any(axis=1))
        parent, split = alive % count, int(np.searchsorted(alive, count))
        dropping, rows = parent[split:], np.arange(len(alive))

        matrices, support = nodes.matrices[parent], nodes.support[parent]
        matrices[rows, :, j[parent]] = matrices[:, :, last]
        matrices[rows, :, :, j[parent]] = matrices[..., last]
        matrices = matrices[..., :last, :last]
        matrices[split:] -= np.einsum("ni,nkj->nkij", lead[dropping], line[dropping])
        if skew is not None:
            matrices[split:] -= np.einsum("nki,nj->nkij", skew[dropping], lead[dropping])
        support[rows[split:], column[dropping]] = False
        return _Nodes(
            owner[alive],
            support,
            fixed[alive],
            rss[alive],
            without(nodes.columns)[parent],
            np.concatenate([coef[parent[:split]], moved[dropping]]),
            costs[alive],
            matrices,
        )

    def _record(self, nodes: _Nodes, column: Index, rss: Array) -> None:
        """Offer each node's columns, less `column`, as a subset."""
        good = np.flatnonzero(rss < self.bar[nodes.owner, nodes.fixed + nodes.coef.shape[1] - 1])
        if len(good):
            support = nodes.support[good]
            support[np.arange(len(good)), column[good]] = False
            self.records.offer(nodes.owner[good], support, rss[good])
            self._set_bar()


def _costs(coef: Array, diagonals: Array) -> Array:
    """The rise in RSS on dropping each open column alone."""
    costs = coef**2 / diagonals[:, 0]
    return (
        costs if diagonals.shape[1] == 1 else np.where(diagonals[:, 1] > _IN_NULL_SPACE, 0, costs)
    )
