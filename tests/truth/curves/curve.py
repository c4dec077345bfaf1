"""One drawn trace, as the checks read it."""

import numpy as np

from tests.truth.shown import points_of


class Curve:
    """`index` is its place among its figure's traces of the same name, and `points` has no gaps."""

    def __init__(self, shown, figure, trace, random):
        self.figure, self.name, self.method = figure, trace["name"], trace.get("legendgroup")
        self.index = [each is trace for each in shown.traces(figure, self.name)].index(True)
        self._shown, self._random, self._drawn = shown, random, points_of(trace)
        self.points = self._drawn[~np.isnan(self._drawn).any(axis=1)]

    @property
    def pieces(self):
        """Between the places where the pen is lifted."""
        parts = np.split(self._drawn, np.flatnonzero(np.isnan(self._drawn).any(axis=1)))
        parts = (part[~np.isnan(part).any(axis=1)] for part in parts)
        return [part for part in parts if len(part)]

    @property
    def in_sight(self):
        shares = self._shown.placed(self.figure, self.points)
        return self.points[(np.abs(shares - 0.5) <= 0.5).all(axis=1)]

    def some(self, count=6, points=None):
        """A few points at random, for a check that is slow."""
        points = self.points if points is None else points
        return points[self._random.sample(range(len(points)), min(count, len(points)))]

    def dot(self, name, index=0):
        """Where a dot of the same figure is. That does not count as speaking of it."""
        return points_of(self._shown.traces(self.figure, name)[index])[0]

    def is_graph_of(self, function, tolerance=1e-6):
        x, y = self.points.T
        return np.allclose(y, function(x), tolerance, 1e-9)

    def is_level_for(self, function, tolerance=1e-6):
        """Whether each piece is a contour of the function."""
        heights = [function(piece) for piece in self.pieces]
        return all(np.ptp(each) <= tolerance * np.abs(each).max() + 1e-12 for each in heights)

    def is_roughly_level_for(self, function):
        """For contours that are traced on a grid: each varies far less than the figure does."""
        corners = np.array(np.meshgrid(*self._shown.ranges[self.figure])).reshape(2, -1).T
        span = np.ptp(function(np.vstack([corners, self.some(10)])))
        # A penalty may jump at an axis, and a contour may then run along that.
        pieces = [piece[np.abs(piece).min(axis=1) > 1e-6] for piece in self.pieces]
        some = [self.some(12, piece) for piece in self._random.choices(pieces, k=3) if len(piece)]
        return all(
            np.subtract(*np.quantile(function(each), [0.8, 0.2])) < 0.02 * span for each in some
        )
