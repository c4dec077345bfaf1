"""Three coefficients: an Lp ball, and the loss ellipsoid that touches it."""

from functools import cache
from itertools import permutations, product
from typing import Any

import numpy as np

from explorer.plotting.axes import Figure
from explorer.plotting.marks import Trace
from explorer.plotting.theme import FONT, Style, Theme
from explorer.solver.arrays import Array, Index
from explorer.solver.penalties.base import Penalty
from explorer.solver.plane.shapes import ball_outline
from explorer.text import coef_name

_STEPS = 6
_LIGHT = {"ambient": 0.9, "diffuse": 0.35, "specular": 0.08, "fresnel": 0.0}


def space_figure(
    penalty: Penalty,
    t: float,
    gram: Array,
    ols: Array,
    coef: Array,
    style: Style,
    span: float,
    theme: Theme,
) -> Figure:
    points, _ = _octahedron()
    radius = np.sqrt((coef - ols) @ gram @ (coef - ols))
    sphere = points / np.linalg.norm(points, axis=1, keepdims=True)
    ellipsoid = ols + radius * np.linalg.solve(np.linalg.cholesky(gram).T, sphere.T).T

    flat = ball_outline(penalty, ols[:2], t, span)
    ring = np.vstack([np.column_stack([flat, np.zeros(len(flat))]), np.full(3, np.nan)])
    seams = np.vstack([np.roll(ring, shift, axis=1) for shift in range(3)])
    axes = np.vstack([np.outer([-span, span, np.nan], unit) for unit in np.eye(3)])
    traces = [
        _lines("axes", axes, theme.muted, 2),
        _points("axis names", span * np.eye(3), [coef_name(i) for i in range(3)], theme.ink, 1),
        _surface("ball", _ball(penalty, t, span), style.colour, 0.35),
        _lines("seams", seams, style.colour, 5),
        _surface("ellipsoid", ellipsoid, theme.loss, 0.16),
        _points("ols", ols[None], ["OLS"], theme.ink, 6),
        _points("answer", coef[None], [style.label], theme.text_colour(style.colour), 9),
    ]
    hidden = {"visible": False, "range": [-1.5 * span, 1.5 * span], "showspikes": False}
    scene = {
        **{f"{axis}axis": hidden for axis in "xyz"},
        "aspectmode": "cube",
        "camera": {
            "eye": {"x": 0.3, "y": -0.85, "z": 0.33},
            "center": {"x": 0.04, "y": 0, "z": 0.04},
        },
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


@np.errstate(all="ignore")
def _ball(penalty: Penalty, t: float, span: float) -> Array:
    points, _ = _octahedron()
    if penalty.is_cardinality:
        rank = np.argsort(np.argsort(-np.abs(points), axis=1, kind="stable"), axis=1)
        return np.where(rank < t, span * points / np.abs(points).max(axis=1, keepdims=True), 0.0)
    if not penalty.convex and penalty.norm:
        # Σ|w| = 1, so these lie on the ball, and crowd its spikes.
        return np.asarray(t * np.sign(points) * np.abs(points) ** (1 / penalty.norm))
    return t * points / penalty.size(points, points)[:, None]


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


def _points(name: str, points: Array, texts: list[str], colour: str, size: float) -> Trace:
    marker, font = {"color": colour, "size": size}, {"color": colour, "size": 17}
    return _xyz(
        "scatter3d", name, points, mode="markers+text", text=texts, marker=marker, textfont=font
    )
