"""A grey picture of a lake by moonlight, drawn by code. Black is 0, and white is 10."""

from functools import cache

import numpy as np

from explorer.solver.arrays import Array

SIZE, WHITE = 256, 10.0
_SHORE = 0.36


@cache
def landscape() -> Array:
    """Its first row is the top."""
    x, y = np.meshgrid(*(np.linspace(*ends, SIZE) for ends in ((0, 1), (1, 0))))
    ripple = np.sin(150 * y + 2 * np.sin(19 * x))
    mirrored = _above_water(x + 0.004 * ripple, _SHORE + 1.55 * (_SHORE - y))
    picture = _over(_above_water(x, y), _SHORE - y, 0.78 * mirrored + 0.4)
    picture = _over(picture, np.minimum(0.004 - np.abs(y - _SHORE), 1), 7.5)

    # A sailing boat: two sails and a hull.
    across, up = x - 0.4, y - 0.16
    main = np.minimum.reduce([-across - 0.005, up - 0.012, across + 0.12 - 0.42 * up])
    jib = np.minimum.reduce([across - 0.005, up - 0.012, 0.085 - across - 0.36 * up])
    hull = np.minimum.reduce([-up, up + 0.035, 0.135 - np.abs(across + 0.01) + up])
    picture = _over(_over(_over(picture, main, 9.6), jib, 8.4), hull, 0.3)

    # A bank, and pines on it.
    picture = _over(picture, 0.13 - 1.3 * (x - 1) ** 2 - y, 0.4)
    for foot, height in ((0.95, 0.52), (0.86, 0.34)):
        down = 0.1 + height - y
        width = 0.13 * down + 0.34 * (down % 0.06)
        picture = _over(picture, np.minimum(width - np.abs(x - foot), down), 0.4)
    return np.asarray(np.clip(picture, 0, WHITE))


def _above_water(x: Array, y: Array) -> Array:
    moon = np.hypot(x - 0.68, y - 0.78)
    scene = 7.6 - 8.6 * (y - _SHORE) + 3 * np.exp(-7 * moon)
    scene = _over(scene, 0.115 - moon, 9.8)
    for across, up, radius in ((0.64, 0.81, 0.028), (0.72, 0.74, 0.02), (0.715, 0.825, 0.013)):
        scene = _over(scene, radius - np.hypot(x - across, y - up), 8.2)
    far = np.interp(x, [0, 0.1, 0.25, 0.33, 0.39, 0.56, 0.7, 1], [57, 63, 79, 68, 71, 52, 60, 47])
    lit = x < 0.25 + 0.3 * (0.79 - y) + 0.012 * np.sin(60 * y)
    scene = _over(scene, far / 100 - y, np.where(lit, 2.6, 4.2) + 9 * np.maximum(0.62 - y, 0))
    snow = np.minimum(far / 100 - y, y - 0.68 - 0.014 * np.sin(70 * x))
    scene = _over(scene, snow, np.where(lit, 6.6, 9.2))
    near = 0.425 + 0.045 * np.cos(6 * x + 0.4) + 0.012 * np.sin(21 * x)
    return _over(scene, near - y, 1.5)


def _over(picture: Array, depth: Array, shade: Array | float) -> Array:
    """Paints where `depth` is positive, with an edge one pixel soft."""
    return np.asarray(picture + np.clip(0.5 + depth * SIZE, 0, 1) * (shade - picture))
