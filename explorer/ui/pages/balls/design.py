"""Design your own ball: drag its corners, and see which answers they attract."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.plotting.design import BALL_COLOUR, design_figure, meaning
from explorer.solver.arrays import Array
from explorer.solver.plane.loss import Gram
from explorer.solver.studies.hull import Hull, Touch, convex_hull
from explorer.text import InputError, format_percent, format_point, notation, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import (
    Block,
    aside,
    box,
    formula,
    handle,
    numbers,
    ols_handle,
    picture,
    readout,
    tag,
)
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, Pair, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.balls.view import COEFFICIENT
from explorer.ui.pages.shared.settings import rho_slider

_USUAL_REACH, _MOST_CORNERS, _FARTHEST = 2.6, 24, 50
# A dragged corner catches on an axis or a diagonal within this share of the axes' width.
_CATCH = 0.025
_SYMMETRY = {"on": tr("Symmetric"), "off": tr("Free")}


@dataclass(frozen=True)
class Preset:
    label: str
    corners: tuple[float, ...]
    formula: str


PRESETS = {
    "weighted": Preset(
        tr("Weighted lasso"), (1, 0, 0, 0.5, -1, 0, 0, -0.5), r"|\beta_1| + 2|\beta_2| \leq t"
    ),
    "fused": Preset(
        tr("Fused lasso"),
        (1, 0, 1, 1, 0, 1, -1, 0, -1, -1, 0, -1),
        r"|\beta_1| + |\beta_2| + |\beta_1 - \beta_2| \leq 2t",
    ),
    "sorted": Preset(
        tr("Sorted L1"),
        (1, 0, 0.75, 0.75, 0, 1, -0.75, 0.75, -1, 0, -0.75, -0.75, 0, -1, 0.75, -0.75),
        r"\max |\beta_j| + \min |\beta_j| / 3 \leq t",
    ),
    "positive": Preset(
        tr("Non-negative lasso"), (1, 0, 0, 1), r"\beta_1 + \beta_2 \leq t,\;\; \beta_j \geq 0"
    ),
}


@dataclass(frozen=True)
class DesignView(View):
    # x, y, x, y, … The ball is t times the convex hull of these points and the origin.
    corners: tuple[float, ...] = setting(
        PRESETS["sorted"].corners, Numbers(Number(-_FARTHEST, _FARTHEST), 2, 2 * _MOST_CORNERS)
    )
    # Whether a corner's opposite moves with it.
    symmetric: str = setting("on", Choice(tuple(_SYMMETRY)))
    t: float = setting(1.0, Number(0.1, 4))
    rho: float = setting(0.0, Number(-0.99, 0.99))
    b1: float = setting(2.0, COEFFICIENT)
    b2: float = setting(1.6, COEFFICIENT)

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = cls(**values)
        lopsided = len(view.corners) % 2 == 0 and bool(view.without_opposite)
        return replace(view, symmetric="off") if lopsided else view

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        if name == "symmetric" and text == "on":
            return view.with_points([*view.points, *((-x, -y) for x, y in view.without_opposite)])
        return view.with_points(view.points) if name == "corners" else view

    @property
    def points(self) -> list[Pair]:
        if len(self.corners) % 2:
            raise InputError(tr("Each corner needs two numbers, but the last has only one."))
        return list(zip(self.corners[::2], self.corners[1::2], strict=True))

    @property
    def without_opposite(self) -> list[Pair]:
        return [(x, y) for x, y in dict.fromkeys(self.points) if (-x, -y) not in self.points]

    def with_points(self, points: list[Pair]) -> Self:
        if len(points) > _MOST_CORNERS:
            raise InputError(tr("A ball can have at most {most} corners.", most=_MOST_CORNERS))
        corners = np.clip(points, -_FARTHEST, _FARTHEST).round(6) + 0.0
        return self.completed(
            {name: getattr(self, name) for name in self.kinds()}
            | {"corners": tuple(corners.ravel().tolist())}
        )

    @property
    def ols(self) -> Array:
        return np.array([self.b1, self.b2], float)

    @cached_property
    def placed(self) -> Array:
        """The user's points, at the size t. Any digits beyond nine decimals are left out."""
        return np.asarray((self.t * np.array(self.points, float)).round(9) + 0.0)

    @cached_property
    def hull(self) -> Hull:
        return Hull(convex_hull(np.vstack([self.placed, (0, 0)])), Gram(self.rho))

    @cached_property
    def is_corner(self) -> list[bool]:
        """For each of the user's points. Of those that coincide, the first is the corner."""
        corners, placed = self.hull.corners.tolist(), self.placed.tolist()
        return [at in corners and placed.index(at) == index for index, at in enumerate(placed)]

    @cached_property
    def touch(self) -> Touch:
        return self.hull.nearest(self.ols)

    @property
    def preset(self) -> str | None:
        own = {*self.points}
        return next(
            (
                name
                for name, each in PRESETS.items()
                if {*replace(self, corners=each.corners).points} == own
            ),
            None,
        )

    @property
    def window(self) -> Window:
        farthest = float(np.abs([*self.placed.flat, *self.ols]).max())
        reach = _USUAL_REACH if farthest <= _USUAL_REACH else round_up(1.05 * farthest)
        return Window(-reach, reach, -reach, reach)


