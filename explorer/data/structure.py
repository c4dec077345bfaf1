"""How rows hang together, as copies, as subjects or in time, and the folds that respect that.

Random folds flatter a fit when a held-out row has relatives among the rows that it was fitted to.
"""

from dataclasses import replace

import numpy as np

from explorer.data.choices import ID_NAME, Choices, Kind, are_years
from explorer.data.dates import times
from explorer.data.design_matrix import DesignMatrix
from explorer.data.doubts import Doubts
from explorer.data.folds import FOLDS, MIN_GROUPS, Splitting, first_copies
from explorer.data.table import codes_of
from explorer.solver.arrays import Array, Index
from explorer.text import ntr, quoted, sentences, tr

_MOST_ROWS, _MOST_COLUMNS = 20_000, 60
# A third of the rows train the first forecast, which needs a few.
_FEWEST_FORECAST = 20


def settle_splitting(
    choices: Choices, target: str, design: DesignMatrix, splitting: Splitting, doubts: Doubts
) -> Splitting:
    distinct = without_copies(design)
    if splitting.automatic and (name := _subjects(choices, target, distinct)):
        alike = tr("Rows with the same {name} are alike, as one subject’s are.", name=quoted(name))
        text = sentences(alike, tr("What is the fit meant to predict?"))
        readings = {"new": tr("new subjects"), "known": tr("more rows of the same ones")}
        if doubts.settle(f"subjects:{name}", text, readings, "known", ask=True) == "new":
            return replace(splitting, group=name)
    if splitting.group is None and (count := len(design.y) - len(distinct.y)):
        text = ntr("{count} row is a copy of another.", "{count} rows are copies of others.", count)
        readings = {"together": tr("copies share a fold"), "apart": tr("copies are independent")}
        if doubts.settle("copies", text, readings, "together") == "together":
            splitting = replace(splitting, copies=True)
    return (
        _in_time(choices, target, design, splitting, doubts) if splitting.automatic else splitting
    )


def residuals(X: Array, y: Array) -> Array:
    """What least squares leaves of y."""
    centred = (X - X.mean(axis=0)) / X.std(axis=0).clip(1e-300)
    return np.asarray(y - y.mean() - centred @ np.linalg.lstsq(centred, y - y.mean())[0])


def explained(values: Array, groups: Index) -> float:
    """The share of the variance that lies between groups, or 0 if chance could give it.

    It is the one-way ANOVA's adjusted R², where F is four standard errors above 1.
    """
    rows, count = len(groups), int(groups.max()) + 1
    within = (values - (np.bincount(groups, values) / np.bincount(groups))[groups]).var()
    if count in (1, rows) or not values.var():
        return 0.0
    between, within = (values.var() - within) / (count - 1), within / (rows - count)
    chance = 1 + 4 * np.sqrt(2 / (count - 1) + 2 / (rows - count))
    return float(1 - within * (rows - 1) / values.var()) if between > chance * within else 0.0


def without_copies(design: DesignMatrix) -> DesignMatrix:
    """Copies are no evidence for any pattern. Rows of few values that repeat by chance stay."""
    y, sizes = design.y, np.bincount(first_copies(design))
    if not MIN_GROUPS <= len(firsts := np.flatnonzero(sizes)) < 0.99 * len(y):
        return design
    counts = (np.unique(column, return_counts=True)[1] for column in (*design.X.T[:200], y))
    by_chance = np.prod([np.sum((each / len(y)) ** 2) for each in counts]) * len(y) ** 2
    if np.sum(sizes * (sizes - 1)) <= 10 * by_chance:
        return design
    kept = np.isin(np.arange(len(design.kept)), np.flatnonzero(design.kept)[firsts])
    return replace(design, X=design.X[firsts], y=y[firsts], kept=kept)


