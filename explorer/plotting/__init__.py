"""Solver results in, Plotly figures out."""
