"""What a penalty's file imports. The interface itself is in `penalties/base.py`."""

from explorer.solver.penalties.base import Diamond, Grouped, Penalty, Polygonal, Separable
from explorer.solver.penalties.folded import Folded
from explorer.solver.penalties.parameter import Parameter

__all__ = ["Diamond", "Folded", "Grouped", "Parameter", "Penalty", "Polygonal", "Separable"]
