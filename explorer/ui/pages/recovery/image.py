"""A noisy picture, cleaned by a method's shrinkage function on each of its wavelet coefficients."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from explorer.data.landscape import WHITE, landscape
from explorer.plotting import pictures
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.shapes import textbook_map
from explorer.solver.shrink import proximal_map
from explorer.solver.studies.wavelets import analyse, synthesize
from explorer.text import InputError, format_percent, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.samples import SEED
from explorer.ui.pages.shared.settings import Method

_LAMS = Scale(((0, 0), (0.05, 0.1), (0.25, 1), (0.75, 15), (1, 200)), geometric=True)


@dataclass(frozen=True, eq=False)
class Noisy:
    """The transform is orthonormal, so errors and noise are the same in both of its forms."""

    picture: Array
    coef: Array
    truth: Array

    @cached_property
    def counts(self) -> Array:
        return np.histogram(self.coef.flat[1:], pictures.EDGES)[0].astype(float)

    def shrunk(self, penalty: Penalty, lam: float) -> Array:
        coef = proximal_map(penalty, self.coef, lam)
        # The mean is the intercept, and is never penalized.
        coef[0, 0] = self.coef[0, 0]
        return coef

    def error(self, coef: Array) -> float:
        """The root of the mean squared miss of a pixel."""
        return float(np.sqrt(np.mean((coef - self.truth) ** 2)))


@lru_cache(maxsize=2)
def _coefficients(seed: int) -> tuple[Array, Array, Array]:
    noise = np.random.default_rng(seed).standard_normal(landscape().shape)
    return analyse(landscape()), noise, analyse(noise)


@lru_cache(maxsize=2)
def _noisy(noise: float, seed: int) -> Noisy:
    truth, pixels, coef = _coefficients(seed)
    return Noisy(landscape() + noise * pixels, truth + noise * coef, truth)


@lru_cache(maxsize=2)
def _cleaned(noisy: Noisy, penalty: Penalty, lam: float) -> tuple[Array, float, float]:
    """The picture, its error, and the share of its detail coefficients that are kept."""
    coef = noisy.shrunk(penalty, lam)
    return synthesize(coef), noisy.error(coef), np.count_nonzero(coef.flat[1:]) / (coef.size - 1)


@dataclass(frozen=True)
class ImageView(Method):
    lam: float = setting(3.5, Number(0, 1e6))
    noise: float = setting(1.0, Number(0.1, 3))
    # How far across the picture its noisy part reaches.
    split: float = setting(0.5, Number(0, 1))
    seed: int = setting(0, SEED)

    @property
    def noisy(self) -> Noisy:
        return _noisy(self.noise, self.seed)

    @property
    def cleaned(self) -> tuple[Array, float, float]:
        if not self.penalty.coordinatewise:
            raise InputError(
                tr("At p = ∞ there is no shrinkage function for one coefficient on its own.")
            )
        return _cleaned(self.noisy, self.penalty, self.lam)

    def best_lam(self) -> float:
        """To two digits. Each power of ten is tried, and then ever finer grids round the best.

        A large p charges so much for the large coefficients that its best λ is tiny, or 0.
        """
        noisy = self.noisy
        errors: dict[float, float] = {}

        def best(lams: Array) -> float:
            for lam in {float(f"{lam:.2g}") for lam in lams} - {*errors}:
                errors[lam] = noisy.error(noisy.shrunk(self.penalty, lam))
            return min(sorted(errors), key=errors.__getitem__)

        lam = best(np.append(0, np.logspace(-12, 4, 17)))
        for reach in (6, 1.5, 1.1):
            lam = best(lam * np.geomspace(1 / reach, reach, 12))
        return lam


class Image(Page[ImageView]):
    title = tr("A noisy picture")
    view = ImageView

    def sliders(self, view: ImageView, context: Context) -> dict[str, Slider]:
        own = view.parameter_sliders()
        if "p" in own:
            own["p"] = replace(own["p"], scale=Scale.even(0.2, 4, 1, 2))
        return own | by_name(
            lam_slider(_LAMS, view.lam, Fitted((view.penalty,))),
            Slider("noise", tr("noise σ"), Scale.even(0.2, 2.5), view.noise),
        )

    def act(self, view: ImageView, action: Action, context: Context) -> ImageView:
        match action:
            case Action("split", None):
                return replace(view, split=drag_target(action, (view.split, 0), pictures.FRAME)[0])
            case Action("best"):
                return replace(view, lam=view.best_lam())
        return super().act(view, action, context)

    def facts(self, view: ImageView) -> dict[str, float]:
        return {"percent_left": 100 * view.cleaned[1] / view.noisy.error(view.noisy.coef)}

    def draw(self, view: ImageView, context: Context) -> Block:
        theme, noisy, style = context.theme, view.noisy, view.style(context.theme)
        cleaned, error, kept = view.cleaned
        before = noisy.error(noisy.coef)
        said = _lesson(style.label, error / before, kept)
        scores = numbers(
            tr(
                "wavelet coefficients kept: {share}",
                claim="keeps_share",
                share=format_percent(kept),
            ),
            tr(
                "error {error}, against {before} in the noisy picture",
                claim="error",
                error=error,
                before=before,
            ),
        )
        curve = textbook_map(view.penalty, view.lam, pictures.SPAN)
        threshold = view.penalty.threshold(view.lam) if view.lam else 0
        shown = [
            picture(
                "image",
                pictures.wiped_figure(
                    noisy.picture / WHITE, cleaned / WHITE, view.split, style, theme
                ),
                sentences(
                    tr(
                        "A lake by moonlight: noisy on the left, and cleaned on the right.",
                        claim="picture_label",
                    ),
                    said,
                ),
                handle(
                    "split",
                    (view.split, 0.5),
                    tr("The divide"),
                    hint=tr("drag me"),
                    look="sideways",
                ),
                click="split",
                called=tr("Picture"),
            ),
            picture(
                "map",
                pictures.histogram_figure(noisy.counts, curve, threshold, style, theme),
                said,
                called=tr("Shrinkage function"),
            ),
        ]
        note = tr(
            "A few large [wavelet](wavelet) coefficients hold the picture, and the noise is "
            "spread thinly over all of them. So a [shrinkage function](map) with a "
            "[threshold](threshold) cleans "
            "it, and one without only fades it."
        )
        return layout.body(
            layout.display(said, shown, scores, arrangement="lead wide"),
            layout.rail(
                view.method_choice(theme),
                *self.slider_blocks(view, context).values(),
                box(
                    "buttons",
                    controls.button(tr("Find the best λ"), "best"),
                    controls.play(tr("Raise λ"), "lam"),
                ),
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(method: str, error_ratio: float, kept: float) -> str:
    if error_ratio > 1.02:
        return tr(
            "At this λ, {method} removes more of the picture than of the noise.",
            claim="too_strong",
            method=method,
        )
    if error_ratio > 0.98:
        return tr(
            "At this λ, {method} leaves the picture’s error about as it was.",
            claim="no_gain",
            method=method,
        )
    if kept < 1:
        return tr(
            "Thresholding drops the small wavelet coefficients, which are mostly noise, and so "
            "cleans the picture.",
            claim="cleans",
        )
    return tr(
        "{method} has no threshold here, so it can only fade the noise, and never drops it.",
        claim="fades",
        method=method,
    )
