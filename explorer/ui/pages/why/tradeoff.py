"""Bias², variance and their sum, against each method's strength."""

import numpy as np

from explorer.plotting.simulation import tradeoff_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import ErrorParts, error_curve, model_error
from explorer.text import format_list, format_number, sentences, tr
from explorer.ui.kit import layout
from explorer.ui.kit.blocks import Block, aside, numbers, picture, waiting
from explorer.ui.kit.page import Context
from explorer.ui.pages.why.design import DesignTab, DesignView, Simulation

_SPARSER = tr(
    "Many fits then have no training error, and a sparse method ends at a different one.",
    claim="many_exact_fits",
)


class TradeoffView(DesignView):
    pass


def errors_along(simulation: Simulation, method: str) -> tuple[Array, ErrorParts]:
    """The strengths, λ or the number of features dropped, and the error at each."""
    study, penalty, design = simulation.study(), make_penalty(method), simulation.design
    grid, parts = error_curve(study, penalty, np.array(design.coef), design.covariance)
    return design.features - grid.values if grid.budget else grid.values, parts


class Tradeoff(DesignTab[TradeoffView]):
    title = tr("Bias and variance")
    view = TradeoffView
    note = tr(
        "The penalty grows to the right. [Bias](bias)² and [variance](variance) add up to the "
        "[prediction error](prediction), and the dot marks its lowest point. Finding "
        "that point takes the truth. “Who predicts best” must tune on the data, and compares "
        "medians, so its winner can differ."
    )

    def results(self, view: TradeoffView, context: Context) -> Block:
        names, notes = view.usable(view.compared, tuned=False)
        found = {name: context.compute(errors_along, view.simulation, name) for name in names}
        curves = {name: curve for name, curve in found.items() if curve}
        if len(curves) < len(names):
            return waiting(tr("Simulating…"), len(curves) / len(names))

        ols = float(curves.pop("ols")[1].total[0])
        truth = np.array(view.coef)
        empty = float(model_error(0 * truth, truth, view.design.covariance))
        # Every method ends at the empty fit, though ridge needs λ = ∞ to reach it.
        best = {name: min(float(parts.total.min()), empty) for name, (_, parts) in curves.items()}
        top = max(min(1.8 * ols, max(3 * empty, view.noise**2 / 10)), 1.5 * max(best.values()))
        pictures = [
            picture(
                name,
                tradeoff_figure(
                    strengths, parts, ols, top, methods()[name], context.theme, context.hold(name)
                ),
                tr(
                    "{method}: the least error is {error}.",
                    claim="best_title",
                    method=methods()[name].label,
                    error=format_number(best[name], 2),
                ),
            )
            for name, (strengths, parts) in curves.items()
        ]
        lowest = format_list(
            tr(
                "{error} ({method})",
                claim="best_error",
                error=format_number(best[name], 2),
                method=methods()[name].label,
            )
            for name in sorted(best, key=best.__getitem__)
        )
        errors = numbers(
            tr("OLS’s error: {ols}", claim="ols_level", ols=format_number(ols, 2)),
            tr("least errors: {errors}", claim="best_errors", errors=lowest),
        )
        note = sentences(
            notes, _SPARSER if view.rows <= len(view.coef) else None, _about_the_variance(curves)
        )
        said = _lesson(min(best.values()), ols, empty)
        return layout.display(said, pictures, errors, aside(note), arrangement="grid")


def _lesson(least: float, ols: float, empty: float) -> str:
    if least >= 0.98 * empty:
        return tr(
            "There is so little signal here that no strength does much better than setting every "
            "coefficient to zero.",
            claim="empty_is_best",
        )
    if least >= 0.98 * ols:
        return tr(
            "Here a penalty adds about as much bias as it removes variance, so no strength does "
            "much better than OLS.",
            claim="ols_is_best",
        )
    return tr(
        "A stronger penalty lowers variance but raises bias, so the error is least in between.",
        claim="best_between",
    )


def _about_the_variance(curves: dict[str, tuple[Array, ErrorParts]]) -> str:
    """The textbook has variance fall as the penalty grows. Selection can make it rise first."""
    rising = []
    for name, (strengths, parts) in curves.items():
        variance = parts.variance[np.argsort(strengths)]
        if (variance > 1.02 * np.minimum.accumulate(variance)).any():
            rising.append(methods()[name].label)
    if not rising:
        return tr(
            "Here every method’s variance falls as its penalty grows.", claim="variance_falls"
        )
    return tr(
        "For {methods}, variance rises over part of the range.",
        claim="variance_rises",
        methods=format_list(rising),
    )
