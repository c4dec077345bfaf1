"""The singular value decomposition X = UΣVᵀ of unit columns, for a stack of data sets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver.arrays import Array

# With more features than this, an eigendecomposition is tried first: it takes a third of the time.
_LARGE = 200
# It is kept if the eigenvalues span less than this, so that each refinement gains six digits.
_REFINABLE = 1e-10


@dataclass(frozen=True)
class Spectrum:
    """Falling singular values, Vᵀ, and Uᵀy. All are zero beyond a data set's rank.

    Vᵀ is `rows`, times `factor` if there is one: on a large table that product is costly to form.
    A solution needs `refinements` steps of iterative refinement to be fully accurate.
    """

    singular: Array
    rows: Array
    coordinates: Array
    refinements: int = 0
    factor: Array | None = None

    @classmethod
    def of_gram(cls, gram: Array, xy: Array) -> "Spectrum":
        """For columns that are independent, or else zero."""
        varies = gram.diagonal(axis1=1, axis2=2) > 0
        singular, axes = _roots(gram, varies.sum(axis=1))
        axes *= varies[:, None]
        return cls(singular, axes, (axes @ xy[..., None])[..., 0] * _reciprocal(singular))

    @classmethod
    def of_factor(cls, factor: Array, target: Array, noise: Array) -> "Spectrum":
        """A direction counts as null if the columns' `noise` could make up its singular value."""
        varies = np.asarray(factor.any(axis=1))
        if factor.shape[2] > _LARGE:
            rank = np.minimum(factor.shape[1] - 1, varies.sum(axis=1))
            quick = cls._through_products(factor, target, rank)
            if quick is not None:
                return quick
        left, singular, axes = np.linalg.svd(factor, full_matrices=False)
        axes *= varies[:, None]
        floor = np.maximum(np.vecdot(np.abs(axes), noise[:, None]), noise.min(axis=1)[:, None])
        real = np.logical_and.accumulate(singular > floor, axis=1)
        coordinates = (target[:, None] @ left)[:, 0]
        return cls(singular * real, axes * real[..., None], coordinates * real)

    @classmethod
    def _through_products(cls, factor: Array, target: Array, rank: Array) -> "Spectrum | None":
        """From the smaller of FᵀF and FFᵀ, or None unless that plainly has the given rank."""
        wide = factor.shape[1] <= factor.shape[2]
        products = factor @ factor.mT if wide else factor.mT @ factor
        singular, vectors = _roots(products, rank)
        beyond = np.trace(products, axis1=1, axis2=2) - np.vecdot(singular, singular)
        least = singular[np.arange(len(rank)), np.maximum(rank - 1, 0).astype(int)] ** 2
        floor = _REFINABLE * singular[:, 0] ** 2
        if not ((least > floor) & (beyond < floor)).all():
            return None
        refinements = 1 if (least > 1e-7 * singular[:, 0] ** 2).all() else 2
        if wide:
            coordinates = (vectors @ target[..., None])[..., 0]
            vectors *= _reciprocal(singular)[..., None]
            return cls(singular, vectors, coordinates, refinements, factor)
        vectors *= np.asarray(factor.any(axis=1))[:, None]
        coordinates = (target[:, None] @ factor @ vectors.mT)[:, 0] * _reciprocal(singular)
        return cls(singular, vectors, coordinates, refinements)

    @cached_property
    def axes(self) -> Array:
        """Vᵀ."""
        return self.rows if self.factor is None else self.rows @ self.factor

    def to_axes(self, coefs: Array) -> Array:
        """Vᵀb for each b of `coefs`, (data sets, any, features)."""
        return (coefs if self.factor is None else coefs @ self.factor.mT) @ self.rows.mT

    def from_axes(self, along: Array) -> Array:
        """Va for each a of `along`, (data sets, any, axes)."""
        return along @ self.rows if self.factor is None else along @ self.rows @ self.factor

    @cached_property
    def ols(self) -> Array:
        """VΣ⁺Uᵀy."""
        return self.from_axes((self.coordinates * _reciprocal(self.singular))[:, None])[:, 0]

    @cached_property
    def root(self) -> Array:
        """ΣVᵀ, whose columns have the same inner products as X's."""
        return self.singular[..., None] * self.axes

    @cached_property
    def inverse_root(self) -> Array:
        """Σ⁺Vᵀ, which is a root of (XᵀX)⁺ in the same way."""
        return _reciprocal(self.singular)[..., None] * self.axes

    @cached_property
    def inflation(self) -> Array:
        """The diagonal of (XᵀX)⁺: each column's variance inflation factor."""
        return np.asarray((self.inverse_root**2).sum(axis=1))

    @cached_property
    def smallest(self) -> Array:
        """The least singular value that is not zero, or 1 if there is none."""
        return np.asarray(np.where(self.singular > 0, self.singular, 1.0).min(axis=1))

    def solve(self, right: Array) -> Array:
        """(XᵀX)⁺·right."""
        along = self.to_axes(right[:, None]) * _reciprocal(self.singular)[:, None] ** 2
        return self.from_axes(along)[:, 0]


def _roots(products: Array, rank: Array) -> tuple[Array, Array]:
    """The roots of each matrix's `rank` largest eigenvalues, and their eigenvectors as rows."""
    values, vectors = np.linalg.eigh(products)
    real = np.arange(values.shape[1]) < rank[:, None]
    rows = np.multiply(vectors.mT[:, ::-1], real[..., None], order="C")
    return np.sqrt(np.maximum(values[:, ::-1], 0)) * real, rows


def _reciprocal(singular: Array) -> Array:
    return np.asarray(1 / np.where(singular > 0, singular, np.inf))
