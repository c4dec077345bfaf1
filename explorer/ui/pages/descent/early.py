"""Steps on RSS alone, from zero, beside the path of the penalty that stopping early resembles."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf

import numpy as np

from explorer.plotting import descent
from explorer.plotting.axes import Window, round_up
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty
from explorer.solver.penalty import Separable
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.studies.descent import Descent, iterate
from explorer.text import format_point, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, ols_handle, picture, readout
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.fields import CORRELATION, Choice, Numbers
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
    # The coefficients that made the data. OLS misses them by the noise.
    truth: tuple[float, ...] = setting((1.3, 0.1), Numbers(shared.PLACE, 2, 2))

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

    @cached_property
    def errors(self) -> tuple[Array, Array]:
        """Along the route: RSS above OLS's, and the same error on new y with as much noise."""
        distance, ols, truth = (
            self.descent.gram.distance,
            np.array(self.descent.ols),
            np.array(self.truth),
        )
        return distance(self.route, ols) ** 2, distance(self.route, truth) ** 2 + distance(
            ols, truth
        ) ** 2

    @property
    def best_step(self) -> int | None:
        """The step with the least test error, if training on to the end does clearly worse."""
        training, test = self.errors
        turns = test[-1] > 1.1 * test.min() + 1e-9 and training[-1] < training[0]
        return int(test.argmin()) if turns else None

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
        return shared.plane_window(
            _USUAL, np.array(self.descent.ols), np.array(self.truth), self.match.coef
        )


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
        if action.name == "truth" and action.text is None:
            window = context.window("early", view.window)
            moved = drag_target(action, (view.truth[0], view.truth[1]), window)
            return replace(view, truth=tuple(np.clip(moved, -10, 10).tolist()))
        return super().act(view, action, context)

    def facts(self, view: EarlyView) -> dict[str, float]:
        return {"strength": view.match.strength}

    def draw(self, view: EarlyView, context: Context) -> Block:
        theme, match, iterates = context.theme, view.match, view.iterates
        style, window = theme.style(type(match.penalty)), context.window("early", view.window)
        (training, test), said, last = view.errors, _lesson(view), len(iterates) - 1
        top = round_up(max(1.05 * test[0], 1.05 * training[0], 0.1))
        steps = shared.history_window(window, view.step, _MOST_SHOWN)
        steps = context.window("errors", steps._replace(bottom=-top / 30, top=top))
        truth, later = np.array(view.truth), view.route[view.step :]
        stopped = ntr(
            "Stopping after {count} step gives {point}.",
            "Stopping after {count} steps gives {point}.",
            last,
            claim="stopped_at",
            point=format_point(iterates[-1]),
        )
        pictures = [
            picture(
                "steps",
                descent.early_plane(
                    view.descent, iterates, later, truth, match, style, window, theme
                ),
                stopped,
                ols_handle(match.ols),
                handle(
                    "truth",
                    truth,
                    tr("The true coefficients, {point}", point=format_point(truth)),
                    look="quiet",
                ),
                called=tr("Steps"),
            ),
            picture(
                "errors",
                descent.errors_figure(training, test, last, view.best_step, steps, theme),
                tr("The training error and the test error after each step."),
                called=tr("Errors"),
            ),
        ]
        note = tr(
            "No penalty is used here. [Early stopping](early) ends the steps before they reach "
            "[OLS](ols), which misses the truth by the noise. In practice, held-out observations "
            "tell when to stop."
        )
        return layout.body(
            layout.display(said, pictures, readout(iterates[-1]), _numbers(view)),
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
        return shared.divergence()
    if not view.step:
        return tr(
            "Before the first step, both coefficients are 0, as under an infinite penalty.",
            claim="before_first_step",
        )
    size = np.hypot(*match.ols)
    if np.hypot(*(last - match.ols)) <= 0.05 * size:
        said = tr(
            "By now the steps have all but reached OLS, so stopping shrinks almost nothing.",
            claim="reached_ols",
        )
    elif np.hypot(*(last - match.coef)) > 0.3 * size or np.hypot(*last) > size:
        return tr("These steps are too long to follow the penalty’s path.", claim="too_long")
    elif view.stagewise:
        said = tr(
            "Stopping early shrinks the coefficients much as the lasso does.", claim="like_lasso"
        )
    else:
        said = tr("Stopping early shrinks the coefficients much as ridge does.", claim="like_ridge")
    turns = tr("Training too long raises the test error.", claim="test_turns")
    return sentences(said, turns if view.best_step is not None else None)


def _numbers(view: EarlyView) -> Block:
    theirs = {"strength": view.match.strength, "point": format_point(view.match.coef)}
    best = view.best_step
    return numbers(
        tr("the lasso at t = {strength}: {point}", claim="lasso_at", **theirs)
        if view.stagewise
        else tr("ridge at λ = {strength}: {point}", claim="ridge_at", **theirs),
        None if best is None else tr("best stop: step {step}", claim="best_stop", step=best),
    )
