"""The course's opening example: made-up sales of ice cream against the day's temperature.

A curve is a constant plus a mix of shapes, the Chebyshev polynomials. Unlike powers of x they are
all about as high, so that a wild curve's coefficients and a calm one's fit on one scale.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.chebyshev import chebvander

from explorer.solver.arrays import Array
from explorer.solver.fitting import fit
from explorer.solver.plane.loss import Gram

TEMPERATURES = np.linspace(10, 28, 10)
SALES = (58.0, 59.0, 49.0, 66.0, 58.0, 78.0, 76.0, 87.0, 96.0, 109.0)
# Days that no fit sees.
LATER_TEMPERATURES = np.array([10.7, 13, 15, 17, 19, 21, 23, 25, 26.6, 27.4])
LATER_SALES = np.array([50.0, 46, 66, 62, 81, 73, 92, 88, 107, 98])
SHAPES = len(TEMPERATURES) - 1


def shapes(temperatures: Array) -> Array:
    """A column for each: the tilt, the bend, and ever more waves."""
    x = (temperatures - 19) / 9
    columns = chebvander(x, SHAPES)[:, 1:]
    # A lopsided bend is correlated with the tilt, so the contours are ellipses, as on most data.
    columns[:, 1] = 0.8 * (columns[:, 1] - x / 2)
    return np.asarray(columns)


_X = shapes(TEMPERATURES)
_SPREADS = _X.std(axis=0)
# The loss of the tilt and the bend alone.
GRAM = Gram(float(np.corrcoef(_X[:, 0], _X[:, 1])[0, 1]), float(_SPREADS[1] / _SPREADS[0]))


@dataclass(frozen=True)
class Curve:
    """A mix of the first few shapes, at the height that suits `sales` best."""

    sales: Array
    coef: Array

    def at(self, temperatures: Array) -> Array:
        centred = (shapes(temperatures) - _X.mean(axis=0))[:, : len(self.coef)]
        return np.asarray(self.sales.mean() + centred @ self.coef)

    @property
    def miss(self) -> float:
        """The root mean square residual."""
        return float(np.sqrt(np.mean((self.at(TEMPERATURES) - self.sales) ** 2)))

    @property
    def later_miss(self) -> float:
        return float(np.sqrt(np.mean((self.at(LATER_TEMPERATURES) - LATER_SALES) ** 2)))


def lasso_curve(sales: Array, t: float) -> Curve:
    """The closest curve of all nine shapes whose coefficients' sizes add up to at most t."""
    return Curve(sales, fit(_X, sales, "lasso", t=t, standardize=False).coef)


def sales_with_best_fit(ols: Array) -> Array:
    """The ten days, moved so that their best tilt and bend are `ols`. The residuals stay."""
    centred = (_X - _X.mean(axis=0))[:, :2]
    return np.asarray(SALES + centred @ (ols - np.linalg.lstsq(centred, SALES, rcond=None)[0]))
