"""Norm Ball Explorer's public API. Everything not named here is internal."""

from explorer.data.reader import read_table
from explorer.hosts.notebook.api import figures, show
from explorer.solver.columns import select_columns
from explorer.solver.fitting import fit, fit_path
from explorer.solver.plane import solve_plane
from explorer.solver.shrink import shrink
from explorer.solver.validation import cross_validate
from explorer.solver.validation.bootstrap import stability

__all__ = [
    "cross_validate",
    "figures",
    "fit",
    "fit_path",
    "read_table",
    "select_columns",
    "show",
    "shrink",
    "solve_plane",
    "stability",
]
