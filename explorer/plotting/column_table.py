"""A table as a heat map, with its kept columns first, and what they cannot rebuild."""

from collections.abc import Sequence

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.fitted import column_error_figure
from explorer.plotting.pictures import png
from explorer.plotting.theme import Style, Theme
from explorer.solver.arrays import Array
from explorer.solver.columns import ColumnCurve
from explorer.text import tr

# The height of the columns' names, and the bottom and top of each heat map.
NAMES = 9.5
_TABLE, _LEFT = (4.9, 8.9), (0.0, 4.0)
# A value this far from 0 has the full colour.
_FULL = 2.2
_NEGATIVE = "#3B7FC4"


def _heat(values: Array, theme: Theme) -> str:
    """Zero is the paper. Each cell is many pixels, or the browser would blur it."""
    paper, above, below = (
        np.array([*bytes.fromhex(colour[1:])]) / 255
        for colour in (theme.paper, theme.loss, _NEGATIVE)
    )
    share = np.clip(values / _FULL, -1, 1)[..., None]
    shades = paper + np.abs(share) * (np.where(share > 0, above, below) - paper)
    return png(shades.repeat(4, axis=0).repeat(16, axis=1), compressed=True)


def table_figure(
    table: Array, left: Array, names: Sequence[str], k: int, style: Style, theme: Theme
) -> Figure:
    """The first k columns are kept. They stand at 1 to k, and the others after a gap of one."""
    end, ink = len(names) + 1.5, theme.text_colour(style.colour)
    places = np.arange(1, len(names) + 1) + (np.arange(len(names)) >= k)
    images = [
        {"name": name, "source": _heat(np.insert(values, k, 0, axis=1), theme)}
        | {"x": 0.5, "y": top, "sizex": end - 0.5, "sizey": top - bottom}
        | {"xref": "x", "yref": "y", "layer": "below"}
        for name, values, (bottom, top) in (("answer", left, _LEFT), ("table", table, _TABLE))
    ]
    kept, others = [(0.5, k + 0.5)] * (k > 0), [(k + 1.5, end)] * (k < len(names))
    seams = [
        [(x, bottom), (x, top)] for x in np.arange(1.5, end) for bottom, top in (_TABLE, _LEFT)
    ]
    frames = [marks.box(*part, *rows) for part in others for rows in (_TABLE, _LEFT)]
    frames += [marks.box(*part, *_LEFT) for part in kept]

    def words(x: float, y: float, text: str, colour: str, size: int = 16) -> marks.Trace:
        return marks.labels([x, y], text, colour, "middle center", size=size, bold=True)

    traces = marks.given(
        marks.line("seams", marks.joined(seams), theme.paper, 2),
        marks.line("seams", marks.joined(frames), theme.faint, 1),
        marks.line(
            "kept", marks.joined([marks.box(*part, *_TABLE) for part in kept]), style.colour, 4
        ),
        marks.line(
            "split", [(k + 1, _TABLE[0]), (k + 1, NAMES + 0.4)], theme.muted, 1.5, "4px,4px"
        ),
        *(
            words(x, NAMES, name, ink if x <= k else theme.ink, 17)
            for x, name in zip(places, names, strict=True)
        ),
        *(words(sum(part) / 2, NAMES + 0.9, tr("A₁, kept"), ink) for part in kept),
        *(words(sum(part) / 2, NAMES + 0.9, tr("A₂, the rest"), theme.ink) for part in others),
        words((end + 0.5) / 2, _LEFT[1] + 0.4, tr("what A₁ cannot rebuild"), theme.ink),
    )
    drawn = figure(traces, Window(0.4, end + 0.1, -0.1, NAMES + 1.3), theme, bare="xy")
    drawn["layout"] |= {"images": images, "margin": dict.fromkeys("lrtb", 4)}
    return drawn


def choice_figure(curve: ColumnCurve, k: int, share: float, style: Style, theme: Theme) -> Figure:
    """The best error of each size, with a ring at the `share` that the user's columns leave."""
    drawn, at = column_error_figure(curve, k, style, theme), [k, 100 * share]
    drawn["data"] = [
        *(trace for trace in drawn["data"] if trace["name"] != "now"),
        marks.dots("answer", at, "rgba(0,0,0,0)", 18, theme.ink, 3),
        marks.labels(at, tr("your columns"), theme.ink, clearance=18, bold=True),
    ]
    return drawn
