"""Dropout on the plane: its random steps jitter round the answer of ridge."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.axes import Window
from explorer.plotting.network import dropout_figure
from explorer.solver.penalties import make_penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.studies.dropout import STEPS, dropout_steps, matching_lam
from explorer.text import format_point, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, numbers, ols_handle, picture, readout
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import CORRELATION, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED, next_seed
from explorer.ui.pages.shared.settings import cached_plane_fit, rho_slider

_PLANE = Window(-0.5, 3, -0.7, 1.8)
# The first steps are still on their way from OLS.
_AVERAGED = 3 * STEPS // 4


@dataclass(frozen=True)
class DropoutView(View):
    b1: float = setting(2.0, Number(_PLANE.left, _PLANE.right))
    b2: float = setting(0.9, Number(_PLANE.bottom, _PLANE.top))
    rho: float = setting(-0.6, CORRELATION)
    q: float = setting(0.2, Number(0, 0.9))
    seed: int = setting(0, SEED)

    def ridge(self) -> PlaneFit:
        problem = make_penalty("ridge"), Gram(self.rho), (self.b1, self.b2)
        return cached_plane_fit(*problem, matching_lam(self.q), budgeted=False)


class Dropout(Page[DropoutView]):
    title = tr("Dropout is ridge")
    view = DropoutView

    def sliders(self, view: DropoutView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("q", tr("chance of a drop q"), Scale.even(0, 0.8), view.q),
            rho_slider(view.rho, Scale.even(-0.95, 0.95, 0)),
        )

    def act(self, view: DropoutView, action: Action, context: Context) -> DropoutView:
        if action.name == "ols":
            b1, b2 = drag_target(action, (view.b1, view.b2), _PLANE)
            return replace(view, b1=b1, b2=b2)
        if action.name == "sample":
            return replace(view, seed=next_seed(view.seed))
        return super().act(view, action, context)

    def facts(self, view: DropoutView) -> dict[str, float]:
        return {"lam": matching_lam(view.q), "coef1": view.ridge().coef[0]}

    def draw(self, view: DropoutView, context: Context) -> Block:
        ridge, route = view.ridge(), dropout_steps((view.b1, view.b2), view.rho, view.q, view.seed)
        style, mean = context.theme.style(type(ridge.penalty)), np.mean(route[-_AVERAGED:], axis=0)
        said = tr(
            "Dropping features at random shrinks the coefficients: on average, it is ridge.",
            claim="is_ridge",
        )
        if not (view.q and ridge.ols.any()):
            said = tr("Nothing pulls the steps away, so they stay at OLS.", claim="stays")
        figure = dropout_figure(route, mean, ridge, style, _PLANE, context.theme)
        return layout.body(
            layout.display(
                said,
                [picture("plane", figure, said, ols_handle(ridge.ols))],
                readout(ridge.coef),
                numbers(
                    tr("ridge at λ = q/(1 − q) = {lam}", claim="matching", lam=ridge.strength),
                    tr(
                        "◇ mean of the last {count} steps: {point}",
                        claim="mean_step",
                        count=_AVERAGED,
                        point=format_point(mean),
                    ),
                ),
            ),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.button(tr("Drop at random again"), "sample")),
                note=prose(
                    tr(
                        "At each step downhill, [dropout](dropout) leaves out each feature with "
                        "probability q, and scales the rest by 1/(1 − q). That noise costs most "
                        "where coefficients are large, just as [ridge](ridge)’s penalty does."
                    )
                ),
            ),
            style.colour,
        )
