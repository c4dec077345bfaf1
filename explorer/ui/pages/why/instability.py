"""Drag one observation: best subset leaps, while ridge and the lasso glide."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.data.simulated import Design
from explorer.plotting.axes import Window
from explorer.plotting.simulation import influence_figure, observations_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.influence import Influence
from explorer.text import coef_name, format_number, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED
from explorer.ui.pages.shared.settings import rho_slider

WINDOW = Window(-4.5, 4.5, -10, 10)
_ROWS = 15


@dataclass(frozen=True)
class InstabilityView(View):
    y: float = setting(0.0, Number(WINDOW.bottom, WINDOW.top))
    rho: float = setting(0.7, Number(0, 0.95))
    lam: float = setting(8.0, Number(0, 50))
    seed: int = setting(3, SEED)

    def influence(self) -> Influence:
        """The observation that moves is the one on which the two features disagree most."""
        (X,), (y,) = Design((1.5, 1.5), rows=_ROWS, noise=1.0, rho=self.rho).draw(1, self.seed)
        return Influence(X, y, int(np.abs(X[:, 0] - X[:, 1]).argmax()))

    def strengths(self) -> dict[str, float]:
        return {"ridge": self.lam, "lasso": self.lam, "subset": 1}

    def sweeps(self) -> dict[str, Array]:
        """Each method's fit at every y, which stays as it is while the observation moves."""
        return _sweeps(replace(self, y=0.0))


@lru_cache(maxsize=64)
def _sweeps(view: InstabilityView) -> dict[str, Array]:
    influence = view.influence()
    return {
        name: influence.sweep(make_penalty(name), strength, WINDOW.bottom, WINDOW.top)
        for name, strength in view.strengths().items()
    }


class Instability(Page[InstabilityView]):
    title = tr("Instability")
    view = InstabilityView

    def sliders(self, view: InstabilityView, context: Context) -> dict[str, Slider]:
        fitted = Fitted((make_penalty("lasso"), make_penalty("ridge")), _ROWS, standardized=True)
        return by_name(
            Slider("y", tr("observation’s y"), Scale.even(WINDOW.bottom, WINDOW.top), view.y),
            rho_slider(view.rho, Scale.even(0, 0.95)),
            lam_slider(Scale.even(0, 50, decimals=1), view.lam, fitted),
        )

    def act(self, view: InstabilityView, action: Action, context: Context) -> InstabilityView:
        if action.name == "observation":
            return replace(view, y=drag_target(action, (0, view.y), WINDOW)[1])
        return super().act(view, action, context)

    def draw(self, view: InstabilityView, context: Context) -> Block:
        theme, influence, sweeps = context.theme, view.influence(), view.sweeps()
        now = {
            name: influence.coefs(make_penalty(name), strength, np.array([view.y]))[0]
            for name, strength in view.strengths().items()
        }
        said, jump = _lesson(sweeps["subset"], view.y)
        kept = tr(
            "Subset selection now keeps only {coef}.",
            claim="subset_keeps",
            coef=coef_name(int(np.abs(now["subset"]).argmax())),
        )

        points = np.column_stack([influence.X[:, 0], influence.y])
        points[influence.row, 1] = view.y
        moved, half = (
            points[influence.row],
            float(np.ceil(2 * np.abs(points[:, 0]).max() + 0.5) / 2),
        )
        label = tr("One observation, y = {y}", y=float(view.y))
        grip = handle("observation", moved, label, hint=tr("drag up or down"))
        fits = [(theme.style(methods()[name]), sweeps[name], now[name]) for name in sweeps]
        slopes = [(style, coef[0]) for style, _, coef in fits]
        window = context.window("data", WINDOW._replace(left=-half, right=half))
        data = observations_figure(points, influence.row, slopes, window, theme)
        hold = context.hold("influence")
        pictures = [
            picture(
                "data",
                data,
                tr("Fifteen observations, of which one can be moved."),
                grip,
                called=tr("Fitted lines"),
            ),
            *(
                picture(f"coef-{j}", influence_figure(fits, j, view.y, theme, hold), said)
                for j in (0, 1)
            ),
        ]
        seed = controls.text_box(tr("seed"), "seed", view.text("seed"))
        return layout.body(
            layout.display(said, pictures, numbers(kept, jump), arrangement="beside-two"),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.play(tr("Sweep y"), "y")),
                more=[controls.labelled(tr("seed"), seed)],
                note=prose(
                    tr(
                        "The two [features](feature) matter equally, and [subset "
                        "selection](subset) may keep only one. [Ridge](ridge) and the "
                        "[lasso](lasso) use λ. Each line shows a fit with x₂ at its mean, so its "
                        "slope is β₁."
                    )
                ),
            ),
        )


def _lesson(sweep: Array, y: float) -> tuple[str, str | None]:
    """The headline, and the size and place of the nearest jump."""
    gaps = np.flatnonzero(np.isnan(sweep[:, 0]))
    if not len(gaps):
        return tr(
            "With these data, subset selection keeps the same feature for every y shown. Try "
            "another seed.",
            claim="no_jump",
        ), None
    gap = gaps[np.abs(sweep[gaps - 1, 0] - y).argmin()]
    said = tr(
        "Moving one observation makes subset selection jump, while ridge and the lasso change "
        "smoothly.",
        claim="unstable",
    )
    return said, tr(
        "It jumps by {jump} as y crosses {y}.",
        claim="jump",
        y=format_number(sweep[gap - 1, 0], 2),
        jump=format_number(np.abs(sweep[gap + 1, 1:] - sweep[gap - 1, 1:]).max(), 2),
    )
