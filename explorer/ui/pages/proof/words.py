"""The proof's argument, step by step, for the three penalties that it compares."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.shrinkage import ScalarFit
from explorer.solver.arrays import Array
from explorer.text import notation, sentences, tr


@dataclass(frozen=True)
class Argument:
    """Formulas are LaTeX. A case is (its name, its working, when it applies)."""

    label: str
    penalty: str
    slopes: str
    on_slopes: str
    off_zero: tuple[str, str, str]
    at_zero: tuple[str, str, str]
    conclusion: str
    # The last step's headline.
    traced: str


ARGUMENTS = {
    1.0: Argument(
        tr("Lasso"),
        r"|\beta|",
        r"\partial f(0) = [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
        tr(
            "A point is a global minimum exactly when a level line fits under it: when 0 is in "
            "[∂f](subdifferential). "
            "The kink gives ∂f an upright segment, which slides as z moves."
        ),
        (
            notation("β ≠ 0"),
            r"2(\beta - z) + \lambda\,\mathrm{sign}(\beta) = 0",
            tr("So |β| = |z| − λ/2, which needs |z| > λ/2."),
        ),
        (
            notation("β = 0"),
            r"0 \in [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
            tr("That holds exactly when |z| ≤ λ/2."),
        ),
        tr("The [threshold](threshold) is λ/2; it is λ only if the loss carries a ½."),
        tr(
            "The minimum traces out soft thresholding: it is exactly 0 while |z| ≤ λ/2, and "
            "beyond that it trails z by λ/2.",
            claim="traces_soft",
        ),
    ),
    2.0: Argument(
        tr("Ridge"),
        r"\beta^2",
        r"\partial f(0) = \{\text{−}2z\}",
        tr(
            "A point is a global minimum exactly when 0 is in [∂f](subdifferential). With no "
            "kink, ∂f is an unbroken "
            "line, and it has no segment for zero to stick to."
        ),
        (
            notation("β ≠ 0"),
            r"2(\beta - z) + 2\lambda \beta = 0",
            tr("So β = z/(1 + λ), for any z but 0."),
        ),
        (notation("β = 0"), r"\text{−}2z = 0", tr("That holds only when z is exactly 0.")),
        tr("Ridge scales every value by one factor, so nothing sticks at zero."),
        tr(
            "With no kink, the minimum traces out a straight line, which is 0 only at z = 0.",
            claim="traces_line",
        ),
    ),
    0.5: Argument(
        "p = 0.5",
        r"\sqrt{|\beta|}",
        r"f'(0^{\pm}) = \pm\infty",
        tr(
            "f is not [convex](convex), so a zero slope marks only a local minimum. The cusp "
            "makes β = 0 one of "
            "them for every z, and the two basins must be compared."
        ),
        (
            tr("The outer basin"),
            r"2(|\beta| - |z|) + \lambda/(2\sqrt{|\beta|}) = 0",
            tr("It is the lower one when |z| > 1.5·∛(λ²/4)."),
        ),
        (tr("The basin at 0"), "f(0) = z^2", tr("It is the lower one until then.")),
        tr("When the basins swap, the minimum jumps."),
        tr(
            "The minimum stays at exactly 0, and then jumps, so the shrinkage function has a gap.",
            claim="traces_jump",
        ),
    ),
}


def about_the_point(fitting: tuple[float, float] | None) -> str:
    if fitting is None:
        return tr(
            "The curve is not convex, and no line through this point stays under it.",
            claim="no_line",
        )
    if fitting[0] < fitting[1]:
        return tr(
            "At a kink, a whole fan of lines stays under the curve. Their slopes are its "
            "subgradients.",
            claim="fan",
        )
    return tr(
        "Only one line through this point stays under the curve, so it has one subgradient.",
        claim="one_line",
    )


def about_the_line(
    at: float, slope: float, fitting: tuple[float, float] | None, fits: bool, seen: bool
) -> str:
    words = {"at": float(at), "slope": float(slope)}
    if fits:
        verdict = tr(
            "At β = {at}, the line of slope {slope} stays under the curve.",
            claim="line_fits",
            **words,
        )
    elif seen:
        verdict = tr(
            "At β = {at}, the line of slope {slope} rises above the curve.",
            claim="line_rises",
            **words,
        )
    else:
        verdict = tr(
            "At β = {at}, the line of slope {slope} rises above the curve, beyond the picture.",
            claim="line_rises_beyond",
            **words,
        )
    if fitting is None:
        return verdict
    low, high = fitting
    if low < high:
        return sentences(
            verdict,
            tr(
                "Every slope from {low} to {high} fits.",
                claim="kink",
                low=low,
                high=high,
            ),
        )
    return sentences(verdict, tr("Only the slope {slope} fits here.", claim="one_slope", slope=low))


def about_the_minimum(problem: ScalarFit, basins: Array) -> str:
    if not problem.lam:
        return tr("With no penalty, the minimum is the OLS value itself.", claim="no_penalty")
    if len(basins) > 1:
        return tr(
            "The objective is not convex: it has two local minima, and the lower one is the "
            "answer.",
            claim="two_basins",
        )
    if problem.coef:
        return tr(
            "The loss pulls β towards z, and the penalty pulls it towards 0, so the minimum lies "
            "between.",
            claim="between",
        )
    if problem.penalty.threshold(problem.lam):
        return tr("The penalty’s kink holds the minimum at exactly β = 0.", claim="held_at_zero")
    return tr(
        "This penalty has no kink: the minimum is 0 only because z is.", claim="zero_by_chance"
    )


def about_the_crossing(problem: ScalarFit, basins: Array) -> str:
    if not (problem.penalty.convex and problem.lam):
        return about_the_minimum(problem, basins)
    if problem.penalty.threshold(problem.lam) == 0:
        return tr(
            "With no kink, the slope crosses 0 at a point that moves with z, so nothing sticks at "
            "zero.",
            claim="no_segment",
        )
    if problem.coef == 0:
        return tr(
            "The subdifferential at the kink contains 0, so the minimum sticks at exactly β = 0.",
            claim="segment_contains",
        )
    return tr(
        "The subdifferential at the kink misses 0, so the minimum moves off the kink, to where "
        "the slope is 0.",
        claim="segment_misses",
    )


def the_minimum(problem: ScalarFit, basins: Array, *, segment: bool) -> str:
    """Where it is. With `segment`, also the ends of a convex penalty's subdifferential at 0."""
    where = tr(
        "At z = {z}, the minimum is β = {coef}.",
        claim="minimum",
        z=float(problem.z),
        coef=problem.coef,
    )
    if len(basins) > 1:
        other = basins[abs(basins - problem.coef).argmax()]
        if np.ptp((basins - problem.z) ** 2 + problem.lam * problem.cost(basins)) < 1e-9:
            return sentences(
                where, tr("It ties exactly with {other}.", claim="basins_tie", other=other)
            )
        return sentences(
            where, tr("The other basin is at {other}.", claim="other_basin", other=other)
        )
    if segment and problem.penalty.convex and problem.penalty.threshold(problem.lam):
        low, high = (float(-2 * problem.z + way * problem.lam) for way in (-1, 1))
        return sentences(
            where, tr("∂f(0) runs from {low} to {high}.", claim="segment", low=low, high=high)
        )
    return where
