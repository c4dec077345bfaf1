"""Norm Ball Explorer's public API. Everything not named here is internal."""

from explorer.solver.plane import solve_plane
from explorer.solver.shrink import shrink

__all__ = ["shrink", "solve_plane"]
