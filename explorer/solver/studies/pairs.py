"""Two features of a data set as a problem of their own."""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.logistic.deviance import profile
from explorer.solver.fitting.losses.logistic import Logistic
from explorer.solver.fitting.model import Dataset, Fit, Model
from explorer.solver.penalty import Penalty
from explorer.solver.plane.loss import Gram
from explorer.solver.roots import find_root
from explorer.text import InputError, tr

_ANGLES = np.linspace(0, 2 * np.pi, 72, endpoint=False)


def in_the_plane(dataset: Dataset, pair: list[int]) -> tuple[Gram, Array, float]:
    """The plane's G and OLS point, and the factor by which the pair's RSS exceeds its loss."""
    (first, cross), (_, second) = dataset.gram(pair)
    gram = Gram(float(cross / np.sqrt(first * second)), float(np.sqrt(second / first)))
    if not abs(gram.rho) < 1 - 1e-10:
        raise InputError(tr("These two features are perfectly correlated, so OLS is not unique."))
    return gram, gram.solve(dataset.xy[pair] / first), float(first)


@dataclass(frozen=True)
class LogisticPair:
    """`contours` are closed curves of the deviance. The first runs through the answer."""

    fit: Fit
    mle: Array
    separate: bool
    contours: list[Array]


def logistic_pair(
    dataset: Dataset, columns: tuple[int, ...], penalty: Penalty, strength: float, budget: bool
) -> LogisticPair:
    assert isinstance(dataset.loss, Logistic)
    pair = list(columns)
    gram, _, _ = in_the_plane(dataset, pair)
    X, y = dataset.loss.samples.table()
    X = X[:, pair]
    own = Dataset.of(X, y, "logistic", standardize=False)
    fit, centre = Model(own, penalty).at(strength, budget), own.ols
    separate = not own.loss.unpenalized[1][0]
    if separate:
        # The deviance falls for ever along this direction; any point well down it is inside.
        centre = centre * min(1, 3 * (np.abs(fit.coef).max() + 1) / np.abs(centre).max())

    # The deviance is convex, so each ray from the centre crosses each contour at most once.
    # Rays are even in the metric of G, and the first one passes through the answer.
    root = np.array([[1, gram.cross], [0, np.sqrt(gram.det)]])
    start = complex(*root @ (fit.coef - centre)) * np.exp(1j * _ANGLES)
    rays = np.linalg.solve(root, np.stack([start.real, start.imag])).T
    floor, level = profile(X, y, np.stack([centre, fit.coef]))[0]
    heights = floor + (level - floor) * np.array([[1], [4 / 9], [1 / 9]])

    def excess(length: Array) -> Array:
        return np.asarray(profile(X, y, centre + length[..., None] * rays)[0] - heights)

    near = np.zeros((3, len(rays)))
    far, beyond = near + 30, np.maximum(excess(near + 30), 0)
    lengths = find_root(
        excess, near, far, np.minimum(floor - heights + near, 0), beyond, precision=1e-5
    )
    curves = centre + lengths[..., None] * rays
    return LogisticPair(fit, centre, separate, [np.vstack([c, c[:1]]) for c in curves])
