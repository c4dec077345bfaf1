"""The view of the course's opening: which picture, and the little that can be changed in it."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.opening import PLANE
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty
from explorer.solver.plane.fit import PlaneFit, plane_fit
from explorer.solver.studies.ice_cream import GRAM, SALES
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.view import View, setting

LARGEST_BUDGET = 110
# Each picture, and the settings that it draws on.
_USES = {
    "wild": ("y",),
    "calm": ("t",),
    "bars": ("t",),
    "point": ("tilt", "bend"),
    "touch": ("t", "grow"),
    "corner": ("t", "b1", "b2"),
    "round": ("method", "t", "b1", "b2"),
}
_TILT, _BEND = Number(PLANE.left, PLANE.right), Number(PLANE.bottom, PLANE.top)


@dataclass(frozen=True)
class OpeningView(View):
    picture: str = setting("wild", Choice(tuple(_USES)))
    y: tuple[float, ...] = setting(SALES, Numbers(Number(0, 160), len(SALES), len(SALES)))
    method: str = setting("lasso", Choice(("ridge", "lasso")))
    t: float = setting(15.0, Number(0, LARGEST_BUDGET))
    # The student's own curve.
    tilt: float = setting(13.0, _TILT)
    bend: float = setting(-8.0, _BEND)
    # The best tilt and bend.
    b1: float = setting(30.0, _TILT)
    b2: float = setting(10.0, _BEND)
    # How far the ellipse has grown towards the diamond, in per cent.
    grow: float = setting(55.0, Number(0, 100))

    def applies(self, name: str) -> bool:
        return name == "picture" or name in _USES[self.picture]

    @property
    def ols(self) -> Array:
        return np.array([self.b1, self.b2])

    def solved(self) -> PlaneFit:
        return plane_fit(make_penalty(self.method), GRAM, (self.b1, self.b2), self.t, budgeted=True)
