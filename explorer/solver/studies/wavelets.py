"""An orthonormal wavelet transform of a square picture: Daubechies' symlet 4, wrapped at the edges.

The coefficients have the picture's shape, with the coarsest at the top left. All but the very
first, which holds the mean, are details.
"""

from functools import cache

import numpy as np

from explorer.solver.arrays import Array, Index

_SMOOTH = np.array(
    [
        *(0.0322231006040427, -0.012603967262037833, -0.09921954357684722, 0.29785779560527736),
        *(0.8037387518059161, 0.49761866763201545, -0.02963552764599851, -0.07576571478927333),
    ]
)
_FILTERS = np.column_stack([_SMOOTH, _SMOOTH[::-1] * (-1) ** np.arange(8)])


def analyse(picture: Array) -> Array:
    coef, size = picture.astype(float), len(picture)
    while size > 1:
        coef[:size, :size] = _split(_split(coef[:size, :size]).T).T
        size //= 2
    return coef


def synthesize(coef: Array) -> Array:
    picture, size = coef.copy(), 2
    while size <= len(coef):
        picture[:size, :size] = _merge(_merge(picture[:size, :size].T).T)
        size *= 2
    return picture


def _split(rows: Array) -> Array:
    """Their smooth halves, over their details."""
    windows = rows[(2 * np.arange(len(rows) // 2)[:, None] + np.arange(8)) % len(rows)]
    return np.vstack((_FILTERS.T @ windows).transpose(1, 0, 2))


def _merge(halves: Array) -> Array:
    """The transpose of `_split`, and so its inverse."""
    weights = _FILTERS.reshape(4, 2, 2).transpose(1, 2, 0).reshape(2, 8)
    return np.asarray(weights @ halves[_sources(len(halves) // 2)]).reshape(halves.shape)


@cache
def _sources(half: int) -> Index:
    """For each pair of rows, the four smooth rows and the four details that it is made from."""
    earlier = (np.arange(half)[:, None] - np.arange(4)) % half
    return np.hstack([earlier, half + earlier])
