"""A plot for black-and-white print: each hue becomes a tone of grey, and if need be a dash."""

from colorsys import rgb_to_hls
from dataclasses import replace

from explorer.plotting.drawing.plot import Mark, Paint, Plot
from explorer.plotting.theme import LIGHT, Theme

GREY = Theme("light", "#FFFFFF", "#000000", "#444444", "#BBBBBB", "#808080", 0.0)
# For the hues in order of their boldest mark. The loss's hue always has the second.
_LOOKS: list[tuple[int, tuple[float, ...]]] = [
    (0, ()),
    (128, ()),
    (0, (8, 4)),
    (96, (2, 3)),
    (64, (10, 3, 2, 3)),
    (150, (5, 3)),
]
# Hues within this many degrees are shades of one colour, as a curve's and its label's are.
_SAME_HUE = 9


def in_grey(plot: Plot) -> Plot:
    """For a plot that was drawn in the light theme."""
    boldest_first = sorted(plot.marks, key=lambda mark: (bool(mark.symbol), -mark.width))
    hues: list[float] = []
    for colour in (paint.colour for mark in boldest_first for paint in (mark.stroke, mark.fill)):
        if (hue := _hue(colour)) is not None and _rank(hue, [*hues, _LOSS]) is None:
            hues.append(hue)
    drawn = (_hue(paint.colour) for mark in plot.marks for paint in (mark.stroke, mark.fill))
    if any(hue is not None and _rank(hue, [_LOSS]) == 0 for hue in drawn):
        hues.insert(1, _LOSS)

    def look(colour: str) -> tuple[int, tuple[float, ...]]:
        """Neutral colours and pale tints keep their own lightness."""
        red, green, blue = bytes.fromhex(colour[1:])
        own, hue = round(0.3 * red + 0.59 * green + 0.11 * blue), _hue(colour)
        rank = None if hue is None or own > 190 else _rank(hue, hues)
        return (own, ()) if rank is None else _LOOKS[rank % len(_LOOKS)]

    def painted(paint: Paint) -> Paint:
        return Paint(_grey(look(paint.colour)[0]), paint.opacity)

    def greyed(mark: Mark) -> Mark:
        is_curve = not (mark.symbol or mark.fill.opacity)
        dash = mark.dash or (look(mark.stroke.colour)[1] if is_curve else ())
        return replace(mark, fill=painted(mark.fill), stroke=painted(mark.stroke), dash=dash)

    labels = (replace(each, colour=_grey(min(look(each.colour)[0], 80))) for each in plot.labels)
    x, y = (
        replace(axis, zero_line=axis.zero_line and _grey(look(axis.zero_line)[0]))
        for axis in (plot.x, plot.y)
    )
    return replace(plot, x=x, y=y, marks=tuple(map(greyed, plot.marks)), labels=tuple(labels))


def _hue(colour: str) -> float | None:
    """In degrees, or None for a colour that is nearly neutral."""
    channels = bytes.fromhex(colour[1:])
    if max(channels) - min(channels) < 40:
        return None
    return 360 * rgb_to_hls(*(channel / 255 for channel in channels))[0]


def _rank(hue: float, hues: list[float]) -> int | None:
    apart = [abs((hue - other + 180) % 360 - 180) for other in hues]
    return apart.index(min(apart)) if apart and min(apart) < _SAME_HUE else None


def _grey(level: int) -> str:
    return "#" + f"{level:02x}" * 3


_LOSS = _hue(LIGHT.loss) or 0.0
