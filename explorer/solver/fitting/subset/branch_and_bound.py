"""Best subsets of every size by branch and bound, thousands of nodes at a time.

It follows Furnival and Wilson's leaps and bounds (1974). A search that runs to its end has ruled
out every subset but the incumbents.

A node is a set of columns, some fixed and the rest open, and stands for every subset that keeps the
fixed ones. Each round takes a batch of nodes through three steps:

1. Branch on the most useful open column: fix it, or drop it (`branching.py`).
2. Bound. Dropping column j raises the RSS by d_j = b_j²/H_jj, with H the inverse Gram matrix. So
   any r drops raise it by at least max(d₍ᵣ₎, μ·(d₍₁₎ + … + d₍ᵣ₎)), where d₍₁₎ ≤ d₍₂₎ ≤ … and μ is
   the smallest eigenvalue of the correlations.
3. Prune each child whose lower bound reaches the upper bound, the incumbent's RSS, at every size.

Near the leaves, trying every subset is cheaper than bounding them (`leaves.py`).
"""

from math import comb

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.subset.branching import Branching
from explorer.solver.fitting.subset.incumbents import Incumbents
from explorer.solver.fitting.subset.leaves import every_rss
from explorer.solver.fitting.subset.nodes import IN_NULL_SPACE, MOST_CANCELLATION, Nodes

# Work is counted in matrix entries. Larger batches than this are split, and searched depth first.
_BATCH = 400_000
# The work of a node beside that of its matrices, and of a subset that is enumerated.
_NODE_WORK = 60
_LEAF_WORK = 0.5
# Work after which a size that is known to be tied is searched for better subsets only.
_LONG_SEARCH = 2e7
# A node with few open columns has all its subsets tried if the bounds leave this share of them,
# and one with very few has in any case.
_FEW_OPEN = 14
_VERY_FEW_OPEN = 7
_SURVIVING_SHARE = 0.1
# Subsets tried at a time.
_LEAVES = 1 << 18


