"""Five balls against the same loss ellipses."""

from dataclasses import dataclass, replace
from math import inf, isclose

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Window
from explorer.plotting.theme import Style, Theme, blend, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.shapes import ellipse
from explorer.text import (
    coef_name,
    format_list,
    format_number,
    format_point,
    notation,
    ntr,
    sentences,
    tr,
)
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, ols_handle, picture, table
from explorer.ui.kit.fields import Choice, DrawableNorm
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import BallTab, BallView
from explorer.ui.pages.shared.settings import has_axis_corners, norm_style

NORMS = (0.5, 1, 2, 4)
_CLOSE, _WIDE = Window(-1.7, 3.25, -1.95, 1.95), Window(-4.3, 4.3, -4.3, 4.3)
Ball = tuple[PlaneFit, Style]


@dataclass(frozen=True)
class CompareView(BallView):
    p: float = setting(inf, DrawableNorm())
    layout: str = setting("apart", Choice(tuple(controls.LAYOUTS)))


class Compare(BallTab[CompareView]):
    title = tr("Five balls")
    view = CompareView

    def window(self, view: CompareView, context: Context) -> Window:
        """Close up, unless a link or another tab has put OLS beyond that."""
        close = _CLOSE.holds(np.array([view.b1, view.b2]))
        return context.window("balls", _CLOSE if close else _WIDE)

    def act(self, view: CompareView, action: Action, context: Context) -> CompareView:
        moved = super().act(view, action, context)
        return replace(moved, b1=min(max(moved.b1, -4), 4), b2=min(max(moved.b2, -4), 4))

    def draw(self, view: CompareView, context: Context) -> Block:
        theme, sliders, window = (
            context.theme,
            self.sliders(view, context),
            self.window(view, context),
        )
        balls = [(view.solved(p), _style(p, theme)) for p in NORMS]
        own = Style(tr("your L{p}", claim="own_norm", p=float(view.p)), theme.muted, "2px,3px")
        balls.append((view.solved(view.p), own))
        apart = view.layout == "apart"
        if apart:
            panels = [_alone(index, *ball, window, theme) for index, ball in enumerate(balls)]
        else:
            panels = [_nested(balls, window, theme)]
        sliders["p"] = replace(sliders["p"], label=tr("your norm p"))
        return layout.body(
            layout.display(
                _lesson(balls[: len(NORMS)]),
                [*panels, layout.side(_table(balls))],
                arrangement="grid" if apart else "with-side",
            ),
            layout.rail(
                controls.choice(tr("Layout"), "layout", controls.LAYOUTS, view.layout),
                *(sliders[name].block() for name in ("t", "rho", "p")),
                note=prose(
                    tr(
                        "Each [norm](norm) has its own [ball](ball), and only p ≤ 1 has corners "
                        "on the axes. Below 1 the ball is not [convex](convex), so Lp is not a "
                        "true norm. The ratio is the smaller coefficient over the larger."
                    )
                ),
            ),
        )


def _alone(index: int, fit: PlaneFit, style: Style, window: Window, theme: Theme) -> Block:
    traces, at = plane.meeting(fit, style, window, theme), format_point(fit.coef)
    title = tr("{method}: {point}", claim="meeting_point", method=style.label, point=at)
    figure = plane.plane_figure(traces, window, theme, title, posed_title=style.label, compact=True)
    alt = tr(
        "{norm}: the ellipse touches the ball at {point}.",
        claim="touching_ball",
        norm=style.label,
        point=at,
    )
    return picture(f"ball-{index}", figure, alt, ols_handle(fit.ols, hint=not index))


def _nested(balls: list[Ball], window: Window, theme: Theme) -> Block:
    traces, first = [], balls[0][0]
    for fit, style in balls:
        edge, fill = plane.outline(fit, window), tint(style.colour, 0.07)
        touching = ellipse(fit.gram, fit.ols, fit.coef)
        ball = marks.region("ball", edge, fill, style.colour, 2.5, style.dash)
        traces += marks.given(*marks.of(style, ball))
        traces.append(marks.line("ellipse", touching, tint(theme.loss, 0.6), 1.25))
    for fit, style in balls:
        traces += plane.answer(fit, style, theme, named=False)
        traces += marks.given(plane.edge_label(fit, style, window, theme))
    traces += plane.ols_point(first.ols, first.coef, theme)
    figure = plane.plane_figure(traces, window, theme)
    alt = tr("The five balls, nested, each with the ellipse that touches it.")
    return picture("nested", figure, alt, ols_handle(first.ols))


