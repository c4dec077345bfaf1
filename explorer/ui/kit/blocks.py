"""What a page draws: a tree of HTML elements, formulas and figures, as JSON for `web/tree.js`.

Strings in the tree become text nodes, so no user's text is ever read as markup.
"""

import json
from collections.abc import Sequence
from html import unescape
from math import isnan
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.plotting.axes import Figure
from explorer.solver.arrays import Array
from explorer.text import coef_name, format_number, format_point, tr
from explorer.ui.kit.typeset import Latex

Block = dict[str, Any]
Child = Block | str | None
_HUGE = 1e308


def tag(element: str, classes: str, /, *children: Child, **attributes: object) -> Block:
    """`aria_label="…"` gives aria-label. A child or an attribute that is None is left out."""
    attrs = {k.replace("_", "-"): v for k, v in attributes.items() if v is not None}
    if classes:
        attrs["class"] = classes
    # An absent child keeps its place, so that its siblings keep their elements and their focus.
    return {"tag": element, "attrs": attrs, "kids": [child or "" for child in children]}


def box(classes: str, /, *children: Child, **attributes: object) -> Block:
    return tag("div", classes, *children, **attributes)


def sentence(*parts: Child) -> Block:
    """What the picture shows. A presenter's screen and an export keep it."""
    return tag("p", "sentence", *parts, data_testid="sentence")


def aside(*parts: Child) -> Block:
    return tag("p", "aside", *parts)


def notes(texts: Sequence[str]) -> Block:
    return tag("ul", "notes", *(tag("li", "", text) for text in texts), data_testid="table-notes")


def results(*children: Child) -> Block:
    """The part of a page that slow work fills in."""
    return box("pending", box("results", *children), None)


def waiting(doing: str, done: float | None = None) -> Block:
    """Stands in for `results`. The last ones stay up, dimmed."""
    return box("pending", box("results stale") | {"keep": True}, progress(doing, done))


def waiting_picture(*, polling: bool = True) -> Block:
    """Stands in for one picture while it is out of date. The last one stays up, dimmed."""
    return tag("figure", "picture stale", data_polling="" if polling else None) | {"keep": True}


def progress(doing: str, done: float | None) -> Block:
    """While one of these is on a page, the browser keeps asking for the next frame."""
    # An element that has had a value keeps it, so a bar without one is another element.
    bar = tag("progress", "", value=done, aria_label=doing, key=done is None)
    return box("progress", bar, doing)


def formula(latex: str) -> Block:
    return tag("span", "formula") | {"latex": Latex(latex)}


def readout(answer: Array) -> Block:
    """The coefficients, with exact zeros marked."""
    coef = answer.tolist()
    cells = (
        tag(
            "span",
            "coefficient",
            coef_name(index),
            f" = {format_number(value)}",
            tag("span", "badge", tr("exactly")) if value == 0 else None,
            tag("span", "badge tiny", tr("not zero")) if 0 < abs(value) < 1e-4 else None,
        )
        for index, value in enumerate(coef)
    )
    return box("readout", *cells, data_testid="solution", data_coef=json.dumps(coef))


def solution(coef: Array, *remarks: str | None) -> Block:
    """A readout in words, for fits whose coefficients the picture itself shows."""
    cells = (tag("span", "", remark) for remark in remarks if remark)
    return box(
        "readout worded", *cells, data_testid="solution", data_coef=json.dumps(coef.tolist())
    )


def numbers(*remarks: str | None) -> Block:
    """The numbers behind the headline, under the figures. The course shows the two together."""
    cells = (tag("span", "", remark) for remark in remarks if remark)
    return box("readout worded numbers", *cells, data_testid="numbers")


def table(header: Sequence[Child], rows: Sequence[Sequence[Child]], label: str) -> Block:
    """The first cell of each row names it."""
    head = tag("tr", "", *(tag("th", "", cell, scope="col") for cell in header))
    body = [
        tag("tr", "", tag("th", "", row[0], scope="row"), *(tag("td", "", c) for c in row[1:]))
        for row in rows
    ]
    whole = tag("table", "", tag("thead", "", head), tag("tbody", "", *body))
    return box("table", whole, role="region", aria_label=label, tabindex=0)


def handle(
    name: str,
    at: ArrayLike,
    label: str,
    *,
    along: str | None = None,
    hint: str | None = None,
    look: str = "",
) -> dict[str, Any]:
    """Something to drag. `along` names a trace whose whole line can be grabbed as well.

    `look` is "quiet" for one of many, which is ringed only under the pointer, and "sideways" for
    one that only slides a line across, and must not be taken for a point. A "pressable" one also
    acts, with no point, when it is pressed and not dragged.
    """
    place = [0.0 if isnan(x) else min(max(x, -_HUGE), _HUGE) for x in np.ravel(at).tolist()]
    label = tr("{handle}. Arrow keys move it.", handle=label)
    return {"name": name, "at": place, "label": label, "along": along, "hint": hint, "look": look}


def ols_handle(ols: Array, *, hint: bool = True) -> dict[str, Any]:
    label = tr("The OLS point, at {point}", point=format_point(ols))
    return handle("ols", ols, label, hint=tr("drag me") if hint else None)


_ENLARGE = tag(
    "button", "enlarge", type="button", data_enlarge="", aria_label=tr("Enlarge this figure")
)
_SAVING = tag(
    "button", "saving", tr("Save"), type="button", data_save="", aria_label=tr("Save this figure")
)


def picture(
    name: str,
    figure: Figure,
    alt: str,
    *handles: dict[str, Any],
    click: str | None = None,
    called: str = "",
) -> Block:
    """A figure. Pressing or dragging anywhere in it moves the handle that `click` names.

    `called` is a word or two for the button that shows it on a phone. Without that, the button
    has the figure's title, or else the name of its vertical axis.
    """
    canvas = tag("div", "canvas", key=name, data_figure=name, role="group", aria_label=alt)
    canvas |= {"figure": figure, "handles": handles, "click": click}
    compact = "compact" if figure["layout"]["margin"]["b"] < 40 else ""
    return tag(
        "figure",
        f"picture {name}-picture {compact}",
        canvas,
        box("corner", _SAVING, _ENLARGE),
    ) | {"called": called or _title_of(figure["layout"])}


def _title_of(layout: dict[str, Any]) -> str:
    titled = (layout, layout.get("yaxis", {}))
    titles = (each.get("title", {}).get("text") for each in titled)
    return unescape(layout.get("meta", {}).get("posed_title") or next(filter(None, titles), ""))
