"""The proof's argument, step by step, for the three penalties that it compares."""

from dataclasses import dataclass

import numpy as np

from explorer.plotting.shrinkage import ScalarFit
from explorer.solver.arrays import Array
from explorer.text import format_number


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
        "Lasso, |b|",
        "|b|",
        r"\partial f(0) = [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
        "A point is a global minimum exactly when a level line fits under it: when 0 is in ∂f. "
        "The kink gives ∂f an upright segment, which slides as z moves.",
        (
            "b ≠ 0",
            r"2(b - z) + \lambda\,\mathrm{sign}(b) = 0",
            "So |b| = |z| − λ/2, which needs |z| > λ/2.",
        ),
        (
            "b = 0",
            r"0 \in [\text{−}2z - \lambda,\; \text{−}2z + \lambda]",
            "That holds exactly when |z| ≤ λ/2.",
        ),
        "This is soft thresholding. The threshold is λ/2; it is λ only if the loss carries a ½.",
    ),
    2.0: Argument(
        "Ridge, b²",
        "b^2",
        r"\partial f(0) = \{\text{−}2z\}",
        "A point is a global minimum exactly when 0 is in ∂f. With no kink, ∂f is an unbroken "
        "line, and it has no segment for zero to stick to.",
        ("b ≠ 0", r"2(b - z) + 2\lambda b = 0", "So b = z/(1 + λ), for any z but 0."),
        ("b = 0", r"\text{−}2z = 0", "That holds only when z is exactly 0."),
        "Ridge scales every value by one factor, so nothing sticks at zero.",
    ),
    0.5: Argument(
        "p = 0.5, √|b|",
        r"\sqrt{|b|}",
        r"f'(0^{\pm}) = \pm\infty",
        "f is not convex, so a zero slope marks only a local minimum. The cusp makes b = 0 one of "
        "them for every z, and the two basins must be compared.",
        (
            "The outer basin",
            r"2(|b| - |z|) + \lambda/(2\sqrt{|b|}) = 0",
            "It is the lower one when |z| > 1.5·(λ/2)^⅔.",
        ),
        ("The basin at 0", "f(0) = z^2", "It is the lower one until then."),
        "When the basins swap, the minimum leaps: the map has a gap.",
    ),
}


def about_the_line(
    at: float, slope: float, fitting: tuple[float, float] | None, fits: bool, seen: bool
) -> str:
    verdict = "stays under the curve" if fits else "rises above the curve"
    if not (fits or seen):
        verdict += ", though only beyond the picture"
    if fitting is None:
        others = "No line fits here, because the curve is not convex"
    elif fitting[0] < fitting[1]:
        others = f"At the kink, every slope from {format_number(fitting[0])} to {format_number(fitting[1])} fits"
    else:
        others = f"Only the slope {format_number(fitting[0])} fits here"
    return (
        f"At b = {format_number(at)}, the line of slope {format_number(slope)} {verdict}. {others}."
    )


def about_the_minimum(problem: ScalarFit, basins: Array) -> str:
    start = f"At z = {format_number(problem.z)} the minimum is"
    if len(basins) > 1:
        other = format_number(basins[abs(basins - problem.coef).argmax()])
        if np.ptp((basins - problem.z) ** 2 + problem.lam * problem.cost(basins)) < 1e-9:
            return f"At z = {format_number(problem.z)} the basins at 0 and {format_number(basins[1])} tie exactly."
        return f"{start} b = {format_number(problem.coef)}; the basin at {other} is higher."
    if problem.coef == 0:
        return f"{start} exactly b = 0."
    pulled = format_number(abs(problem.z - problem.coef))
    return f"{start} b = {format_number(problem.coef)}, pulled {pulled} towards zero."


def about_the_crossing(problem: ScalarFit, basins: Array) -> str:
    if not problem.penalty.convex or problem.penalty.threshold(problem.lam) == 0:
        return about_the_minimum(problem, basins)
    low, high = (format_number(-2 * problem.z + way * problem.lam) for way in (-1, 1))
    if problem.coef == 0:
        return f"The segment from {low} to {high} holds 0, so the minimum sticks at exactly b = 0."
    return f"The segment from {low} to {high} misses 0, so ∂f crosses at b = {format_number(problem.coef)}."
