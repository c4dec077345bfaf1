"""MCP (Zhang, 2010): q′(a) = (τ − a/γ)₊. γ takes it from subset selection, at 1, to the lasso."""

from dataclasses import dataclass
from math import inf

from explorer.solver.penalty import Folded, Parameter
from explorer.text import tr


@dataclass(frozen=True)
class Mcp(Folded):
    name = "mcp"
    label = tr("MCP")
    order = 9
    colour = "#6B8E1E"
    dash = "16px,3px,6px,3px"
    formula = r"\sum \mathrm{MCP}_\lambda(\beta_j)"
    map_formula = r"\mathrm{sign}(z)\,\min(|z|, \frac{\gamma}{\gamma - 1}(|z| - \lambda/2)_+)"
    parameters = {"gamma": Parameter(tr("shape γ"), 1, inf, 3, (1.01, 30), strictly=True)}

    gamma: float

    @property
    def slopes(self) -> tuple[tuple[float, float], ...]:
        return (0, 1), (self.gamma, 0)
