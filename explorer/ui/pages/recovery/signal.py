"""A sparse signal from few measurements, beside a chart of where L1 recovers it."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

import numpy as np

from explorer.plotting.recovery import CHANCES, chances_figure, signal_figure
from explorer.solver.arrays import Mask
from explorer.solver.studies.recovery import LENGTH, Sensing, half_chance
from explorer.text import format_percent, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.fields import Number
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED, next_seed
from explorer.ui.pages.shared.settings import norm_style

_MOST_SPIKES = int(CHANCES.right)
_TRIED = list(product(range(4, _MOST_SPIKES, 7), range(14, LENGTH - 10, 12)))
_trial = lru_cache(maxsize=1024)(Sensing)


@lru_cache(maxsize=8)
def _successes(seed: int) -> Mask:
    return np.array([_trial(k, m, seed).recovered for k, m in _TRIED])


@dataclass(frozen=True)
class SignalView(View):
    k: int = setting(6, Number(1, _MOST_SPIKES, whole=True))
    m: int = setting(35, Number(1, LENGTH, whole=True))
    seed: int = setting(0, SEED)

    @property
    def trial(self) -> Sensing:
        return _trial(self.k, self.m, self.seed)


class Signal(Page[SignalView]):
    title = tr("A sparse signal")
    view = SignalView

    def sliders(self, view: SignalView, context: Context) -> dict[str, Slider]:
        return by_name(
            Slider("m", tr("measurements m"), Scale.even(1, LENGTH, decimals=0), view.m),
            Slider("k", tr("spikes k"), Scale.even(1, _MOST_SPIKES, decimals=0), view.k),
        )

    def act(self, view: SignalView, action: Action, context: Context) -> SignalView:
        match action:
            case Action("trial"):
                aim = action.point or np.add((view.k, view.m), action.steps or (0, 0))
                k, m = np.clip(aim, 1, (_MOST_SPIKES, LENGTH)).round().astype(int).tolist()
                return replace(view, k=k, m=m)
            case Action("sample"):
                return replace(view, seed=next_seed(view.seed))
        return super().act(view, action, context)

    def facts(self, view: SignalView) -> dict[str, float]:
        enough = np.ceil(half_chance(np.array(view.k))) + 12
        return {"recovered": view.trial.recovered, "enough": float(enough)}

    def draw(self, view: SignalView, context: Context) -> Block:
        theme, trial = context.theme, view.trial
        l1, l2 = norm_style(1, theme), norm_style(2, theme)
        said = _lesson(trial)
        label = tr("{k} spikes and {m} measurements", k=view.k, m=view.m)
        pictures = [
            picture("signal", signal_figure(trial, l1, l2, theme), said, called=tr("Signal")),
            picture(
                "chances",
                chances_figure(trial, np.array(_TRIED), _successes(view.seed), l1, theme),
                tr(
                    "Where L1 recovers the signal, by its spikes and its measurements.",
                    claim="chances_label",
                ),
                handle("trial", (view.k, view.m), label, hint=tr("drag me")),
                click="trial",
                called=tr("Phase transition"),
            ),
        ]
        note = tr(
            "The signal has 100 unknown values, and each measurement is a random mix of them "
            "all. This is [compressed sensing](sensing). The curve is Donoho and Tanner’s phase "
            "transition, where [L1](l1) succeeds half of the time. Each small dot is one trial."
        )
        return layout.body(
            layout.display(said, pictures, _misses(trial), arrangement="lead"),
            layout.rail(
                *self.slider_blocks(view, context).values(),
                box(
                    "buttons",
                    controls.play(tr("Measure more"), "m", 0, 0.7),
                    controls.button(tr("New signal"), "sample"),
                ),
                note=prose(note),
            ),
            l1.colour,
        )


def _lesson(trial: Sensing) -> str:
    if not trial.recovered:
        return tr(
            "These measurements are too few for so many spikes, and even the least L1 norm misses "
            "the signal.",
            claim="too_few",
        )
    if trial.m == LENGTH:
        return tr(
            "With as many measurements as unknowns there is only one perfect fit, so any norm "
            "finds the signal.",
            claim="both_recover",
        )
    return tr(
        "From fewer measurements than unknowns, the least L1 norm finds the sparse signal. L2 "
        "does not.",
        claim="recovers",
    )


def _misses(trial: Sensing) -> Block:
    misses = map(trial.miss, (trial.least_l1, trial.least_l2))
    l1, l2 = (format_percent(miss if miss > 1e-6 else 0) for miss in misses)
    return numbers(
        tr("L1 misses the signal by {share}", claim="l1_misses", share=l1),
        tr("L2 by {share}", claim="l2_misses", share=l2),
    )
