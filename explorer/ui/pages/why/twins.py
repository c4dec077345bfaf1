"""Two nearly equal features: the lasso picks one, and the elastic net shares."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.plotting.axes import Window
from explorer.plotting.twins import twins_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.penalty import Penalty
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.text import coef_name, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, Pair, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.settings import cached_plane_fit, rho_slider

_LAMS = np.geomspace(1e-3, 30, 121)
_OLS = Number(-3, 3)
_SHARING = tr(
    "The lasso picks one of the two features, while the elastic net shares the effect between "
    "them.",
    claim="shares",
)


@dataclass(frozen=True)
class TwinsView(View):
    b1: float = setting(2.2, _OLS)
    b2: float = setting(-0.2, _OLS)
    rho: float = setting(0.99, Number(0, 0.99))
    lam: float = setting(2.0, Number(0, 30))
    l1_ratio: float = setting(0.5, Number(0, 1))


@lru_cache(maxsize=8)
def _path(penalty: Penalty, gram: Gram, ols: Pair) -> Array:
    """The axis's left end stands for λ = 0, so the path starts at OLS."""
    lams = np.append(0, _LAMS[1:])
    return solve_penalized(penalty, gram, np.tile(ols, (len(lams), 1)), lams).coef


class Twins(Page[TwinsView]):
    title = tr("Twin features")
    view = TwinsView

    def sliders(self, view: TwinsView, context: Context) -> dict[str, Slider]:
        penalties = make_penalty("lasso"), make_penalty("elastic_net", l1_ratio=view.l1_ratio)
        lams = Scale(((0, 0), (0.03, _LAMS[0]), (1, 30)), geometric=True)
        return by_name(
            lam_slider(lams, view.lam, Fitted(penalties)),
            Slider("b1", tr("OLS z₁"), Scale.even(-3, 3), view.b1),
            Slider("b2", tr("OLS z₂"), Scale.even(-3, 3), view.b2),
            rho_slider(view.rho, Scale.even(0, 0.99)),
            Slider("l1_ratio", tr("lasso share r"), Scale.even(0, 1), view.l1_ratio),
        )

    def act(self, view: TwinsView, action: Action, context: Context) -> TwinsView:
        match action:
            case Action("along", point=(x, _)):
                return view.changed("lam", f"{min(max(x, _LAMS[0]), 30):.3g}")
            case Action("swap"):
                return replace(view, b1=view.b2, b2=view.b1)
        return super().act(view, action, context)

    def draw(self, view: TwinsView, context: Context) -> Block:
        theme, gram, ols = context.theme, Gram(view.rho), (view.b1, view.b2)
        penalties = {
            "lasso": make_penalty("lasso"),
            "elastic_net": make_penalty("elastic_net", l1_ratio=view.l1_ratio),
        }
        paths = {name: _path(penalty, gram, ols) for name, penalty in penalties.items()}
        values = np.concatenate([*paths.values(), [ols]])
        low, high = min(np.floor(values.min() - 0.2), -1), max(np.ceil(values.max() + 0.2), 3)
        window = context.window("twins", Window(_LAMS[0] / 1.2, 36, low, high))
        pictures, said, kept = [], [], []
        for (name, penalty), trace in zip(penalties.items(), ("path", "net path"), strict=True):
            fit = cached_plane_fit(penalty, gram, ols, view.lam, budgeted=False)
            style = theme.style(methods()[name])
            said.append(_outcome(style.label, fit.coef))
            kept.append(np.count_nonzero(fit.coef))
            figure = twins_figure(trace, _LAMS, paths[name], fit, window, style, theme)
            pictures.append(picture(name, figure, said[-1], click="along"))
        sliders = self.slider_blocks(view, context)
        return layout.body(
            layout.display(
                _SHARING if kept == [1, 2] else sentences(*said), pictures, together=True
            ),
            layout.rail(
                sliders.pop("lam"),
                sliders.pop("rho"),
                box("buttons", controls.button(tr("Swap the OLS values"), "swap")),
                more=[*sliders.values()],
                note=prose(
                    tr(
                        "With ρ near 1 the features are near twins, and noise decides how "
                        "[OLS](ols) splits their effect. The [lasso’s](lasso) [path](path) "
                        "follows that accident. The [elastic net](elastic_net) shares the effect "
                        "out."
                    )
                ),
            ),
        )


def _outcome(method: str, coef: Array) -> str:
    if not coef.any():
        return tr("{method} drops both features.", claim="drops_both", method=method)
    if coef.all():
        return tr("{method} keeps both features.", claim="keeps_both", method=method)
    kept = coef_name(int(np.abs(coef).argmax()))
    return tr("{method} keeps only {coef}.", claim="keeps_one", method=method, coef=kept)
