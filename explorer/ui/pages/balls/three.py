"""Three coefficients: the answer lands on a vertex, an edge or a face."""

from dataclasses import dataclass
from math import floor

import numpy as np

from explorer.plotting.space import space_figure
from explorer.solver.arrays import Array
from explorer.solver.fitting import fit
from explorer.solver.penalties import make_penalty
from explorer.text import coef_name, format_list, format_point
from explorer.ui.kit.blocks import Block, aside, box, picture, readout, sentence
from explorer.ui.kit.fields import Number
from explorer.ui.kit.page import Context, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import COEFFICIENT, BallTab, BallView
from explorer.ui.pages.shared.settings import norm_style

# Four rows whose three columns are centred and orthonormal.
_ORTHONORMAL = np.array([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]]) / 2


@dataclass(frozen=True)
class ThreeView(BallView):
    # Three features cannot all be correlated below −½ with each other.
    rho: float = setting(0.0, Number(-0.45, 0.95))
    b1: float = setting(1.7, COEFFICIENT)
    b2: float = setting(0.3, COEFFICIENT)
    b3: float = setting(1.3, COEFFICIENT)


class Three(BallTab[ThreeView]):
    title = "In 3-D"
    view = ThreeView

    def sliders(self, view: ThreeView, context: Context) -> dict[str, Slider]:
        values = {"b1": "OLS z₁", "b2": "OLS z₂", "b3": "OLS z₃"}
        return super().sliders(view, context) | by_name(
            Slider("rho", "correlation ρ, each pair", Scale.even(-0.45, 0.95, 0), view.rho),
            *(Slider(n, label, Scale.even(-3, 3), getattr(view, n)) for n, label in values.items()),
        )

    def draw(self, view: ThreeView, context: Context) -> Block:
        penalty, style = make_penalty("lp", p=view.p), norm_style(view.p, context.theme)
        ols = np.array([view.b1, view.b2, view.b3])
        gram = np.where(np.eye(3), 1.0, view.rho)
        design = _ORTHONORMAL @ np.linalg.cholesky(gram).T
        t = floor(view.t) if penalty.is_cardinality else view.t
        answer = fit(design, design @ ols, "lp", p=view.p, t=t, standardize=False)
        inside = penalty.size(ols, ols) <= t
        coef = ols if inside else answer.coef
        said = "The ball already holds OLS, so nothing shrinks." if inside else _where(coef, view.p)
        doubt = None
        if not penalty.convex and not inside:
            doubt = (
                "This ball is not convex, but this answer is proved global."
                if answer.exact
                else "This ball is not convex: the answer is the best found, not proved global."
            )
        sliders = [slider.block() for slider in self.sliders(view, context).values()]
        figure = space_figure(penalty, t, gram, ols, coef, style, 3, context.theme)
        return box(
            "body one-screen",
            box("sliders", *sliders[:3]),
            box(
                "stage with-side",
                picture(
                    "space",
                    figure,
                    f"OLS is {format_point(ols)}; the answer is {format_point(coef)}. {said}",
                ),
                box(
                    "side",
                    *sliders[3:],
                    readout(coef),
                    sentence(said, "" if answer.unique else " Another answer ties with it."),
                    aside(doubt),
                    aside("Drag the picture to turn it."),
                ),
            ),
            style=f"--accent: {style.colour}",
        )


def _where(coef: Array, p: float) -> str:
    zeros = [coef_name(index) for index in range(3) if coef[index] == 0]
    if len(zeros) == 3:
        return "With no budget, all three coefficients are zero."
    outcome = (
        f"{format_list(zeros)} {'is' if len(zeros) == 1 else 'are'} exactly" if zeros else "none is"
    )
    if p <= 1:
        place = ("a face", "an edge", "a vertex")[len(zeros)]
    elif p == np.inf:
        level = int(np.isclose(abs(coef), abs(coef).max(), rtol=1e-12, atol=0).sum())
        place = ("a face", "an edge", "a vertex")[level - 1] + " of the cube"
    else:
        place = "a smooth surface"
    return f"The ellipsoid touches {place}, and {outcome} zero."
