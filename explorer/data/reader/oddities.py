"""Rows below the header that are not data: footnotes, totals, repeated headers, broken lines."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.data.reader.cells import Cells, Row, blank, mask, matching, taken
from explorer.data.reader.header import MAX_ROWS_ABOVE, Body, filled, shown
from explorer.solver.arrays import Index
from explorer.text import counted, rows_named

TOTAL = (
    r"(?i)\s*((grand |sub-?)?totals?|sum|summe|gesamt|insgesamt|totale|totaal|somme|suma"
    r"|合计|总计|小计|合計|итого)\s*:?\s*"
)
STATISTIC = r"(?i)\s*(mean|average|avg|median|sd|std|min|max|count|mittelwert|平均值?)\s*:?\s*"
REMARK = r"(?i)# |\*|(source|note)s?\b.*:"
# Fewer rows than this add up to the next one by chance too often.
MIN_SUMMED = 4


def without_footer(cells: Cells, rows: Index, body: Body, notes: list[str]) -> Index:
    """Drops the last rows while they are remarks, or are labelled as a total or a statistic."""
    remarks: list[int] = []
    while len(rows) > 1 and len(remarks) < MAX_ROWS_ABOVE:
        row = cells.row(rows[-1])
        if _is_remark(row, body):
            remarks.insert(0, rows[-1])
        elif _is_summary(cells, rows, row):
            notes.append(f"Skipped row {rows[-1] + 1}, which looks like totals: {shown(row)}.")
        else:
            break
        rows = rows[:-1]
    if remarks:
        first = shown(cells.row(remarks[0]))
        notes.append(f"Skipped {rows_named(remarks)} below the table, starting with {first}.")
    return rows


def _is_remark(row: Row, body: Body) -> bool:
    first = next(cell for cell in row if cell)
    if filled(row) < body.usual and re.match(REMARK, first):
        return True
    return not body.numbers(row) and (not body.is_wide(row) or body.words(row) > (filled(row) > 1))


def _is_summary(cells: Cells, rows: Index, row: Row) -> bool:
    """A label that also stands higher in its column, as “average” may, is a value."""
    index = next(index for index, cell in enumerate(row) if cell)
    if not matching(taken(cells.columns[index], rows[-1:]), f"{TOTAL}|{STATISTIC}").any():
        return False
    labels = pc.utf8_trim_whitespace(taken(cells.columns[index], rows[:-1]))
    return not mask(pc.equal(labels, row[index])).any()


def without_repeats(cells: Cells, rows: Index, names: Row, notes: list[str]) -> Index:
    """Drops copies of the header, which joining files leaves."""
    copies = rows
    for column, name in reversed(list(zip(cells.columns, names, strict=True))):
        if name and copies.size:
            copies = copies[mask(pc.equal(pc.utf8_trim_whitespace(taken(column, copies)), name))]
    if not copies.size:
        return rows
    notes.append(f"Skipped {rows_named(copies)}, where the column names repeat.")
    return np.setdiff1d(rows, copies)


def check_widths(cells: Cells, rows: Index, width: int, spaced: bool, notes: list[str]) -> None:
    """Refuses lines whose cells may have slid into the wrong columns."""
    advice = "Put quotes around cells that hold the separator, or choose the separator."
    for column in cells.columns[width:]:
        if (long := rows[~blank(taken(column, rows))]).size:
            raise ValueError(
                f"Row {long[0] + 1} has more cells than the table's {counted(width, 'column')}: "
                f"{shown(cells.row(long[0]))}. {advice}"
            )
    last = taken(cells.columns[width - 1], rows)
    if last.null_count:
        short = rows[mask(last.is_null())]
        if spaced:
            raise ValueError(
                f"Row {short[0] + 1} has fewer cells than the table's {counted(width, 'column')}, "
                f"and spaces do not show which are missing: {shown(cells.row(short[0]))}."
            )
        notes.append(f"Cells are lacking in {rows_named(short)}; the last ones count as missing.")


def without_sums(frame: pd.DataFrame, rows: Index, notes: list[str]) -> pd.DataFrame:
    """Drops an unlabelled last row that sums several columns, and points out other totals."""
    sums = others = 0
    for _, column in frame.items():
        if column.dtype != float:
            continue
        values = column.to_numpy()
        if len(values) > MIN_SUMMED and np.isfinite(values[-1]) and values[-1]:
            with np.errstate(invalid="ignore", over="ignore"):
                summed = abs(np.nansum(values[:-1]) / values[-1] - 1) < 1e-4
            if summed and np.count_nonzero(values[:-1]) >= MIN_SUMMED:
                sums += 1
            elif (others := others + 1) > 2 + sums:
                return frame
    if sums > max(1, others):
        notes.append(f"Skipped row {rows[-1] + 1}, which holds the totals of the rows above it.")
        return frame.iloc[:-1]
    if sums and sums >= others:
        notes.append(f"Row {rows[-1] + 1} may be a totals row; it was kept.")
    return frame


def note_subtotals(cells: Cells, rows: Index, body: Body, notes: list[str]) -> None:
    for index in set(body.used[:2]) - set(body.numeric):
        if (found := rows[matching(taken(cells.columns[index], rows), TOTAL)]).size:
            notes.append(f"Kept {rows_named(found)}, though the label suggests totals.")
