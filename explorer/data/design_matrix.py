"""From a table to the arrays of a fit, with a note for each column and row that is left out."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.data import limits
from explorer.data.choices import REASONS, Choices
from explorer.data.names import distinct, tidy
from explorer.data.table import Categorical, Table, number_text, present
from explorer.solver.arrays import Array, Mask
from explorer.text import InputError, format_list, ntr, quoted, sentences, tr

# In the name of the indicator for a text column's empty cells.
MISSING_LEVEL = "(missing)"
# The square of a wider spread overflows, and that of its reciprocal underflows.
_WIDEST = 1e150


@dataclass(frozen=True)
class Selection:
    """The part of a table that is fitted. `dropped` has the numbers of the rows to leave out.

    A text column's base is its first value in sorted order, or else its commonest. `omitted` has
    the columns that the user has switched off, and `group` is the one that makes the folds.
    """

    target: str | None
    features: tuple[str, ...]
    indicators: tuple[str, ...] = ()
    dropped: tuple[int, ...] = ()
    log_target: bool = False
    commonest_base: bool = False
    omitted: tuple[str, ...] = ()
    group: str | None = None


@dataclass(frozen=True)
class Term:
    """A column of X: a table's column of numbers, or 1 where its column of text is `level`."""

    column: str
    # Empty for the indicator of missing cells.
    level: str | None = None
    # The level that an indicator compares with.
    base: str | None = None


@dataclass(frozen=True, eq=False)
class DesignMatrix:
    """`classes` names the target's values that became 0 and 1, if it has only two.

    `kept` marks the table's rows that are in X. Without a target, `y` is None.
    """

    X: Array
    y: Array | None
    names: tuple[str, ...]
    terms: tuple[Term, ...]
    classes: tuple[str, str] | None
    kept: Mask
    notes: tuple[str, ...]
    # A note for each column that is not used.
    omissions: tuple[str, ...]


def design_matrix(table: Table, choices: Choices, selection: Selection) -> DesignMatrix:
    """X has the features and then the indicators, never the target.

    A text column gives a 0/1 feature for each of its values but its base, and one for its empty
    cells.
    """
    target = selection.target
    features = [name for name in dict.fromkeys(selection.features) if name != target]
    indicators = [name for name in dict.fromkeys(selection.indicators) if name != target]
    needed = [*([] if target is None else [target]), *features]
    _check(needed[: target is not None], {*choices.targets}, choices, is_target=True)
    _check(features, {*choices.numeric}, choices)
    _check(indicators, {*choices.indicators}, choices)
    used = {*needed, *indicators}
    unused = {name: kind for name, kind in choices.kinds.items() if name not in used}
    omitted = {*selection.omitted} & {*choices.numeric, *choices.indicators}
    left_out = {n: REASONS[k] for n, k in unused.items() if k in REASONS and n not in omitted}
    if selection.group in unused:
        left_out[str(selection.group)] = tr("Its groups make the folds.")
    by_choice = [quoted(name) for name in unused if name not in left_out]

    notes: list[str] = []
    kept = _complete_rows(table, needed, selection.dropped, notes)
    y, classes = (None, None) if target is None else _target(table, target, kept, notes)
    if y is not None and target and selection.log_target and not classes:
        y = _logarithm(y, target, table.row_numbers[kept].tolist())
    for name in needed:
        _check_spread(table, name, kept)
    terms: list[Term] = []
    columns: list[Array] = []
    for name in (*features, *indicators):
        own = _terms(table, name, kept, selection.commonest_base)
        limits.check_shape(int(kept.sum()), len(terms) + len(own))
        terms += own
        columns += [term_values(table, term)[kept] for term in own]
        if not own:
            left_out[name] = tr("It is constant in the rows that remain.")
        elif base := own[0].base:
            notes.append(
                tr(
                    "The indicators of {name} compare with {base}.",
                    name=quoted(name),
                    base=quoted(base),
                )
            )

    omissions = [
        sentences(tr("Left out {name}.", name=quoted(name)), why) for name, why in left_out.items()
    ]
    if by_choice:
        omissions.append(tr("Left out {names} by choice.", names=format_list(by_choice)))
    if not terms:
        raise InputError(sentences(tr("There is no usable feature to fit with."), *omissions[:5]))
    names = distinct(
        term.column
        if term.level is None
        else f"{term.column} = {tidy(term.level) or MISSING_LEVEL}"
        for term in terms
    )
    X = np.stack(columns).T
    return DesignMatrix(X, y, (*names,), (*terms,), classes, kept, (*notes,), (*omissions,))


