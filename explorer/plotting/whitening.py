"""A cloud of two features as it is turned and rescaled, and the plane of its coefficients."""

import numpy as np

from explorer.plotting import marks, plane
from explorer.plotting.axes import Figure, Window, figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.plane.fit import PlaneFit
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.shapes import ellipse
from explorer.solver.studies.whitening import Whitening
from explorer.text import notation, tr

PLANE = Window(-2, 4.5, -2.4, 3.9)
_CLOUD = Window(-3.4, 3.4, -3.4, 3.4)
_ANGLES = np.linspace(0, 2 * np.pi, 97)


def _before(outline: Array, theme: Theme) -> list[Trace]:
    """A dashed outline, named at its top."""
    top = outline[outline[:, 1].argmax()]
    return [
        marks.line("before", outline, theme.muted, 1.5, "5px,4px"),
        marks.labels(top, tr("before"), theme.muted, "top center", size=14, clearance=4),
    ]


def cloud_figure(sample: Array, whitening: Whitening, theme: Theme) -> Figure:
    """`sample` is uncorrelated, with a spread of 1. The outline is at two standard deviations."""
    rho, matrix = whitening.rho, whitening.matrix
    mixing = np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])
    outline = 2 * np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]) @ mixing
    axes = np.sqrt([[2 + 2 * rho], [2 - 2 * rho]]) * [[1, 1], [-1, 1]] @ matrix
    traces = [
        *marks.given(
            *(_before(outline, theme) if whitening.stage else []),
            marks.region("spread", outline @ matrix, tint(theme.ink, 0.05), theme.ink, 2),
            marks.line("directions", marks.joined([[-a, a] for a in axes]), theme.ink, 2.5),
            marks.dots("points", sample @ mixing @ matrix, tint(theme.ink, 0.55), 7),
        )
    ]
    x, y = tr("feature x₁"), tr("feature x₂")
    if whitening.stage:
        x, y = tr("new feature x₁"), tr("new feature x₂")
    return figure(traces, _CLOUD, theme, x=x, y=y, equal=True)


def coefficients_figure(
    solved: PlaneFit, shrunk: Array, whitening: Whitening, style: Style, theme: Theme
) -> Figure:
    """`shrunk` is what the shrinkage function makes of each OLS value on its own."""
    miss, names = solved.coef - solved.ols, (notation("β₁"), notation("β₂"))
    # Here the ball's size follows from the answer, and so does not pose the problem.
    traces = [plane.ball(solved, style, PLANE) | {"meta": ""}]
    if whitening.stage:
        # The contour of the same RSS, with the shape that it had at first.
        reach = np.sqrt(miss @ whitening.gram @ miss)
        first = ellipse(Gram(whitening.rho), solved.ols, solved.ols + np.array([reach, 0]))
        traces += _before(first, theme) if reach else []
        names = tr("new β₁"), tr("new β₂")
    right, bottom, ink = PLANE.right - 0.1, PLANE.bottom + 0.1, theme.text_colour(style.colour)
    traces += [
        *plane.contours(solved, theme),
        *plane.answer(solved, style, theme, named=False),
        marks.dots("shrunk", shrunk, "rgba(0,0,0,0)", 26, theme.ink, 2),
        *plane.ols_point(solved.ols, solved.coef, theme),
        marks.labels((right, bottom + 0.45), tr("● the answer"), ink, "top left", bold=True),
        marks.labels(
            (right, bottom), tr("○ what the shrinkage function gives"), theme.ink, "top left"
        ),
    ]
    return plane.plane_figure(traces, PLANE, theme, names=names)
