"""Local linear approximation (Zou and Li, 2008), from many starts down to local minima.

Within an orthant, a concave P lies below its tangent plane. So the step that is best for the
tangent can never make things worse or leave the budget, and Newton's step is tried beside it for
speed. A coefficient that reaches zero stays there.
"""

from dataclasses import dataclass

import numpy as np

from explorer.solver.arrays import EPS, Array
from explorer.solver.fitting.core.least_squares import LeastSquares, packed
from explorer.solver.penalty import Separable
from explorer.solver.roots import find_root

# Matrix entries in one batch of starts.
_BATCH = 500_000


@dataclass(frozen=True)
class Descent:
    """For a lone set. A strength is a budget if `budget`, and a λ otherwise."""

    squares: LeastSquares
    penalty: Separable
    budget: bool

    def scored(
        self, coef: Array, linear: Array, quadratic: Array, strength: Array
    ) -> tuple[Array, Array]:
        """The factor that suits each b to its budget, and then the objective less yᵀy.

        `linear` is bᵀXᵀy, and `quadratic` is bᵀXᵀXb.
        """
        if not self.budget:
            value = quadratic - 2 * linear + strength * self.penalty.value(coef, coef)
            return np.ones_like(value), np.where(np.isnan(value), np.inf, value)
        factor = np.where(quadratic > 0, np.maximum(linear / quadratic, 0), 0.0)
        if self.penalty.norm:
            factor = np.fmin(factor, strength / self.penalty.size(coef, coef))
        else:

            def excess(factor: Array) -> Array:
                return self.penalty.size(factor[..., None] * coef, coef) - strength

            over = np.maximum(excess(factor), 0)
            factor = find_root(excess, 0 * over, factor + 0 * over, 0 * over - strength, over)
        value = factor * (factor * quadratic - 2 * linear)
        return factor, np.where(np.isnan(value), np.inf, value)

    def spare(self, coef: Array, strength: float) -> float:
        """The magnitude that one more coefficient could have within the budget, if there is one."""
        if not self.budget or self.penalty.size(coef, coef) > strength * (1 - 1e-9):
            return 0.0
        slack = self._slack(coef, np.array(strength))
        norm = self.penalty.norm
        return float(slack ** (1 / norm) if norm else self.penalty.reach(slack))

    def _slack(self, coef: Array, t: Array) -> Array:
        """How much P may rise before b leaves the ball."""
        return self.penalty.term(self.penalty.reach(t)) - self.penalty.value(coef, coef)

    def polish(self, starts: Array, strengths: Array) -> tuple[Array, Array, Array]:
        """For a start and a strength a row: the local minimum, its objective, and its λ."""
        coefs, values, lams = np.zeros_like(starts), np.zeros(len(starts)), np.zeros(len(starts))
        counts = np.count_nonzero(starts, axis=1)
        waiting = np.argsort(-counts, kind="stable")
        while len(waiting):
            width = max(int(counts[waiting[0]]), 1)
            depth = self.squares.table.shape[1] if self.squares.gram is None else width
            rows, waiting = np.split(waiting, [1 + _BATCH // (width * depth)])
            columns, _ = packed(starts[rows] != 0)
            coefs[rows[:, None], columns], values[rows], lams[rows] = self._descend(
                self.squares.block(columns),
                self.squares.xy[0, columns],
                starts[rows[:, None], columns],
                strengths[rows],
            )
        return coefs, values, lams

    def _descend(
        self, gram: Array, xy: Array, coef: Array, strength: Array
    ) -> tuple[Array, Array, Array]:
        def evaluate(trials: Array) -> tuple[Array, Array]:
            linear, quadratic = np.vecdot(trials, xy[:, None]), np.vecdot(trials @ gram, trials)
            factor, value = self.scored(trials, linear, quadratic, strength[:, None])
            return trials * factor[..., None], value

        coef, value = (part[:, 0] for part in evaluate(coef[:, None]))
        coefs, values, lams = coef.copy(), value.copy(), np.zeros(len(coef))
        live = np.arange(len(coef))
        for _ in range(60):
            steps, lams[live] = self._steps(gram, xy, coef, strength)
            trials, scores = evaluate(_inside_orthant(coef[:, None], steps))
            # Newton's step comes first, and wins when only rounding tells the trials apart.
            good = np.minimum(scores.min(axis=1), value) + 64 * EPS * np.abs(value)
            pick = np.arange(len(coef)), (scores <= good[:, None]).argmax(axis=1)
            better = scores[pick] <= good
            moved = better & (np.abs(trials[pick] - coef) > 1e-9 * np.abs(coef)).any(axis=1)
            coef, value = trials[pick], scores[pick]
            coefs[live[better]], values[live[better]] = coef[better], value[better]
            if not moved.any():
                break
            live, coef, value = live[moved], coef[moved], value[moved]
            gram, xy, strength = gram[moved], xy[moved], strength[moved]
        return coefs, values, lams

    def _steps(self, gram: Array, xy: Array, coef: Array, strength: Array) -> tuple[Array, Array]:
        """Newton's step and the tangent's, (starts, 2, columns), and the tangent's λ."""
        on, along = coef != 0, np.arange(coef.shape[1])
        magnitude = np.where(on, np.abs(coef), 1.0)
        normal = np.sign(coef) * self.penalty.slope(magnitude)
        sides = np.stack([(xy - (gram @ coef[..., None])[..., 0]) * on, normal], axis=-1)
        hessian = gram * (on[:, None] & on[..., None])
        hessian[:, along, along] = np.where(on, gram[:, along, along] * (1 + 1e-13), 1.0)

        def step() -> tuple[Array, Array]:
            free, response = np.moveaxis(np.linalg.solve(hessian, sides), -1, 0)
            half = strength / 2
            if self.budget:
                slack = self._slack(coef, strength)
                half = np.fmax((np.vecdot(normal, free) - slack) / np.vecdot(normal, response), 0)
            return free - half[:, None] * response, half

        tangent, half = step()
        curvature = half[:, None] * self.penalty.curvature(magnitude)
        hessian[:, along, along] += np.where(on & np.isfinite(curvature), curvature, 0.0)
        return np.stack([step()[0], tangent], axis=1), 2 * half


def _inside_orthant(coef: Array, steps: Array) -> Array:
    """Each step stopped where a coefficient first reaches zero, and each clipped at zero."""
    crosses = coef * (coef + steps) <= 0
    shares = np.where(crosses & (coef != 0), -coef / steps, 1.0)
    share = shares.min(axis=-1, keepdims=True)
    stopped = np.where(crosses & (shares <= share), 0.0, coef + share * steps)
    return np.concatenate([stopped, np.where(crosses, 0.0, coef + steps)], axis=1)
