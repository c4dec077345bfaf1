"""Ridge regression by the singular value decomposition (Hoerl and Kennard, 1970).

With X = UΣVᵀ and P(b) = v·Σb², the answer is b = V·Σ(Σ² + λv)⁻¹·Uᵀy. So one decomposition serves
every λ, and each answer is exact but for rounding.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from explorer.solver.arrays import SMALLEST, Array
from explorer.solver.fitting.core.least_squares import triangular_factor
from explorer.solver.fitting.core.solver import Minimizers
from explorer.solver.fitting.core.spectrum import Spectrum
from explorer.solver.fitting.smooth.multiplier import multiplier
from explorer.solver.fitting.smooth.solver import NewtonSolver
from explorer.solver.penalty import Separable

# Past this ratio of column lengths, one decomposition cannot resolve the short columns.
UNEVEN = 1e4


class RidgeSolver(NewtonSolver):
    penalty: Separable
    uses_factor = True
    solves_whole_path = True

    @cached_property
    def _svd(self) -> Spectrum:
        """Of the columns as they are penalized."""
        squares, unit = self.squares, self.squares.spectrum
        if squares.length_ratio < 1 + 1e-12:
            length = np.sqrt(squares.diagonal.max(axis=1, keepdims=True))
            return replace(unit, singular=unit.singular * length)
        left, singular, axes = np.linalg.svd(
            unit.root * squares.lengths[:, None], full_matrices=False
        )
        real = np.arange(singular.shape[1]) < squares.rank[:, None]
        coordinates = (unit.coordinates[:, None] @ left)[:, 0]
        axes *= real[..., None] & squares.varies[:, None]
        return Spectrum(singular * real, axes, coordinates, unit.refinements)

    def _shift(self, lams: Array) -> Array:
        """λv, as (data sets, strengths, 1)."""
        return lams[..., None] * self.penalty.curvature(np.ones(1)) / 2

    def _along_axes(self, lams: Array) -> Array:
        """Vᵀb."""
        singular, coordinates = self._svd.singular, self._svd.coordinates
        xy = (singular * coordinates)[:, None]
        return np.where(xy == 0, 0.0, xy / (singular[:, None] ** 2 + self._shift(lams)))

    def penalized(self, lams: Array) -> Minimizers:
        svd, shift = self._svd, np.clip(self._shift(lams), 1e-300, 1e300)
        coefs = svd.from_axes(self._along_axes(lams))
        for _ in range(svd.refinements):
            gradient = self.squares.residual_correlation(coefs) - shift * coefs
            coefs += svd.from_axes(svd.to_axes(gradient) / (svd.singular[:, None] ** 2 + shift))
        coefs[np.isinf(lams)] = 0
        return Minimizers(coefs, lams)

    def _size_at(self, lams: Array) -> Array:
        return self.size(self._along_axes(lams))

    def budgeted(self, ts: Array) -> Minimizers:
        bound = np.maximum(self.rough_lam(self.penalty.reach(ts)), SMALLEST)
        lams, _ = multiplier(self._size_at, ts, bound, 1e-60 * bound)
        return self.penalized(np.where(ts > 0, lams, np.inf))


class UnevenRidgeSolver(RidgeSolver):
    """For columns of very unequal lengths: least squares on X stacked over √(λv)·I, for each λ.

    Householder QR perturbs each column in proportion to its own length, which an SVD does not.
    """

    solves_whole_path = False

    def _size_at(self, lams: Array) -> Array:
        return self.size(self.penalized(lams).coefs)

    def penalized(self, lams: Array) -> Minimizers:
        unit, lengths = self.squares.spectrum, self.squares.lengths
        datasets, depth, features = unit.root.shape
        # With the penalty's rows first, a huge weight is its own column's pivot.
        system = np.zeros((datasets, features + depth, features + 1))
        system[:, features:, :-1], system[:, features:, -1] = unit.root, unit.coordinates
        weights = np.clip(np.sqrt(self._shift(lams)) / lengths[:, None], 1e-150, 1e150)
        coefs, diagonal = np.zeros(weights.shape), np.arange(features)
        for k in range(lams.shape[1]):
            system[:, diagonal, diagonal] = weights[:, k]
            upper = triangular_factor(system)[:, :features]
            coefs[:, k] = np.linalg.solve(upper[..., :-1], upper[..., -1:])[..., 0] / lengths
        coefs[np.isinf(lams)] = 0
        return Minimizers(coefs * self.squares.varies[:, None], lams)
