"""Penalties that are not convex: SCAD, MCP, and Lp with p < 1."""
