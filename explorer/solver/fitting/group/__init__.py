"""Penalties on the lengths of groups of coefficients, such as the group lasso."""