class Design(Page[DesignView]):
    title = tr("Design your own")
    view = DesignView

    def sliders(self, view: DesignView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("t", tr("budget t"), Scale.even(0.2, 2.5, 1), view.t), rho_slider(view.rho)
        )

    def act(self, view: DesignView, action: Action, context: Context) -> DesignView:
        match action:
            case Action("preset", str(name)) if name in PRESETS:
                chosen = replace(view, corners=PRESETS[name].corners, symmetric="on")
                return chosen.with_points(chosen.points)
            case Action("ols"):
                moved = drag_target(
                    action, (view.b1, view.b2), context.window("design", view.window)
                )
                b1, b2 = np.clip(moved, COEFFICIENT.low, COEFFICIENT.high).tolist()
                return replace(view, b1=b1, b2=b2)
            case Action("add"):
                x, y = _new_corner(view)
                return view.with_points(
                    [*view.points, (x, y), *[(-x, -y)] * (view.symmetric == "on")]
                )
            case Action("tidy"):
                kept = [at for at, used in zip(view.points, view.is_corner, strict=True) if used]
                return view.with_points(kept or view.points[:1])
            case Action(name) if name in (
                names := [f"corner-{k}" for k in range(len(view.corners) // 2)]
            ):
                return _dragged(
                    view, names.index(name), action, context.window("design", view.window)
                )
        return super().act(view, action, context)

    def facts(self, view: DesignView) -> dict[str, float]:
        coef = view.touch.coef
        opposed = view.touch.corner is not None and meaning(coef) == "β₁ = −β₂"
        return {"coef1": coef[0], "coef2": coef[1], "opposed": opposed}

    def draw(self, view: DesignView, context: Context) -> Block:
        hull, touch, window = view.hull, view.touch, context.window("design", view.window)
        regions = [hull.region(index, window.right) for index in range(len(hull.corners))]
        idle, said = view.placed[~np.array(view.is_corner)], _lesson(view)
        figure = design_figure(hull, regions, idle, view.ols, touch.coef, window, context.theme)
        # The hint is on the corner that is farthest from OLS, where there is room for it.
        hinted = int((view.placed @ view.ols).argmin())
        grips = [
            handle(
                f"corner-{index}",
                at,
                tr("Corner {number}, at {point}", number=index + 1, point=format_point(at)),
                hint=tr("drag a corner") if index == hinted else None,
                look="" if index == hinted else "quiet",
            )
            for index, at in enumerate(view.placed)
        ]
        preset, sliders = view.preset, self.slider_blocks(view, context)
        labels, title = (
            {name: each.label for name, each in PRESETS.items()},
            tr("Balls that people use"),
        )
        idle_note = tr(
            "A point within the ball, on its edge or on another point is no corner, and does "
            "nothing.",
            claim="idle_points",
        )
        origin_note = tr("The ball always holds the origin, so it has a fixed corner there.")
        pinned = [0, 0] in hull.corners.tolist() and [0, 0] not in view.placed.tolist()
        notes = [idle_note] * bool(len(idle)) + [origin_note] * pinned
        room = len(view.points) <= _MOST_CORNERS - 2
        return layout.body(
            layout.display(
                said,
                [picture("design", figure, said, *grips, ols_handle(view.ols))],
                readout(touch.coef),
                numbers(_shares(hull)),
                tag("p", "objective", formula(PRESETS[preset].formula)) if preset else None,
            ),
            layout.rail(
                controls.titled(title, controls.choice(title, "preset", labels, preset)),
                controls.choice(tr("Opposite corners"), "symmetric", _SYMMETRY, view.symmetric),
                box(
                    "buttons",
                    controls.button(tr("Add a corner"), "add", disabled=None if room else ""),
                    controls.button(tr("Keep only the corners"), "tidy") if len(idle) else None,
                ),
                sliders["t"],
                more=[sliders["rho"]],
                note=aside(sentences(*notes))
                if notes
                else prose(
                    tr(
                        "Each colour holds the [OLS](ols) points whose answer is one corner of "
                        "the [ball](ball). A sharper corner collects more. To remove a corner, "
                        "drag it inside."
                    )
                ),
            ),
            BALL_COLOUR,
        )


def _dragged(view: DesignView, index: int, action: Action, window: Window) -> DesignView:
    x, y = drag_target(action, (view.placed[index, 0], view.placed[index, 1]), window)
    # The arrow keys are exact already, and could not leave a line that caught them.
    if action.point:
        catch, size = _CATCH * window.width, round((abs(x) + abs(y)) / 2, 3)
        if min(abs(x), abs(y)) < catch:
            x, y = (0.0, y) if abs(x) < abs(y) else (x, 0.0)
        elif abs(abs(x) - abs(y)) < 2 * catch:
            x, y = float(np.copysign(size, x)), float(np.copysign(size, y))
    points, (old_x, old_y) = view.points, view.points[index]
    opposites = [k for k, at in enumerate(points) if at == (-old_x, -old_y) and k != index]
    if view.symmetric == "on" and opposites:
        points[opposites[0]] = (-x / view.t, -y / view.t)
    points[index] = (x / view.t, y / view.t)
    return view.with_points(points)


def _new_corner(view: DesignView) -> Pair:
    """A little outside the middle of the longest edge."""
    start = view.hull.corners / view.t
    run = np.roll(start, -1, axis=0) - start
    edge = int(np.hypot(*run.T).argmax())
    outwards = run[edge, ::-1] * (1, -1) / 8 if run.any() else (1, 0)
    x, y = (start[edge] + run[edge] / 2 + outwards).round(3).tolist()
    return x, y


def _lesson(view: DesignView) -> str:
    touch, means = view.touch, meaning(view.touch.coef)
    if touch.inside:
        return tr("OLS is already inside the ball, so nothing shrinks.", claim="inside_own_ball")
    if len(view.hull.corners) == 1:
        return tr(
            "Every corner is at the origin, so the ball allows only zero.", claim="only_the_origin"
        )
    if touch.corner is not None and means:
        return tr(
            "Corners attract answers: the ellipse touches this one, so {equation} exactly.",
            claim="corner_means",
            equation=notation(means.replace(" ", "\N{NO-BREAK SPACE}")),
        )
    if touch.corner is not None:
        return tr(
            "Corners attract answers: the ellipse touches this one, which fixes the ratio of β₂ "
            "to β₁.",
            claim="corner_ratio",
        )
    if len(view.hull.corners) == 2:
        return tr(
            "The corners lie on one line, so the ball is a segment, and the answer slides along "
            "it.",
            claim="segment_ball",
        )
    if means in ("β₁ = 0", "β₂ = 0"):
        return tr(
            "The ellipse touches the ball on an axis, so {equation} exactly.",
            claim="edge_on_axis",
            equation=notation(means),
        )
    return tr(
        "No corner collects this OLS point, so the ellipse touches a flat edge.", claim="own_edge"
    )


def _shares(hull: Hull) -> str:
    """Far away, since a corner that is pulled out leaves less of its region within the axes."""

    def share(*meanings: str) -> str:
        chosen = (index for index, at in enumerate(hull.corners) if meaning(at) in meanings)
        return format_percent(round(sum(map(hull.share, chosen)), 9))

    return tr(
        "of far OLS points, {zero} give a zero, {equal} give β₁ = β₂, and {opposite} give β₁ = −β₂",
        claim="corner_shares",
        zero=share("β₁ = 0", "β₂ = 0", "β₁ = β₂ = 0"),
        equal=share("β₁ = β₂"),
        opposite=share("β₁ = −β₂"),
    )
