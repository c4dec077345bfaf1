"""A ball that is any convex polygon: its hull, the answer on it, and what each corner collects.

The plane's polygon solver needs a norm, with the origin strictly inside its ball. This polygon may
have the origin on its edge, or be only a segment or a point, so the answer is found by projection.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from explorer.solver.arrays import Array
from explorer.solver.plane.loss import Gram, cross, dot

# The sine of a turn that counts as none, and the share of an edge that counts as its end.
_STRAIGHT = 1e-9


def convex_hull(points: Array) -> Array:
    """Its corners, anticlockwise, by Andrew's monotone chain. A point on an edge is no corner."""
    ordered = sorted({complex(x, y) for x, y in points.tolist()}, key=lambda z: (z.real, z.imag))

    def half(run: list[complex]) -> list[complex]:
        chain: list[complex] = []
        for point in run:
            while len(chain) > 1:
                last, following = chain[-1] - chain[-2], point - chain[-1]
                if (last.conjugate() * following).imag > _STRAIGHT * abs(last * following):
                    break
                chain.pop()
            chain.append(point)
        return chain[:-1]

    corners = half(ordered) + half(ordered[::-1]) or ordered
    return np.array([(z.real, z.imag) for z in corners])


@dataclass(frozen=True, eq=False)
class Touch:
    """`corner` is the answer's place among the corners, if it is one of them."""

    coef: Array
    corner: int | None = None
    inside: bool = False


@dataclass(frozen=True, eq=False)
class Hull:
    """`corners` are those of `convex_hull`, and `gram` gives the loss."""

    corners: Array
    gram: Gram

    def nearest(self, ols: Array) -> Touch:
        """The point of least loss: OLS if it is inside, and otherwise the best of every edge's."""
        start = self.corners
        if len(start) == 1:
            return Touch(start[0], 0)
        run = np.roll(start, -1, axis=0) - start
        if len(start) > 2 and (cross(run, ols - start) >= 0).all():
            return Touch(ols, inside=True)
        pull = self.gram.times(run)
        shares = np.clip(dot(ols - start, pull) / dot(run, pull), 0, 1)
        points = start + shares[:, None] * run
        edge = int(self.gram.distance(points, ols).argmin())
        if _STRAIGHT < shares[edge] < 1 - _STRAIGHT:
            return Touch(points[edge] + 0.0)
        corner = (edge + round(shares[edge])) % len(start)
        return Touch(start[corner], corner)

    def region(self, index: int, reach: float) -> Array:
        """The OLS points of the square ±reach whose answer is this corner, as a closed polygon.

        It is the corner's normal cone: from there, the loss rises towards both neighbours.
        """
        corner = self.corners[index]
        polygon = reach * np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
        for step in (-1, 1):
            normal = self.gram.times(self.corners[(index + step) % len(self.corners)] - corner)
            polygon = _clipped(polygon, (polygon - corner) @ normal)
        return np.asarray(polygon)

    def share(self, index: int) -> float:
        """That cone's share of the full turn, and so of the OLS points that are far away."""
        neighbours = self.corners[[index - 1, (index + 1) % len(self.corners)]]
        before, after = self.gram.times(neighbours - self.corners[index])
        between = np.arctan2(abs(cross(before, after)), dot(before, after))
        return float(0.5 - between / (2 * np.pi)) if len(self.corners) > 1 else 1.0


def _clipped(polygon: Array, heights: Array) -> Array:
    """The part of a closed polygon where a linear function, with these values, is not positive."""
    kept = []
    for (x, y, a), (next_x, next_y, b) in pairwise(np.column_stack([polygon, heights]).tolist()):
        kept += [(x, y)] * (a <= 0)
        if a * b < 0:
            kept.append((x + a / (a - b) * (next_x - x), y + a / (a - b) * (next_y - y)))
    return np.array(kept + kept[:1]).reshape(-1, 2)


def area(polygon: Array) -> float:
    """Of a closed polygon, by the shoelace formula."""
    return abs(float(cross(polygon[:-1], polygon[1:]).sum())) / 2
