"""The home page: the ball and the ellipses on the left, the coefficient map on the right."""

from dataclasses import replace
from math import inf

import numpy as np

from explorer.plotting import plane
from explorer.plotting.mapping import is_textbook, mapping_figure
from explorer.plotting.theme import LIGHT
from explorer.solver.arrays import SMALLEST
from explorer.solver.plane.fit import PlaneFit
from explorer.text import InputError, format_number, format_point
from explorer.ui.kit import controls, formulas
from explorer.ui.kit.blocks import (
    Block,
    aside,
    box,
    formula,
    handle,
    ols_handle,
    picture,
    readout,
    sentence,
    tag,
)
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import NORM, RHO, Scale, Slider
from explorer.ui.pages.explore.strength import budget_through, strength_sliders
from explorer.ui.pages.shared import plane_words as words
from explorer.ui.pages.shared.plane_view import EXTRAS, PlaneView

SPREAD = Scale(((0, 0.1), (1, 10)), stops=(1,), geometric=True)
_ZOOMING = [
    controls.button(sign, "zoom", text, aria_label=about, title=about)
    for sign, text, about in (
        ("−", "out", "Zoom out"),
        ("+", "in", "Zoom in"),
        ("Fit", "fit", "Fit the axes"),
    )
]


class Explore(Page[PlaneView]):
    path = ""
    title = "Explore"
    portable = True
    view = PlaneView

    def heading(self, view: PlaneView) -> str:
        return view.style(LIGHT).label

    def sliders(self, view: PlaneView, context: Context) -> dict[str, Slider]:
        return by_name(
            view.norm_slider(),
            *strength_sliders(view.solved(coarse=bool(context.moving)), view.axes),
            Slider("rho", "correlation ρ", RHO, view.rho),
            Slider("scale", "second feature’s scale", SPREAD, view.scale),
            view.mix_slider(),
            Slider("grow", "ellipse", Scale.even(0, 1, decimals=3), view.grow),
        )

    def act(self, view: PlaneView, action: Action, context: Context) -> PlaneView:
        view = replace(view, grow=1.0)
        match action:
            case Action("ols"):
                b1, b2 = drag_target(action, (view.b1, view.b2), view.axes)
                return replace(view, b1=b1, b2=b2)
            case Action("ball", point=(x, y)):
                t = budget_through(view.solved(), (x, y), action.anchor, view.axes)
                return view.changed("t", str(t))
            case Action("ball"):
                return super().act(view, replace(action, name="t"), context)
            case Action("hold", "t"):
                return view.changed("t", f"{view.solved().t:.12g}")
            case Action("hold", "lam"):
                solved = view.solved()
                if solved.lam == SMALLEST or (solved.lam == inf and solved.t):
                    raise InputError("This budget’s λ is beyond the range of 64-bit floats.")
                return view.changed("lam", f"{solved.nearest_lam:.12g}")
            case Action("pin"):
                return replace(view, pin=None if view.pin else view.problem())
            case Action("zoom", "fit"):
                return view.fitted()
            case Action("zoom"):
                return view.zoomed(1.5 if action.text == "out" else 1 / 1.5)
        return super().act(view, action, context)

    def draw(self, view: PlaneView, context: Context) -> Block:
        solved, sliders = view.solved(coarse=bool(context.moving)), self.sliders(view, context)
        objective = formulas.objective(solved.penalty, budgeted=solved.budgeted)
        said = words.what_happened(solved)
        if view.grow < 1:
            said = "The ellipse grows, giving up fit, until it first touches the ball."
        return box(
            "page home one-screen",
            box("bar", view.method_choice(context.theme), _buttons(view, solved, sliders)),
            box("sliders", *(sliders[name].block() for name in ("p", "t", "lam", "rho"))),
            box(
                "stage",
                box("panel", box("heading", formula(objective)), _plane(view, solved, context)),
                box("panel", _mapping(view, solved, context)),
            ),
            box(
                "captions",
                box("caption", readout(solved.coef), sentence(said)),
                box("caption", *_about_the_mapping(view, solved)),
            ),
            style=f"--accent: {view.style(context.theme).colour}",
        )


