"""Which solver takes a penalty under squared loss, judged by its shape alone."""

from math import inf

from explorer.solver.fitting.concave.folded import FoldedSolver
from explorer.solver.fitting.concave.local_search import ConcaveSolver
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.core.solver import Solver, Unpenalized
from explorer.solver.fitting.group.solver import GroupSolver
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.fitting.pivoting.solver import PivotingSolver, prefers_pivoting
from explorer.solver.fitting.smooth.ridge import UNEVEN, RidgeSolver, UnevenRidgeSolver
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.fitting.subset.solver import SubsetSolver
from explorer.solver.penalty import Diamond, Folded, Grouped, Penalty, Separable
from explorer.text import InputError, tr


class NoUniqueOlsError(InputError):
    """The penalty is measured against OLS, which is not unique on these rows."""


def choose_solver(
    squares: LeastSquares, penalty: Penalty, refits: int | None = None, only: Grid | None = None
) -> Solver:
    """`refits` counts the samples of a cross-validation or bootstrap, whose searches are kept
    short.

    `only` is a grid whose coefficients are all that will be asked for, so the rest can be skipped.
    """
    if penalty.needs_ols and not squares.independent.all():
        raise NoUniqueOlsError(_without_unique_ols(penalty, in_folds=refits is not None))
    down_to = float(only.values.min()) if only and not only.budget else 0.0
    largest = float(only.values.max()) if only and only.budget else inf
    if not penalty.penalizes:
        return Unpenalized(squares, penalty)
    if isinstance(penalty, Folded):
        return FoldedSolver(squares, penalty)
    if isinstance(penalty, Grouped):
        check_groups(penalty, squares)
        return GroupSolver(squares, penalty)
    if prefers_pivoting(penalty, squares.rows.max(), squares.xy.shape[1], only):
        return PivotingSolver(squares, penalty)
    if isinstance(penalty, Diamond) or penalty.norm == inf:
        return HomotopySolver(squares, penalty, down_to)
    if not isinstance(penalty, Separable):
        raise InputError(tr("{method} is defined for two coefficients only.", method=penalty.label))
    if penalty.is_cardinality:
        return SubsetSolver(squares, penalty, refits, largest)
    if not penalty.convex:
        return ConcaveSolver(squares, penalty)
    if penalty.elastic_net_weights == (1, 0):
        return HomotopySolver(squares, penalty, down_to)
    if penalty.elastic_net_weights and penalty.elastic_net_weights[0] == 0:
        if squares.length_ratio < UNEVEN:
            return RidgeSolver(squares, penalty)
        if squares.factored and squares.gram is not None:
            return UnevenRidgeSolver(squares, penalty)
    return NewtonSolver(squares, penalty)


def check_groups(penalty: Grouped, squares: LeastSquares) -> None:
    if len(penalty.groups) != squares.xy.shape[1]:
        raise InputError(
            tr(
                "groups must hold a label for each column of X: "
                "it has {given}, and X has {columns}.",
                given=len(penalty.groups),
                columns=squares.xy.shape[1],
            )
        )


def _without_unique_ols(penalty: Penalty, in_folds: bool) -> str:
    method = penalty.noun or penalty.label
    if in_folds:
        return tr(
            "The weights of {method} come from the OLS fit, which is not unique in every training "
            "fold: there are too few rows, or some features are linearly dependent.",
            method=method,
        )
    return tr(
        "The weights of {method} come from the OLS fit, which is not unique here: "
        "there are too few rows, or some features are linearly dependent.",
        method=method,
    )
