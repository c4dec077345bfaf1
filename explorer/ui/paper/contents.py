"""What a page's tree holds for a saved figure: its pictures, and the words that belong to them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import fromstring

from explorer.plotting.drawing.plot import Plot
from explorer.plotting.drawing.words import Math, Words, joined
from explorer.text import translate
from explorer.ui.kit.blocks import Block, Child
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.typeset import EM, typeset
from explorer.ui.talks.captions import caption_parts


@dataclass(frozen=True, eq=False)
class Shown:
    """One picture. A 3-D scene has no `plot`. `key` and `formula` are from the line above it."""

    name: str
    called: str
    description: str
    plot: Plot | None
    key: Words
    formula: Words


@dataclass(frozen=True)
class Contents:
    pictures: list[Shown]
    headline: str
    # Whether the headline speaks of the first picture, and not of all of them alike.
    led: bool
    formula: Words
    readout: Words

    @classmethod
    def of(cls, page: Block) -> "Contents":
        blocks = list(walk(page))
        panels = {id(b): panel for panel in _classed(page, "panel") for b in walk(panel)}
        pictures = [
            _shown(block, panels.get(id(block)), number)
            for number, block in enumerate(filter(_is_picture, blocks), 1)
        ]
        # Of an argument's cases, only the marked one holds for the picture.
        cases = [each for each in _classed(page, "case") if each["attrs"].get("aria-current")]
        footer = next(iter(cases or _classed(page, "footer")), None)
        coefficients = (_words(each["kids"][:2]) for each in _classed(page, "coefficient"))
        return cls(
            pictures,
            "".join(_plain(each) for each in _classed(page, "sentence")[:1]),
            any(has_class(each, "lead") for each in _classed(page, "stage")),
            _formula(footer),
            joined(*[part for words in coefficients for part in ((", ",), words)][1:]),
        )

    def caption_for(self, chosen: list[Shown]) -> str:
        """The headline if it is true of these pictures, and else their own descriptions."""
        whole = len(chosen) == len(self.pictures) or (self.led and self.pictures[0] in chosen)
        return (whole and self.headline) or " ".join(each.description for each in chosen)

    def formulas_for(self, chosen: list[Shown]) -> list[Words]:
        """The page's own formula, unless the pictures have theirs."""
        return [self.formula] if self.formula and not any(e.formula for e in chosen) else []


def typed(text: str) -> Words:
    """The user's words, in which `$…$` is a formula, as in a talk's caption."""
    return _words(caption_parts(text.strip()))


def _is_picture(block: Block) -> bool:
    return has_class(block, "picture") and any("figure" in each for each in walk(block))


def _classed(block: Block, name: str) -> list[Block]:
    return [each for each in walk(block) if has_class(each, name)]


def _shown(picture: Block, panel: Block | None, number: int) -> Shown:
    canvas = next(each for each in walk(picture) if "figure" in each)
    figure, key = canvas["figure"], _words(_classed(panel, "key")[:1]) if panel else ()
    return Shown(
        canvas["attrs"]["data-figure"],
        str(key[0]) if key else translate(picture["called"]) or str(number),
        translate(canvas["attrs"]["aria-label"]),
        None if "scene" in figure["layout"] else Plot.of(figure),
        key,
        _formula(panel),
    )


def _formula(block: Block | None) -> Words:
    found = (_classed(block, "objective") or _classed(block, "formula")) if block else []
    parts = [_words([kid]) for kid in found[0]["kids"] or found[:1]] if found else []
    spaced = [each for part in filter(None, parts) for each in ((" ",), part)]
    return joined(*spaced[1:])


def _plain(block: Block) -> str:
    return "".join(part for part in _words([block]) if isinstance(part, str))


def _words(children: list[Child] | list[Block]) -> Words:
    return joined(tuple(piece for child in children for piece in _pieces(child)))


def _pieces(child: Child) -> Iterator[str | Math]:
    if isinstance(child, str):
        yield translate(child)
    elif child and "latex" in child:
        yield _math(child["latex"].in_current_symbol().latex)
    elif child:
        yield from (piece for kid in child["kids"] for piece in _pieces(kid))


def _math(latex: str) -> Math:
    """The typesetter's outlines and fraction bars, as one path."""
    drawing = fromstring(f"<all>{typeset(latex)}</all>")[0]
    _, top, width, height = (float(part) / EM for part in drawing.attrib["viewBox"].split())
    paths = []
    for shape in drawing.iter():
        if shape.tag.endswith("rect"):
            x, y, w, h = (float(shape.attrib[name]) for name in ("x", "y", "width", "height"))
            paths.append(f"M{x} {y}L{x + w} {y} {x + w} {y + h} {x} {y + h}Z")
        paths.append(shape.get("d", ""))
    outline = re.sub(r"-?[\d.]+", lambda number: f"{float(number[0]) / EM:.3f}", "".join(paths))
    return Math(latex, outline, width, -top, top + height)
