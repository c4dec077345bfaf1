"""The rotation and rescaling that make XᵀX = I, where shrinkage functions are exact."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.plotting.whitening import PLANE, cloud_figure, coefficients_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.penalty import Penalty
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.shrink import proximal_map
from explorer.solver.studies.whitening import ROTATED, WHITENED, Whitening, white_sample
from explorer.text import format_point, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, numbers, ols_handle, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.parameters import method_chips
from explorer.ui.pages.shared.settings import rho_slider

_METHODS = ("lasso", "ridge")
_LARGEST = 100
_STAGES = Scale.even(0, WHITENED, 0, ROTATED, WHITENED, decimals=3)


@dataclass(frozen=True)
class RotateView(View):
    stage: float = setting(WHITENED, Number(0, WHITENED))
    rho: float = setting(0.7, Number(-0.95, 0.95))
    method: str = setting("lasso", Choice(_METHODS))
    lam: float = setting(2.0, Number(0, 100))
    # OLS on the first features, so that the data stay the same at every stage.
    b1: float = setting(0.8, Number(-_LARGEST, _LARGEST))
    b2: float = setting(2.0, Number(-_LARGEST, _LARGEST))

    @cached_property
    def whitening(self) -> Whitening:
        return Whitening(self.rho, self.stage)

    @property
    def penalty(self) -> Penalty:
        return make_penalty(self.method)

    @cached_property
    def solved(self) -> PlaneFit:
        return self.whitening.fit(self.penalty, np.array([self.b1, self.b2]), self.lam)

    @property
    def shrunk(self) -> Array:
        return proximal_map(self.penalty, self.solved.ols, self.lam)


class Rotate(Page[RotateView]):
    title = tr("A rotation")
    view = RotateView

    def sliders(self, view: RotateView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("stage", tr("rotate, then rescale"), _STAGES, view.stage),
            rho_slider(view.rho, Scale.even(-0.95, 0.95, 0)),
            lam_slider(Scale.even(0, 6), view.lam, Fitted((view.penalty,))),
        )

    def act(self, view: RotateView, action: Action, context: Context) -> RotateView:
        if action.name != "ols" or action.text is not None:
            return super().act(view, action, context)
        x, y = view.solved.ols.tolist()
        first = view.whitening.matrix @ drag_target(action, (x, y), PLANE)
        b1, b2 = first.clip(-_LARGEST, _LARGEST).round(4).tolist()
        return replace(view, b1=b1, b2=b2)

    def facts(self, view: RotateView) -> dict[str, float]:
        ols = view.solved.ols[0]
        return {"ols1": ols, "coef1": view.solved.coef[0], "less_lam": ols - view.lam}

    def draw(self, view: RotateView, context: Context) -> Block:
        theme, solved, said = context.theme, view.solved, _lesson(view)
        style = theme.style(methods()[view.method])
        first, second = map(format_point, view.whitening.gram.round(2) + 0.0)
        gram = tr("XᵀX has the rows {first} and {second}", claim="gram", first=first, second=second)
        both = tr(
            "the answer is {answer}, and the shrinkage function gives {shrunk}",
            claim="answer_and_shrunk",
            answer=format_point(solved.coef),
            shrunk=format_point(view.shrunk),
        )
        cloud = tr(
            "A cloud of observations of two features, with its principal axes.",
            claim="cloud_axes_label",
        )
        shown = [
            picture(
                "plane",
                coefficients_figure(solved, view.shrunk, view.whitening, style, theme),
                said,
                ols_handle(solved.ols, hint=view.stage == WHITENED),
                called=tr("Coefficients"),
            ),
            picture(
                "cloud",
                cloud_figure(white_sample(), view.whitening, theme),
                cloud,
                called=tr("Features"),
            ),
        ]
        sliders = self.slider_blocks(view, context)
        note = tr(
            "Rotate the features to their [principal directions](direction), and rescale them. "
            "This is [whitening](whitening). OLS predicts just as before, but the penalty is now "
            "on the new coefficients, so its fit is another one."
        )
        return layout.body(
            layout.display(said, shown, numbers(gram, both), arrangement="lead"),
            layout.rail(
                sliders["stage"],
                box("buttons", controls.play(tr("Rotate and rescale"), "stage")),
                sliders["rho"],
                sliders["lam"],
                more=[method_chips(_METHODS, view.method, theme)],
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(view: RotateView) -> str:
    if view.rho == 0:
        return tr(
            "These features are orthonormal already, so the contours are circles however they "
            "turn.",
            claim="already_white",
        )
    if view.stage == WHITENED:
        return tr(
            "Rotated and rescaled, the features have XᵀX = I. The ellipses are now circles, so "
            "the shrinkage function is exact.",
            claim="whitened",
        )
    if view.stage >= ROTATED:
        return tr(
            "On their principal axes the features are uncorrelated, so the ellipses have lost "
            "their tilt. Rescaling will make them round.",
            claim="rotated",
        )
    return tr(
        "While the features are correlated, the ellipses are tilted, and the shrinkage function "
        "can miss the answer.",
        claim="still_tilted",
    )
