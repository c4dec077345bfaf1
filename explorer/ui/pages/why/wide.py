"""More features than rows: OLS's error peaks where the two are equal, and then falls again."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.plotting.wide import wide_figure
from explorer.solver.penalties import methods
from explorer.solver.studies.wide import EFFECTS, MOST_FEATURES, best_errors, expected_ols_error
from explorer.text import sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, picture, waiting
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED

# Ridge and the lasso are simulated at these numbers of features, and joined by straight lines.
_COUNTS = (EFFECTS, *range(10, 61, 10), 80, 100, MOST_FEATURES)


@dataclass(frozen=True)
class WideView(View):
    features: int = setting(80, Number(EFFECTS, MOST_FEATURES, whole=True))
    rows: int = setting(40, Number(15, 80, whole=True))
    noise: float = setting(1.0, Number(0.2, 3))
    seed: int = setting(0, SEED)

    @property
    def ols_error(self) -> float:
        return float(expected_ols_error(np.array(self.features), self.rows, self.noise))


class Wide(Page[WideView]):
    title = tr("More features than rows")
    view = WideView

    def sliders(self, view: WideView, context: Context) -> dict[str, Slider]:
        counts = Scale.even(EFFECTS, MOST_FEATURES, decimals=0)
        return by_name(
            Slider("features", tr("features"), counts, view.features),
            Slider("rows", tr("rows"), Scale.even(15, 80, decimals=0), view.rows),
            Slider("noise", tr("noise σ"), Scale.even(0.2, 3, decimals=1), view.noise),
        )

    def act(self, view: WideView, action: Action, context: Context) -> WideView:
        match action:
            case Action("count", point=(x, _)):
                return replace(view, features=round(min(max(x, EFFECTS), MOST_FEATURES)))
            case Action("count"):
                return super().act(view, replace(action, name="features"), context)
        return super().act(view, action, context)

    def facts(self, view: WideView) -> dict[str, float]:
        return {"ols_error": view.ols_error}

    def draw(self, view: WideView, context: Context) -> Block:
        note = tr(
            "Only five features matter. With as many features as rows, OLS must fit the "
            "noise exactly. With more, it takes the smallest perfect fit, and its error "
            "falls again: [double descent](double). Ridge and the lasso are at their best λ."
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
    best = context.compute(best_errors, _COUNTS, view.rows, view.noise, view.seed)
    if best is None:
        return waiting(tr("Fitting ridge and the lasso to many samples…"))
    theme, counts = context.theme, np.arange(EFFECTS, MOST_FEATURES + 1.0)
    errors = {"ols": expected_ols_error(counts, view.rows, view.noise)}
    errors |= {name: np.interp(counts, _COUNTS, found) for name, found in best.items()}
    here = {name: float(curve[view.features - EFFECTS]) for name, curve in errors.items()}
    top = round_up(1.4 * (EFFECTS + view.noise**2))
    window = context.window("wide", Window(0, MOST_FEATURES + 2, 0, top))
    curves = {
        theme.style(methods()[name]): np.column_stack([counts, curve])
        for name, curve in errors.items()
    }
    problem = {"features": view.features, "rows": view.rows}
    said = sentences(
        tr(
            "With {features} features and {rows} rows, OLS’s expected error is {error}.",
            claim="wide_error",
            error=here["ols"],
            **problem,
        ),
        tr(
            "Ridge’s is about {ridge}, and the lasso’s {lasso}.",
            claim="wide_penalized",
            ridge=here["ridge"],
            lasso=here["lasso"],
        ),
    )
    grip = handle(
        "count",
        (view.features, 0.8 * window.top),
        tr("The number of features"),
        hint=tr("drag me"),
        look="sideways",
    )
    drawn = wide_figure(curves, view.features, view.rows, window, theme)
    return layout.display(said, [picture("wide", drawn, said, grip, click="count")])
