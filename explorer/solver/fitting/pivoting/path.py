"""A regularization path by warm starts and working sets, as in glmnet (Friedman et al., 2010).

It minimizes RSS(b) + λ·P(b) at falling λ, on a stack of data sets, for a convex P that makes zeros.
Each fit starts from the line through the two answers before it. A chunk of up to ten λ is solved on
a working set: the active columns, and those nearest to entering. The KKT conditions of all the
other columns are then checked in one matrix product, so screening never changes an answer.
"""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.pivoting.block_pivoting import Minimum, Smooth
from explorer.solver.fitting.pivoting.quadratic import Quadratic

# A correlation below this share of ‖x‖·‖y‖ is rounding error.
_NOISE = 1e-12
# With up to this many features, the working set is all of them.
UNSCREENED = 100
# A column is in the working set if it is predicted to enter by this share of the chunk's last λ.
_NEARLY_ENTERING = 0.85
_CHUNK = 10
# After this many working sets in a row that lack a column at their first λ, take all the columns.
_MOST_MISSES = 30
# A longer fall than this in log λ gets λ in between, because a warm start must be near its answer.
_LONGEST_STEP, _MOST_STEPS = 0.5, 20
# The most entries of the working sets' tables that are held at once.
_BATCH = 600_000
# Past this condition number, XᵀX would leave the coefficients fewer than about eight digits.
_WORST_CONDITION = 1e7


class PathPenalty(Protocol):
    """P on some columns of a stack of data sets. Arrays are (data sets, columns); λ is a column."""

    def take(self, datasets: slice) -> Self: ...

    def on_columns(self, columns: Index) -> Self:
        """P on each data set's own `columns`."""

    def entry_lams(self, correlation: Array) -> Array:
        """For each column at zero, the λ below which this Xᵀ(y − Xb) breaks its KKT condition."""

    def violation(self, coef: Array, correlation: Array, lam: Array) -> Array:
        """By how much each column breaks its KKT condition."""

    def minimize(self, smooth: Smooth, lam: Array, last: Array, predicted: Minimum) -> Minimum:
        """The answer at λ, from the `last` one and a prediction of this one."""


@np.errstate(all="ignore")
def solve_path(
    squares: LeastSquares,
    penalty: PathPenalty,
    lams: Array,
    start: tuple[Array, Array] | None = None,
) -> tuple[Array, Mask]:
    """The answers at each data set's row of falling 0 < λ ≤ ∞, and whether each is exact.

    `start` is a warm start: answers or guesses, (data sets, features), and the λ that they are for.
    """
    datasets, features = squares.xy.shape
    lam_max = np.clip(penalty.entry_lams(squares.xy).max(axis=1), 1e-300, 1e300)
    start_coef, start_lam = start or (np.zeros((datasets, features)), lam_max)
    lams, start_lam = np.minimum(lams, 2 * lam_max[:, None]), np.minimum(start_lam, lam_max)
    # With rows to spare, the answer changes slowly enough for far longer steps.
    longest = _LONGEST_STEP * (10 if squares.rows.min() > 2 * features else 1)
    steps, positions = _with_short_steps(lams, start_lam, longest)
    coefs, exact = np.zeros((*lams.shape, features)), np.zeros(lams.shape, dtype=bool)

    batch_size = _batch_size(squares, start_coef, min(_CHUNK, len(positions)))
    for first in range(0, datasets, batch_size):
        batch, done = slice(first, first + batch_size), 0
        warm = _WarmStart(
            squares.take(batch), penalty.take(batch), start_coef[batch], start_lam[batch]
        )
        with progress.working_on(first, len(lams[batch]), datasets):
            while done < len(positions):
                with progress.working_on(done, 1, len(positions), progress.strength):
                    found, optimal = warm.solve_chunk(steps[batch, done:])
                for k, position in enumerate(positions[done : done + optimal.shape[1]].tolist()):
                    if position >= 0:
                        np.put_along_axis(coefs[batch, position], warm.columns, found[:, k], 1)
                        exact[batch, position] = optimal[:, k]
                done += optimal.shape[1]
    return coefs, exact


