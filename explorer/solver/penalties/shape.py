"""Checks, as a penalty is loaded, that it has the shape that its solver will take for granted."""

from collections.abc import Iterator

import numpy as np

from explorer.solver.penalty import Diamond, Folded, Grouped, Penalty, Polygonal, Separable

_MAGNITUDES = np.geomspace(1e-3, 1e2, 401)


class ShapeError(TypeError):
    """A penalty's file breaks its solver's assumptions. It is a bug, and no user's mistake."""


@np.errstate(all="ignore")
def check_shape(kind: type[Penalty]) -> None:
    """At the default parameters, and with each one in turn at both ends of its slider."""
    defaults = {name: parameter.default for name, parameter in kind.parameters.items()}
    ends = [{name: end} for name, each in kind.parameters.items() for end in each.usual]
    for change in ({}, *ends):
        for fault in _faults(kind.create(**defaults | change)):
            where = f" at {defaults | change}" if defaults else ""
            raise ShapeError(f"The penalty {kind.name!r} is refused{where}: {fault}.")


def _faults(penalty: Penalty) -> Iterator[str]:
    if isinstance(penalty, Polygonal) and _forbids_ols(penalty):
        yield "it forbids a sign that OLS can have, and the solvers take OLS as the answer at λ = 0"
    if isinstance(penalty, Folded):
        yield from _folded_faults(penalty)
    elif not penalty.has_budget:
        yield "only a Folded penalty can go without a budget form"
    elif isinstance(penalty, Separable):
        yield from () if penalty.is_cardinality else _separable_faults(penalty)
    elif isinstance(penalty, Polygonal):
        ols = np.array([1.5, -0.7])
        if not np.allclose(penalty.value(penalty.corners(ols), ols), 1):
            yield "P is not 1 at its corners"
        if isinstance(penalty, Diamond) and not (np.array(penalty.weights(ols)) > 0).all():
            yield "its weights are not all positive"
    elif isinstance(penalty, Grouped):
        if not (penalty.group_weights(np.arange(1.0, 100)) > 0).all():
            yield "its groups' weights are not all positive"
    elif penalty.penalizes:
        yield "it is not Separable, Polygonal, Folded or Grouped, so no solver takes it"


def _forbids_ols(penalty: Polygonal) -> bool:
    ols = np.array([[1.5, 0.7], [-1.5, 0.7], [1.5, -0.7], [-1.5, -0.7]])
    weights = np.where(ols > 0, *penalty.weights(ols)) if isinstance(penalty, Diamond) else 0
    return not (np.isfinite(penalty.value(ols, ols)).all() and np.isfinite(weights).all())


def _separable_faults(penalty: Separable) -> Iterator[str]:
    m, step = _MAGNITUDES, 1e-5 * _MAGNITUDES
    slope, curvature, budgets = penalty.slope(m), penalty.curvature(m), np.geomspace(1e-2, 30, 20)
    if penalty.term(np.zeros(1))[0] != 0:
        yield "its term is not 0 at 0"
    tips = penalty.reach(budgets)[:, None]
    if not ((slope > 0).all() and np.allclose(penalty.size(tips, tips), budgets)):
        yield "its term must rise for ever, with `reach` its inverse; a bounded one is Folded"
    for name, function, derivative in (
        ("slope", penalty.term, slope),
        ("curvature", penalty.slope, curvature),
    ):
        estimate = (function(m + step) - function(m - step)) / (2 * step)
        if not np.allclose(estimate, derivative, 1e-4, 1e-9 * np.abs(function(m)) / m):
            yield f"its `{name}` is not the derivative that it should be"
    if penalty.convex and (curvature < 0).any():
        yield "it is declared convex, but is not"
    falls = np.diff(curvature) < -1e-9 * np.abs(curvature[1:])
    if not penalty.convex and ((curvature > 0).any() or falls.any()):
        yield "a Separable term that is not convex must be concave with a convex slope"


def _folded_faults(penalty: Folded) -> Iterator[str]:
    pieces = penalty.pieces
    if tuple(penalty.slopes[0]) != (0, 1) or not (np.diff(pieces.start) > 0).all():
        yield "its slopes must start at (0, 1) and go to the right"
    if not ((pieces.concavity >= 0) & (pieces.concavity < 1) & (pieces.slope >= 0)).all():
        yield "its slope must never rise, go below 0, or fall as fast as |b| grows"
