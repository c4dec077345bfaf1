"""Constraint against prior: the density that a penalty implies, beside its budget's hard wall."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.shrinkage import ScalarFit, prior_figure, wall_figure
from explorer.text import format_number
from explorer.ui.kit.blocks import Block, aside, box, formula, picture, sentence
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.probe import LAM, Z, lam_slider, probe, probed, z_slider
from explorer.ui.pages.shared.settings import Method

_FAMILIES = {1.0: "a Laplace density", 2.0: "a Gaussian density"}


@dataclass(frozen=True)
class PriorView(Method):
    lam: float = setting(2.0, LAM)
    z: float = setting(2.2, Z)


class Prior(Page[PriorView]):
    title = "Constraint or prior"
    view = PriorView

    def sliders(self, view: PriorView, context: Context) -> dict[str, Slider]:
        return by_name(view.norm_slider(), lam_slider(view.lam), z_slider(view.z))

    def act(self, view: PriorView, action: Action, context: Context) -> PriorView:
        if action.name == "probe":
            return replace(view, z=probed(action, view.z))
        return super().act(view, action, context)

    def draw(self, view: PriorView, context: Context) -> Block:
        theme, penalty = context.theme, view.penalty
        method = ScalarFit(penalty, view.style(theme), view.lam, view.z)
        t = float(penalty.size(np.array([method.coef]), np.array([view.z])))
        said = (
            f"Both peak at β = {format_number(method.coef)}, but they say different things: the prior only "
            f"makes larger values less likely, while the budget t = {format_number(t)} rules them out."
        )
        if view.lam == 0:
            said = "With λ = 0 the prior is flat and the budget just holds OLS, so both peak there."
        elif penalty.is_cardinality and t:
            said = (
                f"Both peak at β = {format_number(method.coef)}: a count of one allows any value."
            )
        return box(
            "body one-screen",
            box(
                "bar",
                view.method_choice(theme),
                formula(r"\text{prior} \propto \exp(\text{−}\lambda P(\beta) / 2\sigma^2)"),
            ),
            self.slider_row(view, context),
            box(
                "stage",
                picture(
                    "prior", prior_figure(method, theme), said, probe(view.z, 1), click="probe"
                ),
                picture("wall", wall_figure(method, theme), said, probe(view.z, 1), click="probe"),
            ),
            box("caption", sentence(said), aside(_about(method))),
            style=f"--accent: {method.style.colour}",
        )


def _about(method: ScalarFit) -> str:
    penalty = method.penalty
    if penalty.condition:
        return "This weight is built from the OLS value itself, so it is not a prior in earnest."
    if penalty.is_cardinality:
        return "This weight is flat but for a spike at zero, so it is not a proper density."
    family = _FAMILIES.get(penalty.norm or 0)
    named = f"The prior is {family}. " if family and method.lam else ""
    return f"{named}Dashed is the posterior, with σ = 1. The answer is its mode, not its mean."
