"""Double descent: OLS's error falls, peaks at as many features as observations, and falls again."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.plotting.wide import has_first_descent, wide_figure
from explorer.solver.studies.wide import (
    EFFECTS,
    FEATURES,
    MOST_FEATURES,
    SIMULATED,
    expected_ols_error,
    penalized_errors,
)
from explorer.text import format_number, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture, waiting
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED

_FEATURE_SCALE = Scale(((0, 1), (1, MOST_FEATURES)), geometric=True, decimals=0)


@dataclass(frozen=True)
class WideView(View):
    features: int = setting(80, Number(1, MOST_FEATURES, whole=True))
    rows: int = setting(40, Number(15, 80, whole=True))
    noise: float = setting(1.0, Number(0.2, 3))
    seed: int = setting(0, SEED)

    @property
    def ols_error(self) -> float:
        return float(expected_ols_error(np.array(self.features), self.rows, self.noise))


class Wide(Page[WideView]):
    title = tr("Double descent")
    view = WideView

    def sliders(self, view: WideView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("features", tr("features"), _FEATURE_SCALE, view.features),
            Slider("rows", tr("observations n"), Scale.even(15, 80, decimals=0), view.rows),
            Slider("noise", tr("noise σ"), Scale.even(0.2, 3, decimals=1), view.noise),
        )

    def act(self, view: WideView, action: Action, context: Context) -> WideView:
        match action:
            case Action("count", point=(x, _)):
                return replace(view, features=round(min(max(x, 1), MOST_FEATURES)))
            case Action("count"):
                return super().act(view, replace(action, name="features"), context)
        return super().act(view, action, context)

    def facts(self, view: WideView) -> dict[str, float]:
        return {"ols_error": view.ols_error}

    def draw(self, view: WideView, context: Context) -> Block:
        note = tr(
            "Only the first five features matter. With as many features as observations, OLS must "
            "fit the noise exactly. With more, it takes the perfect fit of least norm: [double "
            "descent](double). [Ridge](ridge) and the [lasso](lasso) are at their best λ."
        )
        return layout.body(
            _display(view, context),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.play(tr("Add features"), "features", seconds=8)),
                note=prose(note),
            ),
        )


def _display(view: WideView, context: Context) -> Block:
    found = context.compute(penalized_errors, view.rows, view.noise, view.seed)
    if found is None:
        return waiting(tr("Fitting ridge and the lasso to many samples…"))
    ols, (ridge, lasso) = expected_ols_error(FEATURES, view.rows, view.noise), found
    top = round_up(1.4 * (EFFECTS + view.noise**2))
    window = context.window("wide", Window(0.92, 1.04 * MOST_FEATURES, 0, top))
    said = sentences(
        tr(
            "OLS’s error falls, peaks at as many features as observations, and falls again.",
            claim="double_descent",
        )
        if has_first_descent(ols)
        else tr(
            "OLS’s error peaks at as many features as observations, and then falls.", claim="peak"
        ),
        tr("A penalty removes the peak.", claim="no_peak"),
    )
    nearest = int(np.abs(np.log(np.divide(SIMULATED, view.features))).argmin())
    errors = numbers(
        tr("OLS’s expected error: {error}", claim="wide_error", error=view.ols_error),
        tr(
            "ridge’s: about {error}",
            claim="wide_ridge",
            error=format_number(ridge[view.features - 1], 2),
        ),
        ntr(
            "the lasso’s, simulated with {count} feature: {error}",
            "the lasso’s, simulated with {count} features: {error}",
            SIMULATED[nearest],
            claim="wide_lasso",
            error=format_number(lasso[nearest], 2),
        ),
    )
    grip = handle(
        "count",
        (view.features, 0.92 * window.top),
        tr("The number of features"),
        hint=tr("drag me"),
        look="sideways",
    )
    drawn = wide_figure(ols, ridge, lasso, view.features, view.rows, window, context.theme)
    return layout.display(said, [picture("wide", drawn, said, grip, click="count")], errors)
