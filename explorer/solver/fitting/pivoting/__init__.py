"""Weighted Σ|b| and the elastic net on a grid of λ, with many columns changing at once."""
