"""Cells that are separated by spaces, as R, pandas and instruments print them."""

import io
import re
from functools import partial
from itertools import pairwise
from statistics import median_high

import numpy as np

from explorer.data import limits
from explorer.data.reader.cells import Cells
from explorer.data.reader.numbers import is_number
from explorer.solver.arrays import Mask

Span = tuple[int, int]

WORD = re.compile(r'"((?:[^"\\]|\\.)*)"(?![^ \t])|([^ \t]+)')
# Lines are compared by position only in printouts and lines of up to this many characters.
MAX_PRINTOUT, MAX_LINE = 20_000_000, 20_000
SAMPLE_LINES = 30


def aligned_cells(text: str) -> Cells:
    """Split by position if the lines are aligned, since cells may then hold spaces or be empty."""
    limits.check_lines(text.count("\n"), 1)
    lines = [line.rstrip() for line in io.StringIO(text, newline=None)]
    comments = _comments(lines)
    table = [line for at, line in enumerate(lines) if line and at not in comments]
    spans = [] if '"' in text else _columns(table)
    split = partial(_cut, spans=spans) if spans else _words
    rows = ([line] if at in comments else split(line) for at, line in enumerate(lines))
    return Cells.of_rows(rows, len(lines))


def _comments(lines: list[str]) -> set[int]:
    """The lines that start with #. One that names the columns, as numpy's does, loses the #."""
    comments = {at for at, line in enumerate(lines) if line.startswith("#")}
    first = next((at for at, line in enumerate(lines) if line and at not in comments), 0)
    if first - 1 in comments and _numbers(lines[first]):
        names, width = lines[first - 1][1:], len(_words(lines[first]))
        if len(_words(names)) == width and not _numbers(names):
            lines[first - 1] = " " + names
            comments.remove(first - 1)
        elif first == 1 and len(_words(lines[0])) == width:
            comments.remove(0)
    return {at for at in comments if at < first or not lines[at][1:2].strip()}


def _words(line: str) -> list[str]:
    if '"' in line or not line.isascii():
        return [inside or bare for inside, bare in WORD.findall(line)]
    return line.split()


def _cut(line: str, spans: list[Span]) -> list[str]:
    """A line that crosses a gap between columns is a title or a remark, and stays whole."""
    if any(line[end:start].strip() for (_, end), (start, _) in pairwise(spans)):
        return [line]
    starts = [0, *(start for start, _ in spans[1:]), None]
    return [line[start:end].strip() for start, end in pairwise(starts)]


def _numbers(line: str) -> int:
    return sum(map(is_number, line.split()))


def _columns(lines: list[str]) -> list[Span]:
    """Where each column starts and ends; nothing unless names stand above aligned numbers."""
    width = max(map(len, lines), default=0)
    if not 0 < width * len(lines) <= MAX_PRINTOUT or width > MAX_LINE:
        return []
    first, last = _data_lines(lines)
    if first == 0 or not any("  " in line for line in lines[first - 1 : last]):
        return []
    characters = np.array([line.ljust(width) for line in lines]).view(np.uint32)
    ink = characters.reshape(len(lines), width) != ord(" ")
    data, names = ink[first:last].any(axis=0), ink[first - 1]
    # The nearest line may be the units: the one above it counts too if it keeps the columns apart.
    if first > 1 and "  " in lines[first - 2].strip():
        both = names | ink[first - 2]
        names = both if len(_runs(data | both)) >= len(_runs(data | names)) else names

    spans = _joined(_runs(data | names), data, names, lines[first])
    for line in lines[first:last][:SAMPLE_LINES]:
        if any(_numbers(line[start:end]) > 1 for start, end in spans):
            return []
    paired = all(data[start:end].any() and names[start:end].any() for start, end in spans[1:])
    return spans if paired and len(spans) > 1 else []


def _data_lines(lines: list[str]) -> Span:
    """From the first line of numbers below a line of words, to the last line of numbers."""
    usual = median_high(map(_numbers, lines[len(lines) // 2 :][:SAMPLE_LINES]))

    def is_data(position: int) -> bool:
        return 2 * _numbers(lines[position]) >= usual

    positions = range(len(lines))
    first = next((at for at in positions[1:] if is_data(at) and not is_data(at - 1)), 0)
    return first, next(filter(is_data, reversed(positions))) + 1


def _joined(pieces: list[Span], data: Mask, names: Mask, line: str) -> list[Span]:
    """Joins a word of a name with no data below, or of text with no name above, to its cell."""
    spans: list[Span] = []
    joins_next = False
    for index, (start, end) in enumerate(pieces):
        nameless = not names[start:end].any() and not is_number(line[start:end].strip())
        incomplete = nameless or not data[start:end].any()
        after_one_space = index > 0 and start - pieces[index - 1][1] == 1
        before_one_space = index + 1 < len(pieces) and pieces[index + 1][0] - end == 1
        if joins_next or (incomplete and after_one_space and not before_one_space):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
        # R prints row names with no name above, and numbers may follow after one space.
        following = line[slice(*pieces[index + 1])].strip() if before_one_space else ""
        joins_next = incomplete and before_one_space and not (nameless and is_number(following))
    return spans


def _runs(flags: Mask) -> list[Span]:
    return [run.span() for run in re.finditer(b"\x01+", flags.tobytes())]
