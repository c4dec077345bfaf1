"""The OLS value z of a lone coefficient, which three lessons let the user drag along an axis."""

from typing import Any

from explorer.plotting.axes import Window
from explorer.plotting.shrinkage import SPAN
from explorer.solver.penalty import Penalty
from explorer.text import tr
from explorer.ui.kit.blocks import handle
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.page import Action
from explorer.ui.kit.sliders import Scale, Slider, lam_slider

Z = Number(-SPAN, SPAN)
LAM = Number(0, 10)


def z_slider(z: float) -> Slider:
    return Slider("z", tr("OLS value z"), Scale.even(-SPAN, SPAN), z)


def plain_lam_slider(lam: float, *penalties: Penalty) -> Slider:
    return lam_slider(Scale.even(0, 10), lam, Fitted(penalties))


def probe(z: float, height: float = 0, *, hint: bool = False, look: str = "") -> dict[str, Any]:
    return handle(
        "probe",
        (z, height),
        tr("The OLS value z = {z}", z=float(z)),
        hint=tr("drag z") if hint else None,
        look=look,
    )


def probed(action: Action, z: float) -> float:
    return drag_target(action, (z, 0), Window(-SPAN, SPAN, -SPAN, SPAN))[0]
