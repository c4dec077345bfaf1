"""A ball of the user's own, a signal of steps, and singular values."""

import numpy as np
from scipy.linalg import solveh_banded

from explorer.ui.pages.balls.design import DesignView
from explorer.ui.pages.recovery.rank import RankView
from explorer.ui.pages.recovery.steps import StepsView
from tests.truth.claims.balls import within
from tests.truth.claims.shared import close
from tests.truth.curves.plane import contours, touching


def given(view):
    return view.t * np.vstack([np.reshape(view.corners, (-1, 2)), (0, 0)])


def own_ball(s, c):
    """It and the user's points have the same hull."""
    points = given(s.view)
    return all(within(c.points, at) for at in points) and all(within(points, at) for at in c.points)


def collected(s, c):
    """From each vertex of the region, the loss rises from its corner towards all the others."""
    corner, gram = s.points("design", "corners")[c.index], [[1, s.view.rho], [s.view.rho, 1]]
    return ((c.points - corner) @ gram @ (given(s.view) - corner).T < 1e-6).all()


def blurred(view):
    """By its banded normal equations."""
    neighbours = np.pad(np.full(len(view.y) - 2, 2), 1, constant_values=1)
    return solveh_banded([np.full(len(view.y), -view.lam), 1.0 + view.lam * neighbours], view.y)


def levels(s):
    """The fit's dots, which its claims hold to the optimality conditions."""
    return s.points("levels", "answer")[:, 1]


def jumps(s, c):
    differences = np.diff(levels(s))
    return close(c.points[1::2, 1], differences[differences != 0])


CURVES = {
    DesignView: {
        "ball": own_ball,
        "collected": collected,
        "ellipse": touching,
        "inner ellipses": contours,
    },
    StepsView: {
        "stairs": lambda s, c: close(c.points[:, 1], levels(s).repeat(2)),
        "jumps": jumps,
        "blurred": lambda s, c: close(c.points[:, 1], blurred(s.view)),
        "blurred differences": lambda s, c: np.allclose(
            c.points[:, 1], np.diff(blurred(s.view)), atol=1e-7
        ),
    },
    RankView: {
        "curve": lambda s, c: c.is_graph_of(lambda value: np.maximum(value - s.view.lam / 2, 0)),
        "zero zone": lambda s, c: (
            c.points[:, 0].max() == min(s.view.lam / 2, s.ranges["singular"][0][1])
        ),
    },
}
