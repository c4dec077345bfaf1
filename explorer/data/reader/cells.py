"""A file's cells as columns of text, before anything is known about the table among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Self, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data import limits
from explorer.solver.arrays import Index, Mask

Texts: TypeAlias = pa.ChunkedArray
Row = list[str | None]

BATCH_ROWS = 500


@dataclass(frozen=True)
class Cells:
    """Position i is the file's row i + 1. A cell is None where its line had already ended.

    `stored` marks, as (row, column), the cells that a workbook holds as numbers, not as text.
    """

    columns: list[Texts]
    stored: Mask | None = None

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[str]]) -> Self:
        """Converts a batch at a time, so that a table past the limits is refused early."""
        source, height = iter(rows), 0
        chunks: list[list[pa.Array]] = []
        while batch := list(islice(source, BATCH_ROWS)):
            width = max(len(chunks), *map(len, batch))
            limits.check_shape(height + len(batch), width)
            chunks += [[pa.nulls(height, pa.string())] for _ in range(width - len(chunks))]
            for column, cells in zip_longest(chunks, zip_longest(*batch)):
                column.append(pa.array(cells or [None] * len(batch), pa.string()))
            height += len(batch)
        return cls([pa.chunked_array([pa.concat_arrays(column)]) for column in chunks])

    def row(self, position: int) -> Row:
        cells = (column[int(position)].as_py() for column in self.columns)
        return [cell and cell.strip() for cell in cells]

    def used_rows(self) -> Index:
        """The positions of the rows that are not blank."""
        used = np.zeros(len(self.columns[0]) if self.columns else 0, bool)
        for column in self.columns:
            if not (unknown := np.flatnonzero(~used)).size:
                break
            used[unknown] = ~blank(taken(column, unknown))
        return np.flatnonzero(used)


def taken(column: Texts, rows: Index) -> Texts:
    """The cells at ascending positions, without a copy when they are consecutive."""
    if rows.size and rows[-1] - rows[0] + 1 == rows.size:
        return column.slice(int(rows[0]), rows.size)
    return column.take(rows)


def mask(flags: pa.ChunkedArray) -> Mask:
    return np.array(flags.fill_null(False), bool)


def blank(column: Texts) -> Mask:
    return ~mask(pc.not_equal(pc.utf8_trim_whitespace(column), ""))


def matching(column: Texts, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(column, f"^(?:{pattern})$"))
