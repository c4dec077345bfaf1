"""The proof's argument, step by step, for the three penalties that it compares."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.shrinkage import ScalarFit
from explorer.solver.arrays import Array
from explorer.text import sentences, tr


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


ARGUMENTS = {
    1.0: Argument(
        tr("Lasso"),
        "|b|",
        r"\partial f(0) = [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
        tr(
            "A point is a global minimum exactly when a level line fits under it: when 0 is in "
            "[∂f](subdifferential). "
            "The kink gives ∂f an upright segment, which slides as z moves."
        ),
        (
            "b ≠ 0",
            r"2(b - z) + \lambda\,\mathrm{sign}(b) = 0",
            tr("So |b| = |z| − λ/2, which needs |z| > λ/2."),
        ),
        (
            "b = 0",
            r"0 \in [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
            tr("That holds exactly when |z| ≤ λ/2."),
        ),
        tr(
            "This is soft thresholding. The [threshold](threshold) is λ/2; it is λ only if the "
            "loss carries a ½."
        ),
    ),
    2.0: Argument(
        tr("Ridge"),
        "b^2",
        r"\partial f(0) = \{\text{−}2z\}",
        tr(
            "A point is a global minimum exactly when 0 is in [∂f](subdifferential). With no "
            "kink, ∂f is an unbroken "
            "line, and it has no segment for zero to stick to."
        ),
        ("b ≠ 0", r"2(b - z) + 2\lambda b = 0", tr("So b = z/(1 + λ), for any z but 0.")),
        ("b = 0", r"\text{−}2z = 0", tr("That holds only when z is exactly 0.")),
        tr("Ridge scales every value by one factor, so nothing sticks at zero."),
    ),
    0.5: Argument(
        "p = 0.5",
        r"\sqrt{|b|}",
        r"f'(0^{\pm}) = \pm\infty",
        tr(
            "f is not [convex](convex), so a zero slope marks only a local minimum. The cusp "
            "makes b = 0 one of "
            "them for every z, and the two basins must be compared."
        ),
        (
            tr("The outer basin"),
            r"2(|b| - |z|) + \lambda/(2\sqrt{|b|}) = 0",
            tr("It is the lower one when |z| > 1.5·∛(λ²/4)."),
        ),
        (tr("The basin at 0"), "f(0) = z^2", tr("It is the lower one until then.")),
        tr("When the basins swap, the minimum leaps: the map has a gap."),
    ),
}


def about_the_line(
    at: float, slope: float, fitting: tuple[float, float] | None, fits: bool, seen: bool
) -> str:
    words = {"at": float(at), "slope": float(slope)}
    if fits:
        verdict = tr(
            "At b = {at}, the line of slope {slope} stays under the curve.",
            claim="line_fits",
            **words,
        )
    elif seen:
        verdict = tr(
            "At b = {at}, the line of slope {slope} rises above the curve.",
            claim="line_rises",
            **words,
        )
    else:
        verdict = tr(
            "At b = {at}, the line of slope {slope} rises above the curve, beyond the picture.",
            claim="line_rises_beyond",
            **words,
        )
    if fitting is None:
        return sentences(
            verdict, tr("No line fits here, because the curve is not convex.", claim="no_line")
        )
    low, high = fitting
    if low < high:
        return sentences(
            verdict,
            tr(
                "At the kink, every slope from {low} to {high} fits.",
                claim="kink",
                low=low,
                high=high,
            ),
        )
    return sentences(verdict, tr("Only the slope {slope} fits here.", claim="one_slope", slope=low))


def about_the_minimum(problem: ScalarFit, basins: Array) -> str:
    words = {"z": float(problem.z), "b": problem.coef}
    if len(basins) > 1:
        if np.ptp((basins - problem.z) ** 2 + problem.lam * problem.cost(basins)) < 1e-9:
            return tr(
                "At z = {z} the basins at 0 and {other} tie exactly.",
                claim="basins_tie",
                other=basins[1],
                **words,
            )
        other = basins[abs(basins - problem.coef).argmax()]
        return tr(
            "At z = {z} the minimum is b = {b}; the basin at {other} is higher.",
            claim="two_basins",
            other=other,
            **words,
        )
    if problem.coef == 0:
        return tr("At z = {z} the minimum is exactly b = 0.", claim="zero_minimum", **words)
    if problem.coef == problem.z:
        return tr(
            "With no penalty, the minimum is the OLS value itself, b = {b}.",
            claim="no_penalty",
            **words,
        )
    shift = abs(problem.z - problem.coef)
    return tr(
        "At z = {z} the minimum is b = {b}, pulled {shift} towards zero.",
        claim="shifted_minimum",
        shift=shift,
        **words,
    )


def about_the_crossing(problem: ScalarFit, basins: Array) -> str:
    if not problem.penalty.convex or problem.penalty.threshold(problem.lam) == 0:
        return about_the_minimum(problem, basins)
    low, high = (float(-2 * problem.z + way * problem.lam) for way in (-1, 1))
    words = {"low": low, "high": high, "b": problem.coef}
    if problem.coef == 0:
        return tr(
            "The segment from {low} to {high} contains 0, so the minimum sticks at exactly b = 0.",
            claim="segment_contains",
            **words,
        )
    return tr(
        "The segment from {low} to {high} misses 0, so ∂f crosses zero at b = {b}.",
        claim="segment_misses",
        **words,
    )
