"""Ridge by principal direction, and its degrees of freedom."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.plotting.axes import Window
from explorer.plotting.directions import directions_figure, factors_figure, freedom_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.plane.loss import Gram
from explorer.text import format_number, format_percent, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, formula, numbers, ols_handle, picture, tag
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider, lam_scale, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.examples import example_arrays
from explorer.ui.pages.shared.settings import cached_plane_fit, rho_slider

_WINDOW = Window(-3.3, 4.5, -3.3, 3.3)
_DATA = {"plane": tr("Two features"), "prostate": tr("The prostate data")}
_TYPICAL_LAM = {"plane": 0.5, "prostate": 10.0}


@dataclass(frozen=True)
class DirectionsView(View):
    data: str = setting("plane", Choice(tuple(_DATA)))
    lam: float = setting(0.5, Number(0, 10_000))
    rho: float = setting(0.9, Number(-0.99, 0.99))
    b1: float = setting(2.6, Number(_WINDOW.left, _WINDOW.right))
    b2: float = setting(0.2, Number(_WINDOW.bottom, _WINDOW.top))

    def changed(self, name: str, text: str) -> Self:
        """λ grows with the rows, so other data start from their own."""
        view = super().changed(name, text)
        return view if view.data == self.data else replace(view, lam=_TYPICAL_LAM[view.data])

    @property
    def eigenvalues(self) -> Array:
        """Of XᵀX, falling."""
        if self.data == "plane":
            return np.array([1 + abs(self.rho), 1 - abs(self.rho)])
        X = example_arrays(self.data)[0]
        return len(X) * np.linalg.eigvalsh(np.corrcoef(X.T))[::-1]

    @property
    def factors(self) -> Array:
        return self.eigenvalues / (self.eigenvalues + self.lam)


class Directions(Page[DirectionsView]):
    title = tr("Ridge by direction")
    view = DirectionsView

    def sliders(self, view: DirectionsView, context: Context) -> dict[str, Slider]:
        fitted = Fitted((make_penalty("ridge"),))
        if view.data != "plane":
            y = example_arrays(view.data)[1]
            fitted = Fitted(fitted.penalties, len(y), float(y.std()), standardized=True)
        strength = lam_slider(lam_scale(_TYPICAL_LAM[view.data]), view.lam, fitted)
        return by_name(strength, *([rho_slider(view.rho)] if view.data == "plane" else []))

    def act(self, view: DirectionsView, action: Action, context: Context) -> DirectionsView:
        match action:
            case Action("ols"):
                b1, b2 = drag_target(action, (view.b1, view.b2), _WINDOW)
                return replace(view, b1=b1, b2=b2)
            case Action("along", point=(x, _)):
                return view.changed("lam", f"{min(max(x, 0.1), 1e4):.3g}")
        return super().act(view, action, context)

    def draw(self, view: DirectionsView, context: Context) -> Block:
        theme, factors, said = context.theme, view.factors, _lesson(view)
        style = theme.style(methods()["ridge"])
        if view.data == "plane":
            ridge, ols = make_penalty("ridge"), (view.b1, view.b2)
            fit = cached_plane_fit(ridge, Gram(view.rho), ols, view.lam, budgeted=False)
            first = picture(
                "plane",
                directions_figure(fit, _WINDOW, style, theme),
                said,
                ols_handle(fit.ols),
                called=tr("Directions"),
            )
        else:
            figure = freedom_figure(view.eigenvalues, view.lam, style, theme)
            first = picture("freedom", figure, said, click="along", called=tr("Degrees of freedom"))
        worth = tr(
            "Ridge has {freedom} degrees of freedom, out of {features}.",
            claim="freedom",
            freedom=factors.sum(),
            features=len(factors),
        )
        figure = factors_figure(view.eigenvalues, factors, style, theme)
        bars = picture("factors", figure, worth, called=tr("Shrinkage factors"))
        kept = tr(
            "Ridge keeps {first} of OLS along the first direction, and {last} along the last.",
            claim="factors",
            first=format_percent(factors[0]),
            last=format_percent(factors[-1]),
        )
        total = tag(
            "p",
            "objective",
            tr("degrees of freedom"),
            formula(r"\sum d_j / (d_j + \lambda)"),
            f"= {format_number(factors.sum(), 4)}",
        )
        return layout.body(
            layout.display(
                said, [first, bars] if view.data == "plane" else [bars, first], numbers(kept), total
            ),
            layout.rail(
                controls.choice(tr("Data"), "data", _DATA, view.data),
                *self.slider_blocks(view, context).values(),
                note=prose(
                    tr(
                        "Along a [principal direction](direction) with the eigenvalue d, "
                        "[ridge](ridge) keeps the share d / (d + λ) of OLS. These shares add up "
                        "to its [degrees of freedom](freedom)."
                    )
                ),
            ),
            style.colour,
        )


def _lesson(view: DirectionsView) -> str:
    if view.lam == 0:
        return tr("With λ = 0, ridge keeps all of OLS in every direction.", claim="no_shrinkage")
    if view.factors[0] == view.factors[-1]:
        return tr(
            "The features are uncorrelated, so ridge shrinks every direction alike.",
            claim="equal_factors",
        )
    return tr(
        "Ridge shrinks most along the principal direction with the smallest eigenvalue, where the "
        "data say least.",
        claim="weakest_shrinks_most",
    )
