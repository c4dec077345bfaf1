"""What each column of a table can be in a fit, and which is likely to be the target."""

import re
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from explorer.data.doubts import StrayCells
from explorer.data.table import Categorical, Column, Table, present
from explorer.solver.arrays import Array
from explorer.text import InputError, tr

MAX_LEVELS = 50
# In a shorter table, 1, 2, 3, … is as likely a feature as a row index.
MIN_COUNTED = 10
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{1,4}}[-/.年]\d\d?[-/.月]\d{{1,4}}日?|\d{{4}}-\d\d|\d\d?[-. ]+{MONTH}[-, ]+\d{{2,4}}"
    rf"|{MONTH}[- ]\d+(,? \d{{4}})?)([T ,]+\d\d?:\d\d.*)?|\d\d?:\d\d(:[\d.]+)?( ?[ap]m)?",
    re.IGNORECASE,
)
DATE_NAME = re.compile(r"(\b|_)(date|datum|fecha)(\b|_)|日期|^day$", re.IGNORECASE)
# The years 1927 to 2064, as spreadsheets count days.
DAY_COUNTS = 10_000, 60_000
INDEX_NAME = re.compile(
    r"(.*[ _.])?(id|no\.?|nr\.?)|index|idx|row([ _.]?names?)?|obs|case|#|序号|编号|unnamed: \d+",
    re.IGNORECASE,
)
# Not “test” alone, which in medicine is the outcome.
SPLIT_NAME = re.compile(
    r"train(ing)?|is[ _.]?(train|test)|split|fold|(data[ _.]?)?set", re.IGNORECASE
)


class Kind(Enum):
    NUMBERS = auto()
    # Numbers, but missing in more than half of the rows.
    SPARSE = auto()
    ROW_INDEX = auto()
    DAY_COUNTS = auto()
    # Text with few enough values for indicators.
    CATEGORIES = auto()
    TEXT = auto()
    DATES = auto()
    # Mostly numbers, which a few cells turn into text.
    MIXED = auto()
    CONSTANT = auto()
    EMPTY = auto()


# Why a column of each kind is not a feature unless it is chosen, or cannot be one.
REASONS = {
    Kind.SPARSE: tr("It is missing in more than half of the rows."),
    Kind.ROW_INDEX: tr("It is a row index."),
    Kind.DAY_COUNTS: tr("It has dates, as counts of days."),
    Kind.CATEGORIES: tr("It is text."),
    Kind.TEXT: tr("It is text with too many values."),
    Kind.DATES: tr("It has dates."),
    Kind.MIXED: tr("Some of its cells are not numbers."),
    Kind.CONSTANT: tr("It is constant."),
    Kind.EMPTY: tr("It is empty."),
}


@dataclass(frozen=True)
class Choices:
    """What each column can be, in the table's order."""

    kinds: dict[str, Kind]
    targets: tuple[str, ...]
    # Columns of numbers, and those of them that are features unless the user says otherwise.
    numeric: tuple[str, ...]
    features: tuple[str, ...]
    # Columns of text that can be features, and those of them whose values mostly repeat.
    indicators: tuple[str, ...]
    categories: tuple[str, ...]
    suggested_target: str | None
    # The column that names each row, if the table has no row names.
    identifier: str | None


