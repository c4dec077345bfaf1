"""Five balls against the same loss ellipses."""

from dataclasses import dataclass, replace
from math import inf, isclose

from explorer.plotting import marks, plane
from explorer.plotting.axes import Window
from explorer.plotting.theme import Style, Theme, blend, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.shapes import ellipse
from explorer.text import coef_name, format_list, format_number, format_point
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, ols_handle, picture, sentence, table
from explorer.ui.kit.fields import Choice, DrawableNorm
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import setting
from explorer.ui.pages.balls.view import BallTab, BallView
from explorer.ui.pages.shared.settings import norm_style

NORMS = (4, 2, 1, 0.5)
Ball = tuple[PlaneFit, Style]


@dataclass(frozen=True)
class CompareView(BallView):
    p: float = setting(inf, DrawableNorm())
    layout: str = setting("apart", Choice(tuple(controls.LAYOUTS)))


class Compare(BallTab[CompareView]):
    title = "Five balls"
    view = CompareView
    window = Window(-2, 4, -1.9, 1.9)

    def draw(self, view: CompareView, context: Context) -> Block:
        theme, sliders = context.theme, self.sliders(view, context)
        balls = [(view.solved(p), _style(p, theme)) for p in NORMS]
        own = Style(f"your L{format_number(view.p)}", theme.muted, "2px,3px")
        balls.append((view.solved(view.p), own))
        if view.layout == "apart":
            panels = [self._alone(index, *ball, theme) for index, ball in enumerate(balls)]
        else:
            panels = [self._nested(balls, theme)]
        sliders["p"] = replace(sliders["p"], label="your norm p")
        return box(
            "body one-screen",
            box(
                "sliders",
                controls.choice("Layout", "layout", controls.LAYOUTS, view.layout),
                *(slider.block() for slider in sliders.values()),
            ),
            box(f"stage {view.layout}", *panels, box("side", _table(balls))),
            box(
                "caption",
                sentence(_lesson(balls[: len(NORMS)])),
                aside(
                    "Only p ≤ 1 has corners on the axes. Below 1 the ball is not convex, so Lp is "
                    "not a true norm. With correlation, the ratios can go either way."
                ),
            ),
        )

    def _alone(self, index: int, solved: PlaneFit, style: Style, theme: Theme) -> Block:
        traces = plane.meeting(solved, style, self.window, theme)
        title = f"{style.label}: {format_point(solved.coef)}"
        return picture(
            f"ball-{index}",
            plane.plane_figure(traces, self.window, theme, title, ("", "")),
            f"The ellipse touches the {style.label} ball at {format_point(solved.coef)}.",
            ols_handle(solved.ols, hint=not index),
        )

    def _nested(self, balls: list[Ball], theme: Theme) -> Block:
        traces, first = [], balls[0][0]
        for solved, style in balls:
            edge, fill = plane.outline(solved, self.window), tint(style.colour, 0.07)
            touching = ellipse(solved.gram, solved.ols, solved.coef)
            traces.append(marks.region("ball", edge, fill, style.colour, 2.5, style.dash))
            traces.append(marks.line("ellipse", touching, tint(theme.loss, 0.6), 1.25))
        for solved, style in balls:
            traces += plane.answer(solved, style, theme, named=False)
            traces.append(plane.edge_label(solved, style, self.window, theme))
        traces += plane.ols_point(first.ols, first.coef, theme)
        alt = "; ".join(f"{style.label} at {format_point(solved.coef)}" for solved, style in balls)
        figure = plane.plane_figure(traces, self.window, theme)
        return picture("nested", figure, f"The balls, nested: {alt}.", ols_handle(first.ols))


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
            "none" if ratio is None else format_number(ratio, 2),
        ]

    rows = [row(controls.keyed(style), solved.coef) for solved, style in balls]
    header = ["", "β₁", "β₂", "smaller ÷ larger"]
    return table(header, [row("OLS", balls[0][0].ols), *rows], "The answers")


def _lesson(balls: list[Ball]) -> str:
    """Balls that do the same thing share a clause."""
    groups: dict[tuple[str, str], list[str]] = {}
    for solved, style in balls:
        groups.setdefault(_effect(solved), []).append(style.label)
    clauses = (
        f"{format_list(names)} {verb}{'s' * (len(names) == 1)} {rest}"
        for (verb, rest), names in groups.items()
    )
    return "; ".join(clauses) + "."


def _effect(solved: PlaneFit) -> tuple[str, str]:
    before, after = _ratio(solved.ols), _ratio(solved.coef)
    if before is None or (solved.coef == solved.ols).all():
        return "hold", "OLS already, so nothing shrinks"
    if after is None:
        return "leave", "room only for zero"
    if after == before == 0:
        return "keep", "the zero that OLS already has"
    if after == 0:
        where = "" if solved.penalty.threshold(1) == 0 else ", at a corner"
        return "make", f"{coef_name(int(abs(solved.coef).argmin()))} exactly zero{where}"
    if isclose(before, after, rel_tol=1e-9):
        return "keep", "OLS’s own ratio"
    return ("even", "the coefficients out") if after > before else ("favour", "one coefficient")
