"""The Map and Plane tabs: a fit to data in the pictures that the lessons teach."""

from dataclasses import replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.axes import Window
from explorer.plotting.fitted import deviance_traces, fitted_map_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty
from explorer.solver.penalty import Grouped
from explorer.solver.plane.shapes import ball_outline
from explorer.solver.shrink import proximal_map
from explorer.solver.studies.components import mean_square
from explorer.solver.studies.pairs import in_the_plane, logistic_pair
from explorer.text import InputError, coef_name, format_point, notation, sentences, tr, truncate
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, picture
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.fit import remarks
from explorer.ui.pages.data.rail import titled_choice
from explorer.ui.pages.data.strength import path_picture
from explorer.ui.pages.data.waiting import if_ready
from explorer.ui.pages.shared.plane_view import PlaneView
from explorer.ui.pages.shared.plane_words import what_happened

_MOST_OFFERED = 200
# A ball that reaches farther than this many times the unpenalized fit would dwarf everything.
_WIDEST_BALL = 4


def _can_rotate(analysis: Analysis) -> bool:
    return not isinstance(analysis.view.penalty, Grouped) and analysis.loss.quadratic


def map_rail(analysis: Analysis) -> list[Child]:
    if if_ready(lambda: _can_rotate(analysis)) is False:
        return []
    bases = {"features": tr("The features"), "pca": tr("PCA basis")}
    return [titled_choice(tr("Basis"), "basis", bases, analysis.view.basis)]


def map_display(analysis: Analysis) -> Block:
    view, prepared, penalty = analysis.view, analysis.prepared.value, analysis.view.penalty
    problem, fit, names = analysis.problem, analysis.fit, prepared.names
    rotated = view.basis == "pca" and _can_rotate(analysis)
    if analysis.lacks_groups:
        penalty = make_penalty("lasso")
    if rotated:
        doing = tr("Finding the principal components…")
        problem = analysis.step(doing, jobs.components, analysis.loaded, analysis.recipe, problem)
        strength = analysis.strength if fit.lam is None else (fit.lam, False)
        inputs = (problem, penalty, *strength)
        fit = analysis.step(
            tr("Fitting…"), jobs.fit_components, *inputs, quick=penalty.convex
        ).value
        names = tuple(f"PC{i + 1}" for i in range(len(fit.coef)))
    free = analysis.step(tr("Fitting without a penalty…"), jobs.unpenalized, problem).value
    coef, lam = fit.coef * problem.value.scale, None
    if prepared.logistic:
        said = tr("Logistic loss is not a quadratic, so no textbook curve applies to it.")
    elif not penalty.coordinatewise:
        said = tr("This penalty ties the coefficients together, so it has no curve of its own.")
    elif not (penalty.has_budget or analysis.recipe.standardize):
        said = tr("This penalty’s curve holds only for standardized features.")
    elif fit.lam is None:
        said = tr("No λ gives this fit, so there is no curve to set it against.")
    else:
        lam = fit.lam / mean_square(problem.value)
        miss = np.abs(coef - proximal_map(penalty, free.coef, lam)).max()
        if miss > 1e-6 * np.abs(free.coef).max():
            said = tr(
                "The curve is for orthonormal features. These are not, so they stray from it."
            )
        elif rotated:
            said = tr(
                "Principal components are orthogonal, so every point lies on the textbook curve.",
                claim="pca",
            )
        else:
            said = tr("Here every point lies on the textbook curve.", claim="on_curve")
    if not free.unique:
        said = sentences(
            said, tr("This unpenalized fit is one of many that fit equally well: the smallest.")
        )
    figure = fitted_map_figure(
        free.coef,
        coef,
        names,
        penalty,
        lam,
        analysis.style,
        analysis.context.theme,
        logistic=prepared.logistic,
        hold=analysis.context.hold("map"),
    )
    pictures = [picture("map", figure, said, called=tr("Shrinkage")), path_picture(analysis)]
    return layout.display(said, pictures, *remarks(analysis))


