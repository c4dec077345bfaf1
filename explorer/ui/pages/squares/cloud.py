"""Two features, and how their correlation tilts and stretches the ellipses."""

from dataclasses import dataclass
from functools import cache
from math import inf

import numpy as np

from explorer.plotting.squares import features_figure, valley_figure
from explorer.solver.arrays import Array
from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, numbers, picture
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.settings import rho_slider

_OLS = np.array([1.0, 1.0])


@dataclass(frozen=True)
class CloudView(View):
    rho: float = setting(0.6, Number(-1, 1))

    @property
    def stretch(self) -> float:
        """An ellipse's length over its width. G's eigenvalues are 1 ± ρ."""
        return inf if abs(self.rho) == 1 else ((1 + abs(self.rho)) / (1 - abs(self.rho))) ** 0.5


@cache
def _uncorrelated(rows: int = 60) -> Array:
    """Two columns with mean 0, standard deviation 1, and a correlation of exactly 0."""
    drawn = np.random.default_rng(1).standard_normal((rows, 2))
    return np.asarray(np.linalg.qr(drawn - drawn.mean(axis=0))[0] * np.sqrt(rows))


class Cloud(Page[CloudView]):
    title = tr("Two features")
    view = CloudView

    def sliders(self, view: CloudView, context: Context) -> dict[str, Slider]:
        return by_name(rho_slider(view.rho, Scale.even(-1, 1, -1, 0, 1)))

    def facts(self, view: CloudView) -> dict[str, float]:
        return {"stretch": view.stretch}

    def draw(self, view: CloudView, context: Context) -> Block:
        rho, said = view.rho, _lesson(view)
        features = _uncorrelated() @ np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])
        alt = tr("Two features whose correlation is {rho}.", claim="features_label", rho=float(rho))
        pictures = [
            picture("valley", valley_figure(rho, _OLS, context.theme), said, called=tr("Contours")),
            picture(
                "features", features_figure(features, context.theme), alt, called=tr("Features")
            ),
        ]
        stretch = tr(
            "At ρ = {rho}, the ellipses are {stretch} times as long as they are wide.",
            claim="stretch",
            rho=float(rho),
            stretch=view.stretch,
        )
        return layout.body(
            layout.display(said, pictures, numbers(stretch if 0 < abs(rho) < 1 else alt)),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.play(tr("Sweep ρ from 0 to 1"), "rho", 0.5, 1)),
                note=prose(
                    tr(
                        "With two [features](feature), the prediction is β₁x₁ + β₂x₂. When their "
                        "[correlation](correlation) is high, one coefficient can stand in for the "
                        "other, and the [contours](contour) stretch."
                    )
                ),
            ),
        )


def _lesson(view: CloudView) -> str:
    if view.rho == 0:
        return tr(
            "The features are uncorrelated, so the contours are circles.", claim="uncorrelated"
        )
    if abs(view.rho) == 1:
        return tr(
            "One feature now determines the other. The ellipses have opened into a valley, and a "
            "whole line of coefficients fits equally well.",
            claim="collinear",
        )
    if view.rho > 0:
        return tr(
            "Correlation stretches the contours: raising β₁ while lowering β₂ changes the fit "
            "least.",
            claim="stretch_opposed",
        )
    return tr(
        "Correlation stretches the contours: raising β₁ and β₂ together changes the fit least.",
        claim="stretch_together",
    )
