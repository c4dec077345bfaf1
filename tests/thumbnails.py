"""Draws the index's thumbnails from the figures themselves. `make thumbnails` runs it."""

import gzip
import json
from base64 import b64decode, b64encode
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image

from explorer.plotting import marks
from explorer.plotting.axes import Window, figure
from explorer.plotting.drawing.geometry import Box
from explorer.plotting.drawing.layout import Headed, Panel
from explorer.plotting.drawing.plot import Plot
from explorer.plotting.drawing.shapes import Drawing
from explorer.plotting.drawing.svg import svg
from explorer.plotting.theme import THEMES
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context
from explorer.ui.pages.lessons import THUMBNAILS
from explorer.ui.pages.lessons.entries import ENTRIES
from explorer.ui.pages.registry import parse_link

SIZE = np.array([300, 210])


@np.errstate(all="ignore")
def thumbnail(entry, theme):
    """What lies inside the figure's frame, with no words."""
    page, view = parse_link(entry.link)
    blocks = walk(page.draw(view, Context(theme)))
    shown = next(b["figure"] for b in blocks if b["attrs"].get("data-figure") == entry.figure)
    plot = Plot.of(_flattened(shown, theme) if "scene" in shown["layout"] else shown)
    plot = replace(plot, images=tuple(map(_compressed, plot.images)))
    spans = np.abs([np.ptp(plot.x.ends), np.ptp(plot.y.ends)])
    size = spans * (SIZE / spans).min() if plot.equal else SIZE
    drawing = Drawing(replace(theme, muted=theme.faint))
    frame = Box(*((SIZE - size) / 2).tolist(), *size.tolist())
    drawing.add_marks(Panel(Headed(entry.figure, plot), frame), tolerance=1 / 3)
    return svg(drawing, paper=False, fonts=False, bounds=Box(0, 0, *SIZE.tolist())).replace(
        '"', "'"
    )


def _compressed(image):
    with Image.open(BytesIO(b64decode(image.source.partition(",")[2]))) as whole:
        whole.save(out := BytesIO(), "JPEG", quality=45)
    return image._replace(source=f"data:image/jpeg;base64,{b64encode(out.getvalue()).decode()}")


def _flattened(scene, theme):
    """A 3-D figure's lines and dots, seen from the camera's direction without perspective."""
    eye = np.array([*scene["layout"]["scene"]["camera"]["eye"].values()])
    right = np.cross([0, 0, 1], eye)
    basis = np.array([each / np.linalg.norm(each) for each in (right, np.cross(eye, right))]).T
    traces = []
    for trace in scene["data"]:
        name, points = trace["name"], np.column_stack([trace[axis] for axis in "xyz"]) @ basis
        if trace.get("mode") == "lines":
            traces.append(
                marks.line(name, points, trace["line"]["color"], trace["line"]["width"] / 2)
            )
        elif trace.get("mode") == "markers":
            traces.append(
                marks.dots(name, points, trace["marker"]["color"], trace["marker"]["size"])
            )
    return figure(traces, Window(-2.7, 3.55, -1.9, 2.5), theme, equal=True, bare="xy")


def drawn():
    entries = [entry for group in ENTRIES.values() for entry in group]
    return {name: {e.link: thumbnail(e, theme) for e in entries} for name, theme in THEMES.items()}


if __name__ == "__main__":
    THUMBNAILS.write_bytes(gzip.compress(json.dumps(drawn()).encode(), mtime=0))
