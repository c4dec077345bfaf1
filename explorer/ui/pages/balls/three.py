"""Three coefficients: the answer lands on a vertex, an edge or a face."""

from dataclasses import dataclass
from math import floor
from typing import Any

import numpy as np

from explorer.plotting.space import space_figure
from explorer.solver.arrays import Array
from explorer.solver.fitting import fit
from explorer.solver.penalties import make_penalty, methods
from explorer.text import coef_name, format_list, format_point, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, aside, picture, readout
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Context, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import COEFFICIENT, BallTab, BallView
from explorer.ui.pages.shared.settings import norm_style

# Four rows whose three columns are centred and orthonormal.
_ORTHONORMAL = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2

# By how many coefficients are zero, or for the cube, level with the largest.
_CORNERS = (
    tr("The ellipsoid touches a face of the ball.", claim="face"),
    tr("The ellipsoid touches an edge of the ball.", claim="edge"),
    tr("The ellipsoid touches a vertex of the ball.", claim="vertex"),
)
_SUBSPACES = {
    2: tr(
        "This ball is the three coordinate planes, and the ellipsoid touches one.", claim="planes"
    ),
    1: tr("This ball is the three axes, and the ellipsoid touches one.", claim="axes"),
}
_BALLS = {"lp": tr("Lp ball"), "group": tr("β₁ and β₂ as a group")}


@dataclass(frozen=True)
class ThreeView(BallView):
    # Three features cannot all be correlated below −½ with each other.
    rho: float = setting(0.0, Number(-0.45, 0.95))
    b1: float = setting(1.7, COEFFICIENT)
    b2: float = setting(0.3, COEFFICIENT)
    b3: float = setting(1.3, COEFFICIENT)
    ball: str = setting("lp", Choice(tuple(_BALLS)))
    # Where the eye is, as Plotly measures it.
    camera: tuple[float, ...] = setting((0.3, -0.85, 0.33), Numbers(Number(-100, 100), 3, 3))


class Three(BallTab[ThreeView]):
    title = tr("In 3-D")
    view = ThreeView

    def sliders(self, view: ThreeView, context: Context) -> dict[str, Slider]:
        values = {"b1": tr("OLS z₁"), "b2": tr("OLS z₂"), "b3": tr("OLS z₃")}
        return super().sliders(view, context) | by_name(
            Slider("rho", tr("correlation ρ"), Scale.even(-0.45, 0.95, 0), view.rho),
            *(Slider(n, label, Scale.even(-4, 4), getattr(view, n)) for n, label in values.items()),
        )

    def draw(self, view: ThreeView, context: Context) -> Block:
        grouped = view.ball == "group"
        shape: dict[str, Any] = {"groups": (0, 0, 1)} if grouped else {"p": view.p}
        penalty = make_penalty(view.ball, **shape)
        style = (
            context.theme.style(methods()["group"])
            if grouped
            else norm_style(view.p, context.theme)
        )
        ols = np.array([view.b1, view.b2, view.b3])
        gram = np.where(np.eye(3), 1.0, view.rho)
        design = _ORTHONORMAL @ np.linalg.cholesky(gram).T
        t = floor(view.t) if penalty.is_cardinality else view.t
        answer = fit(design, design @ ols, view.ball, t=t, standardize=False, **shape)
        inside = penalty.size(ols, ols) <= t
        coef = ols if inside else answer.coef
        said = tr("OLS is already inside the ball, so nothing shrinks.", claim="ols_inside")
        doubt = None
        if not inside:
            tie = None if answer.unique else tr("Another answer ties with it.", claim="tie")
            said = sentences(*([_where_grouped(coef)] if grouped else _where(coef, view.p, t)), tie)
        if not (penalty.convex or inside or answer.exact):
            doubt = tr(
                "This ball is not convex: the answer is the best found, not proved global.",
                claim="not_convex",
            )
        sliders = self.slider_blocks(view, context)
        figure = space_figure(penalty, t, gram, ols, coef, style, view.camera, context.theme)
        alt = tr(
            "OLS is {ols}, and the answer is {answer}.",
            claim="answer_in_space",
            ols=format_point(ols),
            answer=format_point(coef),
        )
        return layout.body(
            layout.display(
                said, [picture("space", figure, sentences(alt, said))], readout(coef), aside(doubt)
            ),
            layout.rail(
                controls.choice(tr("Ball"), "ball", _BALLS, view.ball),
                None if grouped else sliders["p"],
                *(sliders[name] for name in ("t", "b1", "b2", "b3")),
                more=[sliders["rho"]],
                note=prose(
                    tr(
                        "With three coefficients, each [contour](contour) is an ellipsoid, and "
                        "the [ball](ball) is a solid. Drag the picture to turn it."
                    )
                ),
            ),
            style.colour,
        )


def _where_grouped(coef: Array) -> str:
    if not coef.any():
        return tr(
            "This budget leaves no room, so all three coefficients are zero.",
            claim="no_room_in_space",
        )
    if not coef[:2].any():
        return tr(
            "The ellipsoid touches a tip of the ball, so β₁ and β₂ are zero together.", claim="tip"
        )
    if not coef[2]:
        return tr(
            "The ellipsoid touches the ball’s rim: β₃ is exactly zero, and the group stays.",
            claim="rim",
        )
    return tr("The ellipsoid touches a side of the ball, so both groups are kept.", claim="side")


def _where(coef: Array, p: float, t: float) -> list[str]:
    zeros = [coef_name(index) for index in range(3) if coef[index] == 0]
    if len(zeros) == 3:
        return [
            tr(
                "This budget leaves no room, so all three coefficients are zero.",
                claim="no_room_in_space",
            )
        ]
    if p == 0:
        place = _SUBSPACES[int(t)]
    elif p <= 1:
        place = _CORNERS[len(zeros)]
    elif p == np.inf:
        place = _CORNERS[int(np.isclose(abs(coef), abs(coef).max(), rtol=1e-12, atol=0).sum()) - 1]
    else:
        place = tr("The ellipsoid touches a smooth surface.", claim="smooth")
    if not zeros:
        return [place, tr("No coefficient is zero.", claim="no_zero")]
    which = format_list(zeros)
    return [
        place,
        ntr(
            "{coef} is exactly zero.",
            "{coef} are exactly zero.",
            len(zeros),
            claim="zeros",
            coef=which,
        ),
    ]
