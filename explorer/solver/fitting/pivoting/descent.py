"""Block pivoting down a grid of λ, for RSS(b) + λ·(Σ w_j|b_j| + v·Σb²) on a stack of data sets.

Each λ starts from the line through the two answers before it. A stretch of the grid is solved on a
working set of the columns nearest to entering, and then every column is checked, for all of the
stretch in one product. So screening saves time, and decides nothing.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from explorer.solver import progress
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.pivoting.exchange import Problem, minimize
from explorer.solver.fitting.pivoting.quadratic import Quadratic
from explorer.solver.fitting.pivoting.settled import Settled
from explorer.solver.penalty import Diamond, Penalty

# A correlation below this share of ‖x‖·‖y‖ is rounding error.
_NOISE = 1e-12
# Up to this many columns are all in the working set.
UNSCREENED = 100
# A zero is in the working set if it is predicted to enter by this share of the stretch's last λ.
_NEAR = 0.85
_STRETCH = 10
# A longer way than this in log λ is gone in stages, because pivoting is quick only near its answer.
# With rows to spare, it is quick from much further.
_LONGEST_STEP, _MOST_STAGES = 0.5, 20
# Entries of the working sets' tables that are held at once.
_BATCH = 400_000
# Past this dependence, cross-products would leave the coefficients fewer than about eight digits.
_RESOLVED = 1e7
# Coefficients, residual correlations and λ, with a row for each set.
_Point = tuple[Array, Array, Array]


class Sets(Protocol):
    """Centred least-squares problems, with a row of each array for each."""

    xy: Array
    yy: Array
    lengths: Array
    # How many distinct rows each has.
    rows: Array
    # Whether a working set saves time. It does not where all the cross-products are at hand.
    screens: bool

    def among(self, sets: Index, columns: Index) -> Quadratic:
        """XᵀX of each set's own columns."""

    def correlation(self, sets: Index, columns: Index, coefs: Array) -> Array:
        """Xᵀ(y − Xb) of all the columns, for `coefs`, (sets, any, columns)."""


class Summarized:
    """`Sets` that are each held as cross-products or as a factor."""

    def __init__(self, squares: LeastSquares) -> None:
        self._squares = squares
        self.xy, self.yy, self.lengths = squares.xy, squares.yy, squares.lengths
        self.rows = squares.rows
        self.screens = squares.factored and squares.xy.shape[1] > UNSCREENED

    def among(self, sets: Index, columns: Index) -> Quadratic:
        squares = self._squares
        if not squares.factored:
            return Quadratic(squares.table[sets[0] : sets[-1] + 1])
        return Quadratic(squares.table[sets[:, None], :, columns], factored=True)

    def correlation(self, sets: Index, columns: Index, coefs: Array) -> Array:
        own = self._squares.take(slice(sets[0], sets[-1] + 1))
        return own.residual_correlation(scatter(coefs, columns, self.xy.shape[1]))


@dataclass(frozen=True)
class Weights:
    """Each set's w for a positive and for a negative coefficient, and v."""

    positive: Array
    negative: Array
    squared: float

    @classmethod
    def of(cls, penalty: Penalty, ols: Array) -> "Weights":
        """Only the shape of `ols` counts, unless the penalty needs it."""
        if penalty.elastic_net_weights is None:
            assert isinstance(penalty, Diamond)
            return cls(*penalty.weights(ols), 0.0)
        absolute, squared = penalty.elastic_net_weights
        weights = np.broadcast_to(float(absolute), ols.shape)
        return cls(weights, weights, squared)

    def entry(self, correlation: Array, sets: Index | slice = slice(None)) -> Array:
        """The λ below which a zero with this residual correlation breaks its condition."""
        return 2 * np.fmax(correlation / self.positive[sets], -correlation / self.negative[sets])


