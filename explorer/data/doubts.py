"""What the reader points out and leaves as it is. A doubt lasts while one of its rows is in use."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self

import numpy as np

from explorer.solver.arrays import Index, Mask
from explorer.text import format_list, ntr, quoted, tr

# The most distinct cells of a column that one press marks as missing.
_MOST_VALUES = 100


@dataclass(frozen=True, eq=False)
class Doubt(ABC):
    # The rows' numbers in the file.
    rows: Index

    @property
    @abstractmethod
    def note(self) -> str: ...

    def without(self, dropped: Sequence[int]) -> Self | None:
        """What is left of the doubt once these rows are left out."""
        remaining = ~np.isin(self.rows, dropped)
        return self._only(remaining) if remaining.any() else None

    def _only(self, remaining: Mask) -> Self:
        return replace(self, rows=self.rows[remaining])


@dataclass(frozen=True, eq=False)
class Subtotals(Doubt):
    @property
    def note(self) -> str:
        return ntr(
            "Kept row {rows}, though its label suggests totals.",
            "Kept rows {rows}, though their labels suggest totals.",
            len(self.rows),
            rows=format_list(self.rows),
        )


@dataclass(frozen=True, eq=False)
class CellDoubt(Doubt):
    column: str

    @property
    @abstractmethod
    def values(self) -> tuple[str, ...]:
        """Those that may stand for “no value”."""


@dataclass(frozen=True, eq=False)
class FarValue(CellDoubt):
    """A code such as −200, far from the column's other values, which run from `low` to `high`."""

    value: str
    low: float
    high: float

    @property
    def values(self) -> tuple[str, ...]:
        return (self.value,)

    @property
    def note(self) -> str:
        return ntr(
            "{name} is {value} in row {rows}, far from its other values, which run from {low} "
            "to {high}. If that means “no value”, mark it as missing.",
            "{name} is {value} in rows {rows}, far from its other values, which run from {low} "
            "to {high}. If that means “no value”, mark it as missing.",
            len(self.rows),
            name=quoted(self.column),
            value=self.value.replace("-", "−"),
            rows=format_list(self.rows, 5),
            low=self.low,
            high=self.high,
        )


@dataclass(frozen=True, eq=False)
class Spellings(CellDoubt):
    """Rows whose value is all but a commoner one. `pairs` has the two for each row."""

    pairs: tuple[tuple[str, str], ...]

    @property
    def values(self) -> tuple[str, ...]:
        return ()

    @property
    def note(self) -> str:
        pairs = (
            tr("{variant} beside {spelling}", variant=quoted(variant), spelling=quoted(usual))
            for variant, usual in dict.fromkeys(self.pairs)
        )
        return tr(
            "{name} has {pairs}, which count as different values.",
            name=quoted(self.column),
            pairs=format_list(pairs, 3),
        )

    def _only(self, remaining: Mask) -> Self:
        return replace(self, rows=self.rows[remaining], pairs=(*compress(self.pairs, remaining),))


@dataclass(frozen=True, eq=False)
class StrayCells(CellDoubt):
    """Cells that turn a column of numbers into text. `codes` has each row's place in `cells`."""

    cells: tuple[str, ...]
    codes: Index
    # By cell: the number that it has beside a flag, or with the other decimal mark.
    readings: Mapping[str, float]
    # Whether the decimal mark is all that is wrong with them.
    only_marks: bool

    @property
    def values(self) -> tuple[str, ...]:
        return () if self.only_marks else self._present[:_MOST_VALUES]

    @property
    def readable(self) -> dict[str, float]:
        return {cell: self.readings[cell] for cell in self._present if cell in self.readings}

    @property
    def note(self) -> str:
        named = {
            "name": quoted(self.column),
            "cells": format_list(map(quoted, self._present[:_MOST_VALUES]), 5),
            "rows": format_list(self.rows, 5),
        }
        if self.only_marks:
            return ntr(
                "{name} was read as text, because {cells} in row {rows} is not a number with the "
                "column’s decimal mark.",
                "{name} was read as text, because {cells} in rows {rows} are not numbers with the "
                "column’s decimal mark.",
                len(self.rows),
                **named,
            )
        return ntr(
            "{name} was read as text, because {cells} in row {rows} is not a number. If it means "
            "“no value”, mark it as missing.",
            "{name} was read as text, because it has {cells} in rows {rows}. If those cells mean "
            "“no value”, mark them as missing.",
            len(self.rows),
            **named,
        )

    @property
    def _present(self) -> tuple[str, ...]:
        return tuple(self.cells[code] for code in np.unique(self.codes).tolist())

    def _only(self, remaining: Mask) -> Self:
        return replace(self, rows=self.rows[remaining], codes=self.codes[remaining])
