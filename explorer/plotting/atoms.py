"""A picture's patch as a sum of atoms, and the dictionary that they come from."""

from functools import lru_cache
from typing import Any

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.pictures import png
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.studies.dictionary import SIDE, Coder, tiled
from explorer.text import format_number, tr

# A unit is one patch. Their middles are at 1 to ACROSS, from the lower left of the picture.
ACROSS = 16
# The rebuilt picture stands this far to the right.
SHIFT = ACROSS + 0.7
# The sum under the pictures: how many atoms it shows, and its tiles' side, spacing and top.
_TERMS, _TILE, _TOP = 4, 3.5, -2.2
_STRIDE = (SHIFT + ACROSS - _TILE) / (_TERMS + 2)
_SUM = Window(0.3, SHIFT + ACROSS + 0.7, _TOP - _TILE - 2, ACROSS + 2.6)
_SHEET = Window(-0.05, SIDE + 0.05, -0.05, SIDE + 0.65)


def patch_index(column: int, row: int) -> int:
    """The place in reading order of a patch whose row is counted from the bottom."""
    return (ACROSS - row) * ACROSS + column - 1


def _source(shades: Array, zoom: int) -> str:
    """Each pixel is repeated, or the browser would blur it into its neighbours."""
    return png(shades.repeat(zoom, axis=0).repeat(zoom, axis=1), compressed=True)


def _placed(name: str, source: str, left: float, top: float, side: float) -> dict[str, Any]:
    place = {"x": left, "y": top, "sizex": side, "sizey": side}
    return {"name": name, "source": source, "xref": "x", "yref": "y", "layer": "below"} | place


def _stretched(atoms: Array) -> Array:
    """As shades: zero is middle grey, and each atom's largest pixel is black or white."""
    return np.asarray(0.5 + 0.5 * atoms / np.abs(atoms).max(axis=-1, keepdims=True))


@lru_cache(maxsize=4)
def _original(coder: Coder, white: float) -> str:
    return _source(tiled(coder.patches) / white, 2)


@lru_cache(maxsize=4)
def _sheet(coder: Coder) -> str:
    return _source(tiled(np.vstack([np.full(SIDE**2, 0.5), _stretched(coder.atoms)])), 8)


def _framed(
    traces: list[Trace], images: list[dict[str, Any]], window: Window, theme: Theme
) -> Figure:
    drawn = figure(traces, window, theme, equal=True, bare="xy")
    drawn["layout"] |= {"images": images, "margin": dict.fromkeys("lrtb", 4)}
    return drawn


def _square(left: float, top: float, side: float) -> Array:
    return marks.box(left, left + side, top - side, top)


