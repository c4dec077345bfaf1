"""A fit's predictions for the rows of any table, with a warning where a row is unlike the data."""

import re
from dataclasses import dataclass

import numpy as np

from explorer.data.design_matrix import Selection, Term
from explorer.data.names import quoted_list, spelling_key
from explorer.data.table import ROW_NAMES, Categorical, Column, Table, cell_text, number_text
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.losses.base import Loss
from explorer.text import InputError, format_number, quoted, sentences, tr


@dataclass(frozen=True)
class Seen:
    """What a column had in the fitted rows: a range of numbers, or else levels of text."""

    # The median, or the commonest level.
    typical: str
    low: float = np.nan
    high: float = np.nan
    # An empty one stands for missing cells.
    levels: tuple[str, ...] = ()
    whole: bool = False
    # The level that has no indicator.
    base: str | None = None
    # What fills a gap.
    mean: float = np.nan

    @classmethod
    def of(cls, column: Column, kept: Mask, base: str | None) -> "Seen":
        if isinstance(column, Categorical):
            codes, counts = np.unique(column.codes[kept], return_counts=True)
            levels = tuple(column.levels[code] if code >= 0 else "" for code in codes)
            return cls(levels[counts.argmax()], levels=levels, base=base)
        values = column[kept & np.isfinite(column)]
        middle = np.partition(values, len(values) // 2)[len(values) // 2]
        whole = bool((values == np.floor(values)).all())
        low, high, mean = float(values.min()), float(values.max()), float(values.mean())
        return cls(number_text(middle), low, high, whole=whole, mean=mean)


@dataclass(frozen=True)
class Predictions:
    """`values` are in the target's units, or probabilities, or NaN where gaps drop their rows.

    `low` and `high` are NaN where there is no interval. `warnings` are by position. `labels` has
    the rows' names, identifiers and dates.
    """

    row_numbers: Index
    scores: Array
    values: Array
    low: Array
    high: Array
    warnings: dict[int, str]
    labels: dict[str, list[str]]


@dataclass(frozen=True)
class Predictor:
    """A fit's non-zero terms. A table needs only their columns."""

    intercept: float
    coefs: tuple[tuple[Term, float], ...]
    seen: tuple[tuple[str, Seen], ...]
    loss: type[Loss]
    log_target: bool
    selection: Selection
    # The least and the greatest target that was fitted, unless it has classes.
    extent: tuple[float, float] | None
    # Half an interval's width, on the scale that was fitted.
    margin: float | None

    @np.errstate(over="ignore", invalid="ignore")
    def predict(self, table: Table, rows: Index, labels: tuple[str, ...] = ()) -> Predictions:
        table = self.selection.decoded(table)
        if names := quoted_list(name for name, _ in self.seen if name not in table.columns):
            raise InputError(
                tr("The fit needs columns that this file lacks: {names}.", names=names)
            )
        warnings: dict[int, str] = {}
        cells = {
            name: _levels(table, name, rows, seen, warnings)
            if seen.levels
            else _numbers(table, name, rows, seen, warnings, self.selection.drops_gaps)
            for name, seen in self.seen
        }
        scores = np.full(len(rows), self.intercept)
        for term, coef in self.coefs:
            values = cells[term.column]
            scores += coef * (values if term.level is None else values == term.level)
        margin = np.nan if self.margin is None else self.margin
        found = self.loss.predictions(np.array([scores, scores - margin, scores + margin]))
        values, low, high = np.exp(found) if self.log_target else found
        least, most = self.extent or (-np.inf, np.inf)
        ends = {"low": format_number(least, 4), "high": format_number(most, 4)}
        beyond = tr("The prediction is outside the target’s range, {low} to {high}.", **ends)
        excess = np.abs(values - values.clip(least, most))
        for at in np.flatnonzero(excess > 1e-9 * (most - least)).tolist():
            warnings[at] = sentences(warnings.get(at), beyond)
        carried = label_texts(table, rows, labels)
        return Predictions(table.row_numbers[rows], scores, values, low, high, warnings, carried)


def label_texts(table: Table, rows: Index, labels: tuple[str, ...] = ()) -> dict[str, list[str]]:
    """The row names, and then those of these columns that the table has, as they were written."""
    columns = ((name, table.verbatim(name)) for name in (ROW_NAMES, *labels))
    return {
        n: [cell_text(column, at) for at in rows] for n, column in columns if column is not None
    }


def _numbers(
    table: Table, name: str, rows: Index, seen: Seen, warnings: dict[int, str], drops: bool
) -> Array:
    if isinstance(column := table.columns[name], Categorical):
        raise InputError(tr("The fit needs numbers in {name}, and not text.", name=quoted(name)))
    values = np.where(np.isfinite(column[rows]), column[rows], np.nan)
    lacking = tr("{name} has no value, so there is no prediction.", name=quoted(name))
    if not drops:
        lacking = tr("{name} has no value, so its mean is used.", name=quoted(name))
    warnings.update(dict.fromkeys(np.flatnonzero(np.isnan(values)).tolist(), lacking))
    ends = {"low": format_number(seen.low, 4), "high": format_number(seen.high, 4)}
    outside = tr("{name} is outside the fitted range, {low} to {high}.", name=quoted(name), **ends)
    for position in np.flatnonzero((values < seen.low) | (values > seen.high)).tolist():
        warnings.setdefault(position, outside)
    return values if drops else np.where(np.isnan(values), seen.mean, values)


def _levels(table: Table, name: str, rows: Index, seen: Seen, warnings: dict[int, str]) -> Array:
    """Each row's level as the fitted table spelled it."""
    column = table.columns[name]
    spellings = {_key(level): level for level in seen.levels} | {n: n for n in seen.levels}
    texts = [cell_text(column, row) for row in rows]
    known = {text: spellings.get(text, spellings.get(_key(text))) for text in {*texts}}
    levels = [known[text] for text in texts]
    named = {"name": quoted(name), "base": quoted(seen.base or "")}
    unseen = tr("{name} has a value that the fit never saw, so it counts as {base}.", **named)
    for position in (position for position, level in enumerate(levels) if level is None):
        warnings.setdefault(position, unseen)
    return np.array(levels, object)


def _key(text: str) -> str:
    """The same for near spellings, and for 2 and 2.0."""
    return re.sub(r"(?<=\d)[.,]0+$", "", spelling_key(text))
