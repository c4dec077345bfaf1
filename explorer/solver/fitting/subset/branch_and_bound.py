"""Best subsets of every size by branch and bound, thousands of nodes at a time.

A node is a set of columns, some fixed and the rest open, and stands for every subset that keeps the
fixed ones. It branches on its most useful open column: fix it, or drop it. Dropping column j costs
b_j²/H_jj, with H the inverse Gram matrix. So any r drops cost at least the r-th smallest of these,
and at least their sum times the smallest eigenvalue of the correlations. Near the leaves,
trying every subset is cheaper than bounding them.
"""

from math import comb

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.subset.incumbents import Incumbents
from explorer.solver.fitting.subset.leaves import every_rss
from explorer.solver.fitting.subset.nodes import IN_NULL_SPACE, Nodes, drop_costs

# Matrix entries in a batch of nodes. Larger batches are split, and searched depth first.
_BATCH = 400_000
# A node costs about as much as this many entries, beside those of its matrices.
_OVERHEAD = 60
# Work after which a size that is known to be tied is searched for better subsets only.
_PATIENCE = 2e7
# A drop that divides some H_jj by more than this cancels too many digits for an update.
_CANCELLING = 1e4
# A node with few open columns has all its subsets tried if the bounds leave this share of them,
# and one with very few has in any case.
_FEW_OPEN = 14
_VERY_FEW_OPEN = 7
_CROWDED = 0.1
# Subsets tried at a time.
_LEAVES = 1 << 18
# A subset tried in that way costs about as much as this many entries.
_LEAF = 0.5


class Search:
    """Improves `records` for the sizes that `wanted`, (sets, sizes), marks."""

    def __init__(self, squares: LeastSquares, records: Incumbents, wanted: Mask) -> None:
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
                if nodes.coef.shape[1] <= _FEW_OPEN:
                    nodes = self._exhaust(nodes)
                if len(nodes.rss):
                    self.work += entries * len(nodes.rss) / count / len(self.wanted)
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

    def _crowding(self, nodes: Nodes) -> Array:
        """Roughly what share of each node's subsets the bounds cannot rule out."""
        width = nodes.coef.shape[1]
        drops = np.arange(1, width + 1)
        bar = self.bar[nodes.owner[:, None], nodes.fixed[:, None] + width - drops]
        each_drop = self.smallest[nodes.owner] * nodes.costs.mean(axis=1)
        typical = np.maximum(nodes.costs.max(axis=1)[:, None], each_drop[:, None] * drops)
        shares = np.array([comb(width, r) / 2**width for r in drops])
        return np.asarray((nodes.rss[:, None] + typical < bar) @ shares)

    def _exhaust(self, nodes: Nodes) -> Nodes:
        """Try every subset under a node where that is quick and accurate. Returns the others."""
        width = nodes.coef.shape[1]
        null = nodes.matrices[:, 1:].diagonal(axis1=2, axis2=3) > IN_NULL_SPACE
        left = np.asarray(null.any(axis=(1, 2)))
        if width > _VERY_FEW_OPEN:
            left |= self._crowding(nodes) < _CROWDED
        drops = np.bitwise_count(np.arange(1 << width)).astype(np.intp)
        ready, together = np.flatnonzero(~left), _LEAVES >> width
        self.work += _LEAF * len(drops) * len(ready) / len(self.wanted)
        for start in range(0, len(ready), together):
            rows = ready[start : start + together]
            some = nodes.take(rows)
            rss, shrinkage = every_rss(some)
            left[rows] = shaky = ~(shrinkage <= _CANCELLING)
            bar = self.bar[some.owner, some.fixed + np.arange(width, -1, -1)[:, None]]
            # A node's own subset was offered when the node was made.
            bar[0] = bar[:, shaky] = -np.inf
            case, node = np.divmod(np.flatnonzero(rss < bar.take(drops, axis=0)), len(rows))
            if len(node):
                support = some.support[node]
                kept = (case[:, None] >> np.arange(width)[::-1]) & 1 == 0
                np.put_along_axis(support, some.columns[node], kept, axis=1)
                self.records.offer(some.owner[node], support, rss[case, node])
                self._set_bar()
        return nodes if left.all() else nodes.take(np.flatnonzero(left))

    def _children(self, nodes: Nodes) -> Nodes:
        count, last = len(nodes.rss), nodes.coef.shape[1] - 1
        # Nearly dependent columns go first, so that few nodes need to be made afresh.
        diagonals = nodes.matrices.diagonal(axis1=2, axis2=3)
        inflated = (
            diagonals[:, 0] > _CANCELLING * np.maximum(diagonals[:, 0].min(axis=1), 1)[:, None]
        )
        if diagonals.shape[1] > 1 and self.work > _PATIENCE:
            # In a long search dependent ones do too, as `_exhaust` takes no node with any open.
            inflated |= diagonals[:, 1] > IN_NULL_SPACE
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
