"""SCAD (Fan and Li, 2001): q′(a) = min(τ, (γτ − a)₊/(γ − 1)). Past γτ it leaves OLS alone."""

from dataclasses import dataclass
from math import inf

from explorer.solver.penalty import Folded, Parameter
from explorer.text import tr


@dataclass(frozen=True)
class Scad(Folded):
    name = "scad"
    label = tr("SCAD")
    order = 8
    colour = "#B23A48"
    dash = "8px,3px,2px,3px,2px,3px"
    formula = r"\sum \mathrm{SCAD}_\lambda(\beta_j)"
    map_formula = (
        r"\mathrm{sign}(z)\,(|z| - \min(\frac{\lambda}{2}, "
        r"\frac{(\gamma\lambda/2 - |z|)_+}{\gamma - 2}))_+"
    )
    parameters = {"gamma": Parameter(tr("shape γ"), 2, inf, 3.7, (2.05, 30), strictly=True)}

    gamma: float

    @property
    def slopes(self) -> tuple[tuple[float, float], ...]:
        return (0, 1), (1, 1), (self.gamma, 0)
