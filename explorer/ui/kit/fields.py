"""The kinds of value in a view: how each is read from a link or a text box, and written back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf, isinf
from typing import Any

from explorer.plotting.axes import Window
from explorer.text import InputError, format_number, truncate

# A comma before exactly three digits could be a thousands separator, so it is not read.
_DECIMAL_COMMA = re.compile(r"[-+]?(0?,\d+|\d+,(?!\d{3}$)\d+)")


class Field(ABC):
    @property
    @abstractmethod
    def allowed(self) -> str:
        """Completes "it must be …"."""

    @abstractmethod
    def read(self, text: str) -> Any:
        """The value, or a ValueError."""

    def checked(self, name: str, text: str) -> Any:
        try:
            return self.read(text)
        except ValueError:
            raise InputError(
                f"{name} must be {self.allowed}, not “{truncate(text, 40)}”."
            ) from None

    def write(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Field):
    low: float = -inf
    high: float = inf
    strictly: bool = False
    whole: bool = False

    @property
    def allowed(self) -> str:
        kind, low, high = "a whole number" if self.whole else "a number", self.low, self.high
        if not self.strictly:
            return f"{kind} from {format_number(low)} to {format_number(high)}"
        if isinf(high):
            return "a finite number" + ("" if isinf(low) else f" above {format_number(low)}")
        return f"{kind} above {format_number(low)} and below {format_number(high)}"

    def read(self, text: str) -> float:
        text = text.strip().replace("−", "-").replace("∞", "inf")
        value = float(text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text) + 0.0
        within = self.low < value < self.high if self.strictly else self.low <= value <= self.high
        if not within or (self.whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


class DrawableNorm(Number):
    """Below 0.1 a ball's spikes are thinner than a pixel, and a map of it takes seconds."""

    allowed = "0, or a number from 0.1 to ∞"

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

    @property
    def allowed(self) -> str:
        count = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
        return f"{count} values with commas between them, each {self.each.allowed}"

    def read(self, text: str) -> tuple[float, ...]:
        parts = [part for part in re.split(r"[,;\s]+", text) if part]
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
    allowed = "left, right, bottom and top, with the origin inside them"

    def read(self, text: str) -> Window:
        window = Window(*super().read(text))
        if not (window.left < 0 < window.right and window.bottom < 0 < window.top):
            raise ValueError(text)
        if not 1e-3 < window.width / window.height < 1e3:
            raise ValueError(text)
        return window


@dataclass(frozen=True)
class Text(Field):
    allowed = "text"

    def read(self, text: str) -> str:
        return text


@dataclass(frozen=True)
class Names(Field):
    """Columns' names can hold any character but a line break, so that is what parts them."""

    allowed = "names, one a line"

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

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.names)

    def read(self, text: str) -> Any:
        if (name := text.strip().lower()) not in self.names:
            raise ValueError(text)
        return name


@dataclass(frozen=True)
class Choices(Choice):
    fewest: int = 0

    @property
    def allowed(self) -> str:
        return (
            ("one or more of " if self.fewest else "any of ")
            + ", ".join(self.names)
            + ", with commas between them"
        )

    def read(self, text: str) -> tuple[str, ...]:
        picked = {Choice.read(self, part) for part in text.split(",") if part}
        if len(picked) < self.fewest:
            raise ValueError(text)
        return tuple(name for name in self.names if name in picked)

    def write(self, value: Iterable[str]) -> str:
        return ",".join(value)
