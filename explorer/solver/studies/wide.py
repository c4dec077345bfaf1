"""Prediction error as useless features are added, up to the number of rows and past it.

The features are independent standard Gaussians, five have the coefficient 1, and there is no
intercept. So the error of a prediction, beyond the noise's, is ‖b − β‖².
"""

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.fitting import fit_path

EFFECTS, MOST_FEATURES, SETS = 5, 120, 20
# The strengths tried, as multiples of one that suits the noise.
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
    errors: dict[str, list[float]] = {"ridge": [], "lasso": []}
    for count in counts:
        truth = np.arange(count) < EFFECTS
        usual = {"ridge": 2 * noise**2 * count / EFFECTS, "lasso": 2 * noise * np.sqrt(rows)}
        for method, lam in usual.items():
            # Each row and its negative cancel the intercept, and double the loss.
            fits = [
                fit_path(
                    np.vstack([X, -X]),
                    np.append(y, -y),
                    method,
                    lams=2 * lam * _FACTORS,
                    standardize=False,
                ).coefs
                for X, y in zip(designs[..., :count], targets, strict=True)
            ]
            errors[method].append(((np.array(fits) - truth) ** 2).sum(axis=-1).mean(axis=0).min())
    return {method: np.array(found) for method, found in errors.items()}
