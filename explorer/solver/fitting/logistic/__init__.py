"""Penalized logistic regression."""
