"""Best subsets of every size by branch and bound, thousands of nodes at a time.

A node is a set of columns, some fixed and the rest open, and stands for every subset that keeps the
fixed ones. It branches on its most useful open column: fix it, or drop it. Dropping column j costs
b_j²/H_jj, with H the inverse Gram matrix. So any r drops cost at least the r-th smallest of these,
and at least their sum times the smallest eigenvalue of the correlations.
"""

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.nodes import IN_NULL_SPACE, Nodes, drop_costs
from explorer.solver.fitting.records import Records
from explorer.solver.fitting.squares import Squares

# Matrix entries in a batch of nodes. Larger batches are split, and searched depth first.
_BATCH = 400_000
# A node costs about as much as this many entries, beside those of its matrices.
_OVERHEAD = 60
# Work after which a size that is known to be tied is searched for better subsets only.
_PATIENCE = 2e7
# A drop that divides some H_jj by more than this cancels too many digits for an update.
_CANCELLING = 1e4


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
        stack = [Nodes.roots(self.squares)]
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

    def _prospects(
        self, owner: Index, fixed: Index, rss: Array, costs: Array
    ) -> tuple[Mask, Index]:
        """Whether 1, 2, … more drops could pass the bar, and the bar's place for each."""
        least = np.sort(costs, axis=1)
        least = np.maximum(least, self.smallest[owner, None] * least.cumsum(axis=1))
        places = (owner * self.bar.shape[1] + fixed)[:, None] + np.arange(costs.shape[1])[::-1]
        return rss[:, None] + least < self.bar.take(places), places

    def _children(self, nodes: Nodes) -> Nodes:
        count, last = len(nodes.rss), nodes.coef.shape[1] - 1
        # Nearly dependent columns go first, so that few nodes need to be made afresh.
        diagonals = nodes.matrices.diagonal(axis1=2, axis2=3)
        inflated = (
            diagonals[:, 0] > _CANCELLING * np.maximum(diagonals[:, 0].min(axis=1), 1)[:, None]
        )
        each, j = np.arange(count), np.where(inflated, np.inf, nodes.costs).argmax(axis=1)
        column, dropped_rss = nodes.columns[each, j], nodes.rss + nodes.costs[each, j]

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
            null = pivot[:, 1] > IN_NULL_SPACE
            lead = np.where(null, line[:, 1] / pivot[:, 1], lead)
            line[:, 1] *= null
        # Each matrix M becomes M − lead·lineᵀ − skew·leadᵀ, and skew is 0 off the null space.
        skew = line - pivot * lead[:, None] if null.any() else None
        before = without(diagonals)
        diagonals = before - lead[:, None] * (line if skew is None else line + skew)
        shaky = (before[:, 0] > _CANCELLING * np.maximum(diagonals[:, 0], 1)).any(axis=1)
        shaky |= (null & (pivot[:, -1] * _CANCELLING < 1))[:, 0]
        self._record(nodes, column, np.where(shaky, np.inf, dropped_rss))
        coef, costs = without(nodes.coef), without(nodes.costs)
        moved = coef - lead * nodes.coef[each, j, None]

        owner, fixed = np.tile(nodes.owner, 2), np.concatenate([nodes.fixed + 1, nodes.fixed])
        rss = np.concatenate([nodes.rss, dropped_rss])
        costs = np.concatenate([costs, drop_costs(moved, diagonals)])
        shaky = np.concatenate([np.zeros(count, dtype=bool), shaky])
        alive = np.flatnonzero(self._prospects(owner, fixed, rss, costs)[0].any(axis=1) | shaky)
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
        children = Nodes(
            owner[alive],
            support,
            fixed[alive],
            rss[alive],
            without(nodes.columns)[parent],
            np.concatenate([coef[parent[:split]], moved[dropping]]),
            costs[alive],
            matrices,
        )
        if shaky.any():
            self._refresh(children, np.flatnonzero(shaky[alive]))
        return children

    def _refresh(self, nodes: Nodes, rows: Index) -> None:
        self.work += _OVERHEAD * len(rows) * nodes.support.shape[1] ** 2 / len(self.wanted)
        nodes.refresh(self.squares, rows)
        rows = rows[nodes.support[rows].sum(axis=1) < self.wanted.shape[1]]
        if len(rows):
            self.records.offer(nodes.owner[rows], nodes.support[rows], nodes.rss[rows])
            self._set_bar()

    def _record(self, nodes: Nodes, column: Index, rss: Array) -> None:
        """Offer each node's columns, less `column`, as a subset."""
        good = np.flatnonzero(rss < self.bar[nodes.owner, nodes.fixed + nodes.coef.shape[1] - 1])
        if len(good):
            support = nodes.support[good]
            support[np.arange(len(good)), column[good]] = False
            self.records.offer(nodes.owner[good], support, rss[good])
            self._set_bar()