def term_values(table: Table, term: Term) -> Array:
    """A term in every row of the table that it was made from."""
    column = table.columns[term.column]
    if not isinstance(column, Categorical):
        return column
    code = column.levels.index(term.level) if term.level else -1
    return np.asarray(column.codes == code, float)


def _terms(table: Table, name: str, kept: Mask, commonest_base: bool) -> list[Term]:
    """None, if the column is constant in the rows that are kept."""
    column = table.columns[name]
    if not isinstance(column, Categorical):
        return [Term(name)] if column[kept].min() < column[kept].max() else []
    codes, first_rows, counts = np.unique(column.codes[kept], return_index=True, return_counts=True)
    # Of equally common values the one met first wins, so that renaming one changes nothing.
    preference = [first_rows, -counts] if commonest_base else [codes]
    # Missing, whose code is −1, comes last, and is the base only if it is the only level.
    base = codes[np.lexsort([*preference, codes < 0])[0]]
    levels, others = (*column.levels, ""), sorted(codes[codes != base], key=lambda code: code < 0)
    return [Term(name, levels[code], levels[base]) for code in others]


def _check(
    names: Sequence[str], allowed: Container[str], choices: Choices, *, is_target: bool = False
) -> None:
    for name in names:
        if name not in choices.kinds:
            raise InputError(tr("The table has no column named {name}.", name=quoted(name)))
        if name in allowed:
            continue
        refusal = (
            tr(
                "{name} cannot be the target, which must be numbers or two classes.",
                name=quoted(name),
            )
            if is_target
            else tr("{name} cannot be used in this way.", name=quoted(name))
        )
        raise InputError(sentences(refusal, REASONS.get(choices.kinds[name])))


def _check_spread(table: Table, name: str, kept: Mask) -> None:
    column = table.columns[name]
    if isinstance(column, Categorical):
        return
    values = column[kept]
    spread = float(values.max()) - float(values.min())
    if spread and not 1 / _WIDEST < spread < _WIDEST:
        raise InputError(
            tr(
                "The values of {name} are too large or too small to square. Change its unit.",
                name=quoted(name),
            )
        )


def _complete_rows(
    table: Table, names: list[str], dropped: Sequence[int], notes: list[str]
) -> Mask:
    chosen = ~np.isin(table.row_numbers, dropped)
    if not chosen.all():
        numbers = table.row_numbers[~chosen]
        notes.append(
            ntr(
                "Left out row {rows} by choice.",
                "Left out rows {rows} by choice.",
                len(numbers),
                rows=format_list(numbers),
            )
        )
    kept, gaps = chosen.copy(), {}
    for name in names:
        lacking = chosen & ~present(table.columns[name])
        kept &= ~lacking
        if lacking.any():
            gaps[name] = int(lacking.sum())
    if gaps:
        notes.append(
            ntr(
                "Dropped {dropped:,} of {count} row for missing or infinite values: {where}.",
                "Dropped {dropped:,} of {count} rows for missing or infinite values: {where}.",
                len(table),
                dropped=int((chosen & ~kept).sum()),
                where=format_list(
                    tr("{cells:,} in {name}", cells=gaps[name], name=quoted(name))
                    for name in sorted(gaps, key=lambda name: -gaps[name])
                ),
            )
        )
    if kept.sum() < 2:
        raise InputError(sentences(tr("Fewer than two rows are complete."), *notes))
    return kept


def _target(
    table: Table, name: str, kept: Mask, notes: list[str]
) -> tuple[Array, tuple[str, str] | None]:
    """Two values become 0 and 1, in sorted order."""
    column = table.columns[name]
    values = (column.codes if isinstance(column, Categorical) else column)[kept].astype(float)
    low, high = values.min(), values.max()
    if low == high:
        raise InputError(
            tr("The target {name} is constant in the rows that remain.", name=quoted(name))
        )
    if ((low < values) & (values < high)).any():
        return values, None
    if isinstance(column, Categorical):
        zero, one = column.levels
    else:
        zero, one = table.class_names.get(name) or (number_text(low), number_text(high))
    if (zero, one) != ("0", "1") and name not in table.class_names:
        notes.append(
            tr(
                "The target has two values: {one} counts as 1, and {zero} as 0.",
                one=quoted(one),
                zero=quoted(zero),
            )
        )
    return (values == high).astype(float), (zero, one)


def _logarithm(y: Array, name: str, row_numbers: list[int]) -> Array:
    if (y <= 0).any():
        first = int((y <= 0).argmax())
        raise InputError(
            tr(
                "A logarithm needs a target above 0, but {name} is {value} in row {row}.",
                name=quoted(name),
                value=float(y[first]),
                row=row_numbers[first],
            )
        )
    return np.log(y)
