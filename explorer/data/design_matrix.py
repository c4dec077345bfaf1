"""From a table to the arrays of a fit, with a note for each column and row that is left out."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.data import limits
from explorer.data.choices import Choices
from explorer.data.names import distinct, quoted_list, rows_named, tidy
from explorer.data.table import Categorical, Column, Table, cell_text, number_text, present
from explorer.solver.arrays import Array, Index, Mask
from explorer.text import InputError, quoted, sentences, tr

# What a text column's empty cells are called: as a feature, and as a class beside a tick.
MISSING_LEVEL, EMPTY_CLASS = "(missing)", "(empty)"
# The square of a wider spread overflows, and that of its reciprocal underflows.
_WIDEST = 1e150


@dataclass(frozen=True)
class Selection:
    """The part of a table that is fitted. `dropped` has the numbers of the rows to leave out.

    A text column's base is its first value in sorted order, or else its commonest. `omitted` has
    the columns that the user has switched off, `doubted` those that the reading of a doubt has,
    and `group` is the one that makes the folds. `codes` has, by column, the numbers that mean “no
    value”. A gap in a feature is filled with the feature's mean, unless the selection `drops_gaps`.
    """

    target: str | None
    features: tuple[str, ...]
    indicators: tuple[str, ...] = ()
    dropped: tuple[int, ...] = ()
    log_target: bool = False
    commonest_base: bool = False
    omitted: tuple[str, ...] = ()
    group: str | None = None
    doubted: tuple[str, ...] = ()
    codes: tuple[tuple[str, tuple[float, ...]], ...] = ()
    drops_gaps: bool = False

    def without(self, *names: str) -> "Selection":
        features = tuple(name for name in self.features if name not in names)
        text = tuple(name for name in self.indicators if name not in names)
        return replace(self, features=features, indicators=text, doubted=(*self.doubted, *names))

    def decoded(self, table: Table) -> Table:
        """With gaps in place of the codes. A target of one value among gaps becomes two classes."""
        columns = {**table.columns}
        for name, codes in self.codes:
            if isinstance(column := columns.get(name), np.ndarray):
                columns[name] = np.where(np.isin(column, codes), np.nan, column)
        if (column := table.columns.get(name := str(self.target))) is not None:
            values, known = _numbers(column), present(column)
            if known.any() and not np.ptp(values[known]) and not known.all():
                tick = cell_text(column, int(known.argmax()))
                columns[name] = Categorical(known.astype(np.intp), (EMPTY_CLASS, tick))
        return replace(table, columns=columns)


@dataclass(frozen=True)
class Term:
    """A column of X: a table's column of numbers, or 1 where its column of text is `level`."""

    column: str
    # Empty for the indicator of missing cells.
    level: str | None = None
    # The level that an indicator compares with.
    base: str | None = None


@dataclass(frozen=True, eq=False)
class Design:
    """`classes` names the target's values that became 0 and 1. `kept` marks the fitted rows."""

    names: tuple[str, ...]
    terms: tuple[Term, ...]
    classes: tuple[str, str] | None
    log_target: bool
    kept: Mask
    notes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class DesignMatrix(Design):
    """Without a target, `y` is zero."""

    X: Array
    y: Array

    def sample(self, most: int) -> tuple[Array, Array, Index]:
        """X and y in rows from all over the table, and those rows' places in it."""
        rows = np.sort(np.random.default_rng(0).permutation(len(self.y))[:most])
        return self.X[rows], self.y[rows], np.flatnonzero(self.kept)[rows]


def design_matrix(choices: Choices, selection: Selection) -> DesignMatrix:
    """X has the features, and then a 0/1 indicator for each value of a text column but its base."""
    table, target, notes = selection.decoded(choices.table), selection.target, list[str]()
    if target is not None and (reason := choices.why_no_target(target)):
        refusal = tr(
            "The target must be numbers or two classes, and {name} is not.", name=quoted(target)
        )
        raise InputError(sentences(refusal, reason))
    outcome = [] if target is None else [target]
    kept = _rows(table, [*outcome, *selection.features * selection.drops_gaps], selection, notes)
    y, classes = _target(table, target, kept, notes) if target else (0.0 * kept[kept], None)
    if (log_target := bool(target and selection.log_target and not classes)) and (y <= 0).any():
        named = {
            "name": quoted(str(target)),
            "rows": rows_named(table.row_numbers[kept][y <= 0], 3),
        }
        raise InputError(tr("A logarithm needs {name} above 0, and it is not in {rows}.", **named))

    terms, columns, left_out = list[Term](), list[Array](), _left_out(choices, selection)
    for name in (*selection.features, *selection.indicators):
        own = _terms(table, name, kept, selection.commonest_base)
        limits.check_shape(len(y), len(terms) + len(own))
        terms += own
        columns += [_values(table.columns[name], term, kept) for term in own]
        if not own:
            left_out.append(_omission(name, tr("It is constant in the rows that remain.")))
        elif base := own[0].base:
            named = {"name": quoted(name), "base": quoted(base)}
            notes.append(tr("The indicators of {name} compare with {base}.", **named))
    if not terms:
        raise InputError(sentences(tr("There is no usable feature to fit with."), *left_out[:5]))
    levels = ("" if t.level is None else f" = {tidy(t.level) or MISSING_LEVEL}" for t in terms)
    names = distinct(term.column + level for term, level in zip(terms, levels, strict=True))
    X, y, said = np.stack(columns).T, np.log(y) if log_target else y, (*notes, *left_out)
    return DesignMatrix((*names,), (*terms,), classes, log_target, kept, said, X, y)


