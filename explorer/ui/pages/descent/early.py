"""Steps on RSS alone, from zero, beside the path of the penalty that stopping early resembles."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from explorer.plotting import descent
from explorer.plotting.axes import Window
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty
from explorer.solver.penalty import Separable
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.solver.studies.descent import Descent, iterate
from explorer.text import format_point, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, ols_handle, picture, readout
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import CORRELATION, Choice
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.descent import view as shared
from explorer.ui.pages.shared.parameters import method_colours
from explorer.ui.pages.shared.settings import cached_plane_fit, rho_slider

_USUAL = Window(-0.5, 2.5, -0.75, 1.5)
_MOST_SHOWN = 100
_KINDS = {"ridge": tr("Gradient and ridge"), "lasso": tr("Stagewise and lasso")}


@dataclass(frozen=True)
class EarlyView(View):
    method: str = setting("ridge", Choice(tuple(_KINDS)))
    b1: float = setting(2.0, shared.PLACE)
    b2: float = setting(0.9, shared.PLACE)
    rho: float = setting(-0.6, CORRELATION)
    rate: float = setting(0.05, shared.RATE)
    step: int = setting(10, shared.STEP)

    @cached_property
    def descent(self) -> Descent:
        penalty = make_penalty(self.method)
        assert isinstance(penalty, Separable)
        return Descent(penalty, Gram(self.rho), (self.b1, self.b2), 0, self.rate)

    @property
    def stagewise(self) -> bool:
        """A penalty with a kink at zero moves one coefficient at a time, and so do its steps."""
        return self.descent.penalty.threshold(1) > 0

    @cached_property
    def route(self) -> Array:
        """The steps that are taken, and those that the slider could still add."""
        # RSS alone has no penalty's slope to add, which halves the time of a step.
        descent, most = self.descent, max(self.step, _MOST_SHOWN)
        algorithm = descent.stagewise if self.stagewise else lambda coef, _: descent.downhill(coef)
        return iterate(algorithm, np.zeros(2), most)

    @property
    def iterates(self) -> Array:
        return self.route[: self.step + 1]

    def strengths(self, steps: Array) -> Array:
        """The budget t = ηk that stagewise steps can spend, or else ridge's λ = 1/(2ηk)."""
        return self.rate * steps if self.stagewise else 1 / (2 * self.rate * steps)

    @cached_property
    def match(self) -> PlaneFit:
        strength = (
            self.strengths(np.array(float(self.step))) if self.step or self.stagewise else inf
        )
        problem = self.descent.penalty, self.descent.gram, self.descent.ols
        return cached_plane_fit(*problem, float(strength), budgeted=self.stagewise)

    @property
    def window(self) -> Window:
        return shared.plane_window(_USUAL, np.array(self.descent.ols), self.match.coef)


class Early(Page[EarlyView]):
    title = tr("Early stopping")
    view = EarlyView
    shares = shared.SHARED

    def sliders(self, view: EarlyView, context: Context) -> dict[str, Slider]:
        return by_name(
            shared.step_slider(view.step, _MOST_SHOWN),
            shared.rate_slider(view.rate, 0.3),
            rho_slider(view.rho, Scale.even(-0.95, 0.95, 0)),
        )

    def act(self, view: EarlyView, action: Action, context: Context) -> EarlyView:
        if action.name == "ols":
            moved = drag_target(action, view.descent.ols, context.window("early", view.window))
            b1, b2 = np.clip(moved, -10, 10).tolist()
            return replace(view, b1=b1, b2=b2)
        return super().act(view, action, context)

    def facts(self, view: EarlyView) -> dict[str, float]:
        return {"strength": view.match.strength}

    def draw(self, view: EarlyView, context: Context) -> Block:
        theme, match, iterates = context.theme, view.match, view.iterates
        style, window = theme.style(type(match.penalty)), context.window("early", view.window)
        steps = context.window("history", shared.history_window(window, view.step, _MOST_SHOWN))
        numbers = steps.right * np.linspace(0.01, 1, 60) ** 2
        solve = solve_budgeted if view.stagewise else solve_penalized
        points = np.tile(match.ols, (len(numbers), 1))
        matched = solve(match.penalty, match.gram, points, view.strengths(numbers)).coef
        said = _lesson(view)
        history = descent.history(
            iterates, np.column_stack([numbers, matched]), theme.ink, style.colour, steps, theme
        )
        pictures = [
            picture(
                "steps",
                descent.early_plane(
                    view.descent, iterates, view.route[view.step :], match, style, window, theme
                ),
                said,
                ols_handle(match.ols),
            ),
            picture("history", history, said),
        ]
        note = tr(
            "No penalty is used here. [Early stopping](early) ends the steps before they reach "
            "[OLS](ols), and that shrinks the coefficients much as a penalty would. The dashed "
            "curves are the penalty’s."
        )
        return layout.body(
            layout.display(said, pictures, readout(iterates[-1]), arrangement="lead"),
            layout.rail(
                controls.choice(tr("Method"), "method", _KINDS, view.method, method_colours(theme)),
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.play(tr("Take the steps"), "step")),
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(view: EarlyView) -> str:
    last, match = view.iterates[-1], view.match
    if shared.diverges(view.iterates, view.step, match.ols):
        return shared.divergence(view.rate)
    if not view.step:
        return tr(
            "Before the first step, both coefficients are 0, as under an infinite penalty.",
            claim="before_first_step",
        )
    stopped = ntr(
        "Stopping after {count} step gives {point}.",
        "Stopping after {count} steps gives {point}.",
        view.step,
        claim="stopped_at",
        point=format_point(last),
    )
    theirs = {"strength": match.strength, "point": format_point(match.coef)}
    if view.stagewise and (match.coef == match.ols).all():
        return sentences(
            stopped, tr("By now the lasso’s budget reaches OLS itself.", claim="budget_reached")
        )
    if view.stagewise:
        return sentences(
            stopped, tr("The lasso at t = {strength} gives {point}.", claim="like_lasso", **theirs)
        )
    return sentences(
        stopped, tr("Ridge at λ = {strength} gives {point}.", claim="like_ridge", **theirs)
    )
