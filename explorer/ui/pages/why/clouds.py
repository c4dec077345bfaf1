"""The cloud of OLS estimates over many data sets, beside the regularized cloud."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.simulation import cloud_figure
from explorer.solver.arrays import Array
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import ErrorParts, error_parts
from explorer.text import format_number, format_percent
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import (
    Block,
    aside,
    box,
    formula,
    picture,
    results,
    sentence,
    tag,
    waiting,
)
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.jobs import compute_now
from explorer.ui.kit.page import Context, by_name
from explorer.ui.kit.sliders import Slider, lam_scale
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.settings import method_colours
from explorer.ui.pages.why.design import COMPARED, DesignTab, DesignView, Simulation


@dataclass(frozen=True)
class CloudsView(DesignView):
    method: str = setting("ridge", Choice(COMPARED))
    lam: float = setting(8.0, Number(0, 10_000))


def estimates(simulation: Simulation, method: str, lam: float) -> Array:
    """One row for each data set."""
    return simulation.study().path(make_penalty(method), Grid(np.array([lam])))[:, 0]


class Clouds(DesignTab[CloudsView]):
    title = "Scattered estimates"
    view = CloudsView

    def sliders(self, view: CloudsView, context: Context) -> dict[str, Slider]:
        strength = Slider("lam", "penalty λ", lam_scale(10), view.lam)
        return super().sliders(view, context) | by_name(strength)

    def results(self, view: CloudsView, context: Context) -> Block:
        theme, design = context.theme, view.design
        names, notes = view.usable(("ols", view.method), tuned=False)
        # The usual sizes take a few milliseconds, and so can follow a slider.
        quick = view.sets * design.features**2 <= 13_000 and view.rows > design.features
        compute = compute_now if quick else context.compute
        lams = {"ols": 0.0, view.method: view.lam}
        found = {n: compute(estimates, view.simulation, n, lams[n]) for n in names}
        clouds = {name: cloud for name, cloud in found.items() if cloud is not None}
        if len(clouds) < len(names):
            return waiting("Simulating…", len(clouds) / len(names))

        truth = np.array(design.coef)
        errors = {n: error_parts(cloud, truth, design.covariance) for n, cloud in clouds.items()}
        pictures = []
        for index, (name, cloud) in enumerate(clouds.items()):
            style = theme.style(methods()[name])
            spread = format_number(float(np.sqrt(cloud[:, :2].var(axis=0).sum())), 2)
            title = f"{style.label}: spread {spread}, error {format_number(float(errors[name].total), 2)}"
            figure = cloud_figure(cloud, truth, style, title, theme)
            pictures.append(
                picture(f"cloud-{index}", figure, f"{title}, over {view.sets} data sets.")
            )
        labels = {name: methods()[name].label for name in COMPARED}
        side = box(
            "side",
            tag("p", "display", formula(r"\hat{\beta}_{\mathrm{OLS}} = (X^T X)^{-1} X^T y")),
            tag(
                "p",
                "",
                "OLS is right on average, but has two troubles. It predicts poorly, because it "
                "swings from one data set to the next. And it is hard to interpret, because it "
                "keeps every feature."
                if view.rows > design.features
                else "With no more rows than features, XᵀX has no inverse. Many coefficients fit "
                "equally well, and the smallest of them is not even right on average.",
            ),
            controls.choice("Method", "method", labels, view.method, method_colours(theme)),
            box("buttons play", controls.play("Sweep towards collinearity", "rho")),
        )
        return results(
            box("stage clouds", *pictures, side),
            box(
                "caption",
                sentence(_lesson(view, errors)),
                aside(
                    notes
                    or "A dot is one data set’s β₁ and β₂. Correlation scatters OLS’s estimates "
                    "only in directions that hardly affect its predictions."
                ),
            ),
        )


def _lesson(view: CloudsView, errors: dict[str, ErrorParts]) -> str:
    ols = errors["ols"]
    if view.method not in errors:
        return f"OLS has a mean prediction error of {format_number(float(ols.total))}."
    own, name = errors[view.method], methods()[view.method].label
    change = float(own.total / ols.total) - 1
    verdict = (
        "equals"
        if abs(change) < 1e-9
        else f"is {format_percent(abs(change))} {'above' if change > 0 else 'below'}"
    )
    return (
        f"{name} takes the variance from {format_number(float(ols.variance))} to "
        f"{format_number(float(own.variance))}, at a bias² of {format_number(float(own.bias2))}: its prediction "
        f"error {verdict} that of OLS."
    )
