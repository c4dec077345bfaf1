"""A noisy signal of steps: the lasso on its differences keeps the edges, and ridge blurs them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from explorer.plotting.axes import Window
from explorer.plotting.structured import differences_figure, steps_figure
from explorer.solver.arrays import Array
from explorer.solver.studies.structured import squared_variation, total_variation
from explorer.text import tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, formula, numbers, picture, tag
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import Number, Numbers
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.points import round_range
from explorer.ui.pages.shared.samples import SEED, next_seed
from explorer.ui.pages.shared.settings import norm_style

_LENGTH, _LOW, _HIGH = 60, -1.0, 5.0
_VALUE = Number(-1e6, 1e6)
_LAMS = Scale(((0, 0), (0.05, 0.05), (1, 100)), geometric=True)


def _signal(seed: int) -> tuple[float, ...]:
    """Four levels, by turns low and high, under noise."""
    random = np.random.default_rng(seed)
    edges = np.array([0, 15, 30, 45, _LENGTH]) + np.pad(random.integers(-4, 5, 3), 1)
    levels = np.array([0, 2.5, 0, 2.5]) + random.uniform(0, 1.2, 4)
    y = levels.repeat(np.diff(edges)) + 0.25 * random.standard_normal(_LENGTH)
    return tuple((y.round(2) + 0.0).tolist())


@dataclass(frozen=True)
class StepsView(View):
    y: tuple[float, ...] = setting(_signal(0), Numbers(_VALUE, 2, 200))
    lam: float = setting(4.0, Number(0, 1e6))
    # The last signal that was drawn. In a link without `y`, it draws one.
    seed: int = setting(0, SEED)

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        return cls(**{"y": _signal(values.get("seed", 0)), **values})

    @cached_property
    def answer(self) -> Array:
        return total_variation(np.array(self.y, float), self.lam)

    @property
    def jumps(self) -> int:
        return int(np.count_nonzero(np.diff(self.answer)))

    @property
    def window(self) -> Window:
        low, high = min(self.y), max(self.y)
        heights = (_LOW, _HIGH) if low >= _LOW and high <= _HIGH else round_range(low, high)
        return Window(0, len(self.y) + 1, *heights)


class Steps(Page[StepsView]):
    title = tr("A signal of steps")
    view = StepsView

    def sliders(self, view: StepsView, context: Context) -> dict[str, Slider]:
        return by_name(lam_slider(_LAMS, view.lam, Fitted(())))

    def act(self, view: StepsView, action: Action, context: Context) -> StepsView:
        match action:
            case Action("draw", point=(_, _) as point):
                x, height = context.window("signal", view.window).clamp(point)
                # The brush is wide enough that a quick stroke leaves no gaps.
                under = np.abs(np.arange(1, len(view.y) + 1) - x) <= max(len(view.y) / 40, 0.5)
                height = np.clip(float(f"{height:.3g}"), _VALUE.low, _VALUE.high)
                return replace(view, y=tuple(np.where(under, height, view.y).tolist()))
            case Action("sample"):
                return replace(view, seed=next_seed(view.seed), y=_signal(next_seed(view.seed)))
        return super().act(view, action, context)

    def facts(self, view: StepsView) -> dict[str, float]:
        return {"jumps": view.jumps}

    def draw(self, view: StepsView, context: Context) -> Block:
        theme, y, said = context.theme, np.array(view.y, float), _lesson(view)
        l1, l2, blurred = norm_style(1, theme), norm_style(2, theme), squared_variation(y, view.lam)
        window = context.window("signal", view.window)
        counted = tr(
            "differences that are not zero: {jumps} of {all}",
            claim="jump_count",
            jumps=view.jumps,
            all=len(y) - 1,
        )
        differences = differences_figure(
            view.answer, blurred, l1, l2, theme, context.hold("differences")
        )
        pictures = [
            picture(
                "levels",
                steps_figure(y, view.answer, blurred, l1, l2, window, theme),
                said,
                click="draw",
                called=tr("Signal"),
            ),
            picture("differences", differences, counted, called=tr("Differences")),
        ]
        problem = r"\sum (y_i - \beta_i)^2 + \lambda \sum |\beta_{i+1} - \beta_i|"
        return layout.body(
            layout.display(
                said,
                pictures,
                numbers(counted),
                tag("p", "objective", tr("minimize"), formula(problem)),
                arrangement="lead wide",
            ),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box(
                    "buttons",
                    controls.play(tr("Raise λ"), "lam"),
                    controls.button(tr("New signal"), "sample"),
                ),
                note=prose(
                    tr(
                        "[Total variation](total_variation) is the [L1 norm](l1) of the "
                        "differences between neighbours, so its corners make them zero. Press or "
                        "drag in the figure to redraw the signal."
                    )
                ),
            ),
            l1.colour,
        )


def _lesson(view: StepsView) -> str:
    if not view.jumps:
        return tr(
            "Every difference is exactly zero, so the fit is one flat level: the mean.",
            claim="one_level",
        )
    if not view.lam:
        return tr("With λ = 0 there is no penalty, so the fit is the signal itself.", claim="as_is")
    if 2 * view.jumps < len(view.y) - 1:
        return tr(
            "Total variation makes most differences exactly zero, so steps stay sharp. Squared "
            "differences blur them.",
            claim="sharp_steps",
        )
    return tr(
        "This λ sets too few differences to zero, so the fit still follows the dots closely.",
        claim="many_jumps",
    )
