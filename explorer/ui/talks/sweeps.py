"""A sweep: numeric settings that move from a view's values to others."""

from dataclasses import replace
from math import inf, isfinite
from typing import Any, cast
from urllib.parse import parse_qsl

from explorer.text import InputError, format_list, tr, truncate
from explorer.ui.kit.fields import Number
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context, Page
from explorer.ui.kit.sliders import NORM
from explorer.ui.kit.view import View
from explorer.ui.pages.learn import Learn
from explorer.ui.pages.learn.view import LearnView
from explorer.ui.pages.registry import FIGURE_PAGES

_COURSE = cast(Learn, FIGURE_PAGES[Learn.path])
SYMBOLS = {
    "lam": "λ",
    "rho": "ρ",
    "b1": tr("OLS z₁"),
    "b2": tr("OLS z₂"),
    "b3": tr("OLS z₃"),
    "l1_ratio": tr("mix r"),
    "gamma": "γ",
    "at": "b₀",
    "grow": tr("the ellipse’s growth"),
}
# Forms of the one strength, of which a page may show just one.
_STRENGTHS = {"t", "lam", "share"}


def numeric_settings(view: View) -> dict[str, Number]:
    own = {name: kind for name, kind in view.kinds().items() if isinstance(kind, Number)}
    if not isinstance(view, LearnView):
        return own
    of_lesson = numeric_settings(_COURSE.lesson(view)[1])
    return own | {name: kind for name, kind in of_lesson.items() if name in view.item.settings}


def _holder(page: Page[Any], view: View, name: str) -> tuple[Page[Any], View]:
    """What has the setting. For a step of the course, that is the lesson which the step shows."""
    if isinstance(view, LearnView) and name in view.item.settings:
        return _COURSE.lesson(view)
    return page, view


def sweepable(page: Page[Any], view: View, context: Context) -> list[str]:
    """The settings that this view has a control or a handle for, and so that change its picture."""
    try:
        blocks = list(walk(page.draw(view, context)))
        lesson, shown = _COURSE.lesson(view) if isinstance(view, LearnView) else (page, view)
        sliders = lesson.sliders(shown, context)
    except InputError:
        return []
    offered = {
        block["attrs"].get("data-name")
        for block in blocks
        if block["tag"] == "input" or "data-play" in block["attrs"]
    }
    if any(each["name"] == "ols" for block in blocks for each in block.get("handles", ())):
        offered |= {"b1", "b2"}
    if offered & _STRENGTHS:
        offered |= _STRENGTHS & sliders.keys()
    return [
        name
        for name, kind in numeric_settings(view).items()
        if name in offered
        and (sliders[name].value is not None if name in sliders else not kind.whole)
    ]


def check_sweep(view: View, to: str) -> dict[str, float]:
    """The values that the sweep ends on."""
    pairs = parse_qsl(to, keep_blank_values=True)
    kinds = numeric_settings(view)
    if not pairs:
        raise InputError(tr("It names no setting. Write one as in a link, such as p=0.5."))
    for name, text in pairs:
        if name not in kinds:
            raise InputError(tr("“{name}” is not a number on this page.", name=truncate(name, 40)))
        if not isfinite(kinds[name].checked(name, text)) and name != "p":
            raise InputError(tr("{name} must end on a finite number.", name=name))
    return {name: kinds[name].checked(name, text) for name, text in pairs}


def value_of(page: Page[Any], view: View, name: str, context: Context) -> float:
    """A setting's value, even where it only follows from others, as the lasso's p does."""
    page, view = _holder(page, view, name)
    if view.applies(name):
        return float(getattr(view, name))
    slider = page.sliders(view, context).get(name)
    return slider.shown_value if slider else float(getattr(view, name) or 0)


def label_of(page: Page[Any], view: View, name: str, context: Context) -> str:
    """A setting's symbol, or else its slider's label."""
    if name in SYMBOLS or len(name) == 1:
        return SYMBOLS.get(name, name)
    page, view = _holder(page, view, name)
    slider = page.sliders(view, context).get(name)
    return slider.label if slider else name


def somewhere_else(page: Page[Any], view: View, name: str, context: Context) -> float:
    """A first end for a new sweep: a third of its slider away."""
    page, view = _holder(page, view, name)
    start, kind = value_of(page, view, name, context), numeric_settings(view)[name]
    if slider := page.sliders(view, context).get(name):
        # From beyond its end, the last third may change nothing.
        if start > slider.scale.value(1):
            return slider.scale.value(0.05)
        at = slider.scale.position(start)
        return slider.scale.value(at - 0.33 if at > 0.5 else at + 0.33)
    return start + 1 if start + 1 < kind.high else max(start - 1, kind.low)


def swept(page: Page[Any], view: View, to: str, at: float, context: Context) -> View:
    """The view `at` of the way, from 0 to 1."""
    if not at > 0:
        return view
    moved = view
    for name, end in check_sweep(view, to).items():
        start = value_of(page, view, name, context)
        if at >= 1 or not (isfinite(start) or name == "p"):
            value = end
        elif name == "p":
            value = _norm_between(start, end, at)
        elif min(start, end) > 0 and max(start, end) > 20 * min(start, end):
            value = start ** (1 - at) * end**at
        else:
            value = (1 - at) * start + at * end
        whole = numeric_settings(view)[name].whole
        text = str(round(value)) if whole else f"{value:.12g}"
        moved = _with(moved, name, text)
    return moved


def _with(view: View, name: str, text: str) -> View:
    if isinstance(view, LearnView) and name in view.item.settings:
        lesson, shown = _COURSE.lesson(view)
        return replace(view, view=lesson.link(_with(shown, name, text)))
    # Typing an OLS value may move the axes to it, but a sweep must leave them still.
    return (
        replace(view, **{name: float(text)}) if name in ("b1", "b2") else view.changed(name, text)
    )


def progress_text(page: Page[Any], view: View, to: str, context: Context) -> str:
    """The swept settings' values, such as "p = 0.8"."""
    values = ((name, value_of(page, view, name, context)) for name in check_sweep(view, to))
    return format_list(
        tr("{name} = {value}", name=label_of(page, view, name, context), value=float(value))
        for name, value in values
    )


def _norm_between(start: float, end: float, at: float) -> float:
    """p moves as its slider does. Beyond the slider's 0.1 to 10, it moves by equal factors."""
    low, high = sorted((start, end))
    if low == high:
        return low
    if low > 0 and high < inf and (low < 0.1 or high > 10):
        value: float = start ** (1 - at) * end**at
    elif high < 0.1:
        value = (1 - at) * start + at * end
    elif low > 10:
        value = 1 / ((1 - at) / start + at / end)
    else:
        value = NORM.value((1 - at) * NORM.position(start) + at * NORM.position(end))
    # The slider catches at its stops, which may lie just outside the sweep.
    return min(max(value, low), high)
