"""From a table to the arrays of a fit, with a note for each column and row that is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.data import limits
from explorer.data.names import distinct, tidy
from explorer.data.table import Table
from explorer.solver.arrays import Array, Mask
from explorer.text import counted, format_list, quoted

MAX_LEVELS = 20
# In a shorter table, 1, 2, 3, … is as likely a feature as a row index.
MIN_COUNTED = 10
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}日?|\d{{4}}-\d\d|\d\d?[-. ]+{MONTH}[-, ]+\d{{2,4}}"
    rf"|{MONTH}[- ]\d+(,? \d{{4}})?)([T ,]+\d\d?:\d\d.*)?|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?",
    re.IGNORECASE,
)
DATE_NAME = re.compile(r"(\b|_)(date|datum|fecha)(\b|_)|日期", re.IGNORECASE)
# The years 1927 to 2064, as spreadsheets count days.
DAY_COUNTS = 10_000, 60_000
COUNTER_NAME = re.compile(
    r"(.*[ _.])?(id|no\.?|nr\.?)|index|idx|row([ _.]?names?)?|obs|case|#|序号|编号|unnamed: \d+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Choices:
    """What each column can be, in the table's order. `reasons` says why one is not in `features`.

    `counters` count rows or days: they can be chosen as features, but are not by default.
    """

    targets: tuple[str, ...]
    features: tuple[str, ...]
    counters: tuple[str, ...]
    indicators: tuple[str, ...]
    reasons: dict[str, str]


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    """`classes` names the target's values that became 0 and 1, if it has only two.

    `kept` marks the table's rows that are in X. Without a target, `y` is None.
    """

    X: Array
    y: Array | None
    names: tuple[str, ...]
    classes: tuple[str, str] | None
    kept: Mask
    notes: tuple[str, ...]


def column_choices(table: Table) -> Choices:
    """Raises ValueError for a table of one row, in which nothing varies."""
    if len(table.frame) < 2:
        raise ValueError("The table has only one row of data, and a fit needs at least two.")
    two_class, features, counters, indicators, reasons = [], [], [], [], {}
    for name in table.frame.columns:
        column = table.frame[name]
        values = column[_present(column)]
        numeric = column.dtype == float
        if values.empty:
            reasons[name] = "it is empty"
        elif (values == values.iloc[0]).all():
            reasons[name] = "it is constant"
        elif numeric and _is_row_index(table.frame, name):
            reasons[name] = "it is a row index"
            counters.append(name)
        elif numeric and DATE_NAME.search(name) and values.between(*DAY_COUNTS).all():
            reasons[name] = "it holds dates, as counts of days"
            counters.append(name)
        elif numeric:
            features.append(name)
        else:
            levels = values.nunique()
            dates = all(DATE.fullmatch(value) for value in values.iloc[:100])
            reasons[name] = table.strays.get(name, "it holds dates" if dates else "it is text")
            if levels == 2:
                two_class.append(name)
            if levels <= min(MAX_LEVELS, max(2, len(values) - 1)):
                indicators.append(name)
    possible = {*features, *counters, *two_class}
    targets = tuple(name for name in table.frame.columns if name in possible)
    return Choices(targets, tuple(features), tuple(counters), tuple(indicators), reasons)


def design_matrix(
    table: Table,
    target: str | None,
    features: Sequence[str] | None = None,
    indicators: Sequence[str] = (),
) -> DesignMatrix:
    """X holds `features` (by default all that can be) and then `indicators`, never the target.

    An indicator column gives a 0/1 feature for each of its values but the first in sorted order.
    """
    frame, choices = table.frame, column_choices(table)
    features = choices.features if features is None else features
    if target is not None:
        _check("the target", [target], choices.targets, choices)
    features = [name for name in dict.fromkeys(features) if name != target]
    indicators = [name for name in dict.fromkeys(indicators) if name != target]
    _check("a feature", features, choices.features + choices.counters, choices)
    _check("an indicator", indicators, choices.indicators, choices)
    used = [*([] if target is None else [target]), *features, *indicators]
    left_out = {name: choices.reasons[name] for name in choices.reasons if name not in used}

    notes: list[str] = []
    kept = _complete_rows(frame, used, notes)
    y, classes = (None, None) if target is None else _target(frame[target][kept], target, notes)
    levels = {name: sorted(frame[name][kept].unique()) for name in indicators}
    limits.check_shape(int(kept.sum()), len(features) + sum(map(len, levels.values())))
    columns: list[tuple[str, Array]] = []
    for name in features:
        values = frame[name].to_numpy()[kept]
        if values.min() < values.max():
            columns.append((name, values))
        else:
            left_out[name] = "it is constant in the rows that remain"
    for name, (base, *others) in levels.items():
        text = frame[name][kept]
        columns += [(f"{name} = {tidy(one)}", (text == one).to_numpy(float)) for one in others]
        if others:
            notes.append(f"The indicators of {quoted(name)} compare with {quoted(base)}.")
        else:
            left_out[name] = "it is constant in the rows that remain"

    omissions = [f"Left out {quoted(name)}: {why}." for name, why in left_out.items()]
    if not columns:
        raise ValueError(" ".join(["There is no usable feature to fit with.", *omissions[:5]]))
    X = np.stack([values for _, values in columns]).T
    names = tuple(distinct(name for name, _ in columns))
    return DesignMatrix(X, y, names, classes, kept, (*omissions, *notes))


def _present(column: "pd.Series[float]") -> Mask:
    return np.isfinite(column.to_numpy()) if column.dtype == float else column.notna().to_numpy()


def _is_row_index(frame: pd.DataFrame, name: str) -> bool:
    """Distinct whole numbers under a name such as id, or a first column that counts the rows."""
    values = frame[name].to_numpy()
    if COUNTER_NAME.fullmatch(name):
        return bool((values == np.floor(values)).all()) and frame[name].is_unique
    leads = name == frame.columns[0] and frame.shape[1] > 2 and len(values) >= MIN_COUNTED
    return leads and values[0] in (0, 1) and np.array_equal(values[1:], values[:-1] + 1)


def _check(role: str, names: Sequence[str], allowed: Sequence[str], choices: Choices) -> None:
    possible = set(allowed)
    for name in names:
        if name not in possible:
            otherwise = "it is numbers" if name in choices.features else "there is no such column"
            why = choices.reasons.get(name, otherwise)
            if why == "it is text" and role != "a feature":
                why += " with too many values"
            raise ValueError(f"{quoted(name)} cannot be {role}: {why}.")


def _complete_rows(frame: pd.DataFrame, names: list[str], notes: list[str]) -> Mask:
    kept, gaps = np.ones(len(frame), bool), {}
    for name in names:
        present = _present(frame[name])
        kept &= present
        if not present.all():
            gaps[name] = int((~present).sum())
    if gaps:
        worst = sorted(gaps, key=lambda name: -gaps[name])
        where = format_list(f"{gaps[name]:,} in {quoted(name)}" for name in worst)
        dropped = f"{int((~kept).sum()):,} of {counted(len(frame), 'row')}"
        notes.append(f"Dropped {dropped} for missing or infinite values: {where}.")
        if kept.sum() < 2:
            raise ValueError(f"Fewer than two rows are complete. {notes[-1]}")
    return kept


def _target(
    column: "pd.Series[float]", name: str, notes: list[str]
) -> tuple[Array, tuple[str, str] | None]:
    """Two values become 0 and 1, in sorted order."""
    levels = column.unique()
    if len(levels) == 1:
        raise ValueError(f"The target {quoted(name)} is constant in the rows that remain.")
    if len(levels) > 2:
        return column.to_numpy(float, copy=True), None
    low, high = sorted(levels)
    classes = str(low).removesuffix(".0"), str(high).removesuffix(".0")
    if classes != ("0", "1"):
        zero, one = map(quoted, classes)
        notes.append(f"The target has two values: {one} counts as 1, and {zero} as 0.")
    return (column == high).to_numpy(float), classes
