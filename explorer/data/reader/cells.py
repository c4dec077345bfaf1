"""A file's cells as columns of text, before anything is known about the table among them.

A column is where its cells start and end in one run of UTF-8, so that a large file costs no Python
object for each cell.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from explorer.data import limits
from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.progress import working_on

T = TypeVar("T")
Row = list[str | None]
Bytes = NDArray[np.uint8]

_BATCH_ROWS = 500
_SPACE = ord(" ")


@dataclass(frozen=True, eq=False)
class Texts:
    """A cell starts and ends at −1 where its line had already ended."""

    utf8: bytes
    starts: Index
    ends: Index

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: slice | Index | Mask) -> "Texts":
        return Texts(self.utf8, self.starts[rows], self.ends[rows])

    def taken(self, rows: Index) -> "Texts":
        """The cells at ascending positions, without a copy when they are consecutive."""
        consecutive = rows.size and rows[-1] - rows[0] + 1 == rows.size
        return self[rows[0] : rows[-1] + 1] if consecutive else self[rows]

    def cell(self, position: int) -> str | None:
        start, end = self.starts.item(position), self.ends.item(position)
        return None if start < 0 else self.utf8[start:end].decode().strip()

    def emptied(self, rows: Mask) -> "Texts":
        return Texts(self.utf8, self.starts, np.where(rows, self.starts, self.ends))

    @property
    def lacking(self) -> Mask:
        return self.starts < 0

    @cached_property
    def lengths(self) -> Index:
        return self.ends - self.starts

    @cached_property
    def distinct(self) -> tuple[list[str], Index]:
        """The different cells, trimmed and normalized, and each cell's place among them."""
        spans = map(slice, self.starts.tolist(), self.ends.tolist())
        spellings, codes = _factorized(list(map(self.utf8.__getitem__, spans)))
        texts = list(map(bytes.decode, spellings))
        tidied = list(map(str.strip if all(map(str.isascii, texts)) else normalized, texts))
        if tidied == texts:
            return texts, codes
        cells, places = _factorized(tidied)
        return cells, places[codes]

    def among(self, wanted: Collection[str]) -> Mask:
        """Most cells are ruled out by their first or their last byte."""
        forms = [unicodedata.normalize(f, text).encode() for text in wanted for f in ("NFC", "NFD")]
        possible = np.ones(256, bool)
        possible[_SPACE + 1 : 128] = False
        possible[[form[end] for form in forms if form for end in (0, -1)]] = True
        found = possible[self.first_bytes] | (self.lengths == 0)
        rows = np.flatnonzero(found)
        rows = rows[self.lengths[rows] > 0]
        found[self.lengths == 0] = "" in wanted
        found[rows] = possible[self.bytes_at(self.ends[rows] - 1)]
        cells, codes = self[rows := rows[found[rows]]].distinct
        found[rows] = np.array([cell in wanted for cell in cells], bool)[codes]
        return np.asarray(found)

    @property
    def blank(self) -> Mask:
        return self.among([""])

    @property
    def first_bytes(self) -> Bytes:
        return self.bytes_at(self.starts)

    def joined(self, separator: str) -> bytes:
        """The cells, each padded with spaces to one width, and each after a `separator`.

        None may end nearer to the start of the text than that width.
        """
        width = int(self.lengths.max()) + 1
        whole = np.dtype((np.void, width))
        windows = np.ndarray(len(self.utf8) - width + 1, whole, self.utf8, strides=(1,))
        # For each length: which bytes of a window are the cell's, and what replaces the others.
        own = np.arange(width) >= width - np.arange(width)[:, None]
        kept, filling = np.uint8(255) * own, np.uint8(_SPACE) * ~own
        filling[:, 0] = ord(separator)
        text = windows[self.ends - width].view(np.uint8)
        text &= kept.view(whole).ravel().take(self.lengths).view(np.uint8)
        text |= filling.view(whole).ravel().take(self.lengths).view(np.uint8)
        return text.tobytes()

    def bytes_at(self, places: Index) -> Bytes:
        return np.frombuffer(self.utf8, np.uint8).take(places, mode="clip")


def normalized(cell: str) -> str:
    return unicodedata.normalize("NFC", cell.strip())


def _factorized(items: list[T]) -> tuple[list[T], Index]:
    """The different items in the order that they come, and each item's place among them."""
    places: defaultdict[T, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, items), np.intp, len(items))
    return list(places), codes


@dataclass(frozen=True)
class Cells:
    """Position i is the file's row i + 1.

    `stored` has, by row and column, the numbers that a workbook holds as such, and otherwise NaN.
    `hidden` has the numbers of the rows that it hides.
    """

    columns: list[Texts]
    stored: Array | None = None
    hidden: tuple[int, ...] = ()

    @classmethod
    def split(cls, utf8: bytes, ends: Index, widths: Index) -> Self:
        """One byte ends each cell, at `ends`. `widths` counts the cells of each row."""
        width = int(widths.max(initial=0))
        limits.check_lines(len(widths), width)
        if (widths == width).all():
            grid = ends.reshape(len(widths), width).T
            edges = np.empty((width + 1, len(widths)), np.int32)
            # Turned a block at a time, so that it stays in the processor's cache.
            for row in range(0, len(widths), _BATCH_ROWS):
                edges[1:, row : row + _BATCH_ROWS] = grid[:, row : row + _BATCH_ROWS]
            edges[0] = np.append(-1, edges[-1, :-1])[: len(widths)]
            return cls([Texts(utf8, edges[at] + 1, edges[at + 1]) for at in range(width)])
        bounds, firsts = np.append(-1, ends).astype(np.int32), np.cumsum(widths) - widths
        columns = []
        for at in range(width):
            before, after = (bounds.take(firsts + at + step, mode="clip") for step in (0, 1))
            there = at < widths
            columns.append(Texts(utf8, np.where(there, before + 1, -1), np.where(there, after, -1)))
        return cls(columns)

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[str]], most: int) -> Self:
        """Converts a batch at a time, so that a table past the limits is refused early.

        No cell may hold a NUL. `most` bounds the number of rows, for showing progress.
        """
        source, widths, widest, pieces = iter(rows), list[int](), 0, []
        while batch := list(islice(source, _BATCH_ROWS)):
            with working_on(len(widths), len(batch), most):
                widths += map(len, batch)
                limits.check_lines(len(widths), widest := max(widest, *map(len, batch)))
                pieces.append("\0".join([*chain(*batch), ""]).encode(errors="replace"))
        utf8 = b"".join(pieces)
        ends = np.flatnonzero(np.frombuffer(utf8, np.uint8) == 0)
        return cls.split(utf8, ends, np.array(widths, np.intp))

    def row(self, position: int) -> Row:
        """A cell is None where the line had already ended."""
        return [column.cell(position) for column in self.columns]

    def used_rows(self) -> Index:
        """The positions of the rows that are not blank."""
        used = np.zeros(len(self.columns[0]) if self.columns else 0, bool)
        for column in self.columns:
            if not (unknown := np.flatnonzero(~used)).size:
                break
            used[unknown] = ~column.taken(unknown).blank
        return np.flatnonzero(used)
