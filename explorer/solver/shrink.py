"""The coefficient map for orthonormal features."""

import numpy as np
from numpy.typing import ArrayLike

from explorer.solver import arguments
from explorer.solver.arrays import Array
from explorer.solver.penalties import plane_penalty
from explorer.solver.penalty import Penalty
from explorer.text import InputError, tr


def shrink(
    ols: ArrayLike,
    method: str,
    *,
    lam: ArrayLike | None = None,
    **parameters: float | None,
) -> Array:
    """Minimize ‖b − ols‖² + λ·P(b): what `method` does to OLS values when XᵀX = I.

    The result has the shape of `ols`, broadcast with `lam`. Each value is mapped on its own,
    except at p = ∞, where the last axis is one vector of coefficients.

    Parameters
    ----------
    ols : array-like
        The least-squares coefficients.
    method : str
        "ols", "ridge", "lasso", "garrote", "subset", "elastic_net", "lp", "adaptive",
        "scad" or "mcp".
    lam : float or array-like
        The penalty λ, from 0 to inf. Method "ols" needs none.
    **parameters : float
        The method's own: `p` for "lp", which needs it; `l1_ratio` for "elastic_net"; and `gamma`
        for "adaptive", "scad" and "mcp".

    Returns
    -------
    ndarray
        The shrunken coefficients. A zero is exactly 0.

    Examples
    --------
    >>> from explorer import shrink
    >>> shrink([2, 0.8, -3], "lasso", lam=2)
    array([ 1.,  0., -2.])
    """
    penalty = plane_penalty(method, **parameters)
    values = arguments.finite("ols", ols)
    if lam is None and not penalty.penalizes:
        return values
    strength = arguments.non_negative("lam", lam)
    try:
        np.broadcast_shapes(values.shape, strength.shape)
    except ValueError:
        raise InputError(
            tr("lam must be one number, or an array that broadcasts with ols.")
        ) from None
    return proximal_map(penalty, values, strength)


@np.errstate(all="ignore")
def proximal_map(penalty: Penalty, ols: Array, lam: Array | float) -> Array:
    """`penalty.shrink`, extended to λ = 0 and λ = ∞."""
    ordinary = np.where(np.greater(lam, 0) & np.isfinite(lam), lam, 1.0)
    coef = np.where(np.isinf(lam) & penalty.penalizes, 0.0, penalty.shrink(ols, ordinary))
    # Adding zero turns −0.0 into 0.0.
    return np.asarray(np.where(np.equal(lam, 0), ols, coef) + 0.0)
