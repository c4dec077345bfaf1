"""Piecewise-linear paths, followed from knot to knot: the lasso, the garrote and the max norm."""
