"""Text with formulas in it, and how wide it is in the saved figures' typeface."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from ziafont.font import Font


@dataclass(frozen=True)
class Math:
    """A typeset formula, in units of its type size.

    `outline` is SVG path data from its baseline.
    """

    latex: str
    outline: str
    width: float
    ascent: float
    descent: float


Words = tuple[str | Math, ...]
# ziafont reads a font through one cursor, and frames may be drawn on several threads.
_reading = Lock()
# A line may break after a space, and on either side of a Chinese character but before its stops.
_UNBROKEN = re.compile(r"[\u4e00-\u9fff][，。、；：）？！]*\s*|[^\s\u4e00-\u9fff]+\s*|\s+")


def font_file(bold: bool) -> Path:
    """Fixed weights of the page's Source Sans, which `tests/figure_fonts.py` makes."""
    return Path(__file__).with_name(f"NormballSans-{'Semibold' if bold else 'Regular'}.ttf")


@cache
def _font(bold: bool) -> Font:
    return Font(font_file(bold))


@lru_cache(maxsize=4096)
def glyph(character: str, bold: bool) -> tuple[int, float]:
    """Its number in the font and its width in ems.

    One that the font lacks is 0, and one em wide.
    """
    with _reading:
        number = _font(bold).glyphindex(character)
        return (number, _font(bold).advance(number, None) / 1000) if number else (0, 1.0)


def width(words: Words, size: float, bold: bool = False) -> float:
    return size * sum(
        part.width if isinstance(part, Math) else sum(glyph(each, bold)[1] for each in part)
        for part in words
    )


def extent(words: Words, size: float) -> tuple[float, float]:
    """How far a line reaches above its baseline, and below."""
    formulas = [part for part in words if isinstance(part, Math)]
    ascent = max([0.8, *(each.ascent for each in formulas)])
    return size * ascent, size * max([0.28, *(each.descent for each in formulas)])


def wrapped(words: Words, size: float, room: float) -> list[Words]:
    """The lines that fit in this width.

    A word or a formula that is wider gets a line of its own.
    """
    lines: list[Words] = [()]
    for part in words:
        for piece in [part] if isinstance(part, Math) else _UNBROKEN.findall(part):
            if lines[-1] and width(_trimmed((*lines[-1], piece)), size) > room:
                lines.append(())
            lines[-1] = joined(lines[-1], (piece,))
            if isinstance(piece, str) and "\n" in piece:
                lines.append(())
    return [line for line in map(_trimmed, lines) if line]


def joined(*parts: Words) -> Words:
    """With neighbouring pieces of text as one."""
    whole: list[str | Math] = []
    for piece in filter(None, (piece for words in parts for piece in words)):
        if whole and isinstance(whole[-1], str) and isinstance(piece, str):
            whole[-1] += piece
        else:
            whole.append(piece)
    return tuple(whole)


def _trimmed(words: Words) -> Words:
    last = words[-1] if words else ""
    return joined(words[:-1], (last.rstrip() if isinstance(last, str) else last,))
