"""Convex penalties whose paths are curved: ridge, the elastic net, and Lp with p > 1."""
