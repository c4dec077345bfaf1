"""The light and the dark look, and how each method appears in them."""

from dataclasses import dataclass
from functools import cache, lru_cache

from explorer.solver.penalty import Penalty

FONT = (
    '"Source Sans", "Source Sans Pro", "Segoe UI", Helvetica, Arial, '
    '"PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Noto Sans SC", sans-serif'
)


@dataclass(frozen=True)
class Style:
    label: str
    colour: str
    dash: str
    # The name of the method that it stands for, if any.
    method: str = ""


@dataclass(frozen=True)
class Theme:
    name: str
    paper: str
    ink: str
    muted: str
    faint: str
    loss: str
    # How far towards white a method's colour moves, to stand out from the paper.
    lift: float

    @property
    def halo(self) -> str:
        """A text shadow that keeps a label legible where it crosses a line."""
        return ", ".join([f"0 0 2px {self.paper}"] * 4)

    @lru_cache(maxsize=128)  # noqa: B019 (there are only two themes)
    def style(self, kind: type[Penalty], label: str | None = None) -> Style:
        colour = blend(kind.colour, "#FFFFFF", self.lift)
        return Style(label or kind.label, colour, kind.dash, kind.name)

    def text_colour(self, colour: str) -> str:
        """Type is thinner than a line, so it needs more contrast."""
        return blend(colour, self.ink, 0.25)


# `paper` and `ink` are the background and text colours in .streamlit/config.toml.
LIGHT = Theme("light", "#FFFFFF", "#1B2230", "#5B6472", "#C9CED6", "#D55E00", 0.0)
DARK = Theme("dark", "#12161F", "#E9ECF2", "#A0A9B8", "#434C5C", "#FF9147", 0.28)
THEMES = {theme.name: theme for theme in (LIGHT, DARK)}


@cache
def blend(colour: str, other: str, share: float) -> str:
    mixed = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + share * (b - a)) for a, b in mixed).hex()


@cache
def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
