from itertools import pairwise, product

import numpy as np

from explorer.ui.pages.network.dropout import DropoutView
from explorer.ui.pages.network.train import TrainView
from tests import oracle
from tests.truth.claims.network import log_odds, losses, run_of
from tests.truth.curves.plane import contours, touching

# A cell of the grid on which the boundary is traced.
_AROUND = 0.05 * np.array([*product(np.linspace(-1, 1, 9), repeat=2)])


def boundary(s, c):
    """Both classes are predicted within a cell of each of its points."""
    parameters = run_of(*s.view.problem()).parameters[s.view.step]
    return all(np.ptp(np.sign(log_odds(parameters, at + _AROUND))) > 0 for at in c.some(40))


def loss_curve(column):
    return lambda s, c: np.allclose(
        c.points[:, 1], losses(s)[np.int64(c.points[:, 0]), column], 1e-3, 1e-5
    )


def dropout_steps(s, c):
    """From OLS, each step goes down the RSS of one of the four choices of features."""
    v, nudges = s.view, 1e-4 * np.eye(2)

    def stepped(b, kept):
        up, down = (
            oracle.loss((b + way * nudges) * kept / (1 - v.q), (v.b1, v.b2), v.rho)
            for way in (1, -1)
        )
        return b - 0.15 * (1 - v.q) ** 2 * (up - down) / 2e-4

    choices = [*product((0, 1), repeat=2)]
    return np.allclose(c.points[0], (v.b1, v.b2)) and all(
        any(np.allclose(stepped(b, kept), after, atol=1e-7) for kept in choices)
        for b, after in pairwise(c.points[:30])
    )


CURVES = {
    TrainView: {"boundary": boundary, "training error": loss_curve(0), "test error": loss_curve(1)},
    DropoutView: {"outer ellipses": contours, "ellipse": touching, "dropout steps": dropout_steps},
}
