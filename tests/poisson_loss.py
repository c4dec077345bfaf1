"""A loss as one file. Tests copy it into `explorer/solver/fitting/losses/`."""

import numpy as np

from explorer.solver import arguments
from explorer.solver.fitting.core.solver import Minimizers, Solver
from explorer.solver.fitting.losses.base import Loss
from explorer.text import InputError


class Poisson(Loss):
    """The deviance of counts, with a log link. It takes ridge alone."""

    name = "poisson"

    def __init__(self, moments, standardize, rows):
        super().__init__(moments, standardize, rows)
        self.rows = rows

    @classmethod
    def target(cls, y):
        counts = arguments.floats("y", y)
        if (counts < 0).any():
            raise InputError("y must hold counts.")
        return counts, None

    @classmethod
    def predictions(cls, scores):
        return np.exp(scores)

    @classmethod
    def held_out(cls, scores, y):
        return 2 * (y * (np.log(np.maximum(y, 1)) - scores - 1) + np.exp(scores)).mean(axis=-1)

    @classmethod
    def takes(cls, penalty):
        return penalty.elastic_net_weights == (0, 1)

    @property
    def unpenalized(self):
        sets = len(self.mean)
        return np.array([self.ridge(k, 0) for k in range(sets)]), np.ones(sets, dtype=bool)

    def offsets(self, coefs):
        return np.array([self._offset(k, own) for k, own in enumerate(coefs)])

    def residual_correlation(self, coef):
        Z = self._table(0)
        return (self.rows.y - np.exp(self._offset(0, coef) + Z @ coef)) @ Z

    def penalized_solver(self, penalty, refits, only):
        return _RidgeSolver(self, penalty)

    def _table(self, k):
        return (self.rows.X - self.mean[k]) / self.scale[k]

    def _offset(self, k, coefs):
        counts = self.rows.counts[k]
        return np.log(counts @ self.rows.y / (np.exp(coefs @ self._table(k).T) @ counts))

    def ridge(self, k, lam):
        """By Newton's method."""
        Z, counts, coef = self._table(k), self.rows.counts[k], np.zeros(self.mean.shape[1])
        for _ in range(30 if lam < np.inf else 0):
            expected = counts * np.exp(self._offset(k, coef) + Z @ coef)
            centred = Z - expected @ Z / expected.sum()
            hessian = centred.T * expected @ centred + lam * np.eye(len(coef))
            coef += np.linalg.solve(hessian, (counts * self.rows.y - expected) @ Z - lam * coef)
        return coef


class _RidgeSolver(Solver):
    def __init__(self, loss, penalty):
        super().__init__(loss.squares, penalty)
        self.loss = loss

    def penalized(self, lams):
        coefs = [[self.loss.ridge(k, lam) for lam in own] for k, own in enumerate(lams)]
        return Minimizers(np.array(coefs), lams)

    def budgeted(self, ts):
        raise InputError("The loss 'poisson' takes no budget.")

    def lam_range(self):
        return 100 * self.squares.rows, self.squares.rows / 1000
