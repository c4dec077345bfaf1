"""The kinds of value in a view: how each is read from a link or a text box, and written back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf, isinf
from typing import Any

from explorer.plotting.axes import Window
from explorer.text import InputError, format_number, tr, truncate

# A comma before exactly three digits could be a thousands separator, so it is not read.
_DECIMAL_COMMA = re.compile(r"[-+]?(0?,\d+|\d+,(?!\d{3}$)\d+)")
# What a Chinese or Japanese keyboard types for digits, signs and stops. NFKC would read 10² as 102.
_HALF_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("。、", ".,")


def half_width(text: str) -> str:
    return text.translate(_HALF_WIDTH)


class Field(ABC):
    @abstractmethod
    def refusal(self, name: str, given: str) -> str:
        """The sentence that says what the setting `name` may be."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value, or a ValueError."""

    def checked(self, name: str, text: str) -> Any:
        try:
            return self.read(text)
        except ValueError:
            raise InputError(self.refusal(name, truncate(text, 40))) from None

    def write(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Field):
    low: float = -inf
    high: float = inf
    strictly: bool = False
    whole: bool = False

    def refusal(self, name: str, given: str) -> str:
        words = {"name": name, "given": given}
        words |= {"low": format_number(self.low), "high": format_number(self.high)}
        if self.whole:
            return tr("{name} must be a whole number from {low} to {high}, not “{given}”.", **words)
        if not self.strictly:
            return tr("{name} must be a number from {low} to {high}, not “{given}”.", **words)
        if isinf(self.low):
            return tr("{name} must be a finite number, not “{given}”.", **words)
        if isinf(self.high):
            return tr("{name} must be a finite number above {low}, not “{given}”.", **words)
        return tr("{name} must be a number above {low} and below {high}, not “{given}”.", **words)

    def read(self, text: str) -> float:
        text = half_width(text).strip().replace("−", "-").replace("∞", "inf")
        value = float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text) + 0.0
        within = self.low < value < self.high if self.strictly else self.low <= value <= self.high
        if not within or (self.whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


class DrawableNorm(Number):
    """Below 0.1 a ball's spikes are thinner than a pixel, and a map of it takes seconds."""

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be 0, or a number from 0.1 to ∞, not “{given}”.", name=name, given=given
        )

    def read(self, text: str) -> float:
        if 0 != (p := super().read(text)) < 0.1:
            raise ValueError(text)
        return p


FINITE = Number(strictly=True)
STRENGTH = Number(0, inf)
CORRELATION = Number(-1, 1, strictly=True)


@dataclass(frozen=True)
class Numbers(Field):
    each: Number
    fewest: int
    most: int

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be {count} numbers from {low} to {high}, with commas between them, "
            "not “{given}”.",
            name=name,
            given=given,
            count=self.most if self.fewest == self.most else f"{self.fewest}–{self.most}",
            low=float(self.each.low),
            high=float(self.each.high),
        )

    def read(self, text: str) -> tuple[float, ...]:
        parts = [part for part in re.split(r"[,;\s]+", half_width(text)) if part]
        if not self.fewest <= len(parts) <= self.most:
            raise ValueError(text)
        return tuple(map(self.each.read, parts))

    def write(self, value: Iterable[float]) -> str:
        return ",".join(map(self.each.write, value))


@dataclass(frozen=True)
class Edges(Numbers):
    each: Number = FINITE
    fewest: int = 4
    most: int = 4

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be left, right, bottom and top, each pair rising, not “{given}”.",
            name=name,
            given=given,
        )

    def read(self, text: str) -> Window:
        window = Window(*super().read(text))
        if not (window.left < window.right and window.bottom < window.top):
            raise ValueError(text)
        if not 1e-3 < window.width / window.height < 1e3:
            raise ValueError(text)
        return window


@dataclass(frozen=True)
class Text(Field):
    def refusal(self, name: str, given: str) -> str:
        return tr("{name} must be text, not “{given}”.", name=name, given=given)

    def read(self, text: str) -> Any:
        return text


@dataclass(frozen=True)
class Names(Text):
    """Columns' names can hold any character but a line break, so that is what parts them."""

    def read(self, text: str) -> tuple[str, ...]:
        return tuple(filter(None, text.split("\n")))

    def write(self, value: Iterable[str]) -> str:
        return "\n".join(value)


@dataclass(frozen=True)
class Choice(Field):
    """`options` is a function where they are only known once the penalties have been found."""

    options: tuple[str, ...] | Callable[[], Iterable[str]]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.options()) if callable(self.options) else self.options

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be one of {options}, not “{given}”.",
            name=name,
            given=given,
            options=", ".join(self.names),
        )

    def read(self, text: str) -> Any:
        if (name := text.strip().lower()) not in self.names:
            raise ValueError(text)
        return name


@dataclass(frozen=True)
class Choices(Choice):
    fewest: int = 0

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must list some of {options}, with commas between them, not “{given}”.",
            name=name,
            given=given,
            options=", ".join(self.names),
        )

    def read(self, text: str) -> tuple[str, ...]:
        picked = {Choice.read(self, part) for part in text.split(",") if part}
        if len(picked) < self.fewest:
            raise ValueError(text)
        return tuple(name for name in self.names if name in picked)

    def write(self, value: Iterable[str]) -> str:
        return ",".join(value)
