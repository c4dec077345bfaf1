"""One coefficient under several methods: their maps, their penalties, and the priors they imply."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure, round_up
from explorer.plotting.mapping import map_figure, zero_zone
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.shapes import textbook_map
from explorer.solver.shrink import proximal_map
from explorer.text import tr

SPAN = 4.0
PROBE_HEIGHT = -2.8
# Crowded round zero, where cusps are.
GRID = SPAN * np.sign(np.linspace(-1, 1, 161)) * np.linspace(-1, 1, 161) ** 2
_BELIEFS = {
    "prior": (tr("prior"), tr("A prior weights values")),
    "budget": (tr("budget"), tr("A budget forbids them")),
}


@dataclass(frozen=True)
class ScalarFit:
    """A method at one λ, applied to the OLS value z."""

    penalty: Penalty
    style: Style
    lam: float
    z: float

    @cached_property
    def coef(self) -> float:
        return float(proximal_map(self.penalty, np.array([self.z]), self.lam)[0])

    def cost(self, b: Array) -> Array:
        return self.penalty.value(b[:, None], np.array([self.z]))

    def end(self, height: float, theme: Theme) -> End:
        return End(self.style.label, height, theme.text_colour(self.style.colour))


def maps_figure(methods: Sequence[ScalarFit], z: float, theme: Theme, *, alone: bool) -> Figure:
    """Each method's map, and its value where the probe crosses it."""
    first, edges = methods[0], [each.penalty.threshold(each.lam) for each in methods if each.lam]
    shade = first.style if alone else replace(first.style, colour=theme.muted)
    shared = alone or np.allclose(edges, edges[:1])
    traces = zero_zone(first.penalty, first.lam, shade, SPAN) if shared else []
    traces += marks.given(marks.line("probe", [[z, -SPAN], [z, SPAN]], theme.muted, 1, "3px,3px"))
    curves = [textbook_map(each.penalty, each.lam, SPAN) for each in methods]
    for each, curve in zip(methods, curves, strict=True):
        traces.append(_curve("curve", curve, each.style, alone))
    outward = "top left" if z < 0 else "top right"
    traces += marks.given(
        marks.labels([z, PROBE_HEIGHT], "z", theme.ink, outward, clearance=14, bold=True)
    )
    traces += [_dot(each, (z, each.coef), theme) for each in methods]
    if alone:
        (fit,) = methods
        text, ink = (
            tr("β = {coef}", claim="value_label", coef=fit.coef),
            theme.text_colour(fit.style.colour),
        )
        side = "bottom right" if 0 <= z < 3 or z < -3 else "top left"
        traces.append(marks.labels([z, fit.coef], text, ink, side, clearance=12, bold=True))
        return map_figure(traces, SPAN, theme, y=tr("regularized β"), equal=False)
    ends = [each.end(curve[-1, 1], theme) for each, curve in zip(methods, curves, strict=True)]
    return map_figure(traces, SPAN, theme, ends=ends, equal=False)


def penalties_figure(
    methods: Sequence[ScalarFit], theme: Theme, hold: Hold, *, alone: bool
) -> Figure:
    highest = max(float(each.cost(np.array([each.coef]))[0]) for each in methods)
    top = 4.5 if highest <= 4.5 else round_up(highest)
    window = hold(Window(-SPAN, SPAN, -top / 18, top))
    traces, ends = [], []
    for each in methods:
        curve = _with_its_jump(each, each.cost(GRID))
        traces += marks.given(_curve("penalty", curve, each.style, alone))
        if each.penalty.is_cardinality:
            traces.append(marks.dots("free", [0, 0], each.style.colour, 6))
        heights = curve[np.isfinite(curve[:, 1]), 1]
        ends.append(each.end(heights[-1], theme))
    traces += [
        _dot(each, (each.coef, each.cost(np.array([each.coef]))[0]), theme) for each in methods
    ]
    x, y = tr("coefficient β"), tr("penalty P(β)")
    return figure(traces, window, theme, x=x, y=y, ends=() if alone else ends)


