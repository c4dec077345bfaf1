"""From the text of a file to its cells."""

import csv
import io
import re
from collections.abc import Iterator

import clevercsv
import pyarrow as pa
import pyarrow.csv

from explorer.data import limits
from explorer.data.names import row_list
from explorer.data.reader.aligned import aligned_cells
from explorer.data.reader.cells import Cells
from explorer.data.table import SEPARATORS
from explorer.text import InputError, ntr, tr

OTHER_FORMATS = {
    r'\s*(\{\s*"|\[\s*[\[{])': tr("The file is JSON, not a table. Save the table as CSV or Excel."),
    r"(?i)\s*<(\?xml|!doctype|html|table)": tr(
        "The file is HTML or XML, not a table. Save the table as CSV or Excel."
    ),
}
LONG_WORD = re.compile(r'(?<![^\s,;|"])([^\s,;|"]{30})[^\s,;|"]+')
HEAD_CHARACTERS = 300_000
SAMPLE_CHARACTERS = 10_000


def text_cells(text: str, raw: bytes, separator: str | None, notes: list[str]) -> tuple[Cells, str]:
    """The cells, and the separator that they were split at. `text` was decoded from `raw`."""
    for opening, refusal in OTHER_FORMATS.items():
        if re.match(opening, text):
            raise InputError(refusal)
    found, escape = _dialect(text)
    separator = separator or found
    if separator == " ":
        return aligned_cells(text), separator
    # Most large files are ASCII, and need no second copy as bytes.
    utf8 = raw if text.isascii() and raw.isascii() and len(text) == len(raw) else text.encode()
    cells = _rectangle(text, utf8, separator, escape)
    return cells or Cells.of_rows(_records(text, separator, escape, notes)), separator


def _dialect(text: str) -> tuple[str, str | None]:
    """The separator and the escape character, judged from the data.

    Comments and the top quarter are left out: the commas and spaces in names would mislead.
    """
    head = text[:HEAD_CHARACTERS].splitlines()
    if len(text) > HEAD_CHARACTERS and len(head) > 1:
        head.pop()
    lines = [line for line in head if line.strip() and not line.startswith("# ")]
    lines = lines[(len(lines) + 2) // 4 :]
    sample = "\n".join([line.strip(" ") for line in lines if re.search(r"\d", line)] or lines)
    sample = re.sub("  +", " ", sample)
    # CleverCSV's time grows with the square of a word's length.
    sample = LONG_WORD.sub(r"\1", sample)
    sample = sample[: 2 * SAMPLE_CHARACTERS]
    end = sample.find("\n", SAMPLE_CHARACTERS)
    dialect = clevercsv.Detector().detect(sample[:end] if end > 0 else sample, list(SEPARATORS))
    if dialect is None or not dialect.delimiter:
        return ",", None
    return dialect.delimiter, "\\" if dialect.escapechar == "\\" else None


def _rectangle(text: str, utf8: bytes, separator: str, escape: str | None) -> Cells | None:
    """The fast route, for files whose every line is one row of the same width."""
    has_quotes = '"' in text
    if has_quotes and f'{separator} "' in text:
        return None
    first = re.split("[\r\n]", text[:HEAD_CHARACTERS], maxsplit=1)[0]
    width = re.sub('"[^"]*"', "", first).count(separator) + 1
    limits.check_shape(1, width)
    names = [str(position) for position in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(utf8),
            pyarrow.csv.ReadOptions(column_names=names, block_size=1 << 22),
            pyarrow.csv.ParseOptions(
                delimiter=separator, escape_char=escape or False, ignore_empty_lines=False
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False, column_types=dict.fromkeys(names, pa.string())
            ),
        )
    except pa.ArrowInvalid:
        return None
    limits.check_shape(table.num_rows, width)
    if has_quotes and table.num_rows != text.count("\n") + (not text.endswith("\n")):
        return None
    return Cells(table.columns)


def _records(
    text: str, separator: str, escape: str | None, notes: list[str]
) -> Iterator[list[str]]:
    """Rows of any width, with a watch on stray quotes, which swallow the lines after them."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, escapechar=escape, skipinitialspace=True)
    count, lines_read, joined = 0, 0, list[int]()
    try:
        for record in reader:
            if reader.line_num > lines_read + 1:
                joined.append(count)
            count, lines_read = count + 1, reader.line_num
            yield record
    except csv.Error:
        raise _unclosed(count) from None
    if joined and joined[-1] == count - 1 and text.count('"') % 2:
        raise _unclosed(count - 1)
    if joined:
        notes.append(
            ntr(
                "A quoted cell runs over several lines in row {rows}.",
                "A quoted cell runs over several lines in rows {rows}.",
                len(joined),
                rows=row_list(joined),
            )
        )


def _unclosed(position: int) -> InputError:
    return InputError(
        tr("Row {row} opens a quote that is never closed, or is far too long.", row=position + 1)
    )
