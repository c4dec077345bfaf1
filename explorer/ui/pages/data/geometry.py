"""The pictures that stand beside the path: validation, the map and the plane."""

from dataclasses import dataclass, replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.fitted import deviance_traces, fitted_map_figure
from explorer.plotting.paths import by_importance, validation_figure
from explorer.solver.shrink import proximal_map
from explorer.solver.studies.components import mean_square
from explorer.solver.studies.pairs import in_the_plane, logistic_pair
from explorer.text import InputError, format_number, format_point, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box, picture, tag
from explorer.ui.kit.jobs import Keyed
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.strength import along, what_is_kept
from explorer.ui.pages.shared.plane_view import PlaneView
from explorer.ui.pages.shared.plane_words import what_happened

_MOST_OFFERED = 200


@dataclass(frozen=True)
class Panel:
    picture: Block
    controls: list[Child]
    said: str


def validation(analysis: Analysis) -> Panel:
    traced, theme = analysis.traced.value, analysis.context.theme
    cv, said = traced.cv, what_is_kept(analysis)
    if isinstance(cv, str):
        return Panel(box("trouble", cv), [], said)
    loss = "deviance per row" if analysis.prepared.value.logistic else "mean squared error"
    figure = validation_figure(
        along(analysis), cv, analysis.view.style(theme), f"held-out {loss}", theme
    )
    name, values = "t" if traced.grid.budget else "lam", traced.grid.values
    choices = {repr(float(values[cv.best])): "Least error"}
    sparing = repr(float(values[cv.best_1se]))
    choices[sparing] = "Least error" if sparing in choices else "Within one standard error"
    strength, budget = analysis.strength
    current = repr(strength) if budget == traced.grid.budget else None
    folds = analysis.prepared.value.folds.count
    least = format_number(cv.mean[cv.best])
    alt = f"{folds}-fold cross-validation. The least held-out {loss} is {least}."
    return Panel(
        picture("validation", figure, alt, click="path"),
        [controls.choice("Choose by cross-validation", name, choices, current)],
        said,
    )


def mapping(analysis: Analysis) -> Panel:
    view, prepared, theme = analysis.view, analysis.prepared.value, analysis.context.theme
    problem, fit, names, penalty = prepared.problem, analysis.fit, prepared.names, view.penalty
    rotated = view.basis == "pca" and not prepared.logistic
    if rotated:
        inputs = (analysis.loaded, analysis.selection, analysis.prepared)
        basis = analysis.step("Finding the principal components…", jobs.components, *inputs)
        strength = analysis.strength if fit.lam is None else (fit.lam, False)
        quick = analysis.traced.value.quick and penalty.convex
        fit = analysis.step(
            "Fitting…", jobs.fit_components, basis, penalty, *strength, quick=quick
        ).value
        problem, names = basis.value, tuple(f"PC{i + 1}" for i in range(len(fit.coef)))

    lam = None
    if prepared.logistic:
        said = "Logistic loss is not a quadratic, so no textbook curve applies to it."
    elif not penalty.coordinatewise:
        said = "This penalty ties the coefficients together, so it has no curve of its own."
    elif fit.lam is None:
        said = "No λ gives this fit, so there is no curve to set it against."
    else:
        lam = fit.lam / mean_square(problem)
        miss = np.abs(fit.coef * problem.scale - proximal_map(penalty, problem.ols, lam)).max()
        said = "The curve holds for orthonormal features. These are not, so they stray from it."
        if miss <= 1e-6 * np.abs(problem.ols).max():
            why = "Principal components are orthogonal, so" if rotated else "Here"
            said = f"{why} every point lies on the textbook curve."
    title = "OLS against the fit" if not prepared.logistic else "Unpenalized against the fit"
    coef, style = fit.coef * problem.scale, view.style(theme)
    figure = fitted_map_figure(problem.ols, coef, names, penalty, lam, style, title, theme)
    bases = {"features": "The features", "pca": "PCA basis"}
    choice = None if prepared.logistic else controls.choice("Basis", "basis", bases, view.basis)
    return Panel(picture("map", figure, said), [choice], said)


def pair(analysis: Analysis) -> Panel:
    view, prepared = analysis.view, analysis.prepared.value
    if len(prepared.names) < 2:
        return Panel(box("trouble", "The plane needs two features."), [], what_is_kept(analysis))
    order = by_importance(analysis.traced.value.path.coefs * prepared.problem.scale)
    ranked = [prepared.names[column] for column in order]
    first = view.first if view.first in ranked else next(n for n in ranked if n != view.second)
    rest = [name for name in ranked if name != first]
    second = view.second if view.second in rest else rest[0]
    selects: list[Child] = [
        controls.select(label, key, {n: n for n in (*names[:_MOST_OFFERED], chosen)}, chosen)
        for label, key, names, chosen in (
            ("β₁", "first", ranked, first),
            ("β₂", "second", rest, second),
        )
    ]
    columns = [prepared.names.index(first), prepared.names.index(second)]
    try:
        gram, ols, weight = in_the_plane(prepared.problem, columns)
    except InputError as error:
        return Panel(box("trouble", str(error)), selects, what_is_kept(analysis))

    strength, budget = analysis.strength
    theme, style = analysis.context.theme, view.style(analysis.context.theme)
    home = PlaneView(
        view.method, view.p, view.l1_ratio, float(ols[0]), float(ols[1]), gram.rho, gram.scale
    )
    home = (
        home.changed("t", repr(strength))
        if budget
        else home.changed("lam", repr(strength / weight))
    )
    if prepared.logistic:
        problem = Keyed(analysis.prepared.name, prepared.problem)
        own = analysis.step(
            "Tracing the deviance…",
            logistic_pair,
            problem,
            tuple(columns),
            view.penalty,
            strength,
            budget,
        ).value
        window = replace(home, b1=own.mle[0], b2=own.mle[1]).fitted(closely=True).axes
        traces = deviance_traces(own, view.penalty, style, window, theme)
        point = format_point(own.fit.coef)
        said = f"Alone, these two fit at {point}: a deviance contour touches there."
        said += " They separate the classes, so the contours never close." if own.separate else ""
    else:
        home = home.fitted(closely=True)
        solved, window = home.solved(), home.axes
        traces = plane.meeting(solved, style, window, theme)
        said = what_happened(solved)
        selects.append(
            tag("a", "button", "Open in the explorer", href=f"./?{home.link()}", target="_blank")
        )
    axes = (f"β₁: {truncate(first)}", f"β₂: {truncate(second)}")
    figure = plane.plane_figure(traces, window, theme, "These two features on their own", axes)
    return Panel(picture("plane", figure, said), selects, said)
