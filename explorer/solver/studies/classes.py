"""Logistic regression on two features: whether the classes separate, and the deviance's surface."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array


@dataclass(frozen=True, eq=False)
class TwoClasses:
    """`points` has a row for each label in `y`, which holds both 0 and 1."""

    points: Array
    y: Array

    @cached_property
    def _steps(self) -> Array:
        """From each point of one class to each of the other."""
        steps = (self.points[self.y == 1, None] - self.points[self.y == 0]).reshape(-1, 2)
        return np.asarray(steps / np.maximum(np.ptp(self.points, axis=0), 1e-300))

    @cached_property
    def _gaps(self) -> Array:
        """The angles between the steps' neighbouring directions."""
        across, up = self._steps[self._steps.any(axis=1)].T
        angles = np.sort(np.arctan2(up, across))
        return np.diff(angles, append=angles[:1] + 2 * np.pi)

    @property
    def separable(self) -> bool:
        """Whether some line has each class on its own side of it, or on it, and not all on it.

        That is so when the steps fit in a half-plane. Two gaps of half a turn are steps both ways
        along one line.
        """
        return int((self._gaps > np.pi - 1e-9).sum()) == 1

    @property
    def collinear(self) -> bool:
        """Whether all the points lie on one line, across which the data say nothing."""
        return bool(np.linalg.matrix_rank(self._steps, rtol=1e-9) < 2)

    @property
    def strictly_separable(self) -> bool:
        """With no point on the line."""
        return bool(self._steps.any(axis=1).all() and self._gaps.max() > np.pi + 1e-9)

    def deviance(self, coef: Array) -> Array:
        """−2·log-likelihood for coefficients (..., 2), each with its own best intercept."""
        scores, zeros = coef @ self.points.T, int((self.y == 0).sum())
        # As the coefficients grow, the best boundary tends to the gap after the lowest scores.
        scores = scores - np.sort(scores)[..., zeros - 1 : zeros + 1].mean(axis=-1, keepdims=True)
        excess = len(self.y) - 2 * zeros
        for _ in range(5):
            # Newton's method on the intercept, with 2·probability − 1 = tanh(score / 2).
            lean = np.tanh(scores / 2)
            curvature = (1 - lean * lean).sum(axis=-1, keepdims=True) / 2
            step = (excess - lean.sum(axis=-1, keepdims=True)) / np.maximum(curvature, 1e-12)
            scores += np.clip(step, -2, 2)
        margins = scores * (2 * self.y - 1)
        losses = np.log1p(np.exp(-np.abs(margins))) + np.maximum(-margins, 0)
        return np.asarray(2 * losses.sum(axis=-1))
