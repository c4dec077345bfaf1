"""Where an axis has its ticks, and what they say. The page's `ticks.js` has the same rules."""

from collections.abc import Callable
from math import ceil, floor, isfinite, log10
from typing import NamedTuple

from explorer.plotting.drawing.plot import Axis

_MOST_TICKS = 8
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Tick(NamedTuple):
    value: float
    text: str


def ticks(axis: Axis, length: float, extent: Callable[[str], float]) -> list[Tick]:
    """As many as fit in this length, where a tick's text takes up its `extent`."""
    low, high = sorted(axis.ends)
    if not (axis.numbered and isfinite(high - low) and high > low):
        return []
    if axis.log and len(_multiples(1, low, high)) < 2:
        factors = (1, 3) if high - low > 1 else (1, 2, 5)
        values = [f * 10.0**power for power in _multiples(1, low - 1, high) for f in factors]
        return [_linear([v], v)[0] for v in values if low <= log10(v) <= high]
    step = axis.step or _round_above((high - low) / _MOST_TICKS)
    while True:
        places = _multiples(step, low, high)
        found = _decades(places) if axis.log else _linear(places, step)
        wider = step + 1 if axis.log else _round_above(1.01 * step)
        fits = all(extent(tick.text) <= length * step / (high - low) for tick in found)
        if fits or len(_multiples(wider, low, high)) < 2:
            return found
        step = wider


def _round_above(size: float) -> float:
    """The first of 1, 2, 5, 10, 20… times a power of ten that is no smaller."""
    decade = 10.0 ** floor(log10(size))
    return decade * next(f for f in (1, 2, 5, 10) if f * decade >= size * (1 - 1e-9))


def _multiples(step: float, low: float, high: float) -> list[float]:
    return [k * step for k in range(ceil(low / step - 1e-6), floor(high / step + 1e-6) + 1)]


def _decades(powers: list[float]) -> list[Tick]:
    if all(abs(power) < 5 for power in powers):
        return [Tick(10.0**power, f"{10.0**power:g}") for power in powers]
    return [Tick(10.0**power, "10" + f"{power:g}".translate(_RAISED)) for power in powers]


def _linear(values: list[float], step: float) -> list[Tick]:
    power = floor(log10(max(map(abs, values), default=0) or 1) + 1e-9)
    # Enough digits to tell neighbours apart, and none of the rounding's.
    digits = min(max(power - floor(log10(step)) + 2, 4), 16)
    unit, suffix = 10.0**power, "×10" + f"{power}".translate(_RAISED)
    if -4 <= power < 12:
        thousands = power // 3 if power >= 4 else 0
        unit, suffix = 1000**thousands, ("", "k", "M", "B")[thousands]
    return [
        Tick(value, f"{value / unit:.{digits}g}{suffix}".replace("-", "−") if value else "0")
        for value in values
    ]
