"""A fit's predictions for the rows of any table, with a warning where a row is unlike the data."""

from dataclasses import dataclass

import numpy as np

from explorer.data.design_matrix import Term
from explorer.data.names import spelling_key
from explorer.data.table import ROW_NAMES, Categorical, Column, Table, cell_text, number_text
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.losses.base import Loss
from explorer.text import InputError, format_list, format_number, quoted, sentences, tr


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

    @classmethod
    def of(cls, column: Column, kept: Mask, base: str | None) -> "Seen":
        if isinstance(column, Categorical):
            codes, counts = np.unique(column.codes[kept], return_counts=True)
            levels = tuple(column.levels[code] if code >= 0 else "" for code in codes)
            return cls(levels[counts.argmax()], levels=levels, base=base)
        values = column[kept]
        middle = np.partition(values, len(values) // 2)[len(values) // 2]
        whole = bool((values == np.floor(values)).all())
        return cls(number_text(middle), float(values.min()), float(values.max()), whole=whole)


@dataclass(frozen=True)
class Predictions:
    """`values` are in the target's units, or probabilities, and NaN for a row that lacks a value.

    `low` and `high` are NaN where there is no interval. `warnings` are by position.
    """

    row_numbers: Index
    names: list[str]
    scores: Array
    values: Array
    low: Array
    high: Array
    warnings: dict[int, str]


@dataclass(frozen=True)
class Predictor:
    """A fit's non-zero terms. A table needs only their columns."""

    intercept: float
    coefs: tuple[tuple[Term, float], ...]
    seen: tuple[tuple[str, Seen], ...]
    loss: type[Loss]
    log_target: bool
    # Half an interval's width, on the scale that was fitted.
    margin: float | None

    @np.errstate(over="ignore", invalid="ignore")
    def predict(self, table: Table, rows: Index, identifier: str | None = None) -> Predictions:
        if lacking := [quoted(name) for name, _ in self.seen if name not in table.columns]:
            raise InputError(
                tr(
                    "The fit needs columns that this table lacks: {names}.",
                    names=format_list(lacking),
                )
            )
        warnings: dict[int, str] = {}
        cells = {
            name: (_levels if seen.levels else _numbers)(table, name, rows, seen, warnings)
            for name, seen in self.seen
        }
        scores = np.full(len(rows), self.intercept)
        for term, coef in self.coefs:
            values = cells[term.column]
            scores += coef * (values if term.level is None else values == term.level)
        margin = np.nan if self.margin is None else self.margin
        found = self.loss.predictions(np.array([scores, scores - margin, scores + margin]))
        values, low, high = np.exp(found) if self.log_target else found
        names = row_names(table, rows, identifier)
        return Predictions(table.row_numbers[rows], names, scores, values, low, high, warnings)


def row_names(table: Table, rows: Index, identifier: str | None) -> list[str]:
    """Empty where the table does not name its rows."""
    column = table.verbatim(identifier if identifier and table.row_names is None else ROW_NAMES)
    return [""] * len(rows) if column is None else [cell_text(column, row) for row in rows]


def _numbers(table: Table, name: str, rows: Index, seen: Seen, warnings: dict[int, str]) -> Array:
    column = table.columns[name]
    if isinstance(column, Categorical):
        refusal = tr("The fit needs numbers in {name}, but it is text here.", name=quoted(name))
        doubt = table.doubts.get(name)
        raise InputError(sentences(refusal, doubt.note if doubt else None))
    values = np.where(np.isfinite(column[rows]), column[rows], np.nan)
    lacking = tr("{name} has no value, so there is no prediction.", name=quoted(name))
    warnings.update(dict.fromkeys(np.flatnonzero(np.isnan(values)).tolist(), lacking))
    outside = tr(
        "{name} is outside the fitted range, {low} to {high}.",
        name=quoted(name),
        low=format_number(seen.low, 4),
        high=format_number(seen.high, 4),
    )
    for position in np.flatnonzero((values < seen.low) | (values > seen.high)).tolist():
        warnings.setdefault(position, outside)
    return values


def _levels(table: Table, name: str, rows: Index, seen: Seen, warnings: dict[int, str]) -> Array:
    """Each row's level as the fitted table spelled it."""
    column = table.columns[name]
    spellings = {spelling_key(level): level for level in seen.levels} | {n: n for n in seen.levels}
    texts = [cell_text(column, row) for row in rows]
    known = {text: spellings.get(text, spellings.get(spelling_key(text))) for text in {*texts}}
    levels = [known[text] for text in texts]
    unseen = tr(
        "{name} has a value that the fit never saw, so it counts as {base}.",
        name=quoted(name),
        base=quoted(seen.base or ""),
    )
    for position in (position for position, level in enumerate(levels) if level is None):
        warnings.setdefault(position, unseen)
    return np.array(levels, object)
