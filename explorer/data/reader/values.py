"""Turns each column of cells into numbers or text, settling the decimal mark for the table."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from explorer.data.doubts import CellDoubt
from explorer.data.reader import spellings
from explorer.data.reader.cells import Texts, normalized
from explorer.data.reader.doubts import far_value, stray_cells
from explorer.data.reader.numbers import GROUP_MARKS, MISSING_TEXT, Numbers, RawColumn, read_numbers
from explorer.data.table import AmbiguousNumberError, Categorical, Column, Layout, number_text
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.progress import aside
from explorer.text import format_list, quoted, tr


@dataclass(frozen=True)
class Values:
    """`numbers` has each column that is mostly numbers, with NaN for its other cells.

    `wordy` marks the rows that have such a cell.
    """

    wordy: Mask
    decimal: str
    notes: list[str]
    columns: dict[str, Column] = field(default_factory=dict)
    numbers: list[Array] = field(default_factory=list)
    doubts: dict[str, CellDoubt] = field(default_factory=dict)
    written: dict[str, Categorical] = field(default_factory=dict)


def read_values(raw: list[RawColumn], rows: Index, given: Layout) -> Values:
    notes: list[str] = []
    blanked: defaultdict[str, list[str]] = defaultdict(list)
    raw = [_without(column, given.missing_in(column.name), blanked) for column in raw]
    readings = [
        _mended(column, numbers, given, notes)
        for column, numbers in zip(raw, read_numbers(raw, given.decimal), strict=True)
    ]
    marks = [_possible_marks(numbers, given.decimal) for numbers in readings]
    proved = {possible[0] for possible in marks if len(possible) == 1}
    if len(proved) == 2:
        commas = format_list(quoted(c.name) for c, m in zip(raw, marks, strict=True) if m == [","])
        notes.append(
            tr("Read decimal commas in {names}, but decimal points elsewhere.", names=commas)
        )
    settled = given.decimal or (min(proved) if len(proved) == 1 else None)

    found = Values(np.zeros(len(rows), bool), settled or ".", notes)
    markers, as_text = set[str](), {*given.text}
    for column, numbers, possible in zip(raw, readings, marks, strict=True):
        name = column.name
        doubt: CellDoubt | None = None
        if possible and name not in as_text:
            mark = possible[0] if len(possible) == 1 else settled
            values = numbers.values[mark or _only_reading(column, numbers, rows, given)]
            values = _without_codes(name, values, given.missing_in(name), blanked)
            found.columns[name] = values
            found.numbers.append(values)
            markers.update(numbers.markers)
            _note_symbol(name, numbers.symbol, notes)
            doubt = far_value(name, values, rows)
            if numbers.loses_digits and name not in given.tidy:
                found.written[name] = _categorical(column.cells.emptied(np.isnan(values)), set())
        else:
            text = _categorical(column.cells, markers)
            found.columns[name] = text = spellings.merged(name, text, name in given.tidy, notes)
            if not possible and (mark := _likeliest_mark(numbers, given.decimal)):
                found.numbers.append(numbers.values[mark])
                found.wordy[numbers.failures(mark)] = True
                salvaged = _salvaged(column, given.decimal).values[mark]
                doubt = stray_cells(name, column.cells, numbers, salvaged, mark, rows)
            else:
                doubt = spellings.near_spellings(name, text, rows)
        if doubt:
            found.doubts[name] = doubt
            notes.append(doubt.note)
    if markers:
        notes.append(
            tr("Read {cells} as missing.", cells=format_list(map(quoted, sorted(markers))))
        )
    for value, names in blanked.items():
        where = format_list(map(quoted, dict.fromkeys(names)))
        notes.append(tr("Read {cell} as missing in {names}.", cell=quoted(value), names=where))
    return found


def _without(column: RawColumn, missing: tuple[str, ...], found: dict[str, list[str]]) -> RawColumn:
    """Empties the cells that the user calls missing, and adds this column to `found` for each."""
    if not missing:
        return column
    absent = column.cells.among({normalized(value) for value in missing})
    for value in filter(None, column.cells[absent].distinct[0]):
        found[value].append(column.name)
    stored = None if column.stored is None else np.where(absent, np.nan, column.stored)
    return replace(column, cells=column.cells.emptied(absent), stored=stored)


def _without_codes(
    name: str, values: Array, missing: tuple[str, ...], found: dict[str, list[str]]
) -> Array:
    """`_without`, for a number that the file spells in another way than the user did."""
    for text in missing:
        try:
            coded = values == float(text.replace("−", "-"))
        except ValueError:
            continue
        if coded.any():
            values = np.where(coded, np.nan, values)
            found[text].append(name)
    return values


def _mended(column: RawColumn, numbers: Numbers, given: Layout, notes: list[str]) -> Numbers:
    if column.name not in given.tidy or _possible_marks(numbers, given.decimal):
        return numbers
    salvaged = _salvaged(column, given.decimal)
    mark = _likeliest_mark(salvaged, given.decimal) or "."
    gained = np.flatnonzero(numbers.failures(mark) & ~salvaged.failures(mark))
    if gained.size and _possible_marks(salvaged, given.decimal):
        cells, codes = column.cells[gained].distinct
        values = salvaged.values[mark][gained[np.unique(codes, return_index=True)[1]]]
        changes = (
            tr("{cell} as {value}", cell=quoted(cell), value=number_text(value))
            for cell, value in zip(cells, values, strict=True)
        )
        notes.append(
            tr(
                "In {name}, read {changes}.",
                name=quoted(column.name),
                changes=format_list(changes, 5),
            )
        )
    return salvaged


def _salvaged(column: RawColumn, decimal: str | None) -> Numbers:
    """Without flags, and with the other decimal mark for the cells that lack the column's own."""
    with aside():
        (numbers,) = read_numbers([column], decimal, flagged=True)
    values = {mark: numbers.values.get(mark, np.full(len(column.cells), np.nan)) for mark in ".,"}
    if not _possible_marks(numbers, decimal):
        mark = _likeliest_mark(numbers, decimal) or "."
        values[mark] = np.where(np.isnan(values[mark]), values[GROUP_MARKS[mark]], values[mark])
    return replace(numbers, values=values)


