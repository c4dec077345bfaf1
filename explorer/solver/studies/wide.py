"""Prediction error as features are added, up to the number of observations and past it.

The features are independent standard Gaussians, the first five have the coefficient 1, and there
is no intercept. So the error of a prediction, beyond the noise's, is ‖b − β‖². A model with fewer
than five features misses the other effects, which are then noise to it.
"""

import numpy as np

from explorer.solver.arrays import Array, Index
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.penalties import make_penalty

EFFECTS, MOST_FEATURES = 5, 240
FEATURES = np.arange(1, MOST_FEATURES + 1)
# The numbers of features at which the lasso is simulated.
SIMULATED = (1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 56, 80, 120, MOST_FEATURES)
SETS, _SPECTRA = 60, 1000


def _signal_and_noise(features: Index, noise: float) -> tuple[Array, Array]:
    """The part of ‖β‖² that the features can reach, and the variance of the rest of y."""
    signal = np.minimum(features, EFFECTS)
    return signal, noise**2 + EFFECTS - signal


@np.errstate(divide="ignore", invalid="ignore")
def expected_ols_error(features: Index, rows: int, noise: float) -> Array:
    """For the least-norm fit. It is infinite within one feature of the number of observations."""
    signal, variance = _signal_and_noise(features, noise)
    below = EFFECTS - signal + variance * features / (rows - features - 1)
    above = EFFECTS * (1 - rows / features) + variance * rows / (features - rows - 1)
    return np.where(abs(features - rows) <= 1, np.inf, np.where(features < rows, below, above))


def expected_ridge_error(rows: int, noise: float, seed: int) -> Array:
    """At each of `FEATURES`, and at its best strength there, λ = σ²p/‖β‖².

    Over the noise and β's direction, the mean error is exactly σ²·tr (XᵀX + λ)⁻¹. That is averaged
    over random spectra: X has the singular values of a bidiagonal matrix of χ variables
    (Silverstein, 1985), and the trace is the derivative by λ of the logarithms of its pivots.
    """
    signal, variance = (each[:, None] for each in _signal_and_noise(FEATURES, noise))
    lam = variance * FEATURES[:, None] / signal
    short, long = np.minimum(FEATURES, rows), np.maximum(FEATURES, rows)
    # Row k holds χ² draws with k degrees of freedom, scaled to have exactly their mean.
    freedom = np.arange(MOST_FEATURES + 1)[:, None]
    draws = np.random.default_rng(seed).chisquare(freedom.clip(1), (2, len(freedom), _SPECTRA))
    diagonal, subdiagonal = draws * freedom / draws.mean(axis=-1, keepdims=True)
    trace, shift, slope = (FEATURES - short)[:, None] / lam, lam, np.ones(1)
    for k in range(rows):
        on, under = diagonal[long - k], subdiagonal[(short - k - 1).clip(0)]
        pivot = on + shift
        trace = trace + (k < short)[:, None] * slope / pivot
        shift, slope = lam + under * shift / pivot, 1 + under * on * slope / pivot**2
    return np.asarray((EFFECTS - signal + variance * trace).mean(axis=1))


def samples(rows: int, noise: float, seed: int) -> tuple[Array, Array]:
    """X, with every feature, and y, for each of the data sets on which the lasso is simulated."""
    random = np.random.default_rng(seed)
    X = random.standard_normal((SETS, rows, MOST_FEATURES))
    return X, X[..., :EFFECTS].sum(axis=-1) + noise * random.standard_normal((SETS, rows))


def lasso_error(X: Array, y: Array, noise: float) -> float:
    """The mean over the data sets, at the strength that makes it least."""
    _, rows, features = X.shape
    # Each row and its negative cancel the intercept, and double the loss.
    squares = Moments.of(np.hstack([X, -X]), np.hstack([y, -y])).squares(False)[0]
    solver = choose_solver(squares, make_penalty("lasso"))
    # The best λ grows with the noise and with the share of useless features.
    weakest = noise * np.sqrt(rows) * min(features / 50, 1) ** 2
    lams = np.geomspace(solver.lam_range()[0].max(), weakest, 80)
    misses = solver.solve(Grid(lams)).coefs - (np.arange(features) < EFFECTS)
    return float((misses**2).sum(axis=-1).mean(axis=0).min()) + max(EFFECTS - features, 0)


def penalized_errors(rows: int, noise: float, seed: int) -> tuple[Array, Array]:
    """Ridge's at each of `FEATURES`, and the lasso's at each of `SIMULATED`."""
    X, y = samples(rows, noise, seed)
    lasso = [lasso_error(X[..., :features], y, noise) for features in SIMULATED]
    return expected_ridge_error(rows, noise, seed), np.array(lasso)
