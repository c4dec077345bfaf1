"""The exact path of RSS(b) + λ·Σ w|b| as λ falls, for every set of a stack in step.

Write h = λ/2. While the same columns A are active, with signed weights s,
    b_A = G_AA⁻¹(Xᵀy)_A − h·G_AA⁻¹s     and     Xᵀ(y − Xb) = rest + h·drift.
The next knot is the largest h at which a coefficient reaches 0 or a pull reaches h·w.
"""

import numpy as np

from explorer.solver.arrays import EPS, SMALLEST, Array, Index
from explorer.solver.fitting.squares import Squares


class _Active:
    """Each set's active columns, held in slots, with a W for which WᵀW = G_AA⁻¹.

    W gains a row by Gram–Schmidt and loses one by a reflection, so its error does not grow as
    that of an updated inverse would. A free slot has a zero row and a zero column in W.
    """

    def __init__(self, squares: Squares) -> None:
        sets, slots, self.free = squares.table.shape
        self.squares, self.each, self.used = squares, np.arange(sets), 0
        self.column = np.full((sets, slots), self.free)
        self.root = np.zeros((sets, slots, slots))
        self.gram_rows = np.zeros((sets, slots, self.free))
        self.sides = np.zeros((sets, 2, slots))

    def line(self) -> tuple[Array, Array]:
        """G_AA⁻¹ times Xᵀy and times s, and then G times those: (sets, 2, features) each."""
        root = self.root[:, : self.used, : self.used]
        solved = self.sides[..., : self.used] @ root.mT @ root
        spread = np.zeros((len(root), 2, self.free + 1))
        spread[self.each[:, None], :, self.column[:, : self.used]] = solved.mT
        return spread[..., :-1], solved @ self.gram_rows[:, : self.used]

    def add(self, sets: Index, columns: Index, weights: Array) -> None:
        """Enter `columns[sets]`. The products run over all sets, which is cheaper than a copy."""
        root = self.root[:, : self.used, : self.used]
        along = self.gram_rows[self.each, : self.used, columns][:, None] @ root.mT
        column, slot = columns[sets], self.column[sets].argmax(axis=1)
        whole = self.squares.diagonal[sets, column]
        # Flooring the pivot lets a near-copy of an active column in, to push that column out.
        pivot = np.sqrt(np.maximum(whole - np.vecdot(along, along)[sets, 0], 16 * EPS * whole))
        self.root[sets, slot, : self.used] = (along @ root)[sets, 0] / -pivot[:, None]
        self.root[sets, slot, slot] = 1 / pivot
        self.gram_rows[sets, slot] = self.squares.gram_rows(columns[:, None])[sets, 0]
        self.sides[sets, 0, slot] = self.squares.xy[sets, column]
        self.sides[sets, 1, slot] = weights
        self.column[sets, slot] = column
        self.used = max(self.used, int(slot.max()) + 1)

    def drop(self, sets: Index, columns: Index) -> None:
        slot = (self.column[sets] == columns[sets, None]).argmax(axis=1)
        root, each = self.root[sets, : self.used, : self.used], np.arange(len(sets))
        mirror = root[each, :, slot]
        mirror[each, slot] += np.copysign(np.sqrt(np.vecdot(mirror, mirror)), mirror[each, slot])
        mirror /= np.sqrt(np.vecdot(mirror, mirror) / 2)[:, None]
        root -= mirror[..., None] * (mirror[:, None] @ root)
        root[each, slot] = root[each, :, slot] = 0
        self.root[sets, : self.used, : self.used] = root
        self.column[sets, slot] = self.free


def diamond_knots(squares: Squares, positive: Array, negative: Array) -> tuple[Array, Array]:
    """λ at each knot, (sets, knots), and the answers there, for these weights of each sign."""
    active = _Active(squares)
    each, slots = active.each, squares.table.shape[1]
    lengths, diagonal = squares.lengths, squares.lengths**2
    least_noise = 1e-13 * np.sqrt(squares.yy)
    # −sign(b)·G_jj for an active column, else 0. It turns a coefficient into a pull.
    against = np.zeros_like(lengths)
    level, coef = np.full((len(each), 1), np.inf), np.zeros_like(lengths)
    levels, coefs = [], []
    for _ in range(100 + 50 * slots):
        line, image = active.line()
        end, slope, rest, drift = line[:, 0], line[:, 1], squares.xy - image[:, 0], image[:, 1]
        noise = (least_noise + 4 * EPS * np.vecdot(np.abs(end), lengths))[:, None] * lengths

        # `gap` is how far a column would break its condition at h = 0, and `rate` is how fast h
        # mends that. A column in the span of the active ones has no gap, so it never enters.
        inside = against != 0
        gap = np.where(inside, against * end, np.abs(rest))
        rate = np.where(rest > 0, positive - drift, negative + drift)
        rate = np.maximum(np.where(inside, against * slope, rate), SMALLEST)
        breaks = gap > noise
        if active.used == slots:
            breaks &= inside | (active.column == active.free).any(axis=1, keepdims=True)
        reached = np.where(breaks, gap / rate, 0.0).max(axis=1, keepdims=True)

        # Tied events go one at a time, the earliest column first, which cannot cycle.
        moved = reached < level * (1 - 1e-12)
        level = np.where(moved, reached, level)
        column = (breaks & (gap + noise >= level * rate)).argmax(axis=1)
        coef = np.where(moved, end - level * slope, coef)
        coef[against * coef >= -noise] = 0
        levels.append(level)
        coefs.append(coef)

        going = level[:, 0].nonzero()[0]
        if not len(going):
            break
        leaves = inside[going, column[going]]
        leaving, entering = going[leaves], going[~leaves]
        if len(leaving):
            coef[leaving, column[leaving]] = against[leaving, column[leaving]] = 0
            active.drop(leaving, column)
        if len(entering):
            at = entering, column[entering]
            weights = np.where(rest[at] > 0, positive[at], -negative[at])
            against[at] = np.copysign(diagonal[at], -weights)
            active.add(entering, column, weights)
    if len(levels) == 1:
        levels, coefs = 2 * levels, 2 * coefs
    return 2 * np.concatenate(levels, axis=1), np.stack(coefs, axis=1)
