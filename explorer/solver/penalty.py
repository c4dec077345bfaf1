"""What a penalty's file imports. The interface itself is in `penalties/base.py`."""

from explorer.solver.penalties.base import Diamond, Penalty, Polygonal, Separable

__all__ = ["Diamond", "Penalty", "Polygonal", "Separable"]
