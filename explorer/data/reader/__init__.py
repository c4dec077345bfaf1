"""`read_table`: from the bytes of a file to a table. Its libraries load on the first call."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

from explorer.data.far_values import far_codes, far_note
from explorer.data.table import Layout, Source, Table, number_text
from explorer.text import InputError, sentences, tr


def read_table(
    path_or_file: Source,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    missing: Iterable[str | float] | str | float = (),
) -> Table:
    """Find the table in a text file or a workbook, as people save them.

    Titles, units, totals and footnotes are skipped, a few marks among numbers are gaps, and each
    is named in a note. An option that is None is found from the file.

    Parameters
    ----------
    path_or_file : path or open file
        Delimited or aligned text, or an Excel or OpenDocument workbook. The content decides which.
    separator : str, optional
        One character. ``" "`` stands for any run of spaces.
    decimal : {".", ","}, optional
        The decimal mark. The other of the two may then group thousands.
    header_row : int, optional
        The row of column names, counted from 1 as a spreadsheet does, or 0 if there is none.
    sheet : str, optional
        A sheet's name. By default, the first sheet with rows of numbers.
    encoding : str, optional
        A text file's encoding, by any name that Python knows, such as ``"cp1252"`` or ``"big5"``.
    missing : iterable of str or float, optional
        More cell values that mean "no value", in any column. Text must match the whole cell. A
        number matches however it is written, so ``-200`` also matches ``-200,0``.

    Returns
    -------
    Table
        ``.frame`` is a DataFrame with numbers as floats, text as text, and any row names as its
        index. ``.notes`` is a tuple of sentences on what was skipped, converted or is suspect.

    Raises
    ------
    ValueError
        If the file holds no table, is past a limit, or has a number such as ``1,234`` that can be
        read in two ways. The message names the cause, and the row where there is one.

    Examples
    --------
    >>> import io
    >>> text = "Trial 4\\n\\ndose;y\\n1,5;7\\nk.A.;9\\n2,25;8\\n"
    >>> table = read_table(io.StringIO(text), missing=["k.A."])
    >>> table.frame["dose"].tolist()
    [1.5, nan, 2.25]
    >>> table.notes[0]
    'Skipped row 1 above the table, starting with “Trial 4”.'
    """
    from explorer.data.reader.reading import read

    layout = Layout(separator, decimal, header_row, sheet, encoding, _as_texts(missing))
    table = read(path_or_file, layout)
    codes = far_codes(table, table.columns)
    said = sentences(far_note(codes), tr("If they mean “no value”, mark them as missing."))
    return replace(table, remarks=(*table.remarks, said)) if codes else table


def _as_texts(missing: Any) -> tuple[str, ...]:
    several = isinstance(missing, Iterable) and not isinstance(missing, str | bytes)
    values: list[Any] = list(missing) if several else [missing]
    if not all(isinstance(value, str | Real) for value in values):
        raise InputError(tr("missing must be a list of texts or numbers."))
    return tuple(value if isinstance(value, str) else number_text(value) for value in values)
