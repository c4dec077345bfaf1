"""Dictionaries of 8 × 8 patches, and a picture's code in one of them.

A patch is a row of 64 pixels. Its mean is the intercept, and is never penalized, so a dictionary
has 63 atoms: rows of mean 0 and length 1, which are the columns of X.
"""

from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from explorer.solver.arrays import Array
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.fitting.core.least_squares import LeastSquares
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.solver.penalties import make_penalty

SIDE = 8
ATOMS = SIDE**2 - 1
# The lasso's paths end here. Below it they have many knots, and the picture hardly changes.
LEAST_LAM = 0.5
_LLOYD_STEPS = 100
# A coefficient below this is rounding error, as on a patch that is flat.
_NOISE = 1e-12


def patches_of(picture: Array, stride: int = SIDE) -> Array:
    """In reading order. With a stride below their side, they overlap."""
    windows = sliding_window_view(picture, (SIDE, SIDE))[::stride, ::stride]
    return windows.reshape(-1, SIDE**2)


def tiled(patches: Array) -> Array:
    """The square picture that these patches make, in reading order."""
    across = round(len(patches) ** 0.5)
    rows = patches.reshape(across, across, SIDE, SIDE).swapaxes(1, 2)
    return rows.reshape(across * SIDE, -1)


def examples(picture: Array) -> Array:
    """What atoms are learned from: of many overlapping patches, the half with most detail."""
    patches = _centred(patches_of(picture, stride=3))
    contrast = np.vecdot(patches, patches)
    return np.asarray(patches[contrast > np.median(contrast)])


def cosines() -> Array:
    """The basis of the two-dimensional DCT-II, without its constant."""
    waves = _unit(np.cos(np.pi / SIDE * np.outer(np.arange(SIDE), np.arange(SIDE) + 0.5)))
    return np.kron(waves, waves)[1:]


def principal_components(patches: Array) -> Array:
    """The largest first. Each has the sign that makes its first pixel positive."""
    atoms = np.linalg.eigh(patches.T @ patches)[1].T[::-1][:ATOMS]
    return np.asarray(atoms * np.copysign(1, atoms[:, :1]))


def chosen_patches(patches: Array) -> Array:
    return _unit(_pivots(patches))


def cluster_centres(patches: Array) -> Array:
    return _unit(k_means(patches, _pivots(patches)))


def k_means(points: Array, start: Array) -> Array:
    """Lloyd's algorithm. A centre that loses all its points stays where it is."""
    centres = start
    for _ in range(_LLOYD_STEPS):
        nearest = (np.vecdot(centres, centres) - 2 * points @ centres.T).argmin(axis=1)
        members = np.eye(len(centres))[nearest].T
        counts = members.sum(axis=1, keepdims=True)
        moved = np.where(counts > 0, members @ points / np.maximum(counts, 1), centres)
        if np.array_equal(moved, centres):
            break
        centres = moved
    return centres


def _pivots(patches: Array) -> Array:
    """As in pivoted QR, each is the patch that those before it rebuild worst."""
    left, chosen = patches, []
    for _ in range(ATOMS):
        chosen.append(np.vecdot(left, left).argmax())
        direction = _unit(left[chosen[-1]])
        left = left - np.outer(left @ direction, direction)
    return np.asarray(patches[chosen])


def _centred(patches: Array) -> Array:
    return np.asarray(patches - patches.mean(axis=1, keepdims=True))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))


def _cleared(code: Array) -> Array:
    return np.where(np.abs(code) > _NOISE, code, 0.0)


class Coder:
    """Codes every patch in one dictionary. A code is (patches, atoms)."""

    def __init__(self, atoms: Array, patches: Array) -> None:
        self.atoms, self.patches = atoms, patches
        self.means = patches.mean(axis=1, keepdims=True)
        self._gram, self._correlations = atoms @ atoms.T, _centred(patches) @ atoms.T

    def nearest(self) -> Array:
        """The one atom that comes nearest to each patch, when it is scaled to fit."""
        best = np.abs(self._correlations).argmax(axis=1)
        return _cleared(np.eye(len(self.atoms))[best] * self._correlations)

    def ridge(self, lam: float) -> Array:
        shifted = self._gram + lam * np.eye(len(self.atoms))
        return _cleared(self._correlations @ np.linalg.inv(shifted))

    def lasso(self, lam: float) -> Array:
        """For λ of at least `LEAST_LAM`."""
        return self._paths.solve(Grid(np.array([lam], float))).coefs[:, 0]

    def rebuilt(self, code: Array) -> Array:
        return np.asarray(self.means + code @ self.atoms)

    @cached_property
    def _paths(self) -> HomotopySolver:
        count, centred = len(self.patches), _centred(self.patches)
        gram = np.broadcast_to(self._gram, (count, *self._gram.shape))
        rows = np.full(count, float(SIDE**2))
        squares = LeastSquares(gram, self._correlations, np.vecdot(centred, centred), rows)
        return HomotopySolver(squares, make_penalty("lasso"), down_to=LEAST_LAM)
