"""The settings of a two-coefficient problem, which several pages share."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import inf
from typing import Any, Self

from explorer.plotting.theme import Style, Theme
from explorer.solver.arguments import no_budget
from explorer.solver.penalties import make_penalty, methods, takers
from explorer.solver.penalty import Penalty
from explorer.solver.plane.fit import PlaneFit, plane_fit
from explorer.solver.plane.loss import Gram
from explorer.text import format_number, tr
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.fields import CORRELATION, FINITE, STRENGTH, Choice, Number
from explorer.ui.kit.sliders import NORM, RHO, Scale, Slider
from explorer.ui.kit.view import View, setting, settings_in
from explorer.ui.pages.shared.parameters import Parameters, method_chips, offered

cached_plane_fit = lru_cache(maxsize=256)(plane_fit)
# Where a method without a budget form starts.
_FIRST_LAM = 1.2


def has_axis_corners(penalty: Penalty) -> bool:
    """Whether the ball has corners on the axes, which is what makes exact zeros common."""
    return penalty.coordinatewise and penalty.threshold(1.0) > 0


def rho_slider(rho: float, scale: Scale = RHO) -> Slider:
    return Slider("rho", tr("correlation ρ"), scale, rho)


@lru_cache(maxsize=64)
def lp_penalty(p: float) -> Penalty:
    return make_penalty("lp", p=p)


def norm_style(p: float, theme: Theme) -> Style:
    """A norm that is also a method keeps that method's look."""
    kind = type(lp_penalty(p))
    return theme.style(
        kind if kind in methods().values() else methods()["lp"], f"L{format_number(p)}"
    )


def with_budget() -> list[str]:
    return [name for name, kind in offered().items() if kind.has_budget]


@dataclass(frozen=True)
class MethodName(View):
    method: str = setting("lasso", Choice(offered))


@dataclass(frozen=True)
class Method(Parameters, MethodName):
    """One method. Setting a parameter selects the method that takes it."""

    def shown_methods(self) -> tuple[str, ...]:
        return (self.method,)

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        implied = [takers(key)[0] for key in values if key in Parameters.kinds()]
        return cls(**{"method": implied[0], **values} if implied else values)

    def applies(self, name: str) -> bool:
        unused = name in Parameters.kinds() and name not in methods()[self.method].parameters
        return not unused and super().applies(name)

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        if name in Parameters.kinds() and not view.applies(name):
            view = replace(view, method=takers(name)[0])
        return view.settled(name, self)

    @cached_property
    def penalty(self) -> Penalty:
        return self.penalty_of(self.method)

    def style(self, theme: Theme) -> Style:
        return self.style_of(self.method, theme)

    def method_choice(self, theme: Theme) -> Block:
        kind = self.kinds()["method"]
        assert isinstance(kind, Choice)
        return method_chips(kind.names, self.method, theme)

    def norm_slider(self) -> Slider:
        return Slider("p", tr("norm p"), NORM, self.penalty.norm, resting=1)

    def method_sliders(self) -> list[Slider]:
        """The method's own, and p's, which every method has because it selects Lp."""
        return [*(self.parameter_sliders() | {"p": self.norm_slider()}).values()]

    def shape_blocks(self) -> list[Block]:
        """The sliders that change the shape of this method's ball."""
        own = self.parameter_sliders()
        if self.penalty.norm is not None:
            own["p"] = self.norm_slider()
        return [slider.block() for slider in own.values()]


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
        view = super().completed({**values, "t" if holds_lam else "lam": None})
        if methods()[view.method].has_budget:
            return view
        return replace(view, t=None, lam=values.get("lam", _FIRST_LAM))

    @classmethod
    def from_link(cls, link: str, *, strict: bool = False) -> tuple[Self, list[str]]:
        view, notes = super().from_link(link, strict=strict)
        if not view.penalty.has_budget and "t" in dict(settings_in(link)):
            refusal = no_budget(view.penalty.label)
            if strict:
                raise refusal
            notes.append(str(refusal))
        return view, notes

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        if name == "lam":
            return replace(view, t=None)
        if view.t is not None and not view.penalty.has_budget:
            if name == "t":
                raise no_budget(view.penalty.label)
            return replace(view, t=None, lam=_FIRST_LAM)
        return replace(view, lam=None) if name == "t" else view

    def solved(self, *, coarse: bool = False) -> PlaneFit:
        strength = self.lam if self.t is None else self.t
        gram, ols = Gram(self.rho, self.scale), (self.b1, self.b2)
        budgeted = self.t is not None
        return cached_plane_fit(self.penalty, gram, ols, strength, budgeted=budgeted, coarse=coarse)
