"""Newton's method for RSS(b) + λ·P(b), for any convex separable P, kinked or not.

Take a diagonal D ≥ XᵀX, and let T(b) = shrink(b + pull/D, λ/D), one proximal gradient step. The
answer is the b with T(b) = b. It also minimizes a smooth convex function, the forward-backward
envelope, whose gradient is (D − XᵀX)(b − T(b)). Newton steps are searched along on that function,
and the result is read off T, so its zeros are the penalty's own.
"""

import numpy as np

from explorer.solver.arrays import EPS, SMALLEST, Array, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import OPTIMAL
from explorer.solver.penalties.base import Separable
from explorer.solver.roots import find_root


class Newton:
    def __init__(self, squares: LeastSquares, penalty: Separable) -> None:
        self.squares, self.penalty = squares, penalty
        unit = squares.table / squares.lengths[:, None]
        products = unit @ unit.mT if squares.wide else unit / squares.lengths[..., None]
        # The Frobenius norm bounds the largest eigenvalue.
        bound = 1 + np.sqrt((products**2).sum(axis=(1, 2)))
        self.weight = bound[:, None] * squares.lengths**2
        self.kink = float(penalty.slope(np.zeros(1))[0])

    def minimize(self, xy: Array, lams: Array, start: Array) -> tuple[Array, Mask]:
        """Each set's answer for this Xᵀy, at its 0 < λ < ∞, and whether it is exact."""
        lengths, lams = self.squares.lengths, lams[:, None]
        scale = np.abs(xy / lengths).max(axis=1)
        coef, best, record = start, start, np.full(len(xy), np.inf)
        pull = xy - self._times(coef)
        for steps in range(200 + 2 * xy.shape[1]):
            image = self._step(coef, pull, lams)
            pull = xy - self._times(image)
            residual = self._residual(coef, image)
            error = np.abs(residual / lengths).max(axis=1)
            best, record = np.where((error < record)[:, None], image, best), np.fmin(error, record)
            rounding = 4 * EPS * np.abs(image * self.weight / lengths).max(axis=1)
            # A start that is good enough still takes a step, so that b follows small changes in λ.
            going = (record > 1e-13 * scale + rounding) | (steps == 0)
            if not going.any():
                break
            direction = self._direction(image, residual, lams, bold=steps < 8) * going[:, None]
            change = self._times(direction)
            share = self._search(image, pull, direction, change, lams, record)
            coef, pull = image + share * direction, pull - share * change
        if self.kink:
            # A pull that passes the kink by rounding alone does not make a non-zero.
            beyond = np.abs(best) * self.weight + lams / 2 * (
                self.penalty.slope(np.abs(best)) - self.kink
            )
            best = np.where(beyond > 16 * EPS * lams * self.kink, best, 0.0)
        return best, record <= OPTIMAL * scale / 2

    def _times(self, coef: Array) -> Array:
        return self.squares.times(coef[:, None])[:, 0]

    def _step(self, coef: Array, pull: Array, lams: Array) -> Array:
        strength = np.clip(lams / self.weight, SMALLEST, 1e308)
        return self.penalty.shrink(coef + pull / self.weight, strength)

    def _residual(self, coef: Array, image: Array) -> Array:
        """By how much `image`, which is T(coef), misses the optimality conditions."""
        return np.asarray(self.weight * (image - coef) - self._times(image - coef))

    def _direction(self, coef: Array, residual: Array, lams: Array, bold: bool) -> Array:
        """Newton's step, bent so that it stops each coefficient at a kink instead of crossing.

        Stopping them one at a time always descends. If `bold`, many are stopped at once.
        """
        bend = lams / 2 * self.penalty.curvature(np.maximum(np.abs(coef), SMALLEST))
        moves = self.squares.varies & (bend < 1e30 * self.weight) & ((coef != 0) | (self.kink == 0))
        taken, left = np.zeros_like(coef), residual
        while True:
            step = self._solve(moves, bend, left)
            crosses = moves & ((coef + taken + step) * np.sign(coef) < 0)
            if not (self.kink and crosses.any()):
                return taken + step
            shares = np.where(crosses, -(coef + taken) / step, 1.0)
            ranked, count = np.sort(shares, axis=1), crosses.sum(axis=1, keepdims=True)
            stops = crosses & (shares <= np.take_along_axis(ranked, bold * count // 3, axis=1))
            taken = np.where(stops, -coef, taken + ranked[:, :1] * step)
            moves &= ~stops
            left = residual - self._times(taken) - np.where(moves, bend * taken, 0.0)

    def _solve(self, moves: Mask, bend: Array, residual: Array) -> Array:
        """Solve (XᵀX + diag(bend))·d = residual on the marked columns."""
        squares = self.squares
        columns = np.flatnonzero(moves.any(axis=0))
        moves, bend = moves[:, columns], bend[:, columns]
        right, diagonal = residual[:, columns] * moves, squares.lengths[:, columns] ** 2
        direction = np.zeros_like(residual)
        if squares.wide and len(columns) > squares.table.shape[1]:
            # Woodbury's identity trades a system in the columns for one in the rows.
            give = np.where(moves, 1 / np.maximum(bend, 1e-11 * diagonal), 0.0)
            rows = squares.table[..., columns]
            eased = rows * give[:, None]
            inner = eased @ rows.mT + np.eye(rows.shape[1])
            through = np.linalg.solve(inner, eased @ right[..., None])
            direction[:, columns] = give * (right - (rows.mT @ through)[..., 0])
        else:
            hessian = squares.block(columns[None]) * (moves[:, None] & moves[..., None])
            along = np.arange(len(columns))
            hessian[:, along, along] += np.where(moves, np.maximum(bend, 1e-13 * diagonal), 1.0)
            direction[:, columns] = np.linalg.solve(hessian, right[..., None])[..., 0]
        return direction

    def _search(
        self, coef: Array, pull: Array, direction: Array, change: Array, lams: Array, record: Array
    ) -> Array:
        """The share of the step to take: all if it halves the error, else the envelope's best."""
        lever = self.weight * direction - change

        def rise(share: Array) -> Array:
            point = coef + share * direction
            apart = point - self._step(point, pull - share * change, lams)
            return np.asarray(np.vecdot(lever, apart)[:, None])

        whole = coef + direction
        image = self._step(whole, pull - change, lams)
        error = np.abs(self._residual(whole, image) / self.squares.lengths).max(axis=1)
        at_end = np.vecdot(lever, whole - image)[:, None]
        short = (at_end > 0) & ~(error < record / 2)[:, None]
        none, full = np.zeros_like(at_end), np.ones_like(at_end)
        if not short.any():
            return np.asarray(full)
        at_start = np.minimum(rise(none), 0)

        def roughly(share: Array) -> Array:
            slope = rise(share)
            return np.where(np.abs(slope) < -0.01 * at_start, 0.0, slope)

        share = find_root(roughly, none, full, np.where(short, at_start, 0.0), at_end)
        return np.where(short, share, 1.0)
