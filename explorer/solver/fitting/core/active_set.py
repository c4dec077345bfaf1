"""The columns in play on a piecewise-linear path, and a factor of their inverse Gram matrix."""

import numpy as np

from explorer.solver.arrays import EPS, Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares

# Flooring a pivot here lets a near-copy of an active column in, to push that column out.
_LEAST_PIVOT = 16 * EPS
# Below this pivot, updates would lose too many digits, and the factor is made afresh.
DELICATE = 1e-6


class Active:
    """Each set's active columns A, held in slots, with a `root` W for which WᵀW = G_AA⁻¹.

    W gains a row by Gram–Schmidt and loses one by a reflection, so its error does not grow as
    that of an updated inverse would. A free slot has a zero row and a zero column in W.
    """

    def __init__(self, squares: LeastSquares) -> None:
        sets, self.slots, self.free = squares.table.shape
        self.squares, self.each, self.used = squares, np.arange(sets), 0
        self.column = np.full((sets, self.slots), self.free)
        self.root = np.zeros((sets, self.slots, self.slots))
        # Each slot's column of the table, which is of X or of G.
        self.held = np.zeros_like(self.root)
        self.weights = np.zeros((sets, 1, self.slots))
        self.delicate: set[int] = set()

    def has_room(self) -> Mask:
        return np.asarray((self.column == self.free).any(axis=1, keepdims=True))

    def direction(self) -> tuple[Array, Array]:
        """G_AA⁻¹ times the weights, and G times that: (sets, features) each."""
        for index in list(self.delicate):
            self._refresh(index)
        root = self.root[:, : self.used, : self.used]
        solved = self.weights[..., : self.used] @ root.mT @ root
        slope = np.zeros((len(root), self.free + 1))
        slope[self.each[:, None], self.column[:, : self.used]] = solved[:, 0]
        image = solved @ self.held[:, : self.used]
        return slope[:, :-1], (image @ self.squares.table if self.squares.wide else image)[:, 0]

    def add(self, sets: Index, columns: Index, weights: Array) -> None:
        """Enter `columns[sets]`. The products run over all sets, which is cheaper than a copy."""
        root, held = self.root[:, : self.used, : self.used], self.held[:, : self.used]
        entering = self.squares.table[self.each, :, columns]
        if self.squares.wide:
            along = entering[:, None] @ held.mT @ root.mT
        else:
            along = held[self.each, None, :, columns] @ root.mT
        column, slot = columns[sets], self.column[sets].argmax(axis=1)
        whole = self.squares.diagonal[sets, column]
        left = 1 - np.vecdot(along, along)[sets, 0] / whole
        self.delicate.update(sets[left < DELICATE].tolist())
        pivot = np.sqrt(np.maximum(left, _LEAST_PIVOT) * whole)
        self.root[sets, slot, : self.used] = (along @ root)[sets, 0] / -pivot[:, None]
        self.root[sets, slot, slot] = 1 / pivot
        self.held[sets, slot] = entering[sets]
        self.weights[sets, 0, slot] = weights
        self.column[sets, slot] = column
        self.used = max(self.used, max(slot.tolist()) + 1)

    def drop(self, sets: Index, columns: Index) -> None:
        slot = (self.column[sets] == columns[sets, None]).argmax(axis=1)
        root, each = self.root[sets, : self.used, : self.used], np.arange(len(sets))
        mirror = root[each, :, slot]
        mirror[each, slot] += np.copysign(np.sqrt(np.vecdot(mirror, mirror)), mirror[each, slot])
        mirror /= np.sqrt(np.vecdot(mirror, mirror) / 2)[:, None]
        root -= np.einsum("si,sj->sij", mirror, (mirror[:, None] @ root)[:, 0])
        root[each, slot] = root[each, :, slot] = 0
        self.root[sets, : self.used, : self.used] = root
        self.column[sets, slot] = self.free

    def _refresh(self, index: int) -> None:
        slots = np.flatnonzero(self.column[index] != self.free)
        columns = self.column[index, slots]
        lengths = self.squares.lengths[index, columns]
        gram = self.squares.one(index).block(columns[None])[0]
        values, vectors = np.linalg.eigh(gram / np.outer(lengths, lengths))
        root = (vectors / np.sqrt(np.maximum(values, _LEAST_PIVOT))).T / lengths
        self.root[index, slots[:, None], slots] = root
        if values[0] > DELICATE:
            self.delicate.remove(index)