def _batch_size(squares: LeastSquares, start: Array, chunk: int) -> int:
    """How many data sets fit in memory at once, from a guess at the size of a working set."""
    _, rows, features = squares.table.shape
    columns = min(features, 2 * UNSCREENED + 2 * int(np.count_nonzero(start, axis=1).max()))
    hessian = columns * min(rows, columns) if _screens(squares) else 0
    return max(_BATCH // max(hessian, features * chunk), 1)


def _screens(squares: LeastSquares) -> bool:
    """Whether a working set saves time. It does not when all of XᵀX is already at hand."""
    return squares.factored and squares.xy.shape[1] > UNSCREENED


def _with_short_steps(lams: Array, start_lam: Array, longest: float) -> tuple[Array, Index]:
    """The λ with more between any that are far apart, and each one's position in `lams`, or −1."""
    previous = np.minimum(
        np.column_stack([start_lam, lams[:, :-1]]), np.maximum(start_lam, lams[:, 0])[:, None]
    )
    falls = np.log(np.maximum(previous / lams, 1)).max(axis=0)
    counts = np.clip(np.ceil(falls / longest), 1, _MOST_STEPS).astype(np.intp)
    position = np.repeat(np.arange(len(counts)), counts)
    steps_left = np.cumsum(counts)[position] - 1 - np.arange(len(position))
    # A fall too long for `_MOST_STEPS` ends in one long step, as few signs change at a tiny λ.
    step = np.minimum(falls / counts, longest)[position]
    above = np.where(steps_left > 0, falls[position] - step * (counts[position] - steps_left), 0.0)
    steps = lams[:, position] * np.exp(np.minimum(above, np.log(1e304)))
    return steps, np.where(steps_left == 0, position, -1)


@dataclass(frozen=True)
class _Line:
    """b and Xᵀ(y − Xb) at one λ, with their slopes in λ."""

    lam: Array
    coef: Array
    correlation: Array
    coef_slope: Array
    correlation_slope: Array

    @classmethod
    def starting(cls, lam: Array, coef: Array, correlation: Array) -> "_Line":
        """With no slopes known, the correlations fall with λ, which predicts no new column."""
        return cls(lam, coef, correlation, np.zeros_like(coef), correlation / lam)

    def continued(self, lam: Array, coef: Array, correlation: Array) -> "_Line":
        """The secant to a later answer. Between λ that all but agree, it would be only rounding."""
        gap = lam - self.lam
        if not (gap < -1e-3 * lam).all():
            return self.starting(lam, coef, correlation)
        slopes = (coef - self.coef) / gap, (correlation - self.correlation) / gap
        return _Line(lam, coef, correlation, *slopes)

    def at(self, lam: Array) -> Minimum:
        gap = lam - self.lam
        coef = self.coef + gap * self.coef_slope
        return Minimum(coef, self.correlation + gap * self.correlation_slope, np.zeros(len(lam)))

    def on_columns(self, columns: Index) -> "_Line":
        arrays = self.coef, self.correlation, self.coef_slope, self.correlation_slope
        return _Line(self.lam, *(np.take_along_axis(each, columns, 1) for each in arrays))


class _WarmStart:
    """A batch of data sets at their latest answers. `columns` is the latest working set."""

    def __init__(self, squares: LeastSquares, penalty: PathPenalty, coef: Array, lam: Array):
        self._squares, self._penalty = squares, penalty
        correlation = (
            squares.residual_correlation(coef[:, None])[:, 0] if coef.any() else squares.xy
        )
        self.columns = np.empty((len(coef), 0), dtype=np.intp)
        self._missed = 0
        self._line = _Line.starting(lam[:, None], coef, correlation)
        self._noise = np.maximum(_NOISE * np.sqrt(squares.yy[:, None]) * squares.lengths, 1e-300)
        self._tolerance = OPTIMAL / 2 * np.abs(squares.xy / squares.lengths).max(axis=1)

    def solve_chunk(self, lams: Array) -> tuple[Array, Mask]:
        """The answers on `columns` at the first few of these λ, and whether they are exact.

        The chunk ends before any λ at which a column outside the working set should have entered.
        """
        squares = self._squares
        # One working set serves until λ has halved. Every data set's λ fall by the same ratios.
        within_half = int((lams[0] >= 0.5 * lams[0, 0]).sum()) if _screens(squares) else _CHUNK
        lams = lams[:, : min(within_half, _CHUNK)]
        self.columns = columns = self._working_set(lams[:, -1:])
        # This index picks each data set's working set out of a (data sets, features) array.
        own = np.arange(len(columns))[:, None], columns
        # A `factored` table holds the rows of X, and any other holds XᵀX. Centring costs one rank.
        rows = squares.table[own[0], :, columns] if squares.factored else None
        quadratic = Quadratic(squares.table) if rows is None else Quadratic(rows, factored=True)
        smooth = Smooth(quadratic, squares.xy[own], self._noise[own], squares.rows - 1)
        penalty, line = self._penalty.on_columns(columns), self._line.on_columns(columns)
        answers = []
        for lam in lams.T[..., None]:
            answers.append(penalty.minimize(smooth, lam, line.coef, line.at(lam)))
            line = line.continued(lam, answers[-1].coef, answers[-1].correlation)

        coefs = np.stack([answer.coef for answer in answers], axis=1)
        if rows is None or squares.target is None:
            correlations = squares.residual_correlation(coefs)
        else:
            correlations = (squares.target[:, None] - coefs @ rows) @ squares.table
        exact = []
        for k, (answer, lam) in enumerate(zip(answers, lams.T[..., None], strict=True)):
            if self._misses_a_column(correlations[:, k], lam):
                break
            violation = penalty.violation(answer.coef, correlations[:, k][own], lam)
            optimal = (violation / squares.lengths[own]).max(axis=1) <= self._tolerance
            exact.append(optimal & (answer.condition <= _WORST_CONDITION))
        self._missed = 0 if exact else self._missed + 1
        # Draw the next secant through the last two answers. If one lacked a column it is the last,
        # so that the next working set takes that column in.
        for last in range(min(len(exact) + 1, len(answers)))[-2:]:
            whole = np.zeros_like(squares.xy)
            whole[own] = coefs[:, last]
            self._line = self._line.continued(lams[:, last, None], whole, correlations[:, last])
        return coefs[:, : len(exact)], np.array(exact, dtype=bool).reshape(-1, len(lams)).T

    def _working_set(self, lam: Array) -> Index:
        """The active columns, and the others that are nearest to entering by this λ."""
        line, (datasets, features) = self._line, self._line.coef.shape
        active = int(np.count_nonzero(line.coef, axis=1).max())
        screens = _screens(self._squares) and self._missed < _MOST_MISSES
        if screens and features > UNSCREENED + active:
            correlations = line.correlation, line.at(lam).correlation
            entry = np.fmax(*map(self._penalty.entry_lams, correlations))
            entry[line.coef != 0] = np.inf
            likely = int((entry > _NEARLY_ENTERING * lam).sum(axis=1).max())
            width = int(np.clip(likely, UNSCREENED // 2 + active, 2 * (UNSCREENED + active)))
            if width < 0.9 * features:
                # The margin keeps a column's copies, and the rest of its group, with it.
                cutoff = np.partition(entry, -width, axis=1)[:, -width, None]
                return _padded_columns(entry >= np.maximum(cutoff * (1 - 1e-9), 1e-300))
        return np.tile(np.arange(features), (datasets, 1))

    def _misses_a_column(self, correlation: Array, lam: Array) -> bool:
        """Whether a column outside the working set breaks its KKT condition, beyond rounding."""
        if self.columns.shape[1] == correlation.shape[1]:
            return False
        beyond_noise = correlation - np.clip(correlation, -self._noise, self._noise)
        entry = self._penalty.entry_lams(beyond_noise)
        np.put_along_axis(entry, self.columns, 0, axis=1)
        return bool((entry > lam).any())


def _padded_columns(chosen: Mask) -> Index:
    """Each row's chosen columns, with others to fill the rows to one width, in rising order."""
    counts = np.count_nonzero(chosen, axis=1)
    width = max(int(counts.max()), 1)
    filled = chosen.copy()
    spare = ~filled[:, :width]
    filled[:, :width] |= spare & (np.cumsum(spare, axis=1) <= (width - counts)[:, None])
    return np.nonzero(filled)[1].reshape(len(chosen), width)
