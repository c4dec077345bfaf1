"""Turns each column of cells into numbers or text, and settles what is doubtful among them."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from explorer.data.doubts import Doubts
from explorer.data.names import quoted_list, rows_named, spelling_key
from explorer.data.reader.cells import Texts
from explorer.data.reader.numbers import Numbers, is_missing_text
from explorer.data.table import AmbiguousNumberError, Categorical, Column, Layout
from explorer.solver.arrays import Array, Index, Mask
from explorer.text import quoted, tr

# Among more values than this, two that are spelled nearly alike are as likely two codes.
_MOST_CLASSES = 50
# A column of at most this many values, such as 1, 2, 3 and 4+, may be a scale or categories.
_FEW_VALUES = 12


class Values:
    """A table's `columns`, and those that are `written` with digits that a float loses."""

    def __init__(
        self, raw: dict[str, Numbers], rows: Index, given: Layout, notes: list[str], doubts: Doubts
    ) -> None:
        self._rows, self._given, self._doubts, markers = rows + 1, given, doubts, {*given.missing}
        marks = {name: numbers.best_marks(given.decimal) for name, numbers in raw.items()}
        proved = {own[0] for own in marks.values() if len(own) == 1}
        if len(proved) == 2:
            names = quoted_list(name for name, own in marks.items() if own == [","])
            notes.append(tr("Read decimal commas in {names}, but points elsewhere.", names=names))
        self.decimal = given.decimal or (min(proved) if len(proved) == 1 else None)
        self.columns, self.written = dict[str, Column](), dict[str, Categorical]()
        for name, numbers in raw.items():
            if name in given.text or (values := self._numbers(name, numbers, marks[name])) is None:
                markers.update(cell for cell in numbers.cells.distinct[0] if is_missing_text(cell))
                text = self._merged("case", name, _categorical(numbers.cells), str.casefold)
                self.columns[name] = self._merged("spelling", name, text, spelling_key)
                continue
            # The file may spell a number in another way than the user did.
            for code in given.missing_in(name):
                with suppress(ValueError):
                    values = np.where(values == float(code.replace("−", "-")), np.nan, values)
            self.columns[name], sign, named = values, numbers.symbol, quoted(name)
            markers.update(numbers.markers)
            if sign == "%":
                notes.append(tr("Read the % values in {name} as shares: 50% is 0.5.", name=named))
            elif sign:
                notes.append(tr("Read {name} without its {sign} signs.", sign=sign, name=named))
            if numbers.loses_digits:
                self.written[name] = _categorical(numbers.cells.emptied(np.isnan(values)))
        if markers := markers - {"", "-" * self._settle_dashes(raw)}:
            notes.append(tr("Read {cells} as missing.", cells=quoted_list(sorted(markers))))

    def _numbers(self, name: str, numbers: Numbers, marks: list[str]) -> Array | None:
        """None, if the column is text."""
        kind = self._doubts.answer(f"kind:{name}")
        if not marks and kind != "number":
            return None
        mark = marks[0] if len(marks) == 1 else self.decimal or self._only_mark(name, numbers)
        values, failed = numbers.values[mark], numbers.failures(mark)
        if not failed.any():
            return values
        strays, codes = numbers.cells[failed].distinct
        # Many different cells that are no numbers make a column of codes, as ticket numbers are.
        is_text = not marks or len(strays) > max(5, 0.1 * (~numbers.missing).sum())
        values = values.copy()
        values[failed] = np.array([numbers.salvaged(cell, mark) for cell in strays])[codes]
        if np.isnan(values).all() or (is_text and kind != "number"):
            return None
        readings = {"number": tr("those cells are gaps"), "text": tr("leave the column out")}
        if np.isfinite(values[failed]).any():
            readings["number"] = tr("take the numbers in them")
        if few := len(numbers.cells[:5000].distinct[0]) <= min(_FEW_VALUES, len(values) / 2):
            readings["category"] = tr("its values are categories")
        if kind is not None:
            self._doubts.answers[f"marks:{name}"] = kind if kind in readings else "text"
        ask = few and len(codes) > len(strays) and bool(re.search(r"\d", "".join(strays)))
        usual = "text" if is_text else "category" if ask else "number"
        rows, cells = self._rows[failed], quoted_list(strays, 3)
        named = {"name": quoted(name), "cells": cells, "rows": rows_named(rows, 3)}
        text = tr("{name} has {cells} among its numbers, in {rows}.", **named)
        reading = self._doubts.settle(f"marks:{name}", text, readings, usual, ask, {name: rows})
        return values if reading == "number" else None

    def _only_mark(self, name: str, numbers: Numbers) -> str:
        """For a column that fits both decimal marks when no other column decides."""
        point, comma = numbers.values["."], numbers.values[","]
        if (differ := np.flatnonzero((point < comma) | (point > comma))).size:
            cell = numbers.cells.cell(first := int(differ[0])) or ""
            # Programs that separate with commas write decimal points.
            if self._given.separator != "," or "," in cell:
                readings = {mark: float(values[first]) for mark, values in numbers.values.items()}
                raise AmbiguousNumberError(name, int(self._rows[first]), cell, readings)
        return "."

    def _settle_dashes(self, raw: dict[str, Numbers]) -> bool:
        """Whether they are in doubt. Excel's Accounting format writes a zero as a padded dash."""
        dashes, accounts, near_zero = dict[str, Mask](), False, False
        for name, numbers in raw.items():
            values = self.columns[name]
            if "-" in numbers.markers and not isinstance(values, Categorical) and values.all():
                dashes[name], known = numbers.cells.among(["-"]), values[np.isfinite(values)]
                padded = (numbers.cells.lengths[dashes[name]] > 2).all()
                accounts |= bool(padded or numbers.symbol not in "%")
                near_zero |= bool(known.size and np.abs(known).min() < np.ptp(known) / 3)
        if not (accounts or near_zero):
            return False
        text = tr("A dash in {names} may mean zero or no value.", names=quoted_list(dashes, 3))
        readings, usual = {"zero": tr("zero"), "gap": tr("no value")}, "zero" if accounts else "gap"
        cells = {name: self._rows[found] for name, found in dashes.items()}
        if self._doubts.settle("dashes", text, readings, usual, not accounts, cells) == "zero":
            for name, found in dashes.items():
                self.columns[name] = np.where(found, 0.0, np.asarray(self.columns[name]))
        return True

    def _merged(
        self, topic: str, name: str, column: Categorical, key: Callable[[str], str]
    ) -> Categorical:
        """Values with one key become the commonest. If all have one, as AA and Aa do, they stay."""
        if len(column.levels) > 4 * _MOST_CLASSES:
            return column
        counts, first = np.bincount(column.codes[column.codes >= 0]), dict[str, str]()
        ranked = (column.levels[code] for code in np.argsort(-counts, kind="stable"))
        usual = {level: first.setdefault(key(level), level) for level in ranked}
        if len(first) == len(usual) or not 2 <= len(first) <= _MOST_CLASSES:
            return column
        variants = [level for level in usual if usual[level] != level]
        rare, common = quoted_list(variants, 3), quoted_list({usual[v]: 0 for v in variants}, 3)
        text = tr("{name} has {rare} beside {common}.", name=quoted(name), rare=rare, common=common)
        cells = {name: self._rows[np.isin(column.codes, [*map(column.levels.index, variants)])]}
        readings = {"same": tr("they are the same"), "apart": tr("they are different")}
        if self._doubts.settle(f"{topic}:{name}", text, readings, "same", cells=cells) == "apart":
            return column
        levels = sorted(first.values())
        recoded = np.array([*(levels.index(usual[level]) for level in column.levels), -1])
        return Categorical(recoded[column.codes], tuple(levels))


def _categorical(text: Texts) -> Categorical:
    cells, codes = text.distinct
    present = (at for at, cell in enumerate(cells) if not is_missing_text(cell))
    order, places = sorted(present, key=cells.__getitem__), np.full(len(cells), -1)
    places[order] = np.arange(len(order))
    return Categorical(places[codes], tuple(map(cells.__getitem__, order)))
