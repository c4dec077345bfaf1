"""Cross-validation of the lasso on the prostate data, one fold at a time."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.plotting.selection import fold_curves_figure, held_out_figure, split_figure
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.selection import FoldFits
from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, numbers, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.examples import example_arrays
from explorer.ui.pages.shared.samples import SEED, next_seed

FOLDS = 10
# Every λ of two digits in this range, so that the slider's values are fitted exactly.
_LAMS = np.unique([float(f"{lam:.2g}") for lam in np.geomspace(0.5, 200, 1500)])[::-1]
_FEATURES = {"0": tr("The 8 real features"), "40": tr("And 40 of pure noise")}


@lru_cache(maxsize=8)
def _fits(seed: int, useless: int, lam: float | None) -> FoldFits:
    """On the usual grid, and on `lam` if that is a typed value between its points."""
    lams = _LAMS if lam is None else np.sort(np.append(_LAMS, lam))[::-1]
    X, y, _ = example_arrays("prostate")
    noise = np.random.default_rng(0).standard_normal((useless, len(y))).T
    return FoldFits.of(np.hstack([X, noise]), y, lams, FOLDS, seed)


@dataclass(frozen=True)
class FoldsView(View):
    fold: int = setting(FOLDS, Number(1, FOLDS, whole=True))
    lam: float = setting(20.0, Number(0.5, 200))
    # Deals the rows into folds.
    seed: int = setting(1, SEED)
    # Features of pure noise, added to the eight real ones, on which OLS hardly overfits.
    useless: int = setting(40, Number(0, 60, whole=True))

    @property
    def fits(self) -> FoldFits:
        return _fits(self.seed, self.useless, None if self.lam in _LAMS else self.lam)

    @property
    def place(self) -> int:
        return int(np.abs(self.fits.lams - self.lam).argmin())


class TwoDigits(Scale):
    def value(self, at: float) -> float:
        return float(f"{super().value(at):.2g}")


_LAM_SCALE = TwoDigits(((0, 0.5), (1, 200)), geometric=True)


class FoldByFold(Page[FoldsView]):
    title = tr("Cross-validation")
    view = FoldsView

    def sliders(self, view: FoldsView, context: Context) -> dict[str, Slider]:
        fitted = Fitted((make_penalty("lasso"),), len(view.fits.y), standardized=True)
        return by_name(
            Slider("fold", tr("fold"), Scale.even(1, FOLDS, decimals=0), view.fold),
            lam_slider(_LAM_SCALE, view.lam, fitted),
        )

    def act(self, view: FoldsView, action: Action, context: Context) -> FoldsView:
        match action:
            case Action("along", point=(x, _)):
                return replace(view, lam=_LAM_SCALE.value(_LAM_SCALE.position(x)))
            case Action("column", point=(x, _)):
                return replace(view, fold=round(min(max(x, 1), FOLDS)))
            case Action("next"):
                return replace(view, fold=view.fold % FOLDS + 1)
            case Action("shuffle"):
                return replace(view, seed=next_seed(view.seed))
        return super().act(view, action, context)

    def facts(self, view: FoldsView) -> dict[str, float]:
        fits, mean = view.fits, view.fits.errors.mean(axis=0)
        best, sparing, limit = fits.choices()
        return {
            "error": mean[view.place],
            "least_error": mean[best],
            "over_least": mean[view.place] / mean[best],
            "limit": limit,
            "over_one_se": view.lam / fits.lams[sparing],
        }

    def draw(self, view: FoldsView, context: Context) -> Block:
        theme, fits, said = context.theme, view.fits, _lesson(view)
        style = theme.style(methods()["lasso"])
        title = _FEATURES["0"]
        if view.useless:
            title = tr(
                "8 real features, and {count} of pure noise",
                claim="useless_features",
                count=view.useless,
            )
        curves = fold_curves_figure(
            fits, view.fold, view.place, style, theme, context.hold("curves"), title
        )
        split = tr(
            "The observations in {count} folds, with fold {fold} held out.",
            claim="folds",
            count=FOLDS,
            fold=view.fold,
        )
        scored = tr("The held-out observations’ predictions against their actual values.")
        pictures = [
            picture("curves", curves, said, click="along", called=tr("Errors")),
            picture(
                "split",
                split_figure(fits, view.fold, theme),
                split,
                click="column",
                called=tr("Folds"),
            ),
            picture(
                "predictions",
                held_out_figure(fits, view.fold, view.place, theme),
                scored,
                called=tr("Predictions"),
            ),
        ]
        going_on = tr("Next fold") if view.fold < FOLDS else tr("Back to fold 1")
        return layout.body(
            layout.display(said, pictures, _numbers(view), arrangement="beside-two lead"),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                controls.choice(tr("Features"), "useless", _FEATURES, str(view.useless)),
                box(
                    "buttons",
                    controls.button(going_on, "next"),
                    controls.button(tr("Deal new folds"), "shuffle"),
                ),
                note=prose(
                    tr(
                        "The [lasso](lasso) predicts a blood marker in 97 men with prostate "
                        "cancer. [Cross-validation](validation) holds out each [fold](fold) in "
                        "turn, fits on the rest, and averages the squared errors."
                    )
                ),
            ),
            style.colour,
        )


def _lesson(view: FoldsView) -> str:
    if view.fold < FOLDS:
        return tr(
            "Each fold is held out in turn: the lasso is fitted to the others, and scored on that "
            "one.",
            claim="holds_out",
        )
    mean, limit = view.fits.errors.mean(axis=0), view.fits.choices()[2]
    if mean[-1] > limit:
        return tr(
            "Cross-validation finds the λ with the least held-out error: a smaller one overfits, "
            "and a larger one underfits.",
            claim="u_shape",
        )
    return tr(
        "Here OLS hardly overfits, so cross-validation shows only how large λ can grow before the "
        "fit suffers.",
        claim="flat_start",
    )


def _numbers(view: FoldsView) -> Block:
    fits, errors = view.fits, view.fits.errors[: view.fold, view.place]
    average = tr(
        "average error at λ = {lam}: {mean}",
        claim="average",
        lam=float(view.lam),
        mean=errors.mean(),
    )
    if view.fold < FOLDS:
        own = tr(
            "error on the {held} observations of fold {fold}: {error}",
            claim="one_fold",
            held=len(fits.folds[view.fold - 1]),
            fold=view.fold,
            error=errors[-1],
        )
        return numbers(own, average)
    best, sparing, _ = fits.choices()
    return numbers(
        average,
        tr("least at the weakest λ tried", claim="least_at_end")
        if best == len(fits.lams) - 1
        else tr("least at λ = {best}", claim="least_average", best=fits.lams[best]),
        tr(
            "within one standard error up to λ = {sparing}",
            claim="one_standard_error",
            sparing=fits.lams[sparing],
        ),
    )
