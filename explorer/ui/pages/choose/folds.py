"""Cross-validation of the lasso on the prostate data, one fold at a time."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.plotting.selection import fold_curves_figure, held_out_figure, split_figure
from explorer.solver.penalties import methods
from explorer.solver.studies.selection import FoldFits
from explorer.text import sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, picture
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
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
    fold: int = setting(1, Number(1, FOLDS, whole=True))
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
        return by_name(
            Slider("fold", tr("fold"), Scale.even(1, FOLDS, decimals=0), view.fold),
            Slider("lam", tr("penalty λ"), _LAM_SCALE, view.lam),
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
            "The rows in {count} folds, with fold {fold} held out.",
            claim="folds",
            count=FOLDS,
            fold=view.fold,
        )
        scored = tr("The held-out rows’ predictions against their actual values.")
        pictures = [
            picture("curves", curves, said, click="along"),
            picture("split", split_figure(fits, view.fold, theme), split, click="column"),
            picture("predictions", held_out_figure(fits, view.fold, view.place, theme), scored),
        ]
        going_on = tr("Next fold") if view.fold < FOLDS else tr("Back to fold 1")
        return layout.body(
            layout.display(said, pictures, arrangement="beside-two lead"),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                controls.choice(tr("Features"), "useless", _FEATURES, str(view.useless)),
                box(
                    "buttons",
                    controls.button(going_on, "next"),
                    controls.button(tr("Deal the rows again"), "shuffle"),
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
    fits, errors = view.fits, view.fits.errors[: view.fold, view.place]
    words = {"lam": float(view.lam), "mean": errors.mean(), "fold": view.fold}
    if view.fold == FOLDS:
        best, sparing, _ = fits.choices()
        if best == len(fits.lams) - 1:
            return tr(
                "At λ = {lam} the average error is {mean}. It is least at the weakest λ tried, "
                "and within one standard error of that up to λ = {sparing}.",
                claim="least_average_at_end",
                sparing=fits.lams[sparing],
                **words,
            )
        return tr(
            "At λ = {lam} the average error is {mean}. It is least at λ = {best}, and within one "
            "standard error of that up to λ = {sparing}.",
            claim="least_average",
            best=fits.lams[best],
            sparing=fits.lams[sparing],
            **words,
        )
    held = len(fits.folds[view.fold - 1])
    own = tr(
        "Fitted to {kept} rows at λ = {lam}, the lasso has an error of {error} on the {held} rows "
        "of fold {fold}.",
        claim="one_fold",
        kept=len(fits.y) - held,
        held=held,
        error=errors[-1],
        **words,
    )
    return sentences(
        own,
        tr("The average so far is {mean}.", claim="average_so_far", **words)
        if view.fold > 1
        else None,
    )
