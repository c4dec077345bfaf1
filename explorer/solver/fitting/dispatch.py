"""Which solver takes a penalty, judged by its shape alone."""

from math import inf

from explorer.solver.fitting.concave.solver import ConcaveRoute
from explorer.solver.fitting.core.least_squares import Squares
from explorer.solver.fitting.core.solver import Route, Unpenalized
from explorer.solver.fitting.homotopy.solver import KnotRoute
from explorer.solver.fitting.smooth.solver import CurvedRoute, SpectralRoute
from explorer.solver.fitting.subset.solver import SubsetRoute
from explorer.solver.penalties.base import Diamond, Penalty, Separable

# Past this ratio of column lengths, one decomposition cannot resolve the short columns.
_UNEVEN = 1e4


def choose_route(
    squares: Squares, penalty: Penalty, where: str = "here", folds: int | None = None
) -> Route:
    """`where` names the rows, for the message if the penalty is undefined on them.

    `folds` is given for a cross-validation's training sets, whose subset searches are kept short.
    """
    if penalty.needs_ols and not squares.independent.all():
        raise ValueError(
            f"method {penalty.name!r} rescales the OLS fit, which is not unique {where}: "
            "there are too few rows, or some features are linearly dependent."
        )
    if not penalty.penalizes:
        return Unpenalized(squares, penalty)
    if isinstance(penalty, Diamond) or penalty.norm == inf:
        return KnotRoute(squares, penalty)
    if not isinstance(penalty, Separable):
        raise ValueError(f"method {penalty.name!r} is defined for two coefficients only.")
    if penalty.counts:
        return SubsetRoute(squares, penalty, folds)
    if not penalty.convex:
        return ConcaveRoute(squares, penalty)
    if penalty.quadratic == (1, 0):
        return KnotRoute(squares, penalty)
    if penalty.quadratic and penalty.quadratic[0] == 0 and squares.unevenness < _UNEVEN:
        return SpectralRoute(squares, penalty)
    return CurvedRoute(squares, penalty)
