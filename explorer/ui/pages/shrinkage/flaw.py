"""The garrote's flaw: it can only scale OLS, so it cannot repair a wrong sign."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.axes import Window
from explorer.plotting.theme import Style, Theme
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.text import coef_name, format_list, format_number, format_point
from explorer.ui.kit.blocks import Block, aside, box, ols_handle, picture, sentence
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import RHO, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.probe import LAM, lam_slider
from explorer.ui.pages.shared.settings import cached_plane_fit

WINDOW = Window(-2, 5, -3.5, 3)
COMPARED = ("ridge", "lasso", "garrote")


@dataclass(frozen=True)
class FlawView(View):
    b1: float = setting(3.0, Number(-5, 5))
    b2: float = setting(-1.0, Number(-5, 5))
    rho: float = setting(0.9, Number(-0.99, 0.99))
    lam: float = setting(1.0, LAM)


class Flaw(Page[FlawView]):
    title = "The garrote’s flaw"
    view = FlawView

    def sliders(self, view: FlawView, context: Context) -> dict[str, Slider]:
        return by_name(lam_slider(view.lam), Slider("rho", "correlation ρ", RHO, view.rho))

    def act(self, view: FlawView, action: Action, context: Context) -> FlawView:
        if action.name != "ols":
            return super().act(view, action, context)
        b1, b2 = drag_target(action, (view.b1, view.b2), WINDOW)
        return replace(view, b1=b1, b2=b2)

    def draw(self, view: FlawView, context: Context) -> Block:
        gram, ols = Gram(view.rho), (view.b1, view.b2)
        fits = {
            name: cached_plane_fit(make_penalty(name), gram, ols, view.lam, budgeted=False)
            for name in COMPARED
        }
        panels = (
            _panel(name, solved, context.theme.style(methods()[name]), context.theme)
            for name, solved in fits.items()
        )
        return box(
            "body one-screen",
            self.slider_row(view, context),
            box("stage", *panels),
            box(
                "caption",
                sentence(_lesson(fits)),
                aside(
                    "With correlated features, noise easily gives OLS a wrong sign. The garrote "
                    "multiplies OLS by c ≥ 0, so its triangle never leaves OLS’s quadrant."
                ),
            ),
        )


def _panel(name: str, solved: PlaneFit, style: Style, theme: Theme) -> Block:
    traces = plane.meeting(solved, style, WINDOW, theme)
    title = f"{style.label}: {format_point(solved.coef)}"
    figure = plane.plane_figure(traces, WINDOW, theme, title)
    return picture(name, figure, title, ols_handle(solved.ols, hint=name == COMPARED[0]))


def _lesson(fits: dict[str, PlaneFit]) -> str:
    ols = fits["garrote"].ols
    for index in np.argsort(abs(ols)):
        turned = [
            f"{name} turns it to {format_number(solved.coef[index])}"
            for name, solved in fits.items()
            if solved.coef[index] * ols[index] < 0
        ]
        if turned:
            return (
                f"OLS gives {coef_name(index)} = {format_number(ols[index])}. If that sign is wrong, "
                f"{format_list(turned)}, but the garrote can get no nearer than 0."
            )
    return (
        "Here no method changes a sign. Ridge can when features are correlated; the garrote never."
    )