def _possible_marks(numbers: Numbers, decimal: str | None) -> list[str]:
    """The decimal marks under which every cell is a number or missing."""
    return [mark for mark in decimal or GROUP_MARKS if not numbers.failures(mark).any()]


def _likeliest_mark(numbers: Numbers, decimal: str | None) -> str | None:
    """The mark that fits the most cells, if at least half of the column is numbers."""
    failures = {mark: numbers.failures(mark) for mark in GROUP_MARKS}
    if 2 * (failures["."] & failures[","]).sum() > (~numbers.missing).sum():
        return None
    return decimal or min(failures, key=lambda mark: failures[mark].sum())


def _only_reading(column: RawColumn, numbers: Numbers, rows: Index, given: Layout) -> str:
    """For a column that fits both marks when no other column decides: a mark, or a question."""
    differ = np.flatnonzero((numbers.values["."] != numbers.values[","]) & ~numbers.missing)
    if not differ.size:
        return "."
    first = int(differ[0])
    cell = column.cells.cell(first) or ""
    # Programs that separate with commas write decimal points.
    if given.separator == "," and "," not in cell:
        return "."
    readings = {mark: float(values[first]) for mark, values in numbers.values.items()}
    raise AmbiguousNumberError(column.name, int(rows[first]) + 1, cell, readings)


def _note_symbol(name: str, symbol: str, notes: list[str]) -> None:
    if symbol == "%":
        notes.append(
            tr("Read the % values in {name} as fractions, so 50% is 0.5.", name=quoted(name))
        )
    elif symbol:
        notes.append(
            tr(
                "Read the {symbol} values in {name} without the sign.",
                symbol=symbol,
                name=quoted(name),
            )
        )


def _categorical(text: Texts, markers: set[str]) -> Categorical:
    """Adds to `markers` the words that stand for missing."""
    cells, codes = text.distinct
    absent = np.fromiter(map(MISSING_TEXT.__contains__, map(str.lower, cells)), bool, len(cells))
    markers.update(filter(None, compress(cells, absent)))
    order = sorted(np.flatnonzero(~absent).tolist(), key=cells.__getitem__)
    places = np.full(len(cells), -1)
    places[order] = np.arange(len(order))
    return Categorical(places[codes], tuple(map(cells.__getitem__, order)))
