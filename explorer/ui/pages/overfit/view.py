"""The overfitting lesson's view: a sample, a degree and a method."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from explorer.plotting.overfit import POINTS
from explorer.solver.penalty import Penalty
from explorer.solver.studies import polynomial
from explorer.solver.studies.polynomial import Polynomials
from explorer.text import tr
from explorer.ui.kit.fields import Choice, Number, Numbers
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.parameters import offered
from explorer.ui.pages.shared.samples import SEED, next_seed
from explorer.ui.pages.shared.settings import Method

MOST_DEGREE, _MOST_POINTS, _MOST_EARLIER = 12, 20, 6
_VALUE = Number(POINTS.bottom, POINTS.top)
AXES = {"degree": tr("degree"), "lam": tr("penalty λ")}


@dataclass(frozen=True)
class OverfitView(Method):
    method: str = setting("ols", Choice(lambda: ("ols", *offered())))
    y: tuple[float, ...] = setting(
        (0.21, -0.87, -0.72, -1.1, -0.14, 0.1, 1.12, 0.83, 0.91, -0.18),
        Numbers(_VALUE, 3, _MOST_POINTS),
    )
    degree: int = setting(9, Number(1, MOST_DEGREE, whole=True))
    lam: float = setting(0.01, Number(0, 1e6))
    # What the errors are plotted against. OLS has only the degree.
    against: str = setting("lam", Choice(tuple(AXES)))
    # The last sample that was drawn. In a link without `y`, it draws one.
    seed: int = setting(0, SEED)
    # The values of earlier samples, one after another.
    earlier: tuple[float, ...] = setting((), Numbers(_VALUE, 0, _MOST_POINTS * _MOST_EARLIER))

    @classmethod
    def completed(cls, values: Mapping[str, Any]) -> Self:
        view = super().completed(values)
        return view._with_sample(view.seed) if view.seed and "y" not in values else view

    def applies(self, name: str) -> bool:
        return bool(self.earlier) if name == "earlier" else super().applies(name)

    def resampled(self) -> Self:
        earlier = (*self.earlier, *self.y)[-_MOST_EARLIER * len(self.y) :]
        return replace(self._with_sample(next_seed(self.seed)), earlier=earlier)

    def _with_sample(self, seed: int) -> Self:
        return replace(self, y=tuple(polynomial.sample(len(self.y), seed).tolist()), seed=seed)

    @property
    def by_degree(self) -> bool:
        return self.against == "degree" or not self.penalty.penalizes

    @property
    def is_undefined(self) -> bool:
        """Whether the method needs a unique OLS fit, and there is none."""
        return self.penalty.needs_ols and self.degree >= len(self.y)

    def fit(self) -> Polynomials:
        return _fits(self.y, len(self.y), self.degree, self.penalty, self.lam)

    def earlier_fits(self) -> Polynomials | None:
        whole = self.earlier[len(self.earlier) % len(self.y) :]
        return _fits(whole, len(self.y), self.degree, self.penalty, self.lam) if whole else None


@lru_cache(maxsize=16)
def _fits(
    y: tuple[float, ...], count: int, degree: int, penalty: Penalty, lam: float
) -> Polynomials:
    return polynomial.fit_samples(np.reshape(y, (-1, count)).astype(float), degree, penalty, lam)
