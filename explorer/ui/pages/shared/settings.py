"""The settings of a two-coefficient problem, which several pages share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Any, Self

from explorer.plotting.theme import Style, Theme
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.penalties.base import Penalty
from explorer.solver.plane.fit import PlaneFit, plane_fit
from explorer.solver.plane.loss import Gram
from explorer.text import format_number, tr
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.fields import CORRELATION, FINITE, STRENGTH, Choice, Number
from explorer.ui.kit.sliders import NORM, RHO, Scale, Slider
from explorer.ui.kit.view import View, setting

cached_plane_fit = lru_cache(maxsize=256)(plane_fit)


def offered() -> dict[str, type[Penalty]]:
    return {name: kind for name, kind in methods().items() if kind.penalizes}


def method_colours(theme: Theme) -> dict[str, str]:
    return {name: theme.style(kind).colour for name, kind in methods().items()}


def has_axis_corners(penalty: Penalty) -> bool:
    """Whether the ball has corners on the axes, which is what makes exact zeros common."""
    return penalty.coordinatewise and penalty.threshold(1.0) > 0


def rho_slider(rho: float, scale: Scale = RHO) -> Slider:
    return Slider("rho", tr("correlation ρ"), scale, rho)


def norm_style(p: float, theme: Theme) -> Style:
    """A norm that is also a method keeps that method's look."""
    kind = type(make_penalty("lp", p=p))
    return theme.style(
        kind if kind in methods().values() else methods()["lp"], f"L{format_number(p)}"
    )


@dataclass(frozen=True)
class Parameters(View):
    """The settings that some penalties take."""

    p: float = setting(0.5, STRENGTH)
    l1_ratio: float = setting(0.5, Number(0, 1))

    def penalty_of(self, method: str) -> Penalty:
        given = {name: getattr(self, name) for name in methods()[method].parameters}
        return make_penalty(method, **given)

    def style_of(self, method: str, theme: Theme) -> Style:
        kind = methods()[method]
        return theme.style(kind, f"L{format_number(self.p)}" if "p" in kind.parameters else None)

    def mix_slider(self) -> Slider:
        return Slider("l1_ratio", tr("lasso share r"), Scale.even(0, 1), self.l1_ratio)


@dataclass(frozen=True)
class MethodName(View):
    method: str = setting("lasso", Choice(offered))


@dataclass(frozen=True)
class Method(Parameters, MethodName):
    """One method. Setting a parameter selects the method that takes it."""

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        takers = [name for key in values if (name := _taker(key))]
        return cls(**{"method": takers[0], **values} if takers else values)

    def applies(self, name: str) -> bool:
        unused = _taker(name) and name not in methods()[self.method].parameters
        return not unused and super().applies(name)

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        return view if view.applies(name) else replace(view, method=_taker(name) or view.method)

    @property
    def penalty(self) -> Penalty:
        return self.penalty_of(self.method)

    def style(self, theme: Theme) -> Style:
        return self.style_of(self.method, theme)

    def method_choice(self, theme: Theme) -> Block:
        labels = {name: kind.label for name, kind in offered().items()}
        return controls.choice(tr("Method"), "method", labels, self.method, method_colours(theme))

    def norm_slider(self) -> Slider:
        return Slider("p", tr("norm p"), NORM, self.penalty.norm, resting=1)

    def shape_slider(self) -> Slider | None:
        """The slider that changes the shape of this method's ball, if any does."""
        if self.applies("l1_ratio"):
            return self.mix_slider()
        return None if self.penalty.norm is None else self.norm_slider()


@dataclass(frozen=True)
class PlaneSettings(Method):
    """Exactly one of `lam` and `t` is set: the one that stays fixed."""

    b1: float = setting(2.0, FINITE)
    b2: float = setting(0.9, FINITE)
    rho: float = setting(-0.6, CORRELATION)
    scale: float = setting(1.0, Number(0, inf, strictly=True))
    lam: float | None = setting(None, STRENGTH)
    t: float | None = setting(1.0, STRENGTH)

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        holds_lam = "lam" in values and "t" not in values
        return super().completed({**values, "t" if holds_lam else "lam": None})

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        if name == "lam":
            return replace(view, t=None)
        return replace(view, lam=None) if name == "t" else view

    def solved(self, *, coarse: bool = False) -> PlaneFit:
        strength = self.lam if self.t is None else self.t
        gram, ols = Gram(self.rho, self.scale), (self.b1, self.b2)
        budgeted = self.t is not None
        return cached_plane_fit(self.penalty, gram, ols, strength, budgeted=budgeted, coarse=coarse)


def _taker(parameter: str) -> str | None:
    return next((name for name, kind in methods().items() if parameter in kind.parameters), None)
