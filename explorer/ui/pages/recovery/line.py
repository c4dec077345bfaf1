"""One equation in two unknowns: the ball grows until it touches the line of perfect fits."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.plotting.recovery import along_line, line_figure
from explorer.solver.arrays import Array
from explorer.solver.studies.recovery import least_on_line
from explorer.text import InputError, coef_name, format_point, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, formula, handle, numbers, picture, readout, tag
from explorer.ui.kit.fields import DrawableNorm, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import NORM, Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.settings import lp_penalty, norm_style

_USUAL = Window(-2, 3.5, -1.75, 2.5)
_FACTOR = Number(-100, 100)


@dataclass(frozen=True)
class LineView(View):
    a1: float = setting(1.0, _FACTOR)
    a2: float = setting(2.0, _FACTOR)
    y: float = setting(3.0, _FACTOR)
    p: float = setting(1.0, DrawableNorm(0, inf))
    grow: float = setting(1.0, Number(0, 1))

    @property
    def a(self) -> Array:
        return np.array([self.a1, self.a2], float)

    @cached_property
    def answers(self) -> Array:
        if np.abs(self.a).max() < 1e-6:
            raise InputError(tr("With a₁ and a₂ both 0, the equation draws no line."))
        return least_on_line(self.a, self.y, self.p)

    @property
    def window(self) -> Window:
        if _USUAL.holds(self.answers).all():
            return _USUAL
        half = round_up(1.3 * np.abs(self.answers).max())
        return Window(-half, half, -half, half)


class PerfectFits(Page[LineView]):
    title = tr("A line of perfect fits")
    view = LineView

    def sliders(self, view: LineView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("p", tr("norm p"), NORM, view.p),
            Slider("a1", tr("factor a₁"), Scale.even(-3, 3, decimals=1), view.a1),
            Slider("a2", tr("factor a₂"), Scale.even(0.5, 3, decimals=1), view.a2),
            Slider("y", tr("measurement y"), Scale.even(-4, 4), view.y),
            Slider("grow", tr("ball"), Scale.even(0, 1, decimals=3), view.grow),
        )

    def act(self, view: LineView, action: Action, context: Context) -> LineView:
        view = replace(view, grow=1.0)
        match action:
            case Action("line", point=(b1, b2)):
                y = view.a @ context.window("line", view.window).clamp((b1, b2))
                return replace(view, y=float(np.clip(y, -100, 100).round(2)))
            case Action("line"):
                return super().act(view, replace(action, name="y"), context)
        return super().act(view, action, context)

    def facts(self, view: LineView) -> dict[str, float]:
        return {"coef1": view.answers[0, 0], "coef2": view.answers[0, 1]}

    def draw(self, view: LineView, context: Context) -> Block:
        theme, style = context.theme, norm_style(view.p, context.theme)
        window, said = context.window("line", view.window), _lesson(view)
        drawn = line_figure(
            view.a, view.y, lp_penalty(view.p), view.answers, view.grow, style, window, theme
        )
        at = along_line(view.a, view.y, [0.3 * window.width])
        grip = handle("line", at, tr("The line"), along="perfect fits", hint=tr("drag me"))
        problem = tag(
            "p",
            "objective",
            tr("minimize"),
            formula(r"\|\beta\|_p"),
            tr("subject to"),
            formula(r"a_1\beta_1 + a_2\beta_2 = y"),
        )
        sliders = self.slider_blocks(view, context)
        note = tr(
            "One measurement cannot settle two unknowns, so every point of the line fits it "
            "perfectly. The [ball](ball) grows until it touches, which picks the smallest. For "
            "[L1](l1), that is called [basis pursuit](pursuit)."
        )
        return layout.body(
            layout.display(
                said,
                [picture("plane", drawn, said, grip)],
                readout(view.answers[0]),
                _tie(view),
                problem,
            ),
            layout.rail(
                *(sliders[name] for name in ("p", "a1", "a2")),
                box("buttons", controls.play(tr("Grow the ball"), "grow", seconds=3)),
                more=[sliders["y"]],
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(view: LineView) -> str:
    coef, p = view.answers[0], float(view.p)
    if len(view.answers) > 1 and p >= 1:
        return tr(
            "A whole edge of the ball lies on the line, so many perfect fits have the least L{p} "
            "norm.",
            claim="edge_ties",
            p=p,
        )
    if len(view.answers) > 1:
        return tr(
            "Two corners of the ball reach the line at once, so two perfect fits have the least "
            "L{p} norm.",
            claim="corners_tie",
            p=p,
        )
    if not coef.any():
        return tr(
            "The line passes through the origin, which has the least norm of all.", claim="origin"
        )
    if coef.all():
        return tr(
            "Of all the perfect fits, the one with the least L{p} norm uses both unknowns.",
            claim="dense",
            p=p,
        )
    return tr(
        "Of all the perfect fits, the one with the least L{p} norm is sparse: {coef} is exactly 0.",
        claim="sparse",
        p=p,
        coef=coef_name(int(coef[0] != 0)),
    )


def _tie(view: LineView) -> Block | None:
    if len(view.answers) == 1:
        return None
    return numbers(tr("ties with {point}", claim="tie", point=format_point(view.answers[1])))