@np.errstate(all="ignore")
def prior_figure(method: ScalarFit, theme: Theme) -> Figure:
    """With noise σ = 1, the prior is exp(−λP/2)."""
    weight = np.nan_to_num(np.exp(-method.lam * method.cost(GRID) / 2), nan=0.0)
    at_answer = float(np.exp(-method.lam * method.cost(np.array([method.coef]))[0] / 2))
    return _belief(method, weight, at_answer, GRID, theme, "prior")


def wall_figure(method: ScalarFit, theme: Theme) -> Figure:
    """The budget whose answer is the same: every value inside it is equally welcome."""
    reach = SPAN if method.penalty.is_cardinality and method.coef else abs(method.coef)
    ends = np.array([-reach, reach])
    low, high = np.where(np.isfinite(method.cost(ends)), ends, 0.0)
    b = np.concatenate([[-SPAN, low], np.linspace(low, high, 80), [high, SPAN]])
    weight = np.concatenate([[0, 0], np.ones(80), [0, 0]])
    return _belief(method, weight, 1.0, b, theme, "budget")


def _belief(
    method: ScalarFit,
    weight: Array,
    at_answer: float,
    b: Array,
    theme: Theme,
    name: str,
) -> Figure:
    """A weight, the likelihood, and their product, each scaled to peak at 1."""

    def likelihood(at: Array | float) -> Array:
        return np.exp(-np.square(np.subtract(at, method.z)) / 2)

    colour, (label, title) = method.style.colour, _BELIEFS[name]
    product = weight * likelihood(b) / (at_answer * likelihood(method.coef))
    under = np.column_stack([[-SPAN, *b, SPAN], [0, *weight, 0]])
    sloping = np.linspace(-SPAN, SPAN, 121)
    away = -1 if method.z >= 0 else 1
    flank = away * (away * b[weight >= 0.6]).max(initial=0)
    traces = [
        marks.region("shade", under, tint(colour, 0.18)),
        marks.line(name, np.column_stack([b, weight]), colour, 3),
        *marks.given(
            marks.line("likelihood", np.column_stack([sloping, likelihood(sloping)]), theme.loss, 2)
        ),
        marks.line("product", np.column_stack([b, product]), theme.ink, 2.5, "7px,4px"),
        *marks.given(marks.dots("z", [method.z, 1], theme.loss, 9)),
        _dot(method, (method.coef, 1), theme),
        # The three peaks may be close, so their names lean apart, and the weight's is on its flank.
        marks.labels(
            [method.coef, 1], tr("answer"), theme.ink, marks.side_towards((away, 1)), clearance=10
        ),
        marks.labels(
            [method.z, 1],
            tr("likelihood"),
            theme.text_colour(theme.loss),
            marks.side_towards((-away, 1)),
            clearance=16,
        ),
        marks.labels(
            [np.clip(flank, -2.5, 2.5), 0.6],
            label,
            theme.text_colour(colour),
            marks.side_towards((away, 0)),
            clearance=10,
            bold=True,
        ),
    ]
    window = Window(-SPAN, SPAN, 0, 1.25)
    return figure(
        traces, window, theme, x=tr("coefficient β"), y=tr("relative density"), title=title
    )


def _with_its_jump(method: ScalarFit, heights: Array) -> Array:
    """A curve over GRID that is broken where the penalty is infinite, or leaps at zero."""
    broken = np.isinf(heights) | (method.penalty.is_cardinality & (GRID == 0))
    return np.column_stack([GRID, np.where(broken, np.nan, heights)])


def _curve(name: str, points: Array, style: Style, alone: bool) -> Trace:
    """Dashes tell methods apart. On a lone curve they would only hide its jumps."""
    dash = "solid" if alone else style.dash
    return marks.of(style, marks.line(name, points, style.colour, 3, dash))[0]


def _dot(method: ScalarFit, at: tuple[float, float], theme: Theme) -> Trace:
    return marks.of(method.style, marks.dots("value", at, method.style.colour, 13, theme.paper))[0]
