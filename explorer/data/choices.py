"""Each column's kind, what it can be in a fit, and which is likely to be the target."""

import re
from dataclasses import dataclass, replace
from enum import Enum, StrEnum

import numpy as np

from explorer.data.dates import DATE, are_compact_dates
from explorer.data.doubts import Answers, Doubts
from explorer.data.names import quoted_list
from explorer.data.table import Categorical, Column, Table, codes_of, number_text, present
from explorer.solver.arrays import Array
from explorer.text import InputError, quoted, tr, truncate

MAX_LEVELS = 50
# In a shorter table, 1, 2, 3, … is as likely a feature as a row index.
MIN_COUNTED = 10
_DATE_NAME = re.compile(r"(\b|_)(date|datum|fecha)(\b|_)|日期|^day$", re.IGNORECASE)
# The years 1927 to 2064, as spreadsheets count days.
_DAY_COUNTS = 10_000, 60_000
_INDEX_NAME = re.compile(
    r"(.*[ _.])?(id|no\.?|nr\.?)|index|idx|row([ _.]?names?)?|obs|case|#|序号|编号|unnamed: \d+",
    re.IGNORECASE,
)
ID_NAME = re.compile(r"(?i:(.*[ _.])?id)|.*[^A-Z](ID|Id)|.*编号")
# Not “test” alone, which in medicine is the outcome.
_SPLIT_NAME = re.compile(r"(?i)train(ing)?|is[ _.]?(train|test)|split|fold|(data[ _.]?)?set")


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    IDENTIFIER = "identifier"


def kind_names(*kinds: Kind) -> dict[str, str]:
    names = (tr("number"), tr("category"), tr("date"), tr("identifier"))
    return {kind.value: name for kind, name in zip(Kind, names, strict=True) if kind in kinds}


class Reason(Enum):
    """Why a column is not a feature unless it is chosen, or cannot be one."""

    _value_: str
    SPARSE = tr("It is missing in more than half of the rows.")
    IDENTIFIER = tr("It identifies the rows.")
    DATES = tr("It has dates.")
    RARE = tr("Its values seldom repeat.")
    MANY = tr("It has more than {most} different values.", most=MAX_LEVELS)
    MIXED = tr("Some of its cells are not numbers.")
    CONSTANT = tr("It is constant.")
    EMPTY = tr("It is empty.")


@dataclass(frozen=True)
class Choices:
    """A table with its columns' kinds, and what each can be, in the table's order."""

    table: Table
    kinds: dict[str, Kind]
    reasons: dict[str, Reason]
    # The columns that can be features: of numbers, and of text with few enough values.
    numeric: tuple[str, ...]
    indicators: tuple[str, ...]
    # Those that were numbers until the user made them categories.
    converted: tuple[str, ...]

    @classmethod
    def of(cls, table: Table, answers: Answers = ()) -> "Choices":
        """Refuses a table of one row, in which nothing varies."""
        if len(table) < 2:
            raise InputError(tr("The table has only one row of data, and a fit needs two."))
        doubts, columns = Doubts(answers), {**table.columns}
        kinds, reasons, converted = {}, {}, []
        for name, column in table.columns.items():
            kinds[name] = kind = _kind(table, name, doubts)
            if kind is Kind.CATEGORY and not isinstance(column, Categorical):
                levels = tuple(map(number_text, np.unique(column[np.isfinite(column)])))
                columns[name] = table.written.get(name) or Categorical(codes_of(column), levels)
                converted.append(name)
            if reason := _reason(columns[name], kind, doubts.answer(f"kind:{name}")):
                reasons[name] = reason
        for doubt in table.doubts:
            if doubt.reading == "text" and kinds.get(name := min(doubt.cells)) is Kind.CATEGORY:
                reasons[name] = Reason.MIXED
        varied = [n for n in columns if reasons.get(n) not in (Reason.CONSTANT, Reason.EMPTY)]
        numeric = tuple(name for name in varied if not isinstance(columns[name], Categorical))
        indicators = tuple(name for name in varied if _has_few_levels(columns[name]))
        table = replace(table, columns=columns, doubts=(*table.doubts, *doubts))
        return cls(table, kinds, reasons, numeric, indicators, tuple(converted))

    def picked(self, pick: str) -> set[str]:
        """The features to start from: "numbers", those and "text", or "only" what is added."""
        kinds = {"numbers": [Kind.NUMBER], "text": [Kind.NUMBER, Kind.CATEGORY]}.get(pick, [])
        return {n for n, kind in self.kinds.items() if kind in kinds and n not in self.reasons}

    @property
    def labels(self) -> tuple[str, ...]:
        """The identifiers and then the dates, which name rows. Text names them best."""
        names = [n for n, kind in self.kinds.items() if kind in (Kind.IDENTIFIER, Kind.DATE)]
        names += [n for n in self.numeric if n in self.table.written and n not in names]
        return (*sorted(names, key=lambda n: (self.kinds[n] is Kind.DATE, n in self.numeric)),)

    def why_no_target(self, name: str) -> str | None:
        """None for numbers, for two classes, and for one value among empty cells."""
        column, reason = self.table.column(name), self.reasons.get(name)
        if not isinstance(column, Categorical) or len(column.levels) <= 2:
            is_tick = reason is Reason.CONSTANT and not present(column).all()
            return (
                reason.value if reason in (Reason.EMPTY, Reason.CONSTANT) and not is_tick else None
            )
        if reason in (Reason.DATES, Reason.IDENTIFIER, Reason.MIXED):
            return self.reasons[name].value
        count, values = len(column.levels), quoted_list(column.levels, 3)
        return tr("It has {count:,} classes: {values}.", count=count, values=values)

    def as_target(self, name: str) -> str:
        """The column's name, with the reason if it cannot be the target."""
        label, reason = truncate(name, 40), self.why_no_target(name)
        return tr("{name}: {reason}", name=label, reason=reason) if reason else label

    @property
    def suggested_target(self) -> str | None:
        """The last column that may be an outcome."""
        targets = [name for name in reversed(self.kinds) if not self.why_no_target(name)]
        return next(filter(self._may_be_an_outcome, targets), next(iter(targets), None))

    def _may_be_an_outcome(self, name: str) -> bool:
        """No label, remark, flag for the training rows, or class that another column repeats."""
        column, columns = self.table.columns[name], self.table.columns.values()
        if self.kinds[name] in (Kind.IDENTIFIER, Kind.DATE) or present(column).mean() < 0.05:
            return False
        if _SPLIT_NAME.fullmatch(name) and codes_of(column).max() < 10:
            return False
        if not isinstance(column, Categorical):
            return True
        alike = (c for c in columns if isinstance(c, Categorical) and c.levels == column.levels)
        return not any(_kappa(column, other) > 0.75 for other in alike if other is not column)


