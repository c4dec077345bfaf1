"""Which rows are data, and not titles, units, remarks, repeated names or summaries of others."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

import numpy as np

from explorer.data.doubts import Doubts
from explorer.data.names import rows_named
from explorer.data.reader.cells import Cells, Row, normalized
from explorer.data.reader.header import MAX_ROWS_ABOVE, RowProfile, filled, row_text
from explorer.data.reader.numbers import Numbers
from explorer.data.reader.summaries import summaries
from explorer.data.table import Layout
from explorer.solver.arrays import Index, Mask
from explorer.text import InputError, sentences, tr

_REMARK = re.compile(r"(?i)# |\*|(source|note)s?\b.*:")
# A total need not add up, as when some parts are not listed. Its label is then the only sign.
_TOTAL = re.compile(r"(?i)\b((grand |sub-?)?totale?s?|summe|(ins)?gesamt|итого)\b:?|[合总小][计計]")


def data_rows(
    profile: RowProfile, header: int | None, keep: tuple[int, ...], notes: list[str]
) -> tuple[Index, Index]:
    """The positions of the rows of data, and of the skipped ones that the user may yet `keep`."""
    cells, rows = profile.cells, profile.rows
    starts = profile.numbers if profile.numeric else profile.is_wide
    first = next((at for at in rows[:MAX_ROWS_ABOVE] if starts(cells.row(at))), rows[0])
    above = rows[rows < (first if header is None else header)]
    rows = copies = rows[len(above) + (header is not None) :]
    names = cells.row(header) if header is not None else []
    for column, name in reversed(list(zip(cells.columns, names, strict=False))):
        if name and copies.size:
            copies = copies[column.taken(copies).among([normalized(name)])]
    if (copies := copies[: len(copies) * any(names)]).size:
        rows = np.setdiff1d(rows, copies)
    if not rows.size:
        raise InputError(tr("The table has column names but no rows of data."))

    def leading(positions: Index, test: Callable[[Row, RowProfile], bool]) -> list[int]:
        return [
            *takewhile(lambda at: at + 1 not in keep and test(cells.row(at), profile), positions)
        ]

    units = leading(rows[:-1][: 3 * bool(names)], _is_units)
    remarks = leading(rows[: len(units) : -1][:MAX_ROWS_ABOVE], _is_remark)
    rows = rows[len(units) : len(rows) - len(remarks)]
    hashed = rows[1:][cells.columns[0].taken(rows[1:]).first_bytes == ord("#")][:MAX_ROWS_ABOVE]
    if comments := [at for at in hashed if leading(np.array([at]), _is_remark)]:
        rows = np.setdiff1d(rows, comments)
    remarks = sorted(remarks + comments)

    def named(positions: Sequence[int] | Index) -> dict[str, str]:
        return {"rows": rows_named(np.add(positions, 1)), "text": row_text(cells.row(positions[0]))}

    if above.size:
        notes.append(tr("Skipped {rows} above the table, starting with {text}.", **named(above)))
    if units:
        notes.append(tr("Skipped the units or labels in {rows}: {text}.", **named(units)))
    if copies.size:
        notes.append(tr("Skipped {rows}, where the names repeat.", rows=rows_named(copies + 1)))
    if remarks:
        notes.append(tr("Skipped the remarks in {rows}, starting with {text}.", **named(remarks)))
    return rows, np.array(units + remarks, np.intp)


def _is_units(row: Row, profile: RowProfile) -> bool:
    if not profile.numeric:
        return len(strange := profile.strangeness(row)) > 1 and all(strange)
    labelled = any(row[index] for index in set(profile.used) - set(profile.numeric))
    dashes = all(not cell or re.fullmatch("[-–—:= ]+", cell) for cell in row)
    return not profile.numbers(row) and (dashes or profile.words(row) > labelled)


def _is_remark(row: Row, profile: RowProfile) -> bool:
    if filled(row) < profile.usual and _REMARK.match(next(cell for cell in row if cell)):
        return True
    is_words = not profile.is_wide(row) or profile.words(row) > (filled(row) > 1)
    return is_words and not profile.numbers(row)


def check_widths(cells: Cells, rows: Index, width: int, spaced: bool, notes: list[str]) -> None:
    """Refuses lines whose cells may have slid into the wrong columns."""
    for column in cells.columns[width:]:
        if (long := rows[~column.taken(rows).blank]).size:
            text = row_text(cells.row(long[0]))
            cause = tr("Row {row} has more cells than columns: {text}.", row=long[0] + 1, text=text)
            remedy = tr("Put quotes around cells that have the separator, or choose the separator.")
            raise InputError(sentences(cause, remedy))
    if (short := rows[cells.columns[width - 1].taken(rows).lacking] + 1).size and spaced:
        text = row_text(cells.row(short[0] - 1))
        cause = tr("Row {row} has fewer cells than columns: {text}.", row=short[0], text=text)
        raise InputError(sentences(cause, tr("Spaces do not show which are missing.")))
    if short.size:
        notes.append(tr("The last cells are lacking in {rows}.", rows=rows_named(short)))


def rows_left_out(
    columns: Iterable[Numbers], rows: Index, cells: Cells, given: Layout, doubts: Doubts
) -> Mask:
    """Sums, other summaries and a sheet's hidden rows, as each doubt is settled."""
    (labelled, named, left_out), values = np.zeros((3, len(rows)), bool), []
    for numbers in columns:
        if marks := numbers.best_marks(given.decimal):
            values.append(numbers.values[marks[0]])
            labelled |= (words := numbers.failures(marks[0]))
        if not marks or words.any():
            texts, codes = (numbers.cells[words] if marks else numbers.cells).distinct
            once = np.bincount(codes) == 1
            repeats = not marks and 3 * len(texts) <= 2 * len(rows)
            # Among names that never repeat, “Total Recall” is one more.
            finds = _TOTAL.search if repeats or marks else _TOTAL.fullmatch
            is_total = np.array(list(map(bool, map(finds, texts))))
            named[words if marks else slice(None)] |= (is_total & once)[codes]
            labelled |= repeats and once[codes] | numbers.missing
    sums, suspects = summaries(values, labelled | named)
    found = {"sums": sums, "summaries": (suspects | named) & ~sums}
    for topic, mask in (found | {"hidden": np.isin(rows + 1, cells.hidden)}).items():
        if (mask := mask & ~np.isin(rows + 1, given.keep)).any() and not (mask | left_out).all():
            listed, first = rows_named(rows[mask] + 1, 5), row_text(cells.row(rows[mask][0]))
            text = {
                "sums": tr("Other rows are summed up in {rows}.", rows=listed),
                "summaries": tr(
                    "There seem to be totals or statistics in {rows}: {text}.",
                    rows=listed,
                    text=first,
                ),
                "hidden": tr("The sheet hides {rows}.", rows=listed),
            }[topic]
            usual, ask = "in" if topic == "hidden" else "out", topic == "summaries"
            readings = {"out": tr("leave out"), "in": tr("keep as data")}
            left_out |= mask & (doubts.settle(topic, text, readings, usual, ask) == "out")
    return left_out
