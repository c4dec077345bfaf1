"""The deviance as a loss for the group solver, with the intercept as an unpenalized group."""

import numpy as np

from explorer.solver.arrays import Array, Index, Mask
from explorer.solver.fitting.group.newton import GroupNewton
from explorer.solver.fitting.logistic.deviance import misfit
from explorer.solver.fitting.logistic.samples import Samples
from explorer.solver.penalty import Groups

# Entries of the weighted rows that are held at once.
_BATCH = 2_000_000


class GroupedDeviance:
    """−log-likelihood, in the intercept and the standardized coefficients."""

    def __init__(self, samples: Samples, groups: Groups) -> None:
        ones = np.ones((len(samples.scale), 1))
        self._samples, self._unit = samples, np.hstack([ones, samples.scale])
        varies = np.hstack([ones, samples.squares.varies])
        # A row's variance is at most ¼, and no eigenvalue exceeds the trace.
        self.bound = (
            samples.counts @ samples.design.T**2 / self._unit**2 * varies * varies.shape[1] / 4
        )
        self.scale = (
            np.abs(samples.squares.xy) / np.sqrt(np.maximum(self.bound[:, 1:], 1e-300))
        ).max(axis=1) + 1e-6
        weights = np.hstack([0 * ones, groups.weights])
        self._newton = GroupNewton(self, Groups(np.append(0, groups.labels + 1), weights))

    def memory(self, fits: int) -> None:
        """It keeps no Hessians."""

    def minimize(
        self, owner: Index, lams: Array, start: Array, hessians: Array | None = None
    ) -> tuple[Array, Mask]:
        """As `ProximalNewton.minimize`."""
        together, beta, exact = 1 + _BATCH // self._samples.design.size, [], []
        for first in range(0, len(start), together):
            part = slice(first, first + together)
            unit = self._unit[owner[part]]
            found, done = self._newton.minimize(owner[part], lams[part], start[part] * unit)
            beta.append(found / unit)
            exact.append(done)
        return np.concatenate(beta), np.concatenate(exact)

    def _margins(self, owner: Index, coef: Array) -> Array:
        return np.asarray(coef / self._unit[owner] @ self._samples.design)

    def value(self, owner: Index, coef: Array) -> Array:
        margins = self._margins(owner, coef)
        losses = np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
        return np.asarray(np.vecdot(self._samples.counts[owner], losses))

    def correlation(self, owner: Index, coef: Array) -> Array:
        weighted = self._samples.counts[owner] * misfit(self._margins(owner, coef))
        return np.asarray(weighted @ self._samples.design.T / self._unit[owner])

    def hessian(self, owner: Index, coef: Array, columns: Index) -> Array:
        wrong, unit = misfit(self._margins(owner, coef)), self._unit[owner][:, columns]
        root = np.sqrt(self._samples.counts[owner] * wrong * (1 - wrong))
        rows = self._samples.design[columns] * root[:, None]
        return np.asarray(rows @ rows.mT / (unit[:, None] * unit[..., None]))