def sum_figure(
    coder: Coder, code: Array, at: tuple[int, int], white: float, style: Style, theme: Theme
) -> Figure:
    """The picture beside its rebuilding. Under them is the patch `at`, and its largest terms."""
    index, rebuilt = patch_index(*at), coder.rebuilt(code) / white
    coef, count = code[index], np.count_nonzero(code[index])
    terms = np.argsort(-np.abs(coef), kind="stable")[: count if count <= _TERMS else _TERMS - 1]
    mean, ink = np.full(SIDE**2, coder.means[index, 0] / white), theme.text_colour(style.colour)
    tiles = [coder.patches[index] / white, rebuilt[index], mean, *_stretched(coder.atoms[terms])]
    lefts = 0.5 + _STRIDE * np.arange(len(tiles) + (count > _TERMS))
    top = ACROSS + 0.5
    images = [
        _placed("answer", _source(tiled(rebuilt), 2), SHIFT + 0.5, top, ACROSS),
        _placed("picture", _original(coder, white), 0.5, top, ACROSS),
    ]
    for place, tile in enumerate(tiles):
        source = _source(tile.reshape(SIDE, SIDE), 8)
        images.append(_placed("answer" if place else "patch", source, lefts[place], _TOP, _TILE))

    def words(x: float, y: float, text: str, colour: str, size: int, *, bold: bool) -> Trace:
        return marks.labels([x, y], text, colour, "middle center", size=size, bold=bold)

    middles, level, gap = lefts + _TILE / 2, _TOP - _TILE / 2, (_STRIDE - _TILE) / 2
    names = [tr("patch"), tr("rebuilt"), tr("mean")]
    names += [f"× {format_number(coef[term], 2)}" for term in terms]
    if count > _TERMS:
        names.append(tr("{count} more", claim="more_atoms", count=int(count - len(terms))))
    signs = ["≈", "=", *"+" * (len(lefts) - 3)]
    captions = [
        words(x, _TOP - _TILE - 1, name, ink if place > 2 else theme.ink, 14, bold=place > 2)
        for place, (x, name) in enumerate(zip(middles, names, strict=True))
    ]
    frames = [_square(left, _TOP, _TILE) for left in lefts[: len(tiles)]]
    cell = _square(at[0] - 0.5, at[1] + 0.5, 1)
    lens = [[(at[0], at[1] - 0.5), (middles[0], _TOP)]]
    traces = [
        *marks.given(
            marks.line("floor", _square(0.5, top, ACROSS), theme.faint, 1),
            marks.line("stem", marks.joined(lens), theme.loss, 1.5),
            marks.line(
                "patch", marks.joined([cell, cell + np.array([SHIFT, 0]), frames[0]]), theme.loss, 3
            ),
            words(0.5 + ACROSS / 2, top + 1.1, tr("the picture"), theme.ink, 16, bold=True),
            captions[0],
        ),
        marks.line("seams", marks.joined(frames[1:3]), theme.faint, 1),
        *marks.of(style, marks.line("terms", marks.joined(frames[3:]), style.colour, 3)),
        words(SHIFT + 0.5 + ACROSS / 2, top + 1.1, tr("every patch rebuilt"), ink, 16, bold=True),
        *captions[1:],
        *(
            words(left - gap, level, sign, theme.ink, 17, bold=False)
            for left, sign in zip(lefts[1:], signs, strict=True)
        ),
        *([words(middles[-1], level, "…", ink, 20, bold=True)] * int(count > _TERMS)),
    ]
    return _framed(traces, images, _SUM, theme)


def dictionary_figure(coder: Coder, coef: Array, style: Style, theme: Theme) -> Figure:
    """The mean's flat tile, and then the atoms. Those in use have a frame, and a bar for |β|."""
    rows, columns = np.divmod(np.arange(1, SIDE**2), SIDE)
    corners, used = np.column_stack([columns, SIDE - rows])[:, None], coef != 0
    # The longest bar that fits is a coefficient of 20, or else the largest.
    lengths = 0.86 * np.abs(coef[used]) / max(20, np.abs(coef).max())
    bars = marks.box(0, 1, -0.93, -0.75) * np.column_stack([lengths, lengths**0])[:, None]
    across = [[(0, place), (SIDE, place)] for place in range(SIDE + 1)]
    seams = marks.joined([*across, *np.flip(across, axis=2)])
    frames = marks.joined(list(corners[used] + _square(0.07, -0.07, 0.86)))
    faded = marks.joined(list(corners[~used] + _square(0, 0, 1)))
    title = tr("the dictionary, X")
    traces = [
        marks.region("shade", faded, tint(theme.paper, 0.45)),
        *marks.given(
            marks.line("seams", seams, theme.paper, 4),
            marks.labels(
                [SIDE / 2, SIDE + 0.35], title, theme.ink, "middle center", size=16, bold=True
            ),
            marks.labels([0.5, SIDE - 0.5], tr("mean"), theme.ink, "middle center", size=12),
        ),
        *marks.of(
            style,
            marks.line("used", frames, style.colour, 3),
            marks.region(
                "answer", marks.joined(list(corners[used] + bars + (0.07, 0))), style.colour
            ),
        ),
    ]
    return _framed(traces, [_placed("atoms", _sheet(coder), 0, SIDE, SIDE)], _SHEET, theme)
