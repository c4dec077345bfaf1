"""The garrote's flaw: it can only scale OLS, so it cannot repair a wrong sign."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.axes import Window
from explorer.plotting.theme import Theme
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.text import coef_name, format_list, format_point, ntr, sentences, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, numbers, ols_handle, picture
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.probe import LAM, plain_lam_slider
from explorer.ui.pages.shared.settings import cached_plane_fit, rho_slider

_CLOSE, _WIDE = Window(-1.6, 6.4, -2.9, 2.4), Window(-6.4, 6.4, -5.5, 5.5)
COMPARED = ("garrote", "ridge", "lasso")


@dataclass(frozen=True)
class FlawView(View):
    # At these defaults the lasso changes the sign too, which needs features of unequal spread.
    b1: float = setting(3.0, Number(_WIDE.left, _WIDE.right))
    b2: float = setting(-0.3, Number(_WIDE.bottom, _WIDE.top))
    rho: float = setting(0.9, Number(-0.99, 0.99))
    lam: float = setting(2.0, LAM)
    # The second feature's spread, relative to the first's.
    scale: float = setting(2.0, Number(0.5, 3))

    def fits(self) -> dict[str, PlaneFit]:
        gram, ols = Gram(self.rho, self.scale), (self.b1, self.b2)
        return {
            name: cached_plane_fit(make_penalty(name), gram, ols, self.lam, budgeted=False)
            for name in COMPARED
        }


class Flaw(Page[FlawView]):
    title = tr("The garrote’s flaw")
    view = FlawView

    def sliders(self, view: FlawView, context: Context) -> dict[str, Slider]:
        spread = Slider("scale", tr("scale of feature 2"), Scale.even(0.5, 3, 1), view.scale)
        return by_name(
            plain_lam_slider(view.lam, *map(make_penalty, COMPARED)), rho_slider(view.rho), spread
        )

    def act(self, view: FlawView, action: Action, context: Context) -> FlawView:
        if action.name != "ols":
            return super().act(view, action, context)
        b1, b2 = drag_target(action, (view.b1, view.b2), _window(view, context))
        return replace(view, b1=b1, b2=b2)

    def facts(self, view: FlawView) -> dict[str, float]:
        return {f"{name}2": fit.coef[1] for name, fit in view.fits().items()}

    def draw(self, view: FlawView, context: Context) -> Block:
        fits, window = view.fits(), _window(view, context)
        panels = [_panel(name, fit, window, context.theme) for name, fit in fits.items()]
        ols = tr("OLS: {point}", claim="ols_point", point=format_point((view.b1, view.b2)))
        return layout.body(
            layout.display(
                _lesson(fits), panels, numbers(ols), arrangement="beside-two lead", together=True
            ),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                note=prose(
                    tr(
                        "With [correlated](correlation) features, noise easily gives [OLS](ols) a "
                        "wrong sign. The [garrote](garrote) multiplies OLS by c ≥ 0, so its "
                        "triangle never leaves OLS’s quadrant."
                    )
                ),
            ),
        )


def _window(view: FlawView, context: Context) -> Window:
    """Close up, unless a link has put OLS beyond that."""
    return context.window("flaw", _CLOSE if _CLOSE.holds(np.array([view.b1, view.b2])) else _WIDE)


def _panel(name: str, fit: PlaneFit, window: Window, theme: Theme) -> Block:
    style = theme.style(methods()[name])
    traces = plane.meeting(fit, style, window, theme)
    title = tr(
        "{method}: {point}", claim="meeting_point", method=style.label, point=format_point(fit.coef)
    )
    figure = plane.plane_figure(traces, window, theme, title, posed_title=style.label, compact=True)
    return picture(name, figure, title, ols_handle(fit.ols, hint=name == COMPARED[0]))


def _lesson(fits: dict[str, PlaneFit]) -> str:
    ols = fits["garrote"].ols
    for index in np.argsort(abs(ols)):
        turned = [
            methods()[name].label for name, fit in fits.items() if fit.coef[index] * ols[index] < 0
        ]
        if turned:
            reverses = ntr(
                "{methods} reverses the sign that OLS gives {coef}.",
                "{methods} reverse the sign that OLS gives {coef}.",
                len(turned),
                claim="turns_sign",
                methods=format_list(turned),
                coef=coef_name(index),
            )
            return sentences(
                reverses, tr("The garrote only scales OLS, so it never can.", claim="garrote_sign")
            )
    return tr(
        "Here no method changes a sign. Ridge can if features are correlated, but the garrote "
        "never.",
        claim="no_sign_change",
    )
