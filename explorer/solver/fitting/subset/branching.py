"""The two children of each node: one fixes an open column j, and the other drops it.

Fixing j changes no fit. Dropping it is one step of Gaussian elimination, the reverse sweep. With
the multipliers m = H_·j/H_jj,

    RSS ← RSS + b_j²/H_jj,    b ← b − m·b_j,    H ← H − m·H_j·

If j depends on the others, the same step on H + N/ε has a limit as ε → 0. The multipliers are then
m = N_·j/N_jj, the RSS stays, and each M of H and N gains one more term:

    M ← M − m·M_j· − (M_·j − m·M_jj)·mᵀ

The vectors are worked out for every child, and the matrices only for those that survive the bound.
"""

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.subset.nodes import IN_NULL_SPACE, MOST_CANCELLATION, Nodes, drop_costs


class Branching:
    """Of 2n children, the first n fix each node's open column at position `j`; the rest drop it.

    `dataset`, `fixed`, `rss`, `costs` and `inaccurate` cover all 2n. `column` is the one branched
    on.
    """

    def __init__(self, nodes: Nodes, j: Index) -> None:
        self._nodes, self._j, self._each = nodes, j, np.arange(len(nodes))
        at = self._each, j
        self.column = nodes.columns[at]
        inaccurate = self._eliminate()
        self._coef, self._fresh_diagonal = (
            self._closed(nodes.coef),
            self._closed(nodes.fresh_diagonal),
        )
        self._dropped_coef = self._coef - self._multipliers * nodes.coef[at][:, None]
        diagonals = self._dropped_diagonals()
        inaccurate |= (
            self._fresh_diagonal > MOST_CANCELLATION * np.maximum(diagonals[:, 0], 1)
        ).any(axis=1)

        self.dataset = np.concatenate([nodes.dataset, nodes.dataset])
        self.fixed = np.concatenate([nodes.fixed + 1, nodes.fixed])
        self.rss = np.concatenate([nodes.rss, nodes.rss + nodes.costs[at]])
        self.costs = np.concatenate(
            [self._closed(nodes.costs), drop_costs(self._dropped_coef, diagonals)]
        )
        self.inaccurate = np.concatenate([np.zeros_like(inaccurate), inaccurate])

    def _closed(self, values: np.ndarray) -> np.ndarray:
        """Values on the open columns, with the last taking the place of j."""
        shorter = values.copy()
        shorter[self._each, ..., self._j] = values[..., -1]
        return shorter[..., :-1]

    def _eliminate(self) -> Mask:
        """Find M_j·, m and M_·j − m·M_jj. Returns where N_jj is too small to divide by."""
        row = self._nodes.matrices[self._each, :, self._j]
        pivot, self._row = row[self._each, :, self._j][..., None], self._closed(row)
        self._multipliers = self._row[:, 0] / pivot[:, 0]
        # It is zero unless j is dependent.
        self._remainder: Array | None = None
        if row.shape[1] == 1:
            return np.zeros(len(row), dtype=bool)
        dependent = pivot[:, 1] > IN_NULL_SPACE
        self._multipliers = np.where(dependent, self._row[:, 1] / pivot[:, 1], self._multipliers)
        self._row[:, 1] *= dependent
        if dependent.any():
            self._remainder = self._row - pivot * self._multipliers[:, None]
        return np.asarray(dependent & (pivot[:, 1] * MOST_CANCELLATION < 1))[:, 0]

    def _dropped_diagonals(self) -> Array:
        change = self._row if self._remainder is None else self._row + self._remainder
        return np.asarray(self._closed(self._nodes.diagonals) - self._multipliers[:, None] * change)

    def children(self, alive: Index) -> Nodes:
        """The children at these rising positions among the 2n."""
        nodes, rows = self._nodes, np.arange(len(alive))
        parent, split = alive % len(nodes), int(np.searchsorted(alive, len(nodes)))
        dropping, j = parent[split:], self._j[parent]

        matrices = nodes.matrices[parent]
        matrices[rows, :, j] = matrices[:, :, -1]
        matrices[rows, :, :, j] = matrices[..., -1]
        matrices, multipliers = matrices[..., :-1, :-1], self._multipliers[dropping]
        matrices[split:] -= np.einsum("ni,nkj->nkij", multipliers, self._row[dropping])
        if self._remainder is not None:
            matrices[split:] -= np.einsum("nki,nj->nkij", self._remainder[dropping], multipliers)

        support = nodes.support[parent]
        support[rows[split:], self.column[dropping]] = False
        return Nodes(
            self.dataset[alive],
            support,
            self.fixed[alive],
            self.rss[alive],
            self._closed(nodes.columns)[parent],
            np.concatenate([self._coef[parent[:split]], self._dropped_coef[dropping]]),
            self.costs[alive],
            self._fresh_diagonal[parent],
            matrices,
        )