class BranchAndBound:
    """Improves `incumbents` for the sizes that `wanted`, (data sets, sizes), marks."""

    def __init__(self, squares: LeastSquares, incumbents: Incumbents, wanted: Mask) -> None:
        self.squares, self.incumbents, self.wanted = squares, incumbents, wanted
        self.least_eigenvalue = squares.independent * squares.spectrum.smallest**2
        self.work = 0.0
        self._update_upper_bound()

    def run(self, limit: float) -> Mask:
        """Search until done, or for `limit` matrix entries a data set. Returns the sizes proved."""
        stack = [Nodes.roots(self.squares)]
        while stack and self.work < limit:
            nodes = stack.pop()
            count = len(nodes)
            entries = nodes.matrices.size + _NODE_WORK * count
            if entries > _BATCH and count > 1:
                stack += [nodes.take(slice(count // 2, None)), nodes.take(slice(count // 2))]
            elif count and nodes.open:
                if nodes.open <= _FEW_OPEN:
                    nodes = self._enumerate(nodes)
                if len(nodes):
                    self.work += entries * len(nodes) / count / len(self.wanted)
                    stack.append(self._branch_and_prune(nodes))
        unproved = np.zeros(self.upper_bound.size, dtype=bool)
        for nodes in stack:
            promising, positions = self._bound(nodes)
            unproved[positions[promising]] = True
        return self.wanted & ~unproved.reshape(self.upper_bound.shape)[:, : self.wanted.shape[1]]

    def _branch_and_prune(self, nodes: Nodes) -> Nodes:
        branching = Branching(nodes, self._branching_column(nodes))
        self._offer_dropped(nodes, branching)
        alive = np.flatnonzero(self._bound(branching)[0].any(axis=1) | branching.inaccurate)
        children = branching.children(alive)
        if branching.inaccurate.any():
            self._recompute(children, np.flatnonzero(branching.inaccurate[alive]))
        return children

    def _branching_column(self, nodes: Nodes) -> Index:
        """The open column that costs most to drop, so that one child is soon pruned."""
        # Nearly dependent columns go first, so that few nodes need to be recomputed.
        diagonals = nodes.diagonals
        least = np.maximum(diagonals[:, 0].min(axis=1, keepdims=True), 1)
        first = diagonals[:, 0] > MOST_CANCELLATION * least
        if diagonals.shape[1] > 1 and self.work > _LONG_SEARCH:
            # In a long search dependent ones do too, as no node with any open can be enumerated.
            first |= diagonals[:, 1] > IN_NULL_SPACE
        return np.asarray(np.where(first, np.inf, nodes.costs).argmax(axis=1))

    def _bound(self, nodes: Nodes | Branching) -> tuple[Mask, Index]:
        """Whether 1, 2, … more drops could get under the upper bound, and its place for each."""
        rise = np.sort(nodes.costs, axis=1)
        rise = np.maximum(rise, self.least_eigenvalue[nodes.dataset, None] * rise.cumsum(axis=1))
        start = nodes.dataset * self.upper_bound.shape[1] + nodes.fixed
        positions = start[:, None] + np.arange(rise.shape[1])[::-1]
        return nodes.rss[:, None] + rise < self.upper_bound.take(positions), positions

    def _update_upper_bound(self) -> None:
        """The RSS below which a subset of a size could win, tie, or be too close to call."""
        incumbents = self.incumbents
        ties_known = incumbents.tied & (self.work > _LONG_SEARCH)
        bound = incumbents.rss + np.where(ties_known, -1, 1) * incumbents.tolerance()
        if incumbents.ill_conditioned:
            bound += incumbents.uncertainty() * ~incumbents.undecided()
        bound = np.where(self.wanted, np.fmin(bound, incumbents.best_of_smaller()), -np.inf)
        self.upper_bound = np.full((len(bound), self.squares.xy.shape[1] + 1), -np.inf)
        self.upper_bound[:, 1 : bound.shape[1]] = bound[:, 1:]

    def _offer(self, dataset: Index, support: Mask, rss: Array) -> None:
        if len(dataset):
            self.work += _NODE_WORK * len(dataset) / len(self.wanted)
            self.incumbents.offer(dataset, support, rss)
            self._update_upper_bound()

    def _offer_dropped(self, nodes: Nodes, branching: Branching) -> None:
        """Offer each node's columns, less the one branched on, as a subset."""
        rss, inaccurate = branching.rss[len(nodes) :], branching.inaccurate[len(nodes) :]
        bound = self.upper_bound[nodes.dataset, nodes.fixed + nodes.open - 1]
        good = np.flatnonzero((rss < bound) & ~inaccurate)
        support = nodes.support[good]
        support[np.arange(len(good)), branching.column[good]] = False
        self._offer(nodes.dataset[good], support, rss[good])

    def _recompute(self, nodes: Nodes, rows: Index) -> None:
        self.work += _NODE_WORK * len(rows) * nodes.support.shape[1] ** 2 / len(self.wanted)
        nodes.recompute(self.squares, rows)
        rows = rows[nodes.support[rows].sum(axis=1) < self.wanted.shape[1]]
        self._offer(nodes.dataset[rows], nodes.support[rows], nodes.rss[rows])

    def _surviving_share(self, nodes: Nodes) -> Array:
        """Roughly what share of each node's subsets the bounds cannot rule out."""
        drops = np.arange(1, nodes.open + 1)
        bound = self.upper_bound[nodes.dataset[:, None], nodes.fixed[:, None] + nodes.open - drops]
        each_drop = self.least_eigenvalue[nodes.dataset] * nodes.costs.mean(axis=1)
        typical = np.maximum(nodes.costs.max(axis=1)[:, None], each_drop[:, None] * drops)
        shares = np.array([comb(nodes.open, r) / 2**nodes.open for r in drops])
        return np.asarray((nodes.rss[:, None] + typical < bound) @ shares)

    def _enumerate(self, nodes: Nodes) -> Nodes:
        """Try every subset under a node where that is quick and accurate. Returns the others."""
        width = nodes.open
        left = np.asarray((nodes.diagonals[:, 1:] > IN_NULL_SPACE).any(axis=(1, 2)))
        if width > _VERY_FEW_OPEN:
            left |= self._surviving_share(nodes) < _SURVIVING_SHARE
        drops = np.bitwise_count(np.arange(1 << width)).astype(np.intp)
        ready, batch_size = np.flatnonzero(~left), _LEAVES >> width
        self.work += _LEAF_WORK * len(drops) * len(ready) / len(self.wanted)
        for start in range(0, len(ready), batch_size):
            rows = ready[start : start + batch_size]
            some = nodes.take(rows)
            rss, cancellation = every_rss(some)
            left[rows] = inaccurate = ~(cancellation <= MOST_CANCELLATION)
            bound = self.upper_bound[some.dataset, some.fixed + np.arange(width, -1, -1)[:, None]]
            # A node's own subset was offered when the node was made.
            bound[0] = bound[:, inaccurate] = -np.inf
            case, node = np.divmod(np.flatnonzero(rss < bound.take(drops, axis=0)), len(rows))
            support = some.support[node]
            kept = (case[:, None] >> np.arange(width)[::-1]) & 1 == 0
            np.put_along_axis(support, some.columns[node], kept, axis=1)
            self._offer(some.dataset[node], support, rss[case, node])
        return nodes if left.all() else nodes.take(np.flatnonzero(left))
