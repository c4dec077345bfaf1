"""Turns each column of cells into numbers or text, settling the decimal mark for the table."""

import unicodedata
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.doubts import CellDoubt
from explorer.data.reader.cells import Texts, mask
from explorer.data.reader.doubts import far_value, stray_cells
from explorer.data.reader.numbers import (
    GROUP_MARKS,
    MISSING_TEXT,
    Numbers,
    among,
    read_numbers,
    read_plain,
)
from explorer.data.table import AmbiguousNumberError, Categorical, Column, Layout
from explorer.solver.arrays import Array, Index, Mask
from explorer.text import format_list, quoted, tr

# Among more values than this, two that differ only in case are as likely two codes.
_MOST_CLASSES = 20


@dataclass(frozen=True)
class RawColumn:
    name: str
    cells: Texts
    stored: Mask | None

    def first(self, count: int) -> "RawColumn":
        stored = None if self.stored is None else self.stored[:count]
        return RawColumn(self.name, self.cells[:count], stored)


@dataclass(frozen=True)
class Values:
    """`numbers` has each column that is mostly numbers, with NaN for its other cells.

    `wordy` marks the rows that have such a cell.
    """

    columns: dict[str, Column]
    numbers: list[Array]
    wordy: Mask
    decimal: str
    doubts: dict[str, CellDoubt]
    notes: list[str]


def read_values(raw: list[RawColumn], rows: Index, given: Layout) -> Values:
    notes: list[str] = []
    blanked: defaultdict[str, list[str]] = defaultdict(list)
    raw = [_without(column, given.missing_in(column.name), blanked) for column in raw]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        readings = list(pool.map(lambda column: _read(column, given.decimal), raw))
    marks = [_possible_marks(numbers, given.decimal) for numbers in readings]
    proved = {possible[0] for possible in marks if len(possible) == 1}
    if len(proved) == 2:
        commas = format_list(quoted(c.name) for c, m in zip(raw, marks, strict=True) if m == [","])
        notes.append(
            tr("Read decimal commas in {names}, but decimal points elsewhere.", names=commas)
        )
    settled = given.decimal or (min(proved) if len(proved) == 1 else None)

    found = Values({}, [], np.zeros(len(rows), bool), settled or ".", {}, notes)
    markers = set[str]()
    for column, numbers, possible in zip(raw, readings, marks, strict=True):
        name = column.name
        doubt: CellDoubt | None = None
        if possible:
            mark = possible[0] if len(possible) == 1 else settled
            values = numbers.values[mark or _only_reading(column, numbers, rows, given)]
            found.columns[name] = values = _without_codes(
                name, values, given.missing_in(name), blanked
            )
            found.numbers.append(values)
            markers.update(numbers.markers)
            _note_symbol(name, numbers.symbol, notes)
            doubt = far_value(name, values, rows)
        else:
            text = pc.utf8_normalize(pc.utf8_trim_whitespace(column.cells), "NFC")
            missing = among(text, MISSING_TEXT)
            markers.update(filter(None, text.filter(missing).unique().to_pylist()))
            found.columns[name] = _categorical(name, pc.if_else(missing, None, text), notes)
            if mark := _likeliest_mark(numbers, given.decimal):
                found.numbers.append(numbers.values[mark])
                found.wordy[numbers.failures(mark)] = True
                doubt = stray_cells(name, text, numbers, mark, rows)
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
    text = pc.utf8_normalize(pc.utf8_trim_whitespace(column.cells), "NFC")
    wanted = [unicodedata.normalize("NFC", value.strip()) for value in missing]
    absent = mask(pc.is_in(text, pa.array(wanted, pa.string())))
    for value in filter(None, text.filter(absent).unique().to_pylist()):
        found[value].append(column.name)
    stored = None if column.stored is None else column.stored & ~absent
    return replace(column, cells=pc.if_else(absent, "", column.cells), stored=stored)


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


def _read(column: RawColumn, decimal: str | None) -> Numbers:
    if column.stored is not None and column.stored.all():
        values = np.array(column.cells.cast(pa.float64()))
        return Numbers(dict.fromkeys(GROUP_MARKS, values), np.isnan(values))
    plain = read_plain(column.cells) if column.stored is None and decimal != "," else None
    return plain or read_numbers(column.cells, column.stored)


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
    cell = column.cells[first].as_py().strip()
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


def _categorical(name: str, text: Texts, notes: list[str]) -> Categorical:
    """Among a few classes, spellings that differ only in case become the commonest of them."""
    distinct = text.unique().drop_null().sort()
    codes = np.array(pc.index_in(text, distinct).fill_null(-1), np.intp)
    levels = distinct.to_pylist()
    classes = {level.casefold() for level in levels[: 4 * _MOST_CLASSES]}
    if not 2 <= len(classes) <= _MOST_CLASSES or len(classes) == len(levels):
        return Categorical(codes, tuple(levels))
    usual: dict[str, str] = {}
    for code in np.argsort(-np.bincount(codes[codes >= 0]), kind="stable"):
        level = levels[code]
        if (spelling := usual.setdefault(level.casefold(), level)) != level:
            notes.append(
                tr(
                    "Read {variant} as {spelling} in {name}.",
                    variant=quoted(level),
                    spelling=quoted(spelling),
                    name=quoted(name),
                )
            )
    merged = sorted(usual.values())
    recoded = np.array([*(merged.index(usual[level.casefold()]) for level in levels), -1])
    return Categorical(recoded[codes], tuple(merged))
