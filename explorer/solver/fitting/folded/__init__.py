"""Piecewise-quadratic penalties that are not convex, such as SCAD and MCP."""
