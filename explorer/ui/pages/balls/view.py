"""What the lesson's tabs share: an Lp ball of radius t, and correlated features."""

from dataclasses import dataclass, replace
from typing import TypeVar

from explorer.plotting.axes import Window
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.text import tr
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import DrawableNorm, Number
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import NORM, Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.settings import cached_plane_fit, lp_penalty, rho_slider

COEFFICIENT = Number(-4, 4)
SQUARE = Window(-4, 4, -4, 4)


@dataclass(frozen=True)
class BallView(View):
    p: float = setting(1.0, DrawableNorm())
    t: float = setting(1.5, Number(0, 4))
    rho: float = setting(0.0, Number(-0.99, 0.99))
    b1: float = setting(2.2, COEFFICIENT)
    b2: float = setting(0.6, COEFFICIENT)

    def solved(self, p: float) -> PlaneFit:
        return cached_plane_fit(
            lp_penalty(p), Gram(self.rho), (self.b1, self.b2), self.t, budgeted=True
        )


B = TypeVar("B", bound=BallView)


class BallTab(Page[B]):
    shares = frozenset({"p", "t", "rho", "b1", "b2"})

    def window(self, view: B, context: Context) -> Window:
        return SQUARE

    def sliders(self, view: B, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("p", tr("norm p"), NORM, view.p),
            Slider("t", tr("budget t"), Scale.even(0, 4), view.t),
            rho_slider(view.rho),
        )

    def act(self, view: B, action: Action, context: Context) -> B:
        if action.name != "ols":
            return super().act(view, action, context)
        b1, b2 = drag_target(action, (view.b1, view.b2), self.window(view, context))
        return replace(view, b1=b1, b2=b2)
