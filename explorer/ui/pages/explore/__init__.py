"""The home page: the ball and the ellipses, beside the shrinkage function or another method."""

from dataclasses import replace

import numpy as np

from explorer.plotting.mapping import is_textbook
from explorer.plotting.theme import LIGHT
from explorer.solver.arrays import SMALLEST
from explorer.text import coef_name, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import NORM, Scale, Slider
from explorer.ui.pages.explore.pictures import method_and_map, ridge_and_lasso
from explorer.ui.pages.explore.strength import budget_through, fixing, strength_sliders
from explorer.ui.pages.shared.plane_view import EXTRAS, PlaneView
from explorer.ui.pages.shared.settings import rho_slider

_SPREAD = Scale(((0, 0.1), (1, 10)), stops=(1,), geometric=True)
_LAYOUTS = {"map": tr("One method"), "pair": tr("Ridge and lasso")}
# It and its reciprocal are short decimals, so zoomed axes stay short in a link.
_ZOOM = 1.6
_ZOOMING = [
    controls.button(sign, "zoom", text, aria_label=about, title=about)
    for sign, text, about in (
        ("−", "out", tr("Zoom out")),
        ("+", "in", tr("Zoom in")),
        (tr("Fit axes"), "fit", tr("Fit the axes")),
    )
]
_LEVEL_SET = tr(
    "This [penalty](penalty) changes shape with λ, so it has no [budget](budget). Its [ball](ball) "
    "holds the points that cost no more than the answer, and can reach out for ever."
)


class Explore(Page[PlaneView]):
    path = ""
    title = tr("Explore")
    portable = True
    view = PlaneView

    def heading(self, view: PlaneView) -> str:
        return _LAYOUTS["pair"] if view.layout == "pair" else view.style(LIGHT).label

    def sliders(self, view: PlaneView, context: Context) -> dict[str, Slider]:
        fit = _leading(view).solved(coarse=bool(context.moving))
        return by_name(
            *view.method_sliders(),
            *strength_sliders(fit, view.axes),
            rho_slider(view.rho),
            Slider("scale", tr("scale of feature 2"), _SPREAD, view.scale),
            Slider("grow", tr("ellipse"), Scale.even(0, 1, decimals=3), view.grow),
        )

    def act(self, view: PlaneView, action: Action, context: Context) -> PlaneView:
        view = replace(view, grow=1.0)
        if not view.penalty.has_budget and action.name != "layout":
            view = _leading(view)
        match action:
            case Action("ols"):
                b1, b2 = drag_target(action, (view.b1, view.b2), view.axes)
                return replace(view, b1=b1, b2=b2)
            case Action("ball", point=(x, y)):
                t = budget_through(view.solved(), (x, y), action.anchor, view.axes)
                return view.changed("t", str(t))
            case Action("ball"):
                return super().act(view, replace(action, name="t"), context)
            case Action("hold", "t" | "lam" as name):
                return replace(fixing(_leading(view), name), method=view.method)
            case Action("pin"):
                return replace(view, pin=None if view.pin else view.problem())
            case Action("zoom", "fit"):
                return view.fitted()
            case Action("zoom"):
                factor = _ZOOM if action.text == "out" else 1 / _ZOOM
                return view.zoomed(factor, _leading(view).solved().coef)
        return super().act(view, action, context)

    def facts(self, view: PlaneView) -> dict[str, float]:
        fit = view.solved()
        sizes = np.abs([fit.ols, fit.coef])
        before, after = sizes.min(axis=1) / np.maximum(sizes.max(axis=1), SMALLEST)
        return {
            **dict(zip(("coef1", "coef2", "size1", "size2"), (*fit.coef, *sizes[1]), strict=True)),
            "lam": fit.nearest_lam,
            "has_lam": fit.lam is not None,
            "ols_ratio": before,
            "ratio": after,
            "ratio_change": after - before,
        }

    def draw(self, view: PlaneView, context: Context) -> Block:
        sliders, pair = self.sliders(view, context), view.layout == "pair"
        body = layout.body(
            ridge_and_lasso(view, context) if pair else method_and_map(view, context),
            _pair_rail(view, sliders) if pair else _rail(view, sliders, context),
            _leading(view).style(context.theme).colour,
        )
        return layout.front_page(
            body, layout.tabs(tr("What to show"), "layout", _LAYOUTS, view.layout)
        )


def _leading(view: PlaneView) -> PlaneView:
    """Side by side, the strength's sliders speak for the lasso."""
    return replace(view, method="lasso") if view.layout == "pair" else view


def _rail(view: PlaneView, sliders: dict[str, Slider], context: Context) -> Block:
    fit, tighten = view.solved(coarse=bool(context.moving)), None
    if "t" in sliders:
        ols_inside = sliders["t"].scale.position(float(fit.penalty.size(fit.ols, fit.ols)))
        tighten = controls.play(tr("Tighten the budget t"), "t", ols_inside, 0)
    sweeps = controls.menu(
        tr("Play"),
        tighten,
        controls.play(tr("Raise the penalty λ"), "lam", 0, 0.86),
        controls.play(tr("Morph p from 4 to 0.5"), "p", NORM.position(4), NORM.position(0.5)),
        controls.play(tr("Grow the ellipse"), "grow", seconds=3),
    )
    maps = {str(index + 1): tr("Shrinkage of {coef}", coef=coef_name(index)) for index in (0, 1)}
    pin = controls.button(
        tr("Unpin") if view.pin else tr("Pin"), "pin", title=tr("Keep this ball to compare")
    )
    chips = view.method_choice(context.theme)
    own_ball = controls.link(tr("Design a ball"), "/balls?tab=design", "onward")
    return layout.rail(
        chips | {"kids": [*chips["kids"], own_ball]},
        *view.shape_blocks(),
        *(sliders[name].block() for name in ("t", "lam", "rho") if name in sliders),
        box("buttons", sweeps),
        more=[
            box("buttons", pin),
            None
            if is_textbook(fit)
            else controls.choice(
                tr("Which shrinkage function to show"), "map", maps, str(view.map)
            ),
            controls.toggles(tr("Show"), "show", EXTRAS, view.show),
            *_rare(view, sliders),
        ],
        note=prose(
            _LEVEL_SET
            if not fit.penalty.has_budget
            else tr(
                "The [ball](ball) holds the [coefficients](coefficient) that a [budget](budget) "
                "allows. The answer is where the [contours](contour) round [OLS](ols) first touch "
                "it, and the [shrinkage function](map) shows what becomes of any OLS value."
            )
        ),
    )


def _pair_rail(view: PlaneView, sliders: dict[str, Slider]) -> Block:
    strength = replace(sliders["lam" if view.t is None else "t"], fixed=None)
    forms = {"t": tr("Same budget t"), "lam": tr("Same penalty λ")}
    return layout.rail(
        controls.choice(tr("What the two share"), "hold", forms, strength.name),
        strength.block(),
        sliders["rho"].block(),
        more=_rare(view, sliders),
        note=prose(
            tr(
                "[Ridge](ridge) has a round [ball](ball), and the [lasso](lasso) a diamond with "
                "corners on the axes. Drag [OLS](ols), and see which one reaches zero."
            )
        ),
    )


def _rare(view: PlaneView, sliders: dict[str, Slider]) -> list[Block]:
    typed = (
        controls.labelled(label, controls.text_box(label, name, view.text(name)))
        for name, label in (("b1", tr("OLS z₁")), ("b2", tr("OLS z₂")))
    )
    return [box("buttons", *_ZOOMING), *typed, sliders["scale"].block()]