def _buttons(view: PlaneView, solved: PlaneFit, sliders: dict[str, Slider]) -> Block:
    holding_ols = sliders["t"].scale.position(float(solved.penalty.size(solved.ols, solved.ols)))
    return box(
        "buttons",
        controls.menu(
            "Play",
            controls.play("Tighten the budget t", "t", holding_ols, 0),
            controls.play("Raise the penalty λ", "lam", 0, 0.86),
            controls.play("Morph p from 4 to 0.5", "p", NORM.position(4), NORM.position(0.5)),
            controls.play("Grow the ellipse", "grow", seconds=3),
            classes="play",
        ),
        controls.button("Unpin" if view.pin else "Pin", "pin", title="Keep this ball to compare"),
        controls.button("Reset", "reset"),
        controls.menu(
            "More",
            controls.toggles("Show", "show", EXTRAS, view.show),
            box(
                "pair",
                controls.labelled("OLS z₁", controls.text_box("OLS z₁", "b1", view.text("b1"))),
                controls.labelled("OLS z₂", controls.text_box("OLS z₂", "b2", view.text("b2"))),
            ),
            sliders["scale"].block(),
            sliders["l1_ratio"].block(),
        ),
    )


def _plane(view: PlaneView, solved: PlaneFit, context: Context) -> Block:
    theme, window, style = context.theme, view.axes, view.style(context.theme)
    traces = [plane.outer_contours(solved, window, theme)] if "contours" in view.show else []
    if view.pin:
        traces += plane.ghost(view.pin.solved(), view.pin.style(theme), window, theme)
    ball = plane.ball(solved, style, window)
    traces += [ball, *plane.contours(solved, theme, view.grow)]
    if "path" in view.show or context.moving in ("t", "lam", "ball"):
        traces += plane.route(solved, theme)
    if view.grow == 1:
        traces += plane.contour_label(solved, window, theme) + plane.answer(solved, style, theme)
    traces += plane.ols_point(solved.ols, solved.coef, theme)

    # The grip sits where the ball's edge crosses the second axis, on OLS's side.
    height = np.copysign(np.max(ball["y"] * np.copysign(1, view.b2)), view.b2)
    if solved.penalty.is_cardinality:
        height = np.copysign(min(solved.t, 1) * window.height / 4, view.b2)
    return picture(
        "plane",
        plane.plane_figure(traces, window, theme),
        f"The {style.label} ball of size {format_number(solved.t)} meets the loss ellipse round OLS "
        f"{format_point(solved.ols)} at {format_point(solved.coef)}.",
        handle(
            "ball", (0, height), f"The ball’s edge, t = {format_number(solved.t)}", along="ball"
        ),
        ols_handle(solved.ols),
        tools=_ZOOMING,
    )


def _mapping(view: PlaneView, solved: PlaneFit, context: Context) -> Block:
    style, extra = view.style(context.theme), "textbook" in view.show
    return picture(
        "mapping",
        mapping_figure(solved, style, view.axes.span, context.theme, with_textbook=extra),
        f"At λ = {format_number(solved.nearest_lam)}, {style.label} maps OLS values to coefficients. "
        f"Here {format_point(solved.ols)} becomes {format_point(solved.coef)}.",
    )


def _about_the_mapping(view: PlaneView, solved: PlaneFit) -> list[Block]:
    penalty = solved.penalty
    if not is_textbook(solved):
        shortcut = controls.button("Set ρ = 0", "rho", "0", "link") if view.rho else None
        promise = " for the textbook curve." if penalty.coordinatewise and view.scale == 1 else ""
        first = aside("Each curve sweeps one OLS value. ", shortcut, promise if shortcut else None)
    elif latex := formulas.map_formula(penalty):
        first = tag("p", "", formula(latex))
    else:
        first = aside("With uncorrelated features, both coefficients follow one curve.")
    if solved.lam is None:
        return [first, aside("The points are hollow: no single λ gives both of them.")]
    if solved.budgeted:
        return [first, aside("With t held, dragging changes λ, and the map with it.")]
    return [first, aside("With λ held, dragging changes t, and the ball with it.")]
