"""The sparsity map: which OLS positions end with an exact zero."""

from dataclasses import dataclass, replace

from explorer.plotting import plane
from explorer.plotting.sparsity import zero_regions, zero_share
from explorer.solver.plane.fit import PlaneFit
from explorer.text import format_number, format_percent
from explorer.ui.kit.blocks import Block, aside, box, ols_handle, picture, readout, sentence, tag
from explorer.ui.kit.fields import Number
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import COEFFICIENT, BallTab, BallView
from explorer.ui.pages.shared.settings import norm_style

SPAN = BallTab.window.span


@dataclass(frozen=True)
class SparsityView(BallView):
    t: float = setting(1.0, Number(0, 4))
    b2: float = setting(0.8, COEFFICIENT)


class Sparsity(BallTab[SparsityView]):
    title = "Sparsity map"
    view = SparsityView

    def draw(self, view: SparsityView, context: Context) -> Block:
        # The regions do not depend on OLS, so they are kept while it moves.
        solved = replace(view.solved(view.p), coarse=context.moving not in ("", "ols"))
        theme = context.theme
        style, share = norm_style(view.p, theme), zero_share(solved, SPAN)
        traces = zero_regions(solved, SPAN, theme) + plane.meeting(
            solved, style, self.window, theme
        )
        said = _lesson(solved, style.label, share)
        figure = plane.plane_figure(traces, self.window, theme, names=("OLS z₁", "OLS z₂"))
        return box(
            "body one-screen",
            self.slider_row(view, context),
            box(
                "stage with-side",
                picture("sparsity", figure, said, ols_handle(solved.ols)),
                box(
                    "side",
                    tag(
                        "p",
                        "headline",
                        format_percent(share),
                        data_testid="share",
                        data_share=share,
                    ),
                    sentence(said),
                    aside(
                        "Drag OLS in and out of the colour, and watch the answer:"
                        if 0 < share < 1
                        else None
                    ),
                    readout(solved.coef),
                ),
            ),
            style=f"--accent: {style.colour}",
        )


def _lesson(solved: PlaneFit, name: str, share: float) -> str:
    if solved.t == 0:
        return "With no budget, every OLS position ends at the origin."
    if solved.penalty.threshold(1) == 0:
        return (
            f"The {name} ball has no corner on an axis, so a zero needs OLS to lie exactly on one "
            "of two lines. That has probability 0."
        )
    if solved.penalty.is_cardinality and solved.t == 1:
        return "Only one coefficient may stay, so every OLS position ends with a zero."
    if share == 0:
        return f"The {name} ball is so large that no OLS position shown ends with a zero."
    return (
        f"Of the OLS positions shown, {format_percent(share)} end with an exact zero under "
        f"{name} at t = {format_number(solved.t)}: each corner collects a whole region."
    )
