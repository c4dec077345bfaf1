"""The group lasso under both losses, by warm-started Newton fits. Each is the global minimum."""

from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.group.newton import GroupNewton
from explorer.solver.fitting.smooth.solver import NewtonSolver


class _Squares:
    """Half the RSS, less a constant."""

    def __init__(self, squares: LeastSquares) -> None:
        self._squares = squares
        # No eigenvalue of the correlations exceeds their trace.
        self.bound = squares.diagonal * squares.varies.sum(axis=1, keepdims=True)
        self.scale = (np.abs(squares.xy) / np.sqrt(np.maximum(self.bound, 1e-300))).max(axis=1)

    def _own(self, owner: Index) -> LeastSquares:
        return self._squares if len(owner) == len(self.scale) else self._squares.take(owner)

    def value(self, owner: Index, coef: Array) -> Array:
        own = self._own(owner)
        return np.asarray(np.vecdot(coef, own.times(coef[:, None])[:, 0] / 2 - own.xy))

    def correlation(self, owner: Index, coef: Array) -> Array:
        return self._own(owner).residual_correlation(coef[:, None])[:, 0]

    def hessian(self, owner: Index, coef: Array, columns: Index) -> Array:
        return self._squares.block(columns[None], owner)


class GroupSolver(NewtonSolver):
    @cached_property
    def _group_newton(self) -> GroupNewton:
        return GroupNewton(_Squares(self.squares), self.groups)

    def minimize(self, lams: Array, start: Array, unit: Array) -> tuple[Array, Mask]:
        return self._group_newton.minimize(np.arange(len(lams)), lams, start)

    def lam_range(self) -> tuple[Array, Array]:
        high = self.lam_max()
        return high, high * (1e-4 if self.ends_at_ols else 1e-3)
