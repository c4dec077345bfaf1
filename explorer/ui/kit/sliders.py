"""Sliders. The browser knows only a position from 0 to 1; a `Scale` turns it into a value."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import inf, isinf, log

from explorer.text import format_number, tr
from explorer.ui.kit.blocks import Block, box, tag
from explorer.ui.kit.controls import button, text_box
from explorer.ui.kit.conventions import Fitted, conventions


@dataclass(frozen=True)
class Scale:
    """Runs through `knots`, (position, value) pairs, and catches at `stops`.

    Between positive values it is geometric if `geometric`, and otherwise straight.
    """

    knots: tuple[tuple[float, float], ...]
    stops: tuple[float, ...] = ()
    geometric: bool = False
    decimals: int | None = None

    @classmethod
    def even(cls, low: float, high: float, *stops: float, decimals: int = 2) -> "Scale":
        return cls(((0, low), (1, high)), stops, decimals=decimals)

    def value(self, at: float) -> float:
        for stop in self.stops:
            if abs(at - self.position(stop)) < 0.012:
                return stop
        at = min(max(at, 0.0), 1.0)
        (start, low), (end, high) = next(pair for pair in pairwise(self.knots) if at <= pair[1][0])
        share = (at - start) / (end - start)
        if isinf(high):
            return low if share < 0.5 else high
        geometric = self.geometric and low > 0
        value = low * (high / low) ** share if geometric else low + share * (high - low)
        return float(f"{value:.3g}") if self.decimals is None else round(value, self.decimals)

    def position(self, value: float) -> float:
        for (start, low), (end, high) in pairwise(self.knots):
            if value <= low:
                return start
            if value < high:
                geometric = self.geometric and low > 0
                share = log(value / low, high / low) if geometric else (value - low) / (high - low)
                return start + share * (end - start)
        return 1.0

    def stepped(self, value: float, steps: float) -> float:
        """The value some hundredths of the track away, and at least the next different one."""
        at, way = self.position(value), 1 if steps > 0 else -1
        for count in range(max(round(abs(steps)), 1), 102):
            if way * ((found := self.value(at + way * count / 100)) - value) > 0:
                return found
        return value


class NormScale(Scale):
    """p: 0, then 0.1 to 10, then ∞."""

    def __init__(self) -> None:
        knots = ((0, 0), (0.07, 0.1), (0.28, 0.5), (0.46, 1), (0.64, 2), (0.79, 4), (0.93, 10))
        super().__init__((*knots, (1, inf)), (0, 0.5, 1, 2, 4, inf), decimals=2)

    def value(self, at: float) -> float:
        return 0.0 if at < 0.035 else max(super().value(at), 0.1)


NORM = NormScale()
RHO = Scale.even(-0.99, 0.99, 0)


def lam_scale(typical: float) -> Scale:
    """From 0, through the region round `typical` in detail, to a thousand times that."""
    knots = ((0, 0), (0.1, 0.05), (0.28, 0.5), (0.72, 5), (0.86, 25), (1, 1000))
    return Scale(tuple((at, typical * value) for at, value in knots), geometric=True)


@dataclass(frozen=True)
class Slider:
    """A setting on a scale. Its value is None where the setting has none, as the garrote's p."""

    name: str
    label: str
    scale: Scale
    value: float | None
    # For one of a pair, whether it is the one that stays fixed; the other follows it.
    fixed: bool | None = None
    # Where the thumb rests while the value is None, and what the box then says.
    resting: float = 0.0
    blank: str = tr("none")
    # For a λ: what is fitted at it, so that it can be shown in other conventions.
    fitted: Fitted | None = None

    @property
    def shown_value(self) -> float:
        return self.resting if self.value is None else self.value

    @lru_cache(maxsize=256)  # noqa: B019 (most sliders are the same from frame to frame)
    def block(self) -> Block:
        value = self.shown_value
        text = "" if self.value is None else _typed(value, 3 if self.fixed is False else 6)
        at = round(self.scale.position(value), 4)
        name = tag("span", "name", self.label)
        if self.fixed is not None:
            state = tag("span", "state", tr("fixed") if self.fixed else tr("follows"))
            name = tag(
                "button",
                "name",
                self.label,
                state,
                type="button",
                data_name="hold",
                data_text=self.name,
                aria_pressed="true" if self.fixed else "false",
                title=tr("Keep the {control} fixed while other things move", control=self.label),
            )
        track = tag(
            "input",
            "",
            type="range",
            min=0,
            max=1,
            step="any",
            value=at,
            style=f"--at: {at}",
            data_name=self.name,
            aria_label=self.label,
            aria_valuetext=text or self.blank,
        )
        stops = (
            button(
                format_number(stop),
                self.name,
                str(stop),
                style=f"--at: {self.scale.position(stop):.4f}",
                aria_label=tr("{control} = {value}", control=self.label, value=float(stop)),
                tabindex=-1,
            )
            for stop in self.scale.stops
        )
        return box(
            "slider follows" if self.fixed is False or self.value is None else "slider",
            name,
            text_box(
                tr("{control}, typed", control=self.label),
                self.name,
                text,
                placeholder=self.blank,
                style=f"min-width: {len(text) + 1}ch" if len(text) > 6 else None,
            ),
            track,
            box("stops", *stops) if self.scale.stops else None,
            conventions(self.value, self.fitted) if self.fitted else None,
            key=self.name,
            data_control=self.name,
        )


def lam_slider(scale: Scale, lam: float | None, fitted: Fitted) -> Slider:
    return Slider("lam", tr("penalty λ"), scale, lam, fitted=fitted)


def _typed(value: float, digits: int) -> str:
    """As it would be typed: an exponent is an e."""
    text = format_number(value, digits)
    return f"{value:.3g}" if "×" in text else text
