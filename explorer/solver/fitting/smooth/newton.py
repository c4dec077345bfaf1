"""The forward-backward Newton method (Patrinos and Bemporad, 2013), for any convex separable P.

It minimizes RSS(b) + λ·P(b), and calls an answer exact only if it meets the optimality conditions.

Take a diagonal D ≥ XᵀX, and let T(b) = shrink(b + Xᵀ(y − Xb)/D, λ/D), a proximal gradient step.
The answer is the b with T(b) = b. It also minimizes a smooth convex function, the forward-backward
envelope, whose gradient is (D − XᵀX)(b − T(b)). Newton steps are searched along on that function,
and the result is read off T, so its zeros are the penalty's own.
"""

import numpy as np

from explorer.solver.arrays import EPS, SMALLEST, Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.fitting.pivoting.quadratic import Quadratic
from explorer.solver.penalty import Separable
from explorer.solver.roots import find_root


class Newton:
    def __init__(self, squares: LeastSquares, penalty: Separable) -> None:
        self.squares, self.penalty = squares, penalty
        unit = squares.table / squares.lengths[:, None]
        products = unit @ unit.mT if squares.factored else unit / squares.lengths[..., None]
        # The Frobenius norm bounds the largest eigenvalue.
        bound = 1 + np.sqrt((products**2).sum(axis=(1, 2)))
        self.weight = bound[:, None] * squares.lengths**2
        table = np.ascontiguousarray(squares.table.mT) if squares.factored else squares.table
        self._quadratic = Quadratic(table, squares.factored)
        self.kink = float(penalty.slope(np.zeros(1))[0])

    def minimize(self, xy: Array, lams: Array, start: Array) -> tuple[Array, Mask]:
        """Each data set's answer for this Xᵀy, at its 0 < λ < ∞, and whether it is exact."""
        lengths, lams = self.squares.lengths, lams[:, None]
        scale = np.abs(xy / lengths).max(axis=1)
        # A weak penalty pulls little, so its fit must be that much closer to tell it from none.
        correlation = xy - self._times(start)
        pull = np.abs(correlation / lengths).max(axis=1)
        tolerance = 1e-13 * scale + 1e-9 * np.minimum(pull, scale)
        coef, best, least_error = start, start, np.full(len(xy), np.inf)
        for steps in range(200 + 2 * xy.shape[1]):
            image = self._proximal_step(coef, correlation, lams)
            correlation = xy - self._times(image)
            residual = self._residual(coef, image)
            error = np.abs(residual / lengths).max(axis=1)
            best, least_error = (
                np.where((error < least_error)[:, None], image, best),
                np.fmin(error, least_error),
            )
            rounding = 4 * EPS * np.abs(image * self.weight / lengths).max(axis=1)
            # A start that is good enough still takes a step, so that b follows small changes in λ.
            going = (least_error > tolerance + rounding) | (steps == 0)
            if not going.any():
                break
            direction = self._direction(image, residual, lams, going, many_at_once=steps < 8)
            change = self._times(direction)
            share = self._line_search(image, correlation, direction, change, lams, least_error)
            coef, correlation = image + share * direction, correlation - share * change
        if self.kink:
            # A correlation that passes the kink by rounding alone does not make a non-zero.
            beyond = np.abs(best) * self.weight + lams / 2 * (
                self.penalty.slope(np.abs(best)) - self.kink
            )
            best = np.where(beyond > 16 * EPS * lams * self.kink, best, 0.0)
        return best, least_error <= OPTIMAL * scale / 2

    def _times(self, coef: Array) -> Array:
        return self._quadratic.times(coef)

    def _proximal_step(self, coef: Array, correlation: Array, lams: Array) -> Array:
        strength = np.clip(lams / self.weight, SMALLEST, 1e308)
        return self.penalty.shrink(coef + correlation / self.weight, strength)

    def _residual(self, coef: Array, image: Array) -> Array:
        """By how much `image`, which is T(coef), misses the optimality conditions."""
        return np.asarray(self.weight * (image - coef) - self._times(image - coef))

    def _direction(
        self, coef: Array, residual: Array, lams: Array, going: Mask, many_at_once: bool
    ) -> Array:
        """Newton's step, bent so that it stops each coefficient at a kink instead of crossing.

        Stopping them one at a time always descends. If `many_at_once`, many are stopped at once.
        """
        curvature = lams / 2 * self.penalty.curvature(np.maximum(np.abs(coef), SMALLEST))
        free = (
            self.squares.varies
            & going[:, None]
            & (curvature < 1e30 * self.weight)
            & ((coef != 0) | (self.kink == 0))
        )
        taken, left = np.zeros_like(coef), residual
        while True:
            step = self._solve(free, curvature, left)
            crosses = free & ((coef + taken + step) * np.sign(coef) < 0)
            if not (self.kink and crosses.any()):
                return taken + step
            shares = np.where(crosses, -(coef + taken) / step, 1.0)
            ranked, count = np.sort(shares, axis=1), crosses.sum(axis=1, keepdims=True)
            stops = crosses & (
                shares <= np.take_along_axis(ranked, many_at_once * count // 3, axis=1)
            )
            taken = np.where(stops, -coef, taken + ranked[:, :1] * step)
            free &= ~stops
            left = residual - self._times(taken) - np.where(free, curvature * taken, 0.0)

    def _solve(self, free: Mask, curvature: Array, residual: Array) -> Array:
        """Solve (XᵀX + diag(curvature))·d = residual on the free columns."""
        direction, some = np.zeros_like(residual), np.flatnonzero(free.any(axis=1))
        ridge = np.where(free, curvature, 0.0)[some]
        direction[some] = self._quadratic.solve(some, free[some], residual[some], ridge, 0.0)[0]
        return direction

    def _line_search(
        self,
        coef: Array,
        correlation: Array,
        direction: Array,
        change: Array,
        lams: Array,
        least_error: Array,
    ) -> Array:
        """The share of the step to take: all if it halves the error, else the envelope's best."""
        scaled_direction = self.weight * direction - change

        def derivative(share: Array) -> Array:
            point = coef + share * direction
            gap = point - self._proximal_step(point, correlation - share * change, lams)
            return np.asarray(np.vecdot(scaled_direction, gap)[:, None])

        whole = coef + direction
        image = self._proximal_step(whole, correlation - change, lams)
        error = np.abs(self._residual(whole, image) / self.squares.lengths).max(axis=1)
        at_end = np.vecdot(scaled_direction, whole - image)[:, None]
        short = (at_end > 0) & ~(error < least_error / 2)[:, None]
        none, full = np.zeros_like(at_end), np.ones_like(at_end)
        if not short.any():
            return np.asarray(full)
        at_start = np.minimum(derivative(none), 0)

        def roughly(share: Array) -> Array:
            slope = derivative(share)
            return np.where(np.abs(slope) < -0.01 * at_start, 0.0, slope)

        share = find_root(roughly, none, full, np.where(short, at_start, 0.0), at_end)
        return np.where(short, share, 1.0)
