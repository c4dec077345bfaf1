"""Iterative algorithms on the plane's RSS + λP. With g = G(b − ols), the gradient of RSS is 2g."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.penalty import Separable
from explorer.solver.plane.loss import Gram

# Steps that diverge are followed no further than this.
_FARTHEST = 1e30


@dataclass(frozen=True)
class Descent:
    """Each algorithm takes the coefficients and the step's number from 0, and gives the next."""

    penalty: Separable
    gram: Gram
    ols: tuple[float, float]
    lam: float
    rate: float

    def objective(self, coef: Array) -> Array:
        ols = np.array(self.ols)
        return self.gram.distance(coef, ols) ** 2 + self.lam * self.penalty.value(coef, ols)

    def half_gradient(self, coef: Array) -> Array:
        return self.gram.times(coef - self.ols)

    def downhill(self, coef: Array) -> Array:
        """A gradient step on RSS alone."""
        return coef - 2 * self.rate * self.half_gradient(coef)

    def gradient(self, coef: Array, _: int) -> Array:
        """With sign(0) = 0. Under ridge this is (1 − 2ηλ)·b − 2ηg, which is weight decay."""
        slope = np.sign(coef) * self.penalty.slope(np.abs(coef))
        return np.asarray(self.downhill(coef) - self.rate * self.lam * slope)

    def proximal(self, coef: Array, _: int) -> Array:
        return self._mapped(self.downhill(coef), 2 * self.rate * self.lam)

    def coordinate(self, coef: Array, step: int) -> Array:
        """The exact minimum along one axis, and then the other. G must have a unit diagonal."""
        best = self._mapped(coef - self.half_gradient(coef), self.lam)
        return np.where(np.arange(2) == step % 2, best, coef)

    def stagewise(self, coef: Array, _: int) -> Array:
        """Forward stagewise: a step of length η on the coordinate where RSS is steepest."""
        # Rounding gives an exact tie to the first coordinate, on any machine.
        slopes = self.half_gradient(coef).round(11)
        steepest = np.arange(2) == np.abs(slopes).argmax()
        # It also keeps a sum of equal steps on its lattice, and so a zero at exactly 0.
        return np.asarray(coef - self.rate * np.sign(slopes) * steepest).round(12)

    def _mapped(self, coef: Array, lam: float) -> Array:
        return self.penalty.shrink(coef, lam) + 0.0 if lam else coef


def iterate(algorithm: Callable[[Array, int], Array], start: Array, steps: int) -> Array:
    """The start, and then each step. There are fewer if they diverge beyond all bounds."""
    iterates = [start]
    for step in range(steps):
        following = algorithm(iterates[-1], step)
        if not abs(following[0]) + abs(following[1]) < _FARTHEST:
            break
        iterates.append(following)
    return np.array(iterates)
