"""Penalties that are not convex, such as Lp with p < 1."""