def _subjects(choices: Choices, target: str, design: DesignMatrix) -> str | None:
    """A column whose groups share a target that the fit could learn by heart."""
    rows, y = np.flatnonzero(design.kept)[:_MOST_ROWS], design.y[:_MOST_ROWS]
    features = {term.column for term in design.terms if term.level is not None}
    numbers = [at for at, term in enumerate(design.terms) if term.level is None][:_MOST_COLUMNS]
    left = residuals(design.X[:_MOST_ROWS, numbers], y)
    found, left = [], left * (left.var() > 1e-9 * y.var())
    for name, kind in list(choices.kinds.items())[: 5 * _MOST_COLUMNS]:
        column, is_number = choices.table.columns[name], kind is Kind.NUMBER
        values = np.asarray(column)[rows] if is_number else np.zeros(1)
        # Subjects' numbers are whole, and no years.
        if name == target or kind is Kind.DATE or (values % 1).any() or are_years(values):
            continue
        groups = codes_of(codes_of(choices.table.written.get(name, column))[rows].astype(float))
        sizes, label = np.bincount(groups), kind is Kind.IDENTIFIER or bool(ID_NAME.fullmatch(name))
        if (sizes > 1).sum() < (MIN_GROUPS if label else 6) or len(sizes) > len(y) / 1.5:
            continue
        # What a straight line in a column of numbers explains, it explains as a feature.
        trend = (groups - groups.mean()) / np.linalg.norm(groups - groups.mean()) * is_number
        if (share := max(explained(v - trend * (trend @ v), groups) for v in (y, left))) < 0.15:
            continue
        others = (design.X[:_MOST_ROWS, at] for at in numbers if design.terms[at].column != name)
        marked = max((explained(x - trend * (trend @ x), groups) for x in others), default=0)
        tidy = np.count_nonzero(np.diff(groups)) < len(sizes) or not np.ptp(sizes)
        small = len(sizes) >= 15 and sizes.mean() <= 10
        dense = np.ptp(values) < 2 * len(sizes)
        if (
            label
            or marked > (0.7 if tidy or not is_number else 0.9 if dense else 1)
            or (name in features and ((tidy and len(sizes) >= 8) or small))
            or (tidy and len(sizes) >= 8 and share > 0.5 and marked > 0.3)
        ):
            found.append((label, not is_number, len(sizes), share, name))
    return max(found)[-1] if found else None


def _in_time(
    choices: Choices, target: str, design: DesignMatrix, splitting: Splitting, doubts: Doubts
) -> Splitting:
    table, y, found = choices.table, design.y, []
    for name, kind in choices.kinds.items():
        column = table.columns[name]
        years = kind is Kind.NUMBER and name in choices.numeric and are_years(np.asarray(column))
        if name == target or not (kind is Kind.DATE or years):
            continue
        when = times(column)[design.kept]
        if len(np.unique(when)) < FOLDS / 2:
            continue
        steps = np.sign(np.diff(when))
        ordered = min((steps < 0).sum(), (steps > 0).sum()) <= len(y) / 50
        blocks = replace(splitting, blocks=True, date=name).folds(table, design)
        in_order = y[np.argsort(when, kind="stable")]
        drifts = explained(y, np.asarray(blocks)) > 0.15 or _persistence(in_order) > 0.6
        if (ordered and (drifts or not years)) or (drifts and not years):
            found.append((ordered, drifts, name))
    ordered, drifts, date = max(found, default=(False, True, None))
    if not (date or _is_undated_series(design.X, y)):
        return splitting
    readings = {
        "forecast": tr("predict later rows from earlier ones"),
        "blocks": tr("hold out blocks of rows"),
        "random": tr("hold out rows at random"),
    }
    if not drifts or len(y) < _FEWEST_FORECAST:
        del readings["forecast"]
    if date is None:
        text = tr("Each row is much like the one above, as in a series. How should it be tested?")
    elif ordered:
        text = tr("The rows are in the order of {name}.", name=quoted(date))
    else:
        text = tr("The target drifts with {name}. How should the fit be tested?", name=quoted(date))
    reading = doubts.settle("time", text, readings, next(iter(readings)), ask=not ordered)
    return replace(splitting, blocks=reading != "random", date=date, forecast=reading == "forecast")


def _is_undated_series(X: Array, y: Array) -> bool:
    """The target wanders, and so does what the features leave of it. A sorted one only rises."""
    steps = np.diff(y)
    if len(y) < 40 or min((steps < 0).sum(), (steps > 0).sum()) < 5 or _persistence(y) < 0.8:
        return False
    X, y = X[:_MOST_ROWS, : min(_MOST_COLUMNS, len(y) // 5)], y[:_MOST_ROWS]
    return _persistence(residuals(X, y)) > 0.3 and max(map(_persistence, X.T)) > 0.8


def _persistence(values: Array) -> float:
    """The correlation of each value with the one before."""
    centred = values - values.mean()
    return float(centred[1:] @ centred[:-1] / (centred @ centred or 1))
