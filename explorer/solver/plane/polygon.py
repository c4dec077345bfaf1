"""Closed forms for a polygonal ball. The answer is in an edge's cone, or on a corner's ray."""

from functools import lru_cache

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.penalty import Polygonal
from explorer.solver.plane.loss import Gram, cross, dot


class _Edges:
    """The unit ball's edges, each from a corner to the following one."""

    def __init__(self, corner: Array, gram: Gram) -> None:
        self.corner = corner
        self.following = np.concatenate([corner[..., 1:, :], corner[..., :1, :]], axis=-2)
        area = cross(corner, self.following)
        self.turn = np.sign(area)
        # On an edge, P(b) = normal·b.
        self.normal = (self.following - corner)[..., ::-1] * (1, -1) / area[..., None]
        self.descent = gram.solve(self.normal)
        self.descent_terms = gram.bound(self.normal[..., ::-1])[..., ::-1] / gram.det
        self.curvature = dot(corner, gram.times(corner))


@lru_cache(maxsize=16)
def _fixed_edges(penalty: Polygonal, gram: Gram) -> _Edges:
    """For a ball that is the same wherever OLS is."""
    return _Edges(penalty.corners(np.ones(2)), gram)


class Polygon:
    """A batch of problems. Arrays are (problems, corners), or that with a last axis of 2."""

    def __init__(self, penalty: Polygonal, gram: Gram, ols: Array) -> None:
        self.ols = ols[:, None]
        corner = penalty.corners(ols)
        self.edges = _fixed_edges(penalty, gram) if corner.ndim == 2 else _Edges(corner, gram)
        self.correlation = dot(corner, gram.times(self.ols))
        self.correlation_terms = dot(np.abs(corner), gram.bound(self.ols))

    def penalized(self, lam: Array) -> Array:
        edges, half = self.edges, lam[:, None] / 2
        surplus = self.correlation - half
        moves = surplus > 4 * EPS * self.correlation_terms
        gain = np.where(moves, surplus / np.sqrt(edges.curvature), 0.0)
        length = np.where(moves, surplus / edges.curvature, 0.0)
        return self._answer(half, length, gain)

    def budgeted(self, t: Array) -> Array:
        edges, t = self.edges, t[:, None]
        half = (dot(edges.normal, self.ols) - t) / dot(edges.normal, edges.descent)
        return self._answer(half, t, 2 * self.correlation - t * edges.curvature)

    def _answer(self, half: Array, length: Array, gain: Array) -> Array:
        """An edge's stationary point if it is inside its cone; else the corner with most gain.

        A point that only rounding keeps off a corner's ray counts as on it, so zeros are exact.
        """
        edges = self.edges
        point = self.ols - half[..., None] * edges.descent
        error = 4 * EPS * (np.abs(self.ols) + half[..., None] * edges.descent_terms)[..., ::-1]
        inside = (
            (half >= 0)
            & (edges.turn * cross(edges.corner, point) > dot(np.abs(edges.corner), error))
            & (edges.turn * cross(point, edges.following) > dot(np.abs(edges.following), error))
        )
        rows = np.arange(len(point))
        on_ray = (length[..., None] * edges.corner)[rows, gain.argmax(axis=1)]
        edge = inside.argmax(axis=1)
        return np.asarray(np.where(inside[rows, edge, None], point[rows, edge], on_ray))
