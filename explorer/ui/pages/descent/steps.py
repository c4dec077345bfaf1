"""Gradient, proximal and coordinate steps on the plane."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from explorer.plotting import descent, marks, plane
from explorer.plotting.axes import Window
from explorer.plotting.theme import Theme
from explorer.solver.arrays import Array
from explorer.solver.penalty import Separable
from explorer.solver.plane.loss import Gram
from explorer.solver.studies.descent import Descent, iterate
from explorer.text import InputError, coef_name, format_point, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, formula, handle, numbers, picture, readout, tag
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import CORRELATION, Choice, Number, Numbers
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.descent import view as shared
from explorer.ui.pages.shared.parameters import offered
from explorer.ui.pages.shared.settings import Method, cached_plane_fit, rho_slider

_USUAL = Window(-1.5, 2.5, -1, 2.5)
_MOST_SHOWN = 30
# More proximal steps than this, each in two halves, would hide the route.
_MOST_HALVED = 4
_ALGORITHMS = {
    "gradient": tr("Gradient"),
    "proximal": tr("Proximal"),
    "coordinate": tr("Coordinate"),
}
_RULES = {
    "gradient": r"\beta \leftarrow \beta - \eta\,\nabla(\mathrm{RSS} + \lambda P)",
    "proximal": r"\beta \leftarrow \mathrm{prox}_{\eta\lambda P}"
    r"(\beta - \eta\,\nabla \mathrm{RSS})",
    "coordinate": r"\beta_j \leftarrow \mathrm{prox}_{\lambda P/2}"
    r"(\beta_j - \partial_j \mathrm{RSS}/2)",
}
_NOTES = {
    "gradient": tr(
        "[Gradient descent](gradient) steps straight downhill, by the slope times the [learning "
        "rate](rate). With ridge’s penalty, that is [weight decay](decay)."
    ),
    "proximal": tr(
        "A [proximal step](proximal) goes downhill on RSS alone, and then applies the penalty’s "
        "prox. "
        "That is its [shrinkage function](map), which can land on exactly zero."
    ),
    "coordinate": tr(
        "[Coordinate descent](coordinate) gives one coefficient its best value while the other "
        "stays, and then they change places."
    ),
}


def _stepped() -> list[str]:
    """The methods whose penalty has a term for each coefficient, which is the same at every λ."""
    return [name for name, kind in offered().items() if issubclass(kind, Separable)]


@dataclass(frozen=True)
class StepsView(Method):
    method: str = setting("lasso", Choice(_stepped))
    algorithm: str = setting("proximal", Choice(tuple(_ALGORITHMS)))
    lam: float = setting(1.5, Number(0, 1000))
    b1: float = setting(2.0, shared.PLACE)
    b2: float = setting(0.9, shared.PLACE)
    rho: float = setting(-0.6, CORRELATION)
    start: tuple[float, ...] = setting((-1.0, 2.0), Numbers(shared.PLACE, 2, 2))
    rate: float = setting(0.2, shared.RATE)
    step: int = setting(12, shared.STEP)

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        gradientless = view.algorithm == "gradient" and not view.penalty.convex
        return replace(view, algorithm="proximal") if gradientless else view

    @cached_property
    def descent(self) -> Descent:
        if not isinstance(self.penalty, Separable):
            raise InputError(tr("These steps need a finite p, which has a term for each β."))
        if self.algorithm == "gradient" and not self.penalty.convex:
            raise InputError(tr("Gradient steps need a convex penalty. Proximal steps do not."))
        return Descent(self.penalty, Gram(self.rho), (self.b1, self.b2), self.lam, self.rate)

    @cached_property
    def iterates(self) -> Array:
        return iterate(getattr(self.descent, self.algorithm), np.array(self.start), self.step)

    @property
    def answer(self) -> Array:
        ols = (self.b1, self.b2)
        return cached_plane_fit(self.penalty, Gram(self.rho), ols, self.lam, budgeted=False).coef

    @property
    def window(self) -> Window:
        ols = np.array([self.b1, self.b2])
        # Coordinate steps never overshoot, so the axes can hold them all.
        route = self.iterates if self.algorithm == "coordinate" else [np.array(self.start)]
        return shared.plane_window(_USUAL, ols, self.answer, *route)


class Steps(Page[StepsView]):
    title = tr("Step by step")
    view = StepsView
    shares = shared.SHARED

    def sliders(self, view: StepsView, context: Context) -> dict[str, Slider]:
        own = view.parameter_sliders()
        if "p" in own:
            own["p"] = replace(own["p"], scale=Scale.even(0.2, 4, 1, 2))
        return own | by_name(
            shared.step_slider(view.step, _MOST_SHOWN),
            *[shared.rate_slider(view.rate, 1.0)] * (view.algorithm != "coordinate"),
            lam_slider(Scale.even(0, 5), view.lam, Fitted((view.penalty,))),
            rho_slider(view.rho, Scale.even(-0.95, 0.95, 0)),
            Slider("b1", tr("OLS z₁"), Scale.even(*_USUAL[:2]), view.b1),
            Slider("b2", tr("OLS z₂"), Scale.even(*_USUAL[2:]), view.b2),
        )

    def act(self, view: StepsView, action: Action, context: Context) -> StepsView:
        if action.name == "start" and action.text is None:
            window = context.window("steps", view.window)
            moved = drag_target(action, (view.start[0], view.start[1]), window)
            return replace(view, start=tuple(np.clip(moved, -10, 10).tolist()))
        return super().act(view, action, context)

    def facts(self, view: StepsView) -> dict[str, float]:
        last = view.iterates[-1]
        return {
            "next1": view.descent.proximal(np.array(view.start), 0)[0],
            "downhill1": view.descent.downhill(np.array(view.start))[0],
            "distance": float(np.hypot(*(last - view.answer))),
        }

    def draw(self, view: StepsView, context: Context) -> Block:
        theme, sliders = context.theme, self.slider_blocks(view, context)
        window, style = context.window("steps", view.window), view.style(theme)
        said = _lesson(view)
        steps = context.window("history", shared.history_window(window, view.step, _MOST_SHOWN))
        history = descent.history(view.iterates, view.answer, style.colour, steps, theme)
        label = tr("The start, at {point}", point=format_point(view.start))
        progress = ntr(
            "After {count} step, β is {point}.",
            "After {count} steps, β is {point}.",
            len(view.iterates) - 1,
            claim="after_steps",
            point=format_point(view.iterates[-1]),
        )
        goal = numbers(tr("the minimum: {point}", claim="minimum", point=format_point(view.answer)))
        pictures = [
            picture(
                "steps",
                plane.plane_figure(
                    _traces(view, window, theme), window, theme, tr("Contours of RSS + λP")
                ),
                said,
                handle("start", view.start, label, hint=tr("drag me")),
                called=tr("Steps"),
            ),
            picture("history", history, progress, called=tr("Coefficients")),
        ]
        algorithms = {
            name: title
            for name, title in _ALGORITHMS.items()
            if name != "gradient" or view.penalty.convex
        }
        rare = [sliders.pop(name) for name in ("rho", "b1", "b2")]
        rule = tag("p", "objective", formula(_RULES[view.algorithm]))
        return layout.body(
            layout.display(
                said, pictures, readout(view.iterates[-1]), goal, rule, arrangement="lead"
            ),
            layout.rail(
                controls.choice(tr("Algorithm"), "algorithm", algorithms, view.algorithm),
                view.method_choice(theme),
                *sliders.values(),
                box("buttons", controls.play(tr("Take the steps"), "step")),
                more=rare,
                note=prose(_NOTES[view.algorithm]),
            ),
            style.colour,
        )


def _traces(view: StepsView, window: Window, theme: Theme) -> list[marks.Trace]:
    style, iterates = view.style(theme), view.iterates
    proximal = view.algorithm == "proximal"
    first = iterates[: _MOST_HALVED + 1]
    downhill = view.descent.downhill(first[:-1])
    return [
        *marks.given(descent.objective_contours(view.descent, window, theme)),
        *(descent.halves(first, downhill, window, style.colour, theme) if proximal else ()),
        *descent.route(iterates, window, style.colour, theme, 1.25 if proximal else 2.5),
        *descent.target(view.answer, tr("the minimum"), "bottom left", style, theme),
        *marks.given(
            marks.dots("start", iterates[0], theme.ink, 13, theme.paper),
            marks.labels(iterates[0], tr("start"), theme.ink, size=16, clearance=20, bold=True),
        ),
    ]


def _lesson(view: StepsView) -> str:
    iterates, answer = view.iterates, view.answer
    if shared.diverges(iterates, view.step, answer):
        return shared.divergence()
    if _is_trapped(view):
        return tr(
            "The penalty is not convex, and the steps have come to rest at a local minimum, away "
            "from the global one.",
            claim="trapped",
        )
    moves = np.diff(iterates, axis=0)
    if view.step > 5 and moves[-1] @ moves[-2] < -max(0.95 * moves[-3] @ moves[-3], 1):
        return tr("The learning rate is too large, so the steps overshoot.", claim="overshoots")
    return sentences(_each_step(view), _about_zero(view))


def _each_step(view: StepsView) -> str:
    if view.algorithm == "coordinate":
        return tr(
            "Each step gives one coefficient its best value, while the other stays.",
            claim="coordinate_step",
        )
    if not view.lam:
        return tr(
            "With no penalty, each step goes downhill on RSS, towards OLS.", claim="plain_step"
        )
    if view.algorithm == "proximal":
        return tr(
            "Each step goes downhill on RSS, and then applies the penalty’s prox.",
            claim="proximal_step",
        )
    if view.penalty.norm == 2:
        return tr(
            "Ridge’s penalty makes each step pull β towards zero by a fixed share: this is weight "
            "decay.",
            claim="decay_step",
        )
    return tr("Each step goes against the gradient of RSS + λP.", claim="gradient_step")


def _is_trapped(view: StepsView) -> bool:
    """Nearly still, and on other axes than the answer. A convex problem has no such place."""
    if view.penalty.convex or view.step < 3:
        return False
    stride = 1 if view.algorithm == "coordinate" else 2 * view.rate
    still = np.abs(np.diff(view.iterates[-3:], axis=0)).max() < 0.005 * stride
    last, answer = view.iterates[-1], view.answer
    worse = view.descent.objective(last) > view.descent.objective(answer) + 1e-3
    return bool(still and worse and ((last == 0) != (answer == 0)).any())


def _about_zero(view: StepsView) -> str | None:
    if view.answer.all() or not (view.step and view.lam and view.penalty.threshold(view.lam)):
        return None
    index = int(np.flatnonzero(view.answer == 0)[-1])
    values, name = view.iterates[1:, index], coef_name(index)
    if view.algorithm != "gradient":
        lands = tr("The threshold puts {coef} at exactly 0.", claim="lands_on_zero", coef=name)
        return lands if values[-1] == 0 else None
    if values.all() and (np.diff(np.sign(values)) != 0).sum() >= 2:
        return tr(
            "{coef} keeps jumping over the kink, and never lands on 0.", claim="crossing", coef=name
        )
    return None
