"""Three coefficients: a ball, and the loss ellipsoid that touches it."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations, product
from typing import Any

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import Figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import FONT, Style, Theme, tint
from explorer.solver.arrays import Array, Index
from explorer.solver.penalty import Grouped, Penalty
from explorer.solver.plane.shapes import ball_outline
from explorer.text import coef_name, notation, tr

_STEPS, _SPAN = 6, 3.0
_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 73)) for f in (np.cos, np.sin)])
_LIGHT = {"ambient": 0.8, "diffuse": 0.45, "specular": 0.45, "roughness": 0.35, "fresnel": 0.0}


def space_figure(
    penalty: Penalty,
    t: float,
    gram: Array,
    ols: Array,
    coef: Array,
    style: Style,
    eye: Sequence[float],
    theme: Theme,
) -> Figure:
    points, _ = _octahedron()
    radius = np.sqrt((coef - ols) @ gram @ (coef - ols))
    sphere = points / np.linalg.norm(points, axis=1, keepdims=True)
    ellipsoid = ols + radius * np.linalg.solve(np.linalg.cholesky(gram).T, sphere.T).T

    span = _SPAN
    rings = ols + radius * np.linalg.solve(np.linalg.cholesky(gram).T, _globe().T).T
    axes = np.vstack([np.outer([-span, span, np.nan], unit) for unit in np.eye(3)])
    ball = _subspaces(t, style) if penalty.is_cardinality else _solid(penalty, t, style)
    posed = [
        _lines("axes", axes, theme.muted, 2),
        *marks.of(style, *ball),
        _dot("ols", ols, theme.ink, 6),
    ]
    traces = [
        *marks.given(*posed),
        _surface("ellipsoid", ellipsoid, theme.loss, 0.34),
        _lines("ellipsoid rings", rings, tint(theme.loss, 0.7), 2),
        _dot("answer", coef, theme.text_colour(style.colour), 9),
    ]
    hidden = {"visible": False, "range": [-3 * span, 3 * span], "showspikes": False}
    scene = {
        **{f"{axis}axis": hidden for axis in "xyz"},
        "aspectmode": "manual",
        # Twice the usual box, so that no ellipsoid is cut off by its sides.
        "aspectratio": dict.fromkeys("xyz", 2),
        "camera": {
            "eye": dict(zip("xyz", eye, strict=True)),
            "center": {"x": 0.04, "y": 0, "z": 0.04},
        },
        "annotations": [
            _label([span, 0, 0], coef_name(0), theme, -16),
            # This axis points away from the opening view, so its near end is the one named.
            _label([0, -span, 0], notation("−β₂"), theme, -16),
            _label([0, 0, span], coef_name(2), theme, 14),
            _label(ols.tolist(), tr("OLS"), theme, 18),
        ],
        "dragmode": "turntable",
        "hovermode": False,
    }
    layout = {
        "scene": scene,
        "margin": dict.fromkeys("lrtb", 0),
        "font": {"family": FONT},
        "paper_bgcolor": theme.paper,
        "showlegend": False,
    }
    return {"data": traces, "layout": layout}


def _solid(penalty: Penalty, t: float, style: Style) -> list[Trace]:
    grouped = isinstance(penalty, Grouped)
    flat = _CIRCLE if grouped else ball_outline(penalty, np.ones(2), t, 2 * _SPAN)
    ring = np.vstack([np.column_stack([flat, np.zeros(len(flat))]), np.full(3, np.nan)])
    seams = np.vstack([np.roll(ring, shift, axis=1) for shift in range(3)])
    if grouped:
        seams *= t / penalty.size(seams, seams)[:, None]
    return [
        _surface("ball", _ball(penalty, t), style.colour, 0.4),
        _lines("seams", seams, style.colour, 5),
    ]


@np.errstate(all="ignore")
def _ball(penalty: Penalty, t: float) -> Array:
    points, _ = _octahedron()
    if not penalty.convex and penalty.norm:
        # Σ|w| = 1, so these lie on the ball, and crowd its spikes.
        return np.asarray(t * np.sign(points) * np.abs(points) ** (1 / penalty.norm))
    return t * points / penalty.size(points, points)[:, None]


def _subspaces(t: float, style: Style) -> list[Trace]:
    """The ball of a count: the origin, the three axes, the coordinate planes, or all of space."""
    if t < 1:
        return []
    if t < 2:
        axes = np.vstack([np.outer([-_SPAN, _SPAN, np.nan], unit) for unit in np.eye(3)])
        return [_lines("ball", axes, style.colour, 12)]
    square = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    # All of space is shown as the six sides of a box.
    planes = [
        np.insert(square, axis, at, axis=1)
        for axis in range(3)
        for at in ((0,) if t < 3 else (-1, 1))
    ]
    triangles = np.vstack([np.add([[0, 1, 2], [0, 2, 3]], 4 * k) for k in range(len(planes))])
    corners = dict(zip("ijk", triangles.T, strict=True))
    look = {"color": style.colour, "opacity": 0.25, "lighting": {"ambient": 1, "diffuse": 0}}
    return [_xyz("mesh3d", "ball", _SPAN * np.vstack(planes), **corners, **look)]


@cache
def _globe() -> Array:
    """Circles of latitude and longitude on the unit sphere, which show a surface's depth."""
    turn = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    c, s = np.cos(turn), np.sin(turn)
    flat = [
        (np.cos(a) * c, np.cos(a) * s, np.sin(a) + 0 * c) for a in np.radians([-60, -30, 0, 30, 60])
    ]
    upright = [(np.cos(a) * c, np.sin(a) * c, s) for a in np.radians([0, 45, 90, 135])]
    return np.hstack(flat + upright).T


