"""Draws the index's thumbnails from the figures themselves. `make thumbnails` runs it."""

import gzip
import json
from base64 import b64decode, b64encode
from io import BytesIO

import numpy as np
from PIL import Image

from explorer.plotting.theme import THEMES
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context
from explorer.ui.pages.lessons import THUMBNAILS
from explorer.ui.pages.lessons.entries import ENTRIES
from explorer.ui.pages.registry import parse_link

SIZE = np.array([300, 210])
# Lines and dots are this much thinner than on the page.
WEIGHT = 0.75


@np.errstate(all="ignore")
def thumbnail(entry, theme):
    page, view = parse_link(entry.link)
    blocks = walk(page.draw(view, Context(theme)))
    figure = next(b["figure"] for b in blocks if b["attrs"].get("data-figure") == entry.figure)
    size, place, under = (_space if "scene" in figure["layout"] else _plane)(figure, theme)
    shapes = "".join(_shape(trace, place, size) for trace in figure["data"] if "text" not in trace)
    x, y = (SIZE - size) // 2
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {SIZE[0]} {SIZE[1]}'>"
        f"<svg x='{x}' y='{y}' width='{size[0]}' height='{size[1]}' fill='none' "
        f"stroke-linejoin='round' stroke-linecap='round'>{under}{shapes}</svg></svg>"
    )


def _plane(figure, theme):
    layout = figure["layout"]
    low, high = np.array([layout[axis]["range"] for axis in ("xaxis", "yaxis")], float).T
    spans, log = np.abs(high - low), layout["xaxis"].get("type") == "log"
    equal = "scaleanchor" in layout["yaxis"]
    size = (spans * (SIZE / spans).min()).round().astype(int) if equal else SIZE

    def place(trace):
        points = np.column_stack([np.log10(trace["x"]) if log else trace["x"], trace["y"]])
        return ((points - low) / (high - low) * (1, -1) + (0, 1)) * size

    if "images" in layout:
        return size, place, _images(layout["images"], size)
    x, y = np.clip(place({"x": [0.0], "y": [0.0]})[0], -9, 999).round()
    return size, place, f"<path stroke='{theme.faint}' d='M{x:g} 0V999M0 {y:g}H999'/>"


def _images(images, size):
    whole, *covers = (Image.open(BytesIO(b64decode(i["source"].partition(",")[2]))) for i in images)
    for cover in covers:
        whole.paste(cover)
    whole.save(out := BytesIO(), "JPEG", quality=55)
    source = f"data:image/jpeg;base64,{b64encode(out.getvalue()).decode()}"
    return f"<image width='{size[0]}' height='{size[1]}' href='{source}'/>"


def _space(figure, theme):
    """Seen from the camera's direction, without perspective."""
    eye = np.array([*figure["layout"]["scene"]["camera"]["eye"].values()])
    right = np.cross([0, 0, 1], eye)
    basis = np.array([each / np.linalg.norm(each) for each in (right, -np.cross(eye, right))]).T

    def place(trace):
        return np.column_stack([trace[axis] for axis in "xyz"]) @ basis * 48 + SIZE / 2 + (-20, 15)

    return SIZE, place, ""


def _shape(trace, place, size):
    points, mode = place(trace), trace.get("mode")
    if mode == "markers":
        marker = trace["marker"]
        inside = points[((points >= 0) & (points <= size)).all(axis=1)].round().astype(int)
        dots = "".join(f"M{x} {y}h0" for x, y in dict.fromkeys(map(tuple, inside.tolist())))
        rim, width = marker.get("line", {"width": 0}), marker["size"]
        if marker["color"] == "rgba(0,0,0,0)":
            look = f"r='{width * WEIGHT / 2:g}' stroke='{rim['color']}' stroke-width='1.5'"
            return "".join(f"<circle cx='{x}' cy='{y}' {look}/>" for x, y in inside)
        edge = _path(dots, rim["color"], width + rim["width"]) if rim["width"] else ""
        return edge + _path(dots, marker["color"], width - rim["width"])
    if mode != "lines":
        return ""
    line, fill = trace["line"], trace.get("fillcolor")
    pieces = np.split(points, np.flatnonzero(np.isnan(points).any(axis=1)))
    pieces = (np.clip(p[~np.isnan(p).any(axis=1)], -3000, 3000) for p in pieces)
    d = "".join(
        "M" + " ".join(f"{round(value, 1):g}" for value in _simplified(piece).flat)
        for piece in pieces
        if len(piece) > 1
    )
    look = f" fill='{fill}'" if fill else ""
    if line.get("dash", "solid") != "solid":
        look += f" stroke-dasharray='{line['dash']}' stroke-linecap='butt'"
    return _path(d, line["color"], line["width"] / (1 + ("z" in trace)), look)


def _path(d, colour, width, look=""):
    return f"<path d='{d}' stroke='{colour}' stroke-width='{width * WEIGHT:.2g}'{look}/>" * bool(d)


def _simplified(line):
    """Douglas and Peucker's method, to a third of a pixel."""
    if len(line) < 3:
        return line
    run, offsets = line[-1] - line[0], line - line[0]
    along = np.clip(offsets @ run / max(run @ run, 1e-12), 0, 1)
    away = np.hypot(*(offsets - np.outer(along, run)).T)
    if away[far := away.argmax()] < 1 / 3:
        return line[[0, -1]]
    return np.vstack([_simplified(line[: far + 1])[:-1], _simplified(line[far:])])


def drawn():
    entries = [entry for group in ENTRIES.values() for entry in group]
    return {name: {e.link: thumbnail(e, theme) for e in entries} for name, theme in THEMES.items()}


if __name__ == "__main__":
    THUMBNAILS.write_bytes(gzip.compress(json.dumps(drawn()).encode(), mtime=0))
