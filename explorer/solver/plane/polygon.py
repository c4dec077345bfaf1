"""Closed forms for a polygonal ball. The answer is in an edge's cone, or on a corner's ray."""

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.penalties.base import Polygonal
from explorer.solver.plane.loss import Gram, cross, dot


class Polygon:
    """A batch of problems. Arrays are (problems, corners), or that with a last axis of 2."""

    def __init__(self, penalty: Polygonal, gram: Gram, ols: Array) -> None:
        self.ols = ols[:, None]
        self.corner = corner = penalty.corners(ols)
        self.following = np.concatenate([corner[..., 1:, :], corner[..., :1, :]], axis=-2)
        self.area = cross(corner, self.following)
        # On the edge from a corner to the following one, P(b) = normal·b.
        self.normal = (self.following - corner)[..., ::-1] * (1, -1) / self.area[..., None]
        self.descent = gram.solve(self.normal)
        self.descent_terms = gram.bound(self.normal[..., ::-1])[..., ::-1] / gram.det
        self.correlation = dot(corner, gram.times(self.ols))
        self.correlation_terms = dot(np.abs(corner), gram.bound(self.ols))
        self.curvature = dot(corner, gram.times(corner))

    def penalized(self, lam: Array) -> Array:
        half = lam[:, None] / 2
        surplus = self.correlation - half
        moves = surplus > 4 * EPS * self.correlation_terms
        gain = np.where(moves, surplus / np.sqrt(self.curvature), 0.0)
        length = np.where(moves, surplus / self.curvature, 0.0)
        return self._answer(half, length, gain)

    def budgeted(self, t: Array) -> Array:
        t = t[:, None]
        half = (dot(self.normal, self.ols) - t) / dot(self.normal, self.descent)
        return self._answer(half, t, 2 * self.correlation - t * self.curvature)

    def _answer(self, half: Array, length: Array, gain: Array) -> Array:
        """An edge's stationary point if it is inside its cone; else the corner with most gain.

        A point that only rounding keeps off a corner's ray counts as on it, so zeros are exact.
        """
        point = self.ols - half[..., None] * self.descent
        error = 4 * EPS * (np.abs(self.ols) + half[..., None] * self.descent_terms)[..., ::-1]
        turn = np.sign(self.area)
        inside = (
            (half >= 0)
            & (turn * cross(self.corner, point) > dot(np.abs(self.corner), error))
            & (turn * cross(point, self.following) > dot(np.abs(self.following), error))
        )
        rows = np.arange(len(point))
        on_ray = (length[..., None] * self.corner)[rows, gain.argmax(axis=1)]
        edge = inside.argmax(axis=1)
        return np.asarray(np.where(inside[rows, edge, None], point[rows, edge], on_ray))
