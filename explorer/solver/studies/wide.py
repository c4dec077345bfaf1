"""Prediction error as useless features are added, up to the number of rows and past it.

The features are independent standard Gaussians, five have the coefficient 1, and there is no
intercept. So the error of a prediction, beyond the noise's, is ‖b − β‖².
"""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.moments import Moments
from explorer.solver.fitting.core.solver import Grid
from explorer.solver.fitting.dispatch import choose_solver
from explorer.solver.penalties import make_penalty

EFFECTS, MOST_FEATURES, SETS = 5, 120, 20
# The lasso's strengths, as multiples of one that suits the noise.
_FACTORS = np.geomspace(2.5, 0.1, 8)


@np.errstate(divide="ignore", invalid="ignore")
def expected_ols_error(features: Array, rows: int, noise: float) -> Array:
    """For the least-norm fit. It is infinite within one feature of the number of rows."""
    below = noise**2 * features / (rows - features - 1)
    above = EFFECTS * (1 - rows / features) + noise**2 * rows / (features - rows - 1)
    return np.where(abs(features - rows) <= 1, np.inf, np.where(features < rows, below, above))


def best_errors(counts: tuple[int, ...], rows: int, noise: float, seed: int) -> dict[str, Array]:
    """Ridge's and the lasso's mean error at each number of features, at its best strength there."""
    random = np.random.default_rng(seed)
    designs = random.standard_normal((SETS, rows, MOST_FEATURES))
    targets = designs[..., :EFFECTS].sum(axis=-1) + noise * random.standard_normal((SETS, rows))
    return {
        "ridge": np.array([_ridge_error(designs[..., :count], noise) for count in counts]),
        "lasso": np.array([_lasso_error(designs[..., :count], targets, noise) for count in counts]),
    }


def _ridge_error(designs: Array, noise: float) -> float:
    """Its mean over the noise and over β's direction is exact, and is least at λ = σ²p/‖β‖²."""
    lam = noise**2 * designs.shape[-1] / EFFECTS
    eigenvalues = np.linalg.svd(designs, compute_uv=False) ** 2
    unseen = designs.shape[-1] - eigenvalues.shape[-1]
    return float(noise**2 * ((1 / (eigenvalues + lam)).sum(axis=-1).mean() + unseen / lam))


def _lasso_error(designs: Array, targets: Array, noise: float) -> float:
    # Each row and its negative cancel the intercept, and double the loss.
    lams = 4 * noise * np.sqrt(targets.shape[-1]) * _FACTORS
    moments = Moments.of(np.hstack([designs, -designs]), np.hstack([targets, -targets]))
    fits = choose_solver(moments.squares(False)[0], make_penalty("lasso")).solve(Grid(lams)).coefs
    truth = np.arange(designs.shape[-1]) < EFFECTS
    return float(((fits - truth) ** 2).sum(axis=-1).mean(axis=0).min())
