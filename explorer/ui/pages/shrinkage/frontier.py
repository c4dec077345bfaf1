"""Why a budget and a penalty agree, and when they do not."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.axes import Window
from explorer.plotting.frontier import frontier_figure
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.studies.frontier import Frontier, frontier
from explorer.text import format_list, format_point, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, numbers, ols_handle, picture, readout
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Choice, DrawableNorm, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.probe import LAM, plain_lam_slider
from explorer.ui.pages.shared.settings import Method, cached_plane_fit, rho_slider, with_budget

_WINDOW = Window(-3.6, 3.6, -3.6, 3.6)
_OLS = Number(-3.6, 3.6)
_CONVEX = tr(
    "Budget and penalty agree: the curve is convex, so every budget has a λ that gives the same "
    "answer.",
    claim="no_gaps",
)
_NOT_CONVEX = tr(
    "The curve is not convex, so as λ grows the answer jumps, and some budgets have no λ.",
    claim="has_gaps",
)


@dataclass(frozen=True)
class FrontierView(Method):
    method: str = setting("lasso", Choice(with_budget))
    p: float = setting(0.5, DrawableNorm())
    b1: float = setting(2.0, _OLS)
    b2: float = setting(1.6, _OLS)
    rho: float = setting(0.0, Number(-0.99, 0.99))
    lam: float = setting(2.0, LAM)

    def fit(self) -> PlaneFit:
        ols = (self.b1, self.b2)
        return cached_plane_fit(self.penalty, Gram(self.rho), ols, self.lam, budgeted=False)


class FrontierTab(Page[FrontierView]):
    title = tr("Budget or penalty")
    view = FrontierView

    def sliders(self, view: FrontierView, context: Context) -> dict[str, Slider]:
        return by_name(
            plain_lam_slider(view.lam, view.penalty), *view.method_sliders(), rho_slider(view.rho)
        )

    def act(self, view: FrontierView, action: Action, context: Context) -> FrontierView:
        if action.name != "ols":
            return super().act(view, action, context)
        b1, b2 = drag_target(action, (view.b1, view.b2), _WINDOW)
        return replace(view, b1=b1, b2=b2)

    def facts(self, view: FrontierView) -> dict[str, float]:
        fit = view.fit()
        reached = frontier(fit.penalty, fit.gram, (view.b1, view.b2), coarse=True).reached[:, 0]
        gaps = np.flatnonzero(np.isnan(reached))
        return {"last_skipped": max((*reached[gaps - 1], *reached[gaps + 1]), default=0.0)}

    def draw(self, view: FrontierView, context: Context) -> Block:
        theme, fit, style = context.theme, view.fit(), view.style(context.theme)
        curve = frontier(
            fit.penalty, fit.gram, (view.b1, view.b2), coarse=context.moving not in ("", "lam")
        )
        skipped = _skipped(curve, counted=fit.penalty.is_cardinality)
        said = _NOT_CONVEX if skipped else _CONVEX
        same = tr(
            "λ = {lam} matches the budget P = {size}.",
            claim="same_answer",
            lam=float(view.lam),
            size=float(fit.penalty.value(fit.coef, fit.ols)),
        )
        in_plane = plane.plane_figure(plane.meeting(fit, style, _WINDOW, theme), _WINDOW, theme)
        alt = tr(
            "{norm}: the ellipse touches the ball at {point}.",
            claim="touching_ball",
            norm=style.label,
            point=format_point(fit.coef),
        )
        figure = frontier_figure(curve, fit, style, theme, context.hold("frontier"))
        pictures = [
            picture("frontier", figure, said, called=tr("Least RSS")),
            picture("plane", in_plane, alt, ols_handle(fit.ols), called=tr("Ball")),
        ]
        sliders = self.slider_blocks(view, context)
        return layout.body(
            layout.display(said, pictures, readout(fit.coef), numbers(same, skipped)),
            layout.rail(
                view.method_choice(theme),
                sliders["lam"],
                *view.shape_blocks(),
                more=[sliders["rho"]],
                note=prose(
                    tr(
                        "A [budget](budget) picks a point on the curve. A [penalty](penalty) "
                        "picks the point where a line of slope −λ rests on it. Unless the curve "
                        "is [convex](convex), some of it is out of every such line’s reach."
                    )
                ),
            ),
            style.colour,
        )


def _skipped(curve: Frontier, *, counted: bool) -> str | None:
    budgets = [
        tr("P = {size}", claim="skipped_count", size=low + 1)
        if counted
        else tr("P from {low} to {high}", claim="skipped_range", low=low, high=high)
        for low, high in curve.dents(counted=counted)
    ]
    return (
        tr("No λ gives {budgets}.", claim="gaps", budgets=format_list(budgets)) if budgets else None
    )
