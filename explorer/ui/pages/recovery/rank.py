"""A picture with missing pixels, filled in by the lasso on its singular values."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np

from explorer.plotting import pictures
from explorer.plotting.structured import singular_values_figure
from explorer.solver.arrays import Array, Mask
from explorer.solver.studies.structured import Completion, soft_impute
from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED, next_seed
from explorer.ui.pages.shared.settings import norm_style

_SIZE, _ZOOM = 32, 6
_LAMS = Scale(((0, 0.2), (1, 20)), geometric=True)


@cache
def house() -> Array:
    """Shades about mid-grey. It is made of a few kinds of row, and so has a low rank."""
    shades = np.full((_SIZE, _SIZE), 0.22)
    shades[5:28, 5:27] = -0.15
    shades[28:] = -0.4
    windows = [top + k for top in (8, 14, 20) for k in range(4)]
    shades[np.ix_(windows, [left + k for left in (8, 14, 20) for k in range(4)])] = 0.35
    shades[20:28, 14:18] = -0.4
    return shades


@lru_cache(maxsize=8)
def _known(missing: float, seed: int) -> Mask:
    return np.random.default_rng(seed).random((_SIZE, _SIZE)) >= missing / 100


@lru_cache(maxsize=8)
def _completion(missing: float, seed: int, lam: float, tolerance: float) -> Completion:
    return soft_impute(house(), _known(missing, seed), lam, tolerance)


@dataclass(frozen=True)
class RankView(View):
    lam: float = setting(0.8, Number(0.2, 100))
    # In per cent of the pixels.
    missing: int = setting(40, Number(0, 90, whole=True))
    # How far across the picture its part with gaps reaches.
    split: float = setting(0.5, Number(0, 1))
    seed: int = setting(0, SEED)

    @property
    def known(self) -> Mask:
        return _known(self.missing, self.seed)

    def completion(self, *, coarse: bool = False) -> Completion:
        """In mid-drag, it stops when a step moves no pixel by a tenth of a shade of grey."""
        return _completion(self.missing, self.seed, self.lam, 4e-4 if coarse else 1e-8)


class Rank(Page[RankView]):
    title = tr("Missing pixels")
    view = RankView

    def sliders(self, view: RankView, context: Context) -> dict[str, Slider]:
        return by_name(
            lam_slider(_LAMS, view.lam, Fitted(())),
            Slider("missing", tr("missing, in %"), Scale.even(0, 90, decimals=0), view.missing),
        )

    def act(self, view: RankView, action: Action, context: Context) -> RankView:
        match action:
            case Action("split", None):
                return replace(view, split=drag_target(action, (view.split, 0), pictures.FRAME)[0])
            case Action("sample"):
                return replace(view, seed=next_seed(view.seed))
        return super().act(view, action, context)

    def facts(self, view: RankView) -> dict[str, float]:
        fit = view.completion()
        return {"rank": fit.rank}

    def draw(self, view: RankView, context: Context) -> Block:
        theme, fit = context.theme, view.completion(coarse=context.moving in ("lam", "missing"))
        style = replace(norm_style(1, theme), label=tr("filled in"))
        gaps = (fit.matrix - house())[~view.known]
        error = float(np.sqrt(np.mean(gaps**2))) if len(gaps) else None
        said = _lesson(fit.rank, error)
        with_gaps, filled = (
            (shades + 0.5).repeat(_ZOOM, axis=0).repeat(_ZOOM, axis=1)
            for shades in (np.where(view.known, house(), 0.5), fit.matrix)
        )
        wiped = pictures.wiped_figure(
            with_gaps, filled, view.split, style, theme, tr("white is missing")
        )
        grip = handle(
            "split", (view.split, 0.5), tr("The divide"), hint=tr("drag me"), look="sideways"
        )
        values = singular_values_figure(fit, view.lam, style, theme, context.hold("singular"))
        rank = tr("rank {rank} of {most}", claim="rank", rank=fit.rank, most=_SIZE)
        shown = [
            picture("image", wiped, said, grip, click="split", called=tr("Picture")),
            picture("singular", values, rank, called=tr("Singular values")),
        ]
        miss = (
            None
            if error is None
            else tr(
                "error on the missing pixels {error}, where black to white is 1",
                claim="gap_error",
                error=error,
            )
        )
        return layout.body(
            layout.display(said, shown, numbers(rank, miss), arrangement="lead wide"),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.button(tr("Hide other pixels"), "sample")),
                note=prose(
                    tr(
                        "The [nuclear norm](nuclear) is the L1 norm of a table’s singular values. "
                        "As a penalty it sets the small ones to zero, so each row must be a mix "
                        "of a few patterns, and the known pixels tell which."
                    )
                ),
            ),
            style.colour,
        )


def _lesson(rank: int, error: float | None) -> str:
    if not rank:
        return tr(
            "This λ sets every singular value to zero, so only grey is left.", claim="rank_zero"
        )
    if error is None:
        return tr(
            "With every pixel known, the answer is the picture with its singular values "
            "soft-thresholded.",
            claim="all_known",
        )
    if error < 0.1:
        return tr(
            "Soft thresholding the singular values keeps the rank low, and that fills in the "
            "missing pixels.",
            claim="filled_in",
        )
    return tr(
        "A low rank fills the gaps only roughly here: λ is too large, or too few pixels are known.",
        claim="rough_fill",
    )
