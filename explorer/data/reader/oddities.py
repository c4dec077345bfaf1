"""Rows below the header that are not data: footnotes, totals, repeated headers, broken lines."""

import re
from collections.abc import Container

import numpy as np

from explorer.data.names import row_list
from explorer.data.reader.cells import Cells, Row, normalized
from explorer.data.reader.header import MAX_ROWS_ABOVE, RowProfile, filled, row_text
from explorer.data.reader.totals import SUMMARY
from explorer.solver.arrays import Index
from explorer.text import InputError, ntr, tr

REMARK = r"(?i)# |\*|(source|note)s?\b.*:"


def without_footer(
    cells: Cells, rows: Index, profile: RowProfile, keep: Container[int], notes: list[str]
) -> Index:
    """Drops the last rows while they are remarks, or are labelled as a total or a statistic."""
    remarks: list[int] = []
    while len(rows) > 1 and len(remarks) < MAX_ROWS_ABOVE and rows[-1] + 1 not in keep:
        row = cells.row(rows[-1])
        if _is_remark(row, profile):
            remarks.insert(0, rows[-1])
        elif _is_summary(cells, rows, row):
            notes.append(
                tr(
                    "Skipped row {row}, which looks like totals: {text}.",
                    row=rows[-1] + 1,
                    text=row_text(row),
                )
            )
        else:
            break
        rows = rows[:-1]
    if remarks:
        first = row_text(cells.row(remarks[0]))
        notes.append(
            ntr(
                "Skipped row {rows} below the table, starting with {text}.",
                "Skipped rows {rows} below the table, starting with {text}.",
                len(remarks),
                rows=row_list(remarks),
                text=first,
            )
        )
    return rows


def _is_remark(row: Row, profile: RowProfile) -> bool:
    first = next(cell for cell in row if cell)
    if filled(row) < profile.usual and re.match(REMARK, first):
        return True
    return not profile.numbers(row) and (
        not profile.is_wide(row) or profile.words(row) > (filled(row) > 1)
    )


def _is_summary(cells: Cells, rows: Index, row: Row) -> bool:
    """A label that also stands higher in its column, as “average” may, is a value."""
    index, label = next((index, cell) for index, cell in enumerate(row) if cell)
    above = cells.columns[index].taken(rows[:-1])
    return bool(SUMMARY.fullmatch(label)) and not above.among([normalized(label)]).any()


def without_repeats(cells: Cells, rows: Index, names: Row, notes: list[str]) -> Index:
    """Drops copies of the header, which joining files leaves."""
    copies = rows
    for column, name in reversed(list(zip(cells.columns, names, strict=True))):
        if name and copies.size:
            copies = copies[column.taken(copies).among([normalized(name)])]
    if not copies.size:
        return rows
    notes.append(
        ntr(
            "Skipped row {rows}, where the column names repeat.",
            "Skipped rows {rows}, where the column names repeat.",
            len(copies),
            rows=row_list(copies),
        )
    )
    return np.setdiff1d(rows, copies)


def check_widths(cells: Cells, rows: Index, width: int, spaced: bool, notes: list[str]) -> None:
    """Refuses lines whose cells may have slid into the wrong columns."""
    for column in cells.columns[width:]:
        if (long := rows[~column.taken(rows).blank]).size:
            raise InputError(
                ntr(
                    "Row {row} has more cells than the table’s {count} column: {text}. Put quotes "
                    "around cells that contain the separator, or choose the separator.",
                    "Row {row} has more cells than the table’s {count} columns: {text}. Put quotes "
                    "around cells that contain the separator, or choose the separator.",
                    width,
                    row=long[0] + 1,
                    text=row_text(cells.row(long[0])),
                )
            )
    if not (short := rows[cells.columns[width - 1].taken(rows).lacking]).size:
        return
    if spaced:
        raise InputError(
            tr(
                "Row {row} has fewer cells than the table has columns, and spaces do not show "
                "which are missing: {text}.",
                row=short[0] + 1,
                text=row_text(cells.row(short[0])),
            )
        )
    notes.append(
        ntr(
            "Cells are lacking in row {rows}; the last ones count as missing.",
            "Cells are lacking in rows {rows}; the last ones count as missing.",
            len(short),
            rows=row_list(short),
        )
    )
