"""The group lasso under squared loss: `group/newton.py` along the path of `pivoting/path.py`."""

from functools import cached_property

from explorer.solver.arrays import Array
from explorer.solver.fitting.group.newton import GroupWeights
from explorer.solver.fitting.pivoting.path import PathPenalty
from explorer.solver.fitting.pivoting.solver import PivotingSolver


class GroupSolver(PivotingSolver):
    @cached_property
    def path_penalty(self) -> PathPenalty:
        return GroupWeights.of(self.groups.labels, self.groups.weights)

    def lam_range(self) -> tuple[Array, Array]:
        high = self.lam_max()
        return high, high * (1e-4 if self.ends_at_ols else 1e-3)
