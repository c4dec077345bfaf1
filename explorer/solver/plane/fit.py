"""One problem in the plane with everything that a picture of it needs."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.solver import arguments
from explorer.solver.arrays import Array
from explorer.solver.penalty import Penalty
from explorer.solver.plane.budgeted import solve_budgeted
from explorer.solver.plane.link import lam_of_answer, skipping_lam
from explorer.solver.plane.loss import Gram
from explorer.solver.plane.penalized import solve_penalized
from explorer.text import InputError, tr


@dataclass(frozen=True)
class PlaneFit:
    """`strength` is t where `budgeted`, and λ otherwise. `rivals` are the points that tie.

    Without a budget form, `t` is the level of P through the answer.

    `coarse` marks a frame in mid-drag. Its answer is as exact as any, but what is drawn round it
    is placed to a pixel or two, in fewer passes of the solver.
    """

    penalty: Penalty
    gram: Gram
    ols: Array
    budgeted: bool
    strength: float
    coef: Array
    rivals: Array
    coarse: bool = False

    @cached_property
    def t(self) -> float:
        if not self.budgeted:
            return float(self.penalty.size(self.coef, self.ols))
        return float(np.floor(self.strength)) if self.penalty.is_cardinality else self.strength

    @cached_property
    def lam(self) -> float | None:
        if not self.budgeted:
            return self.strength
        lam = lam_of_answer(self.penalty, self.gram, self.ols[None], self.coef[None])[0]
        return None if np.isnan(lam) else float(lam)

    @cached_property
    def nearest_lam(self) -> float:
        """λ, or where there is none, the λ whose jump skips this budget."""
        if self.lam is None:
            return skipping_lam(self.penalty, self.gram, self.ols, self.t, coarse=self.coarse)
        return self.lam


def plane_fit(
    penalty: Penalty,
    gram: Gram,
    ols: tuple[float, float],
    strength: float,
    *,
    budgeted: bool,
    coarse: bool = False,
) -> PlaneFit:
    if budgeted and not penalty.has_budget:
        raise arguments.no_budget(penalty.label)
    point, penalty = np.array(ols, dtype=float), penalty.at(strength)
    solve = solve_budgeted if budgeted else solve_penalized
    answers = solve(penalty, gram, point[None], strength)
    if not np.isfinite(answers.coef).all():
        raise InputError(tr("These values are too large or too small to draw with 64-bit floats."))
    rivals = answers.rivals[0]
    rivals = rivals[~np.isnan(rivals[:, 0])]
    return PlaneFit(penalty, gram, point, budgeted, strength, answers.coef[0], rivals, coarse)
