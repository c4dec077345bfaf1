"""A view's figures as one file for a paper or a slide: what Save and `normball export` write."""

from base64 import b64encode
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import msgspec

from explorer.plotting.drawing.grey import GREY, in_grey
from explorer.plotting.drawing.layout import PIXELS_A_CM, Headed, Sheet, lay_out
from explorer.plotting.drawing.pdf import pdf
from explorer.plotting.drawing.plot import Plot
from explorer.plotting.drawing.shapes import Drawing
from explorer.plotting.drawing.svg import svg
from explorer.plotting.drawing.tikz import tikz
from explorer.plotting.drawing.words import Words
from explorer.plotting.theme import LIGHT, Theme
from explorer.text import InputError, format_list, tr, truncate
from explorer.ui.kit.host import File
from explorer.ui.paper.contents import Contents, Shown, typed

_Typed = Annotated[str, msgspec.Meta(max_length=600)]


@dataclass(frozen=True)
class Choices:
    """`panels` are pictures' names, and none means all. `labels` maps a label to its new words."""

    kind: Literal["svg", "pdf", "tex"] = "svg"
    panels: Annotated[tuple[str, ...], msgspec.Meta(max_length=20)] = ()
    titles: bool = True
    numbers: bool = True
    formula: bool = True
    # None takes the page's own words.
    caption: _Typed | None = None
    labels: Annotated[dict[str, _Typed], msgspec.Meta(max_length=200)] = field(default_factory=dict)
    grey: bool = False
    transparent: bool = False
    # In centimetres, at which the type is 8 pt.
    width: Annotated[float, msgspec.Meta(ge=5, le=40)] = 11.0

    def theme(self, shown: Theme) -> Theme:
        """The one to draw the page in. Print and LaTeX take white paper for granted."""
        return LIGHT if self.grey or self.kind == "tex" else shown


def offer(contents: Contents, choices: Choices) -> dict[str, object]:
    """What the Save dialog can offer for the chosen panels."""
    chosen = _chosen(contents, choices)
    return {
        "panels": {each.name: each.called for each in contents.pictures},
        "labels": labels_of(contents, choices),
        "caption": contents.caption_for(chosen),
        "formula": bool(contents.formulas_for(chosen) or any(each.formula for each in chosen)),
        "refusals": {kind: _refusal(chosen, kind) for kind in ("pdf", "tex")},
    }


def labels_of(contents: Contents, choices: Choices) -> list[str]:
    """The words that can be retyped."""
    found: list[Words] = []

    def noted(words: Words) -> Words:
        found.append(words)
        return words

    for each in _chosen(contents, choices):
        found += [each.key] * choices.titles
        if each.plot:
            (each.plot if choices.titles else replace(each.plot, title=())).reworded(noted)
    return list(dict.fromkeys(str(words[0]) for words in found if words))


def figure_file(contents: Contents, choices: Choices, theme: Theme) -> File:
    """`contents` must come from a page that was drawn in this theme."""
    chosen = _chosen(contents, choices)
    if refusal := _refusal(chosen, choices.kind):
        raise InputError(refusal)
    sheet = _sheet(contents, choices, GREY if choices.grey else theme)
    name = f"{'-'.join(each.name for each in chosen[:3])}.{choices.kind}"
    if choices.kind == "tex":
        return File(name, tikz(sheet))
    drawing, paper = Drawing.of(sheet), not choices.transparent
    if choices.kind == "svg":
        return File(name, svg(drawing, paper=paper))
    return File(name, b64encode(pdf(drawing, paper=paper)).decode(), base64=True)


def _chosen(contents: Contents, choices: Choices) -> list[Shown]:
    known = {each.name: each for each in contents.pictures}
    if not known:
        raise InputError(tr("This view has no figure to save."))
    for name in choices.panels:
        if name not in known:
            raise InputError(
                tr(
                    "This view has no panel “{name}”. It has {known}.",
                    name=truncate(name, 40),
                    known=format_list(known),
                )
            )
    return [known[name] for name in dict.fromkeys(choices.panels or known)]


def _refusal(chosen: list[Shown], kind: str) -> str | None:
    if kind != "svg" and not all(each.plot for each in chosen):
        return tr("A 3-D scene cannot be written as PDF vectors or as TikZ. Save it as a PNG.")
    if kind == "tex" and any(each.plot and each.plot.images for each in chosen):
        return tr("A picture made of pixels cannot be written as TikZ. Save it as a PDF.")
    return None


def _sheet(contents: Contents, choices: Choices, theme: Theme) -> Sheet:
    chosen = _chosen(contents, choices)
    retyped = {(old,): typed(new) for old, new in choices.labels.items()}

    def reworded(words: Words) -> Words:
        return retyped.get(words, words)  # type: ignore[arg-type]

    panels = []
    for each in chosen:
        plot = each.plot and _styled(each.plot.reworded(reworded), choices)
        titles = (reworded(each.key), plot.title if plot else ()) if choices.titles else ()
        heading = (*titles, each.formula if choices.formula else ())
        panels.append(Headed(each.name, plot, tuple(filter(None, heading))))
    footer = [
        *(contents.formulas_for(chosen) if choices.formula else ()),
        contents.readout if choices.numbers and contents.pictures[0] in chosen else (),
        (contents.caption_for(chosen),) if choices.caption is None else typed(choices.caption),
    ]
    return lay_out(panels, [*filter(None, footer)], choices.width * PIXELS_A_CM, theme)


def _styled(plot: Plot, choices: Choices) -> Plot:
    if not choices.numbers:
        plot = replace(plot, x=replace(plot.x, numbered=False), y=replace(plot.y, numbered=False))
    return in_grey(plot) if choices.grey else plot
