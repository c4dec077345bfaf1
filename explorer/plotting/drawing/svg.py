"""A drawing as SVG, whose words are text."""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from itertools import groupby

from explorer.plotting.drawing.geometry import Box
from explorer.plotting.drawing.plot import Paint
from explorer.plotting.drawing.shapes import Drawing, Path, Picture, Shape, Text
from explorer.plotting.drawing.words import font_file, width
from explorer.plotting.theme import FONT

_FAMILY = "Normball Sans"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def svg(
    drawing: Drawing, *, paper: bool = True, fonts: bool = True, bounds: Box | None = None
) -> str:
    """Without `paper` its background is clear. With `fonts`, it holds its own typeface."""
    bounds = bounds or drawing.bounds
    parts = [_font_faces(drawing)] if fonts else []
    if paper:
        parts.append(_element("rect", **_place(bounds.grown(1)), fill=drawing.theme.paper))
    for clip, shapes in groupby(drawing.shapes, lambda each: getattr(each, "clip", None)):
        drawn = "".join(part for shape in shapes for part in _shape(shape))
        # A nested <svg> clips what it holds.
        parts.append(_element("svg", drawn, **_place(clip), viewBox=clip) if clip else drawn)
    return _element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        width=bounds.width,
        height=bounds.height,
        viewBox=bounds,
        font_family=f'"{_FAMILY}", {FONT}' if fonts else "inherit",
        stroke_linejoin="round",
    )


def _font_faces(drawing: Drawing) -> str:
    weights = sorted({each.bold for each in drawing.shapes if isinstance(each, Text)})
    rules = (
        f'@font-face {{ font-family: "{_FAMILY}"; font-weight: {600 if bold else 400}; '
        f"src: url(data:font/ttf;base64,{b64encode(font_file(bold).read_bytes()).decode()}) }}"
        for bold in weights
    )
    return _element("style", "".join(rules))


def _shape(shape: Shape) -> Iterator[str]:
    match shape:
        case Path():
            stroke = _paint("stroke", shape.stroke) if shape.width else {}
            line = {"stroke_width": shape.width, "stroke_dasharray": shape.dash} if stroke else {}
            look = _paint("fill", shape.fill) | stroke | line
            yield _element("path", d=shape.data, **look, transform=_matrix(shape.matrix))
        case Text():
            # The anchor keeps the words in their place in a program that takes another font.
            share = {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            halo = {"stroke": shape.halo, "stroke_width": 4, "stroke_opacity": 0.7}
            yield _element(
                "text",
                escape(_NOT_XML.sub(" ", shape.text), quote=False),
                x=share * width((shape.text,), shape.size, shape.bold),
                transform=_matrix(shape.matrix),
                text_anchor=shape.anchor,
                font_size=shape.size,
                font_weight=600 if shape.bold else None,
                fill=shape.colour,
                style="white-space: pre; paint-order: stroke",
                **(halo if shape.halo else {}),
            )
        case Picture(box, "", name):
            yield _element("svg", **_place(box), data_scene=name)
        case Picture(box, source):
            yield _element("image", **_place(box), href=source, preserveAspectRatio="none")


def _paint(name: str, paint: Paint) -> dict[str, object]:
    if not paint.opacity:
        return {name: "none"}
    return {name: paint.colour, f"{name}_opacity": paint.opacity if paint.opacity < 1 else None}


def _place(box: Box) -> dict[str, object]:
    return {"x": box.left, "y": box.top, "width": box.width, "height": box.height}


def _matrix(matrix: tuple[float, ...]) -> str | None:
    return f"matrix({_written(matrix)})" if matrix else None


def _written(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(_written, value))
    # The first rounding drops the last bits, in which Python's releases differ.
    return f"{round(round(value, 8), 2) + 0:g}" if isinstance(value, float) else escape(str(value))


def _element(tag: str, content: str = "", /, **attributes: object) -> str:
    given = (
        (name.replace("_", "-"), _written(v)) for name, v in attributes.items() if v is not None
    )
    opening = tag + "".join(f' {name}="{value}"' for name, value in given if value)
    return f"<{opening}>{content}</{tag}>" if content else f"<{opening}/>"