def _kind(table: Table, name: str, doubts: Doubts) -> Kind:
    column, key = table.columns[name], f"kind:{name}"
    if not isinstance(column, Categorical):
        found = _kind_of_numbers(table, name, column[np.isfinite(column)], doubts)
    elif column.levels and all(DATE.fullmatch(level) for level in column.levels[:100]):
        found = Kind.DATE
    else:
        distinct = len(column.levels) > max(0.9 * len(table), 4)
        found = Kind.IDENTIFIER if distinct else Kind.CATEGORY
    if doubts.answer(key) is None:
        return found
    # The reader has made numbers of any text that it could.
    possible = [k for k in Kind if k is not Kind.NUMBER or not isinstance(column, Categorical)]
    text = tr("You set the kind of {name}.", name=quoted(name))
    return Kind(doubts.settle(key, text, kind_names(*possible), found))


def _kind_of_numbers(table: Table, name: str, values: Array, doubts: Doubts) -> Kind:
    if len(values) < 2 or (values[:100] % 1).any() or (values % 1).any() or not np.ptp(values):
        return Kind.NUMBER
    written, steps = table.written.get(name), np.diff(values)
    distinct = len(written.levels if written else np.unique(values)) == len(values)
    first = name == next(iter(table.columns))
    # A lone feature is meant as one, whatever it looks like.
    long = len(values) >= MIN_COUNTED and len(table.columns) > 2
    counts = first and long and len(values) == len(table) and values[0] in (0, 1)
    if (distinct and _INDEX_NAME.fullmatch(name)) or (counts and (steps == 1).all()):
        return Kind.IDENTIFIER
    if _DATE_NAME.search(name) and _DAY_COUNTS[0] <= values.min() <= values.max() <= _DAY_COUNTS[1]:
        return Kind.DATE

    kind, ask = Kind.IDENTIFIER, False
    # Among n measurements spread over a range R, none tie with a chance of about exp(−n² / 2R).
    crowded = (np.abs(steps) == 1).all() or len(values) ** 2 > 16 * np.ptp(values)
    serial = first and (steps > 0).all() and 1000 <= values[0] > np.ptp(values)
    if are_compact_dates(values):
        kind = Kind.DATE
    elif not (ID_NAME.fullmatch(name) or (distinct and written)):
        if not (distinct and long and (crowded or serial)) or are_years(values):
            return Kind.NUMBER
        ask = not crowded or np.gcd.reduce(steps.astype(np.int64)) > 1
    if doubts.answer(f"kind:{name}"):
        return kind
    text = tr("The numbers in {name} look like labels, not measurements.", name=quoted(name))
    readings = kind_names(kind, Kind.NUMBER, *[Kind.CATEGORY] * (not distinct))
    few = kind is Kind.IDENTIFIER and len(np.unique(values)) <= min(10, len(values) / 10)
    usual, cells = Kind.NUMBER if ask else Kind.CATEGORY if few else kind, {name: np.arange(0)}
    return Kind(doubts.settle(f"label:{name}", text, readings, usual, bool(ask), cells))


def are_years(values: Array) -> bool:
    return bool(np.nanmin(values) >= 1700 and np.nanmax(values) <= 2100 and not values[0] % 1)


def _reason(column: Column, kind: Kind, chosen: str | None) -> Reason | None:
    filled = present(column)
    if not filled.any():
        return Reason.EMPTY
    if isinstance(column, Categorical):
        if len(column.levels) == 1 and filled.all():
            return Reason.CONSTANT
    elif np.ptp(column if filled.all() else column[filled]) == 0:
        return Reason.CONSTANT
    if kind in (Kind.DATE, Kind.IDENTIFIER):
        return Reason.DATES if kind is Kind.DATE else Reason.IDENTIFIER
    if not isinstance(column, Categorical):
        return Reason.SPARSE if 2 * filled.sum() < len(filled) else None
    if len(column.levels) > MAX_LEVELS:
        return Reason.MANY
    repeats = 2 * len(column.levels) <= filled.sum() or (chosen and _has_few_levels(column))
    return None if repeats else Reason.RARE


def _has_few_levels(column: Column) -> bool:
    most = min(MAX_LEVELS, max(2, int(present(column).sum()) - 1))
    return isinstance(column, Categorical) and len(column.levels) <= most


def _kappa(first: Categorical, second: Categorical) -> float:
    """Cohen's κ for two classes: 0 if the columns agree only by chance, and 1 if always."""
    one, other = first.codes == first.codes.max(), second.codes == second.codes.max()
    chance = one.mean() * other.mean() + (1 - one.mean()) * (1 - other.mean())
    return float(((one == other).mean() - chance) / (1 - chance)) if chance < 1 else 1.0