def _style(p: float, theme: Theme) -> Style:
    """Two of the fixed balls are Lp: the pinched one is told apart by a deeper shade."""
    style = norm_style(p, theme)
    return (
        replace(style, colour=blend(style.colour, theme.ink, 0.5), dash="solid") if p < 1 else style
    )


def _ratio(coef: Array) -> float | None:
    """The smaller coefficient over the larger, in size."""
    small, large = sorted(abs(coef))
    return small / large if large else None


def _table(balls: list[Ball]) -> Block:
    def row(name: Block | str, coef: Array) -> list[Block | str]:
        ratio = _ratio(coef)
        return [
            name,
            *map(format_number, coef),
            tr("none") if ratio is None else format_number(ratio, 2),
        ]

    rows = [row(controls.keyed(style), solved.coef) for solved, style in balls]
    header = ["", notation("β₁"), notation("β₂"), tr("ratio")]
    return table(
        header, [row(tr("OLS"), balls[0][0].ols), *rows], tr("The answers", claim="answers")
    )


def _lesson(balls: list[Ball]) -> str:
    """Balls that do the same thing share a sentence."""
    groups: dict[tuple[str, int], list[str]] = {}
    for fit, style in balls:
        groups.setdefault(_effect(fit), []).append(style.label)
    return sentences(*(_said(*effect, names) for effect, names in groups.items()))


def _effect(fit: PlaneFit) -> tuple[str, int]:
    """What the ball does to OLS, and which coefficient it zeroes, if that is what it does."""
    before, after = _ratio(fit.ols), _ratio(fit.coef)
    if before is None or (fit.coef == fit.ols).all():
        return "inside", 0
    if after is None:
        return "origin", 0
    if after == before == 0:
        return "stays zero", 0
    if after == 0:
        return "corner" if has_axis_corners(fit.penalty) else "zero", int(abs(fit.coef).argmin())
    if isclose(before, after, rel_tol=1e-9):
        return "same", 0
    return "evens" if after > before else "favours", 0


def _said(effect: str, zero: int, names: list[str]) -> str:
    n, words = len(names), {"balls": format_list(names), "coef": coef_name(zero)}
    match effect:
        case "inside":
            return ntr(
                "{balls} already contains OLS.",
                "{balls} already contain OLS.",
                n,
                claim="contains_ols",
                **words,
            )
        case "origin":
            return ntr(
                "{balls} allows only zero.",
                "{balls} allow only zero.",
                n,
                claim="only_zero",
                **words,
            )
        case "stays zero":
            return ntr(
                "{balls} keeps OLS’s own zero.",
                "{balls} keep OLS’s own zero.",
                n,
                claim="keeps_zero",
                **words,
            )
        case "corner":
            return ntr(
                "{balls} makes {coef} exactly zero, at a corner.",
                "{balls} make {coef} exactly zero, at a corner.",
                n,
                claim="corner_zero",
                **words,
            )
        case "zero":
            return ntr(
                "{balls} happens to give {coef} = 0.",
                "{balls} happen to give {coef} = 0.",
                n,
                claim="chance_zero",
                **words,
            )
        case "same":
            return ntr(
                "{balls} keeps OLS’s own ratio.",
                "{balls} keep OLS’s own ratio.",
                n,
                claim="keeps_ratio",
                **words,
            )
        case "evens":
            return ntr(
                "{balls} evens the coefficients out.",
                "{balls} even the coefficients out.",
                n,
                claim="evens_out",
                **words,
            )
    return ntr(
        "{balls} favours one coefficient.",
        "{balls} favour one coefficient.",
        n,
        claim="favours_larger",
        **words,
    )