def column_choices(table: Table) -> Choices:
    """Refuses a table of one row, in which nothing varies."""
    if len(table) < 2:
        raise InputError(tr("The table has only one row of data, and a fit needs at least two."))
    kinds = {name: _kind(table, name) for name in table.columns}
    numeric, targets, indicators, identifiers = [], [], [], []
    for name, column in table.columns.items():
        if kinds[name] in (Kind.CONSTANT, Kind.EMPTY):
            continue
        if not isinstance(column, Categorical):
            numeric.append(name)
        elif _has_few_levels(column):
            indicators.append(name)
        if not isinstance(column, Categorical) or len(column.levels) == 2:
            targets.append(name)
        labels = table.verbatim(name)
        if kinds[name] is Kind.ROW_INDEX or (
            isinstance(labels, Categorical)
            and kinds[name] is not Kind.MIXED
            and len(labels.levels) > 0.9 * len(table)
        ):
            identifiers.append(name)
    features = tuple(name for name in numeric if kinds[name] is Kind.NUMBERS)
    likely = (name for name in reversed(targets) if _may_be_an_outcome(table, name, kinds[name]))
    return Choices(
        kinds,
        tuple(targets),
        tuple(numeric),
        features,
        tuple(indicators),
        tuple(n for n in indicators if kinds[n] is Kind.CATEGORIES and _repeats(table.columns[n])),
        next(likely, targets[-1] if targets else None),
        min(identifiers, key=lambda name: kinds[name] is not Kind.TEXT, default=None),
    )


def _kind(table: Table, name: str) -> Kind:
    column = table.columns[name]
    filled = present(column)
    if not filled.any():
        return Kind.EMPTY
    if isinstance(column, Categorical):
        if len(column.levels) == 1 and filled.all():
            return Kind.CONSTANT
        if isinstance(table.doubts.get(name), StrayCells):
            return Kind.MIXED
        if all(DATE.fullmatch(level) for level in column.levels[:100]):
            return Kind.DATES
        return Kind.CATEGORIES if _has_few_levels(column) else Kind.TEXT
    values = column if filled.all() else column[filled]
    low, high = values.min(), values.max()
    if low == high:
        return Kind.CONSTANT
    if _is_row_index(table, name, column):
        return Kind.ROW_INDEX
    if DATE_NAME.search(name) and DAY_COUNTS[0] <= low and high <= DAY_COUNTS[1]:
        return Kind.DAY_COUNTS
    return Kind.SPARSE if 2 * len(values) < len(table) else Kind.NUMBERS


def _has_few_levels(column: Categorical) -> bool:
    return len(column.levels) <= min(MAX_LEVELS, max(2, int(present(column).sum()) - 1))


def _repeats(column: Column) -> bool:
    return isinstance(column, Categorical) and 2 * len(column.levels) <= present(column).sum()


def _is_row_index(table: Table, name: str, values: Array) -> bool:
    """Distinct whole numbers under a name such as id, or a first column that counts the rows."""
    if INDEX_NAME.fullmatch(name):
        filled = np.isfinite(values)
        labels = (table.written[name].codes if name in table.written else values)[filled]
        return bool((values[filled] % 1 == 0).all()) and len(np.unique(labels)) == len(labels)
    leads = name == next(iter(table.columns)) and len(table.columns) > 2
    counts = leads and values[0] in (0, 1) and np.array_equal(values[1:], values[:-1] + 1)
    return counts and len(values) >= MIN_COUNTED


def _may_be_an_outcome(table: Table, name: str, kind: Kind) -> bool:
    """Not an index, a flag for the training rows, or a class that another column nearly repeats."""
    column = table.columns[name]
    if kind in (Kind.ROW_INDEX, Kind.DAY_COUNTS):
        return False
    if SPLIT_NAME.fullmatch(name) and len(np.unique(_codes(column))) <= 10:
        return False
    return not isinstance(column, Categorical) or not any(
        isinstance(other, Categorical)
        and other is not column
        and other.levels == column.levels
        and _kappa(column, other) > 0.75
        for other in table.columns.values()
    )


def _codes(column: Column) -> Array:
    return column.codes.astype(float) if isinstance(column, Categorical) else column


def _kappa(first: Categorical, second: Categorical) -> float:
    """Cohen's κ for two classes: 0 if the columns agree only by chance, and 1 if always."""
    one, other = first.codes == 1, second.codes == 1
    chance = one.mean() * other.mean() + (1 - one.mean()) * (1 - other.mean())
    return float(((one == other).mean() - chance) / (1 - chance))
