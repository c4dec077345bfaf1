"""Norm Ball Explorer's public API. Everything not named here is internal."""

from explorer.solver.fitting import cross_validate, fit, fit_path
from explorer.solver.plane import solve_plane
from explorer.solver.shrink import shrink

__all__ = ["cross_validate", "fit", "fit_path", "shrink", "solve_plane"]
