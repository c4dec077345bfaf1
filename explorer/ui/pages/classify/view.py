"""Points of two classes, and the penalized logistic fit to them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.solver.arrays import Array
from explorer.solver.fitting import fit_path
from explorer.solver.penalties import make_penalty
from explorer.solver.studies.classes import TwoClasses
from explorer.text import InputError, tr
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.parameters import offered
from explorer.ui.pages.shared.points import COORDINATES, MOST_POINTS, fitted_window
from explorer.ui.pages.shared.settings import Method

LABEL = Number(0, 1, whole=True)
_USUAL = Window(-3, 3, -2.5, 2.5)


@lru_cache(maxsize=1)
def _elastic_nets() -> list[str]:
    """The methods that take logistic loss, and need no unpenalized fit to start from."""
    usual = {
        name: make_penalty(name, **{key: each.default for key, each in kind.parameters.items()})
        for name, kind in offered().items()
    }
    return [name for name, penalty in usual.items() if penalty.elastic_net_weights]


@lru_cache(maxsize=16)
def _classes(x1: tuple[float, ...], x2: tuple[float, ...], y: tuple[float, ...]) -> TwoClasses:
    """The same object while the points stand still, so that their contours are traced once."""
    return TwoClasses(np.column_stack([x1, x2]).astype(float), np.array(y, float))


@dataclass(frozen=True)
class ClassesView(Method):
    method: str = setting("lasso", Choice(_elastic_nets))
    lam: float = setting(4.0, Number(0, 1e12))
    x1: tuple[float, ...] = setting((-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2), COORDINATES)
    x2: tuple[float, ...] = setting((-1, 1, -0.5, -1.5, 1.5, -1, 0.5, 1), COORDINATES)
    y: tuple[float, ...] = setting((0, 0, 0, 0, 1, 1, 1, 1), Numbers(LABEL, 2, MOST_POINTS))

    @cached_property
    def classes(self) -> TwoClasses:
        if not len(self.x1) == len(self.x2) == len(self.y):
            uneven = tr(
                "The link gives {x1} values of x1, {x2} of x2 and {y} of y, but each point needs "
                "one of each.",
                x1=len(self.x1),
                x2=len(self.x2),
                y=len(self.y),
            )
            raise InputError(uneven)
        if len(set(self.y)) < 2:
            raise InputError(tr("Each class, 0 and 1, needs at least one point."))
        return _classes(self.x1, self.x2, self.y)

    @cached_property
    def line(self) -> tuple[float, Array] | None:
        """The intercept and the coefficients. Unpenalized, separable classes have none."""
        if self.lam == 0 and self.classes.separable:
            return None
        parameters: dict[str, Any] = self.parameters_of(self.method)
        # A path of one λ skips the unpenalized fit, which `fit` makes for its notes.
        found = fit_path(
            self.classes.points,
            self.classes.y,
            self.method,
            lams=[self.lam],
            loss="logistic",
            standardize=False,
            **parameters,
        )
        return float(found.intercepts[0]), found.coefs[0]

    @cached_property
    def data_window(self) -> Window:
        return fitted_window(self.x1, self.x2, _USUAL)

    @property
    def units(self) -> Array:
        """Each feature's spread. λ's scale grows with it, and its coefficient's shrinks."""
        window = self.data_window
        return np.array([window.width / _USUAL.width, window.height / _USUAL.height])

    @property
    def like_units(self) -> bool:
        """Whether one scale can serve both coefficients."""
        return bool(self.units.max() < 5 * self.units.min())

    @property
    def coef_window(self) -> Window:
        reaches = np.maximum(1.15 * np.abs(self.line[1] if self.line else 0), 3 / self.units)
        across, up = map(round_up, [reaches.max()] * 2 if self.like_units else reaches)
        return Window(-across, across, -up, up)
