"""Bias², variance and their sum, against each method's strength."""

import numpy as np

from explorer.plotting.simulation import tradeoff_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import ErrorParts, error_parts, model_error
from explorer.text import format_list, format_number
from explorer.ui.kit.blocks import Block, aside, box, picture, results, sentence, waiting
from explorer.ui.kit.page import Context
from explorer.ui.pages.why.design import COMPARED, DesignTab, DesignView, Simulation


class TradeoffView(DesignView):
    pass


def errors_along(simulation: Simulation, method: str) -> tuple[Array, ErrorParts]:
    """The strengths, λ or a subset's size, and the error at each."""
    study, penalty, design = simulation.study(), make_penalty(method), simulation.design
    grid = study.grid(penalty)
    coefs = study.path(penalty, grid)
    return grid.values, error_parts(coefs, np.array(design.coef), design.covariance)


class Tradeoff(DesignTab[TradeoffView]):
    title = "Bias and variance"
    view = TradeoffView

    def results(self, view: TradeoffView, context: Context) -> Block:
        names, notes = view.usable(("ols", *COMPARED), tuned=False)
        found = {name: context.compute(errors_along, view.simulation, name) for name in names}
        curves = {name: curve for name, curve in found.items() if curve}
        if len(curves) < len(names):
            return waiting("Simulating…", len(curves) / len(names))

        ols = float(curves.pop("ols")[1].total[0])
        best = {name: float(parts.total.min()) for name, (_, parts) in curves.items()}
        empty = float(
            model_error(np.zeros(len(view.coef)), np.array(view.coef), view.design.covariance)
        )
        top = max(min(1.8 * ols, 3 * empty + view.noise**2), 1.5 * max(best.values()))
        pictures = (
            picture(
                name,
                tradeoff_figure(strengths, parts, ols, top, methods()[name], context.theme),
                f"{methods()[name].label}: the least total error is {format_number(best[name])}.",
            )
            for name, (strengths, parts) in curves.items()
        )
        lowest = format_list(
            f"{format_number(best[n])} for {n}" for n in sorted(best, key=best.__getitem__)
        )
        return results(
            box("stage", *pictures),
            box(
                "caption",
                sentence(
                    f"OLS’s error is {format_number(ols)}. At the best strength it is {lowest}."
                ),
                aside(
                    notes
                    or "To the right, variance falls and bias² rises. Their sum is the prediction "
                    "error, apart from the noise that no method can remove."
                ),
            ),
        )