def _pair(analysis: Analysis) -> tuple[list[str], str, str]:
    """The features by importance, and the two on show."""
    view, names = analysis.view, analysis.prepared.value.names
    if len(names) < 2:
        raise InputError(tr("The plane needs two features."))
    if isinstance(view.penalty, Grouped):
        raise InputError(tr("Groups need more than two features to show. Choose another method."))
    if not (view.penalty.has_budget or analysis.recipe.standardize):
        raise InputError(
            tr("This penalty can be drawn in the plane only for standardized features.")
        )
    ranked = [names[column] for column in analysis.traced.value.curves.order]
    first = view.first if view.first in ranked else next(n for n in ranked if n != view.second)
    rest = [name for name in ranked if name != first]
    return ranked, first, view.second if view.second in rest else rest[0]


def plane_rail(analysis: Analysis) -> list[Child]:
    if not (found := if_ready(lambda: _pair(analysis))):
        return []
    ranked, first, second = found
    offered = {name: truncate(name, 40) for name in (*ranked[:_MOST_OFFERED], first, second)}
    others = {name: text for name, text in offered.items() if name != first}
    home = None if analysis.prepared.value.logistic else if_ready(lambda: _on_home_page(analysis))
    return [
        controls.select(coef_name(0), "first", offered, first),
        controls.select(coef_name(1), "second", others, second),
        controls.link(tr("Open in the explorer"), f"/?{home.link()}") if home else None,
    ]


def _columns(analysis: Analysis) -> list[int]:
    return [analysis.prepared.value.names.index(name) for name in _pair(analysis)[1:]]


def _on_home_page(analysis: Analysis) -> PlaneView:
    """The two features' own least-squares problem."""
    gram, ols, weight = in_the_plane(analysis.problem.value, _columns(analysis))
    strength, budget = analysis.strength
    values = {"b1": float(ols[0]), "b2": float(ols[1]), "rho": gram.rho, "scale": gram.scale}
    values |= {"t": strength} if budget else {"lam": strength / weight}
    home = PlaneView.completed(
        {"method": analysis.view.method, **analysis.method_settings, **values}
    )
    solved = home.solved()
    return replace(home, axes=_window(solved.ols, plane.outline(solved, _window(solved.ols))))


def _window(centre: Array, edge: Array | None = None) -> Window:
    """Round the unpenalized fit and the ball, in steps, so that it seldom moves."""
    size = float(np.abs(centre).max()) or 1.0
    finite = np.zeros((1, 2)) if edge is None else edge[np.isfinite(edge).all(axis=1)]
    reach = np.abs(finite).max(axis=0, initial=0)
    # A ball that is open along an axis, as a count's is, cannot be shown whole.
    reach = np.where(reach > _WIDEST_BALL * size, 0, reach)
    step = size / 4
    low = np.floor(np.minimum(centre - 0.4 * size, -reach - 0.1 * size) / step) * step
    high = np.ceil(np.maximum(centre + 0.4 * size, reach + 0.1 * size) / step) * step
    return Window(*(float(f"{value:.6g}") for value in (low[0], high[0], low[1], high[1])))


def plane_display(analysis: Analysis) -> Block:
    theme, style, penalty = analysis.context.theme, analysis.style, analysis.view.penalty
    _, first, second = _pair(analysis)
    if analysis.prepared.value.logistic:
        inputs = (analysis.problem, tuple(_columns(analysis)), penalty, *analysis.strength)
        own = analysis.step(tr("Tracing the deviance…"), logistic_pair, *inputs).value
        far = 3 * _window(own.mle).span
        window = _window(own.mle, ball_outline(penalty, own.mle, own.fit.t or 0.0, far))
        window = analysis.context.window("plane", window)
        traces = deviance_traces(own, penalty, style, window, theme)
        said = sentences(
            tr(
                "Alone, these two features fit at {point}, where a contour of the deviance touches "
                "the ball.",
                claim="pair",
                point=format_point(own.fit.coef),
            ),
            tr("They separate the classes, so the contours never close.") if own.separate else None,
        )
    else:
        home = _on_home_page(analysis)
        solved, window = home.solved(), analysis.context.window("plane", home.axes)
        traces, said = plane.meeting(solved, style, window, theme), what_happened(solved)
    first, second = truncate(first), truncate(second)
    axes = (notation("β₁: {name}", name=first), notation("β₂: {name}", name=second))
    figure = plane.plane_figure(traces, window, theme, tr("These two features on their own"), axes)
    pictures = [picture("plane", figure, said, called=tr("Plane")), path_picture(analysis)]
    return layout.display(said, pictures, *remarks(analysis))
