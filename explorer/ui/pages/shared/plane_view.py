"""The view of the plane: a problem, the axes it is seen through, and the extras."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from math import ceil, floor, isclose, log10
from typing import Any, Self

import numpy as np

from explorer.plotting.axes import Window
from explorer.solver.arrays import Array
from explorer.text import tr
from explorer.ui.kit.fields import Choice, Choices, Edges, Number
from explorer.ui.kit.view import Nested, setting
from explorer.ui.pages.shared.settings import PlaneSettings

OPENING = Window(-1.5, 3.5, -1.5, 2.5)
EXTRAS = {
    "contours": tr("Outer contours"),
    "path": tr("The path"),
    "textbook": tr("The textbook curve"),
}


@dataclass(frozen=True)
class PlaneView(PlaneSettings):
    axes: Window = setting(OPENING, Edges())
    show: tuple[str, ...] = setting((), Choices(tuple(EXTRAS)))
    pin: PlaneSettings | None = setting(None, Nested(PlaneSettings))
    # How far the bold ellipse has grown towards the ball.
    grow: float = setting(1.0, Number(0, 1))
    # One method beside its map, or ridge beside the lasso.
    layout: str = setting("map", Choice(("map", "pair")))
    # The coefficient whose map is shown.
    map: int = setting(2, Number(1, 2, whole=True))

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = super().completed(values)
        return view if "axes" in values else view.fitted()

    def applies(self, name: str) -> bool:
        return self.grow < 1 if name == "grow" else super().applies(name)

    def changed(self, name: str, text: str) -> Self:
        view = super().changed(name, text)
        lost = name in ("b1", "b2") and not view.axes.holds(np.array([view.b1, view.b2]))
        return view.fitted() if lost else view

    def problem(self) -> PlaneSettings:
        return PlaneSettings(
            **{item.name: getattr(self, item.name) for item in fields(PlaneSettings)}
        )

    def fitted(self, *, closely: bool = False) -> Self:
        """On the opening axes if they suit the problem, else on round ones of the same shape."""
        ols = np.array([self.b1, self.b2])
        suits = not closely and OPENING.holds(ols, 0.03) and np.abs(ols).max() >= 0.3
        if suits or not ols.any():
            return replace(self, axes=OPENING)
        size = float(np.clip(np.abs(ols).max(), 1e-300, 1e306))
        low, high = np.minimum(ols / size, 0) - 0.5, np.maximum(ols / size, 0) + 0.5
        half = np.array([2.5, 2.0]) * ((high - low) / (5, 4)).max()
        step = 10.0 ** floor(log10(size / 2))
        left, bottom = (floor(edge * size / step) * step for edge in (low + high) / 2 - half)
        right, top = (ceil(edge * size / step) * step for edge in (low + high) / 2 + half)
        return replace(self, axes=_rounded(left, right, bottom, top))

    def zoomed(self, factor: float, answer: Array) -> Self:
        """About the answer, which keeps its place, so that zooming out undoes zooming in."""
        edges, centre = np.array(self.axes), np.repeat(answer, 2)
        if not self.axes.holds(answer):
            edges += centre - np.repeat(edges.reshape(2, 2).mean(axis=1), 2)
        axes = _rounded(*(centre + factor * (edges - centre)))
        # Closer than this, the ellipse would show the straight pieces that it is drawn in.
        fits = max(axes.span / 30, 1e-300) < axes.width
        return replace(self, axes=axes) if (fits or factor > 1) and axes.span < 1e306 else self


def _rounded(*edges: float) -> Window:
    """To 12 digits, or to 4 where the rest is only what earlier rounding left."""
    near = ((float(f"{edge:.4g}"), float(f"{edge:.12g}")) for edge in edges)
    return Window(*(short if isclose(short, long, rel_tol=1e-9) else long for short, long in near))
