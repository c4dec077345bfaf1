"""Simple regression: RSS(β₀, β₁) = Σ (y − β₀ − β₁x)², its minimum and its contours.

About the means, RSS = least + n·(β₀ + β₁x̄ − ȳ)² + Sxx·(β₁ − slope)², with Sxx = Σ (x − x̄)².
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array

_HALF_TURN = -np.cos(np.linspace(0, np.pi, 49))


@dataclass(frozen=True)
class LineFit:
    """Coefficients are (intercept, slope), on the last axis."""

    x: Array
    y: Array

    @cached_property
    def sxx(self) -> float:
        """Exactly 0 when every point has the same x. Every slope then fits equally well."""
        return float(((self.x - self.x.mean()) ** 2).sum()) if np.ptp(self.x) > 1e-9 else 0.0

    @cached_property
    def ols(self) -> Array:
        """The least-squares line, or the level one where the slope is not determined."""
        slope = (self.x - self.x.mean()) @ self.y / self.sxx if self.sxx else 0.0
        return np.array([self.y.mean() - slope * self.x.mean(), slope])

    @cached_property
    def least(self) -> float:
        """The least RSS. A perfect fit gives 0, and not its rounding error."""
        rss = self.rss(self.ols)
        return rss if rss > 1e-20 else 0.0

    def residuals(self, coef: Array) -> Array:
        return np.asarray(self.y - coef[0] - coef[1] * self.x)

    def rss(self, coef: Array) -> float:
        return float((self.residuals(coef) ** 2).sum())

    def contour(self, rss: float, low: float, high: float) -> Array:
        """The closed curve on which RSS has this value, cut off at the slopes `low` and `high`."""
        excess = max(rss - self.least, 0)
        reach = np.sqrt(excess / self.sxx) if self.sxx else np.inf
        low, high = max(low, self.ols[1] - reach), min(high, self.ols[1] + reach)
        slopes = (low + high) / 2 + (high - low) / 2 * _HALF_TURN
        rest = np.maximum(excess - self.sxx * (slopes - self.ols[1]) ** 2, 0)
        middle, half = self.y.mean() - slopes * self.x.mean(), np.sqrt(rest / len(self.x))
        there, back = (np.column_stack([middle + way * half, slopes]) for way in (1, -1))
        return np.vstack([there, back[::-1], there[:1]])

    def turn(self, coef: Array) -> float:
        """How far round its own contour a point is, from 0 to 1."""
        return float(np.angle(self._whitened(coef)) / (2 * np.pi) % 1)

    def turned(self, coef: Array, turn: float) -> Array:
        """The point that far round the same contour. It needs a slope that is determined."""
        point = abs(self._whitened(coef)) * np.exp(2j * np.pi * turn)
        slope = self.ols[1] + point.imag / np.sqrt(self.sxx)
        height = self.y.mean() + point.real / np.sqrt(len(self.x))
        return np.array([height - slope * self.x.mean(), slope])

    def _whitened(self, coef: Array) -> complex:
        """Coordinates in which the contours are circles."""
        height = coef[0] + coef[1] * self.x.mean() - self.y.mean()
        return complex(np.sqrt(len(self.x)) * height, np.sqrt(self.sxx) * (coef[1] - self.ols[1]))