def _left_out(choices: Choices, selection: Selection) -> list[str]:
    """A note for each column that is not used, unless a doubt speaks of it."""
    used = {selection.target, *selection.features, *selection.indicators, *selection.doubted}
    omitted = {*selection.omitted} & {*choices.numeric, *choices.indicators}
    reasons = {n: reason.value for n, reason in choices.reasons.items() if n not in omitted}
    reasons |= {selection.group: tr("Its groups make the folds.")} if selection.group else {}
    unused = [name for name in choices.kinds if name not in used]
    chosen = quoted_list(name for name in unused if name not in reasons)
    notes = [_omission(name, reasons[name]) for name in unused if name in reasons]
    return notes + [tr("Left out {names} by choice.", names=chosen)] * bool(chosen)


def _omission(name: str, reason: str) -> str:
    return sentences(tr("Left out {name}.", name=quoted(name)), reason)


def _numbers(column: Column) -> Array:
    return column.codes.astype(float) if isinstance(column, Categorical) else column


def _values(column: Column, term: Term, kept: Mask) -> Array:
    """A mean uses no target, so it can fill the gaps before the rows are split into folds."""
    if isinstance(column, Categorical):
        code = column.levels.index(term.level) if term.level else -1
        return np.asarray(column.codes[kept] == code, float)
    values, known = column[kept], present(column)[kept]
    return values if known.all() else np.where(known, values, values[known].mean())


def _varies(name: str, values: Array) -> bool:
    spread = float(values.max()) - float(values.min()) if values.size else 0
    if spread and not 1 / _WIDEST < spread < _WIDEST:
        cause = tr("The values of {name} are too large or too small to square.", name=quoted(name))
        raise InputError(sentences(cause, tr("Change its unit.")))
    return spread > 0


def _terms(table: Table, name: str, kept: Mask, commonest_base: bool) -> list[Term]:
    """None, if the column is constant in the rows that are kept."""
    if not isinstance(column := table.columns[name], Categorical):
        return [Term(name)] * _varies(name, column[kept & present(column)])
    codes, first_rows, counts = np.unique(column.codes[kept], return_index=True, return_counts=True)
    # Of equally common values the one met first wins, so that renaming one changes nothing.
    preference = [first_rows, -counts] if commonest_base else [codes]
    # Missing, whose code is −1, comes last, and is the base only if it is the only level.
    base = codes[np.lexsort([*preference, codes < 0])[0]]
    levels, others = (*column.levels, ""), sorted(codes[codes != base], key=lambda code: code < 0)
    return [Term(name, levels[code], levels[base]) for code in others]


def _rows(table: Table, needed: list[str], selection: Selection, notes: list[str]) -> Mask:
    """Those that the user has not left out, and that have a value in each `needed` column."""
    chosen = ~np.isin(table.row_numbers, selection.dropped)
    if not chosen.all():
        notes.append(
            tr("Left out {names} by choice.", names=rows_named(table.row_numbers[~chosen]))
        )
    gaps = {name: chosen & ~present(table.columns[name]) for name in needed}
    kept = chosen & ~np.any([*gaps.values()], axis=0)
    if names := quoted_list(name for name, lacking in gaps.items() if lacking.any()):
        named = {"dropped": int((chosen & ~kept).sum()), "rows": len(table), "names": names}
        notes.append(tr("Dropped {dropped:,} of {rows:,} rows for their gaps in {names}.", **named))
    if kept.sum() < 2:
        raise InputError(sentences(tr("Fewer than two rows are complete."), *notes))
    return np.asarray(kept)


def _target(
    table: Table, name: str, kept: Mask, notes: list[str]
) -> tuple[Array, tuple[str, str] | None]:
    """Two values become 0 and 1, in sorted order."""
    if not _varies(name, values := _numbers(column := table.columns[name])[kept]):
        raise InputError(tr("{name} is constant in the rows that remain.", name=quoted(name)))
    low, high = values.min(), values.max()
    if ((low < values) & (values < high)).any():
        return values, None
    written = column.levels if isinstance(column, Categorical) else map(number_text, (low, high))
    zero, one = table.class_names.get(name) or written
    if (zero, one) != ("0", "1") and name not in table.class_names:
        named = {"one": quoted(one), "zero": quoted(zero)}
        notes.append(tr("The target has two values: {one} counts as 1, and {zero} as 0.", **named))
    return (values == high).astype(float), (zero, one)
