"""Constraint against prior: the density that a penalty implies, beside its budget's hard wall."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.shrinkage import ScalarFit, prior_figure, wall_figure
from explorer.text import tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, formula, numbers, picture, tag
from explorer.ui.kit.fields import Choice
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.probe import LAM, Z, plain_lam_slider, probe, probed, z_slider
from explorer.ui.pages.shared.settings import Method, with_budget

_FAMILIES = {
    1.0: tr("The lasso’s prior is a Laplace density.", claim="laplace_prior"),
    2.0: tr("Ridge’s prior is a Gaussian density.", claim="normal_prior"),
}


@dataclass(frozen=True)
class PriorView(Method):
    method: str = setting("lasso", Choice(with_budget))
    lam: float = setting(2.0, LAM)
    z: float = setting(2.2, Z)


class Prior(Page[PriorView]):
    title = tr("Budget or prior")
    view = PriorView
    shares = frozenset({"z", "lam"})

    def sliders(self, view: PriorView, context: Context) -> dict[str, Slider]:
        return by_name(
            *view.method_sliders(), plain_lam_slider(view.lam, view.penalty), z_slider(view.z)
        )

    def act(self, view: PriorView, action: Action, context: Context) -> PriorView:
        if action.name == "probe":
            return replace(view, z=probed(action, view.z))
        return super().act(view, action, context)

    def draw(self, view: PriorView, context: Context) -> Block:
        theme, penalty = context.theme, view.penalty
        method = ScalarFit(penalty, view.style(theme), view.lam, view.z)
        t = float(penalty.size(np.array([method.coef]), np.array([view.z])))
        peak = tr(
            "Both peak at β = {coef}, with the budget t = {t}.", claim="peak", coef=method.coef, t=t
        )
        said = tr(
            "A penalty is a prior, and its answer is the MAP estimate. A prior discourages what a "
            "budget forbids.",
            claim="prior_and_wall",
        )
        if view.lam == 0:
            said = tr(
                "With λ = 0 the prior is flat and the budget just reaches OLS, so both peak there.",
                claim="flat_prior",
            )
        elif penalty.needs_ols:
            said = tr(
                "This penalty acts like a prior: it discourages what a budget forbids.",
                claim="like_a_prior",
            )
        elif penalty.is_cardinality and t:
            said = tr(
                "This prior favours exactly zero, and weighs all other values alike, as does a "
                "budget of one feature.",
                claim="count_allows_all",
            )
        figures = {"prior": prior_figure(method, theme), "wall": wall_figure(method, theme)}
        pictures = [
            picture(name, figure, said, probe(view.z, 1), click="probe", called=called)
            for (name, figure), called in zip(
                figures.items(), (tr("Prior"), tr("Budget")), strict=True
            )
        ]
        density = formula(r"\exp(\text{−}\lambda P(\beta) / 2\sigma^2)")
        sliders = self.slider_blocks(view, context)
        return layout.body(
            layout.display(
                said,
                pictures,
                numbers(peak),
                tag("p", "objective", tr("prior ∝"), density),
                aside(_about(method)),
            ),
            layout.rail(
                view.method_choice(theme),
                *view.shape_blocks(),
                sliders["lam"],
                sliders["z"],
                note=prose(
                    tr(
                        "The dashed curve is the [posterior](posterior): the [prior](prior) times "
                        "the [likelihood](likelihood), with σ = 1. The answer is its mode, not "
                        "its mean."
                    )
                ),
            ),
            method.style.colour,
        )


def _about(method: ScalarFit) -> str | None:
    penalty = method.penalty
    if penalty.needs_ols:
        return tr(
            "This weight is built from the OLS value itself, so it is not a true prior.",
            claim="data_prior",
        )
    if penalty.is_cardinality:
        return tr(
            "This weight is flat but for a spike at zero, so it is not a proper density.",
            claim="spike_prior",
        )
    return _FAMILIES.get(penalty.norm or 0) if method.lam else None