@cache
def _octahedron() -> tuple[Array, Index]:
    """Points and triangles on Σ|w| = 1, whose edges follow every crease of every Lp ball."""
    cells = [(i, j) for i in range(_STEPS + 1) for j in range(i + 1)]
    weights = np.array([(_STEPS - i, i - j, j) for i, j in cells]) / _STEPS
    patch = weights @ np.array([[1, 0, 0], [1 / 2, 1 / 2, 0], [1 / 3, 1 / 3, 1 / 3]])
    corners = [
        [cells.index(cell) for cell in triangle]
        for i, j in cells
        for triangle in (((i, j), (i + 1, j), (i + 1, j + 1)), ((i, j), (i + 1, j + 1), (i, j + 1)))
        if set(triangle) <= set(cells)
    ]
    images = product(permutations(range(3)), product((1, -1), repeat=3))
    patches = [patch[:, order] * signs for order, signs in images]
    triangles = np.vstack([np.add(corners, k * len(cells)) for k in range(len(patches))])
    # Shared points and outward winding let the lighting run smoothly from patch to patch.
    points, merged = np.unique(np.vstack(patches).round(12) + 0.0, axis=0, return_inverse=True)
    triangles = merged[triangles]
    inward = np.linalg.det(points[triangles]) < 0
    triangles[inward] = triangles[inward, ::-1]
    return points, triangles


def _xyz(kind: str, name: str, points: Array, **style: Any) -> Trace:
    return {"type": kind, "name": name, **dict(zip("xyz", points.T, strict=True)), **style}


def _surface(name: str, points: Array, colour: str, opacity: float) -> Trace:
    triangles = dict(zip("ijk", _octahedron()[1].T, strict=True))
    return _xyz("mesh3d", name, points, **triangles, color=colour, opacity=opacity, lighting=_LIGHT)


def _lines(name: str, points: Array, colour: str, width: float) -> Trace:
    return _xyz("scatter3d", name, points, mode="lines", line={"color": colour, "width": width})


def _dot(name: str, point: Array, colour: str, size: float) -> Trace:
    marker = {"color": colour, "size": size}
    return _xyz("scatter3d", name, point[None], mode="markers", marker=marker)


def _label(point: list[float], text: str, theme: Theme, above: int) -> dict[str, Any]:
    """An annotation stays in front of the solids, which would hide a trace's text."""
    return {
        **dict(zip("xyz", point, strict=True)),
        "text": marks.plain(text),
        "showarrow": False,
        "yshift": above,
        "font": {"color": theme.ink, "size": 17, "weight": 600},
    }
