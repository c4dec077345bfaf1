"""A grey picture before and after cleaning, and a method's map over its coefficients."""

import struct
import zlib
from base64 import b64encode
from typing import Any

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.text import tr

FRAME = Window(0, 1, 0, 1)
# The map's axes reach this far, and the histogram's bars have these edges.
SPAN = 8.0
EDGES = np.linspace(-SPAN, SPAN, 81)


def png(shades: Array, *, compressed: bool = False) -> str:
    """A data address, for grey or RGB shades from 0 to 1. Pillow does not run in the browser."""
    rows = np.clip(255 * shades + 0.5, 0, 255).astype(np.uint8).reshape(len(shades), -1)
    # Each row starts with its filter, 0. Noise hardly compresses, so by default none is tried.
    pixels = zlib.compress(np.pad(rows, ((0, 0), (1, 0))).tobytes(), int(compressed))
    header = struct.pack(">2I5B", *shades.shape[1::-1], 8, 2 * (shades.ndim == 3), 0, 0, 0)
    chunks = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND")
    )
    return "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()


def _image(name: str, shades: Array) -> dict[str, Any]:
    place = {"x": 0, "y": 1, "sizex": shades.shape[1] / len(shades), "sizey": 1}
    return {"name": name, "source": png(shades), "xref": "x", "yref": "y", "layer": "below"} | place


def wiped_figure(
    noisy: Array, cleaned: Array, split: float, style: Style, theme: Theme, called: str = ""
) -> Figure:
    """The noisy picture covers the cleaned one, from the left as far as `split`.

    `called` is its label, if that is not “noisy”.
    """
    columns = round(split * len(noisy))
    top, ink = [split, 1], theme.text_colour(style.colour)
    traces = marks.given(
        marks.line("split", [[split, 0], top], theme.paper, 3),
        marks.labels(
            [top] * (columns > 0),
            called or tr("noisy"),
            theme.ink,
            "top left",
            size=17,
            clearance=6,
            bold=True,
        ),
        marks.labels(
            [top] * (split < 1), style.label, ink, "top right", size=17, clearance=6, bold=True
        ),
    )
    drawn = figure(traces, FRAME._replace(top=1.075), theme, equal=True, bare="xy")
    images = [_image("answer", cleaned), *([_image("noisy", noisy[:, :columns])] * (columns > 0))]
    drawn["layout"] |= {"images": images, "margin": dict.fromkeys("lrtb", 4)}
    return drawn


def histogram_figure(
    counts: Array, curve: Array, threshold: float, style: Style, theme: Theme
) -> Figure:
    """The bars stand on the bottom edge, and are logarithmic, or the tails would vanish."""
    tops = SPAN * (0.9 * np.log1p(counts) / np.log1p(counts.max()) - 1)
    steps = np.column_stack([EDGES.repeat(2), [-SPAN, *tops.repeat(2), -SPAN]])
    zeroed = np.column_stack([np.clip(steps[:, 0], -threshold, threshold), steps[:, 1]])
    traces = [
        *marks.given(marks.region("histogram", steps, tint(theme.muted, 0.25))),
        marks.region("zero zone", zeroed, tint(style.colour, 0.3)),
        marks.line("identity", [[-SPAN, -SPAN], [SPAN, SPAN]], theme.muted, 1, "3px,3px"),
        *marks.of(style, marks.line("curve", curve, style.colour, 3.5)),
        marks.labels(
            [SPAN, -0.8 * SPAN],
            tr("how many, on a log scale"),
            theme.muted,
            "top left",
            clearance=8,
        ),
    ]
    x, y = tr("wavelet coefficient z, its OLS value"), tr("regularized β")
    window = Window(-SPAN, SPAN, -SPAN, SPAN)
    return figure(traces, window, theme, x=x, y=y)