@np.errstate(all="ignore")
def descend(
    data: Sets, weights: Weights, lams: Array, start: tuple[Array, Array] | None = None
) -> tuple[Array, Mask]:
    """The answers at each set's row of falling 0 < λ ≤ ∞, and whether each is exact.

    `start` has each set's answers, or guesses, at one or two other falling λ, and those λ.
    """
    sets, features = data.xy.shape
    highest = np.clip(weights.entry(data.xy).max(axis=1), 1e-300, 1e300)
    first_coefs, known = start or (np.zeros((sets, 1, features)), highest[:, None])
    lams, known = np.minimum(lams, 2 * highest[:, None]), np.minimum(known, highest[:, None])
    longest = _LONGEST_STEP * (10 if data.rows.min() > 2 * features else 1)
    schedule, places = _in_stages(lams, known[:, -1], longest)
    coefs, exact = np.zeros((*lams.shape, features)), np.zeros(lams.shape, dtype=bool)
    # How many columns there will be is a guess, since it matters only to speed.
    width = min(features, UNSCREENED + 2 * int(np.count_nonzero(first_coefs, axis=2).max()))
    table = width * min(int(data.rows.max()), width) if data.screens else 0
    entries = max(table, 2 * features * min(_STRETCH, schedule.shape[1]))
    together = max(_BATCH // entries, 1)
    for first in range(0, sets, together):
        some = np.arange(first, min(first + together, sets))
        with progress.working_on(first, len(some), sets):
            walker, done = _Walker(data, weights, some, first_coefs[some], known[some]), 0
            while done < len(places):
                with progress.working_on(done, 1, len(places), progress.strength):
                    found, met = walker.stretch(schedule[some, done:])
                for k, place in enumerate(places[done : done + met.shape[1]].tolist()):
                    if place >= 0:
                        coefs[some[:, None], place, walker.columns] = found[:, k]
                        exact[some, place] = met[:, k]
                done += met.shape[1]
    return coefs, exact


def _in_stages(lams: Array, known: Array, longest: float) -> tuple[Array, Index]:
    """The λ with more between those far apart, and each one's place among the given, or −1."""
    before = np.minimum(
        np.column_stack([known, lams[:, :-1]]), np.maximum(known, lams[:, 0])[:, None]
    )
    falls = np.log(np.maximum(before / lams, 1)).max(axis=0)
    stages = np.clip(np.ceil(falls / longest), 1, _MOST_STAGES).astype(np.intp)
    place = np.repeat(np.arange(len(stages)), stages)
    to_go = np.cumsum(stages)[place] - 1 - np.arange(len(place))
    # The last stage of a very long way is its longest, since the signs have settled by then.
    step = np.minimum(falls / stages, longest)[place]
    rise = np.where(to_go > 0, falls[place] - step * (stages[place] - to_go), 0.0)
    return lams[:, place] * np.exp(np.minimum(rise, 700)), np.where(to_go == 0, place, -1)


class _Walker:
    """Some of the sets, with their latest answers and how those change with λ."""

    def __init__(
        self, data: Sets, weights: Weights, sets: Index, coefs: Array, lams: Array
    ) -> None:
        self._data, self._weights, self._sets = data, weights, sets
        self._each, self.columns = (
            np.arange(len(sets))[:, None],
            _marked(np.asarray(coefs.any(axis=1))),
        )
        own = np.take_along_axis(coefs, self.columns[:, None], axis=2)
        self._move_to(lams.shape[1] - 1, own, data.correlation(sets, self.columns, own), lams)
        self._noise = np.maximum(_NOISE * np.sqrt(data.yy[sets, None]) * data.lengths[sets], 1e-300)
        self._tolerance = OPTIMAL / 2 * np.abs(data.xy[sets] / data.lengths[sets]).max(axis=1)

    def stretch(self, lams: Array) -> tuple[Array, Mask]:
        """The answers on `columns` at the first few of these λ, and whether they are exact.

        It stops before any λ at which a column outside the working set should have entered.
        """
        data, weights, sets, each = self._data, self._weights, self._sets, self._each
        near = int((lams[0] >= 0.5 * lams[0, 0]).sum()) if data.screens else _STRETCH
        lams = lams[:, : min(near, _STRETCH)]
        self.columns = columns = self._working_set(lams[:, -1:])
        own = sets[:, None], columns
        unit = Problem(
            data.among(sets, columns),
            data.xy[own],
            weights.positive[own] / 2,
            weights.negative[own] / 2,
            np.full(columns.shape, weights.squared) if weights.squared else None,
            self._noise[each, columns],
            data.rows[sets] - 1,
        )
        coef, correlation = self._coef[each, columns], self._correlation[each, columns]
        coef_slope, slope = self._coef_slope[each, columns], self._correlation_slope[each, columns]
        answers, resolved, before, settled = [], [], self._lam, None
        # A slope shows that the latest answers lie on a path, and so have independent columns.
        if not weights.squared and lams.shape[1] > 2 and coef_slope.any(axis=1).all():
            settled = Settled.of(unit, coef, coef + coef_slope * (lams[:, -1:] - before))
        for lam in lams.T[..., None]:
            guess = coef + coef_slope * (lam - before)
            start = np.where(guess * coef > 0, guess, 0.0), correlation + slope * (lam - before)
            found = settled.minimize(lam, *start) if settled else None
            if found is None:
                settled = None
                found = minimize(unit.times(lam), *start)
            coef_slope, slope = _slopes(
                (coef, correlation, before), (found.coef, found.correlation, lam)
            )
            coef, correlation, before = found.coef, found.correlation, lam
            answers.append(coef)
            resolved.append(found.dependence <= _RESOLVED)

        coefs = np.stack(answers, axis=1)
        correlations = data.correlation(sets, columns, coefs)
        sound, met = self._checked(coefs, correlations, lams)
        self._move_to(min(sound, lams.shape[1] - 1), coefs, correlations, lams)
        return coefs[:, :sound], (met & np.stack(resolved, axis=1))[:, :sound]

    def _working_set(self, lam: Array) -> Index:
        """The non-zeros, and the zeros that are nearest to entering by this λ, in their order."""
        sets, features = self._coef.shape
        active = int(np.count_nonzero(self._coef, axis=1).max())
        if self._data.screens and features > UNSCREENED + active:
            predicted = self._correlation + self._correlation_slope * (lam - self._lam)
            entry = np.fmax(
                *(self._weights.entry(c, self._sets) for c in (predicted, self._correlation))
            )
            entry[self._coef != 0] = np.inf
            likely = int((entry > _NEAR * lam).sum(axis=1).max())
            width = int(np.clip(likely, UNSCREENED // 2 + active, 2 * (UNSCREENED + active)))
            if width < 0.9 * features:
                # The margin keeps a column's copies with it.
                cutoff = np.partition(entry, -width, axis=1)[:, -width, None]
                return _marked(entry >= np.maximum(cutoff * (1 - 1e-9), 1e-300))
        return np.tile(np.arange(features), (sets, 1))

    def _checked(self, coefs: Array, correlations: Array, lams: Array) -> tuple[int, Mask]:
        """How many leading λ need no column from outside, and which meet their conditions."""
        weights, sets, columns, lam = self._weights, self._sets, self.columns, lams[..., None]
        own = sets[:, None], columns
        inside = np.take_along_axis(correlations, columns[:, None], axis=2)
        inside -= lam * weights.squared * coefs
        above = inside - lam / 2 * weights.positive[own][:, None]
        below = -inside - lam / 2 * weights.negative[own][:, None]
        off = np.where(
            coefs == 0, np.maximum(above, below), np.abs(np.where(coefs > 0, above, below))
        )
        met = (off / self._data.lengths[own][:, None]).max(axis=2) <= self._tolerance[:, None]
        if columns.shape[1] < correlations.shape[2]:
            for k in range(lams.shape[1]):
                reach = np.abs(correlations[:, k]) - self._noise
                entry = weights.entry(np.copysign(np.maximum(reach, 0), correlations[:, k]), sets)
                entry[self._each, columns] = 0
                if (entry > lam[:, k]).any():
                    return k, met
        return lams.shape[1], met

    def _move_to(self, k: int, coefs: Array, correlations: Array, lams: Array) -> None:
        features, lam = correlations.shape[2], lams[:, k, None]
        recent = scatter(coefs[:, max(k - 1, 0) : k + 1], self.columns, features)
        self._coef, self._correlation, self._lam = recent[:, -1], correlations[:, k].copy(), lam
        earlier = recent[:, 0], correlations[:, max(k - 1, 0)], lams[:, max(k - 1, 0), None]
        self._coef_slope, self._correlation_slope = _slopes(
            earlier, (self._coef, self._correlation, lam)
        )


def _slopes(earlier: _Point, later: _Point) -> tuple[Array, Array]:
    """How the coefficients and the residual correlations change with λ.

    Between two λ that all but agree, a change is mostly rounding error. The correlations are then
    taken to fall with λ, which predicts no new column: that costs less than predicting too many.
    """
    (coef, correlation, lam), gap = later, later[2] - earlier[2]
    apart = gap < -1e-3 * lam
    step = np.where(apart, 1 / gap, 0.0)
    slope = (correlation - earlier[1]) * step
    return (coef - earlier[0]) * step, slope if apart.all() else np.where(
        apart, slope, correlation / lam
    )


def _marked(chosen: Mask) -> Index:
    """Each row's marked columns, with others to fill the rows to one width, in rising order."""
    counts = np.count_nonzero(chosen, axis=1)
    width = max(int(counts.max()), 1)
    filled = chosen.copy()
    head = ~filled[:, :width]
    filled[:, :width] |= head & (np.cumsum(head, axis=1) <= (width - counts)[:, None])
    return np.nonzero(filled)[1].reshape(len(chosen), width)


def scatter(values: Array, columns: Index, features: int) -> Array:
    """`values`, (sets, any, columns), with zeros for all the other features."""
    whole = np.zeros((*values.shape[:2], features))
    np.put_along_axis(whole, np.broadcast_to(columns[:, None], values.shape), values, axis=2)
    return whole
