"""Turns each column of cells into numbers or text, settling the decimal mark for the table."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reader.cells import Texts
from explorer.data.reader.numbers import (
    GROUP_MARKS,
    MISSING_TEXT,
    Numbers,
    among,
    read_numbers,
    read_plain,
)
from explorer.data.table import AmbiguousNumberError, Layout
from explorer.solver.arrays import Index, Mask
from explorer.text import counted, format_list, quoted


@dataclass(frozen=True)
class Column:
    name: str
    cells: Texts
    stored: Mask | None


def to_frame(
    columns: list[Column], rows: Index, given: Layout, notes: list[str]
) -> tuple[pd.DataFrame, str, dict[str, str]]:
    """The frame, the decimal mark, and the stray cells of columns that are nearly all numbers."""
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        readings = list(pool.map(lambda column: _read(column, given.decimal), columns))
    marks = [_possible_marks(numbers, given.decimal) for numbers in readings]
    proved = {possible[0] for possible in marks if len(possible) == 1}
    if len(proved) == 2:
        commas = [quoted(c.name) for c, mark in zip(columns, marks, strict=True) if mark == [","]]
        notes.append(f"Read decimal commas in {format_list(commas)}, but decimal points elsewhere.")
    settled = given.decimal or (min(proved) if len(proved) == 1 else None)

    data: dict[str, object] = {}
    strays, markers = {}, set[str]()
    for column, numbers, possible in zip(columns, readings, marks, strict=True):
        if possible:
            mark = possible[0] if len(possible) == 1 else settled
            data[column.name] = numbers.values[mark or _only_reading(column, numbers, rows, given)]
            markers.update(numbers.markers)
            if numbers.symbol:
                how = "as fractions, so 50% is 0.5" if numbers.symbol == "%" else "without the sign"
                notes.append(f"Read the {numbers.symbol} values in {quoted(column.name)} {how}.")
            continue
        text = pc.utf8_normalize(pc.utf8_trim_whitespace(column.cells), "NFC")
        missing = among(text, MISSING_TEXT)
        markers.update(filter(None, text.filter(missing).unique().to_pylist()))
        data[column.name] = pc.if_else(missing, None, text).to_pandas()
        if stray := _stray(column, numbers, rows, given.decimal):
            strays[column.name] = stray
            notes.append(f"{quoted(column.name)} was read as text, because {stray}.")
    if markers:
        notes.append(f"Read {format_list(map(quoted, sorted(markers)))} as missing.")
    return pd.DataFrame(data, copy=False), settled or ".", strays


def _read(column: Column, decimal: str | None) -> Numbers:
    if column.stored is not None and column.stored.all():
        values = np.array(column.cells.cast(pa.float64()))
        return Numbers(dict.fromkeys(GROUP_MARKS, values), np.isnan(values))
    plain = read_plain(column.cells) if column.stored is None and decimal != "," else None
    return plain or read_numbers(column.cells, column.stored)


def _possible_marks(numbers: Numbers, decimal: str | None) -> list[str]:
    """The decimal marks under which every cell is a number or missing."""
    return [mark for mark in decimal or GROUP_MARKS if not numbers.failures(mark).any()]


def _only_reading(column: Column, numbers: Numbers, rows: Index, given: Layout) -> str:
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


def _stray(column: Column, numbers: Numbers, rows: Index, decimal: str | None) -> str | None:
    """Names the first cell that is no number, if at least half of the column is numbers."""
    failures = {mark: numbers.failures(mark) for mark in GROUP_MARKS}
    wordy = failures["."] & failures[","]
    if 2 * wordy.sum() > (~numbers.missing).sum():
        return None
    mark = decimal or min(failures, key=lambda mark: failures[mark].sum())
    first, *others = np.flatnonzero(failures[mark]).tolist()
    style = "" if wordy[first] else f" with a decimal {'point' if mark == '.' else 'comma'}"
    more = f", like {counted(len(others), 'other cell')}" if others else ""
    cell = quoted(column.cells[first].as_py())
    return f"{cell} in row {rows[first] + 1} is not a number{style}{more}"
