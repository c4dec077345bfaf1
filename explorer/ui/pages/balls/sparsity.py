"""Which OLS positions end with an exact zero."""

from dataclasses import dataclass, replace

from explorer.plotting import plane
from explorer.plotting.sparsity import zero_regions, zero_share
from explorer.solver.plane.fit import PlaneFit
from explorer.text import format_percent, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, ols_handle, picture, readout, tag
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import COEFFICIENT, SQUARE, BallTab, BallView
from explorer.ui.pages.shared.settings import has_axis_corners, norm_style

SPAN = SQUARE.span


@dataclass(frozen=True)
class SparsityView(BallView):
    t: float = setting(1.0, Number(0, 4))
    b2: float = setting(0.8, COEFFICIENT)


class Sparsity(BallTab[SparsityView]):
    title = tr("Where zeros occur")
    view = SparsityView

    def facts(self, view: SparsityView) -> dict[str, float]:
        return {"share": round(100 * zero_share(view.solved(view.p), SPAN))}

    def draw(self, view: SparsityView, context: Context) -> Block:
        # The regions do not depend on OLS, so they are kept while it moves.
        solved = replace(view.solved(view.p), coarse=context.moving not in ("", "ols"))
        theme = context.theme
        style, share = norm_style(view.p, theme), zero_share(solved, SPAN)
        traces = zero_regions(solved, SPAN, theme) + plane.meeting(solved, style, SQUARE, theme)
        said = _lesson(solved, style.label, share)
        figure = plane.plane_figure(traces, SQUARE, theme, names=(tr("OLS z₁"), tr("OLS z₂")))
        tally = layout.side(
            tag("p", "big", format_percent(share), data_testid="share", data_share=share),
            tag("p", "", tr("of this square ends with a zero", claim="share_label")),
            readout(solved.coef),
        )
        return layout.body(
            layout.display(
                said,
                [picture("sparsity", figure, said, ols_handle(solved.ols)), tally],
                arrangement="with-side",
            ),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                note=prose(
                    tr(
                        "Wherever the plane is coloured, an [OLS](ols) point there gives a "
                        "[sparse](sparse) answer. Drag OLS in and out of the colour."
                    )
                ),
            ),
            style.colour,
        )


def _lesson(fit: PlaneFit, norm: str, share: float) -> str:
    if fit.t == 0:
        return tr(
            "This budget leaves no room, so every OLS position ends at the origin.", claim="no_room"
        )
    if not has_axis_corners(fit.penalty):
        return tr(
            "The {norm} ball has no corner on an axis, so a zero needs OLS to lie exactly on a "
            "line. That has probability 0.",
            claim="no_corner",
            norm=norm,
        )
    if fit.penalty.is_cardinality and fit.t == 1:
        return tr(
            "Only one coefficient may stay, so every OLS position ends with a zero.",
            claim="one_stays",
        )
    if share == 0:
        return tr(
            "The {norm} ball is so large that no OLS position shown ends with a zero.",
            claim="ball_too_large",
            norm=norm,
        )
    return tr(
        "Each corner of the {norm} ball collects a whole region of OLS points, so an exact zero "
        "is no accident.",
        claim="corners_collect",
        norm=norm,
    )
