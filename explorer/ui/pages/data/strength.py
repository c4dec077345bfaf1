"""The one strength that drives every picture: its slider, and its place along the path."""

import numpy as np

from explorer.plotting.axes import Hold, log_window
from explorer.plotting.paths import PathAxis, path_figure
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.text import format_list, format_number, ntr, sentences, tr, truncate
from explorer.ui.kit.blocks import Block, picture
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import STRENGTH
from explorer.ui.kit.page import Action, by_name
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.jobs import Sketch
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.data.waiting import if_ready


def along_name(analysis: Analysis) -> str:
    """Which of `strength_sliders` runs along the path's axis."""
    view = analysis.view
    if view.penalty.is_cardinality:
        return "t"
    sizes = if_ready(lambda: analysis.traced.value.path.ts)
    has_size = sizes is None or np.isfinite(sizes).any()
    return "share" if view.axis == "fraction" and has_size else "lam"


def hold_along(analysis: Analysis, figure: str) -> Hold:
    """At p = 0 the axis counts features, where a range that was held for λ would mean nothing."""
    return analysis.context.hold(f"{figure} along {along_name(analysis)}")


def strength_sliders(analysis: Analysis) -> dict[str, Slider]:
    """Their ranges come from the path. While it is being computed, they wait."""
    view, counted = analysis.view, analysis.view.penalty.is_cardinality
    ts = lams = Scale.even(0, 1)
    t, lam, share, nearest, fitted = view.t, view.lam, None, 0.0, None
    if traced := if_ready(lambda: analysis.traced.value):
        prepared = analysis.prepared.value
        data = prepared.problem.rows, prepared.y_spread, analysis.recipe.standardize
        fitted = Fitted((view.penalty,), *data, logistic=prepared.logistic)
        weakest, strongest, *_ = log_window(traced.path.lams, 0, 0)
        lams = Scale(((0, 0), (0.04, weakest), (1, 1.1 * strongest)), geometric=True)
        full = analysis.full_size
        ts = Scale.even(0, full, decimals=0) if counted else Scale(((0, 0), (1, 1.01 * full)))
        if fit := if_ready(lambda: analysis.fit):
            t, lam, nearest = fit.t, fit.lam, _nearest_lam(analysis)
        share = None if t is None else t / full
    return by_name(
        Slider("lam", tr("penalty λ"), lams, _short(lam), resting=nearest, fitted=fitted),
        Slider("t", tr("features kept") if counted else tr("budget t"), ts, t),
        Slider("share", tr("share s of the full size"), Scale.even(0, 1), _short(share, 3)),
    )


def _short(value: float | None, digits: int = 4) -> float | None:
    return value if value is None or value >= 10**digits else float(f"{value:.{digits}g}")


def _nearest_lam(analysis: Analysis) -> float:
    """A budget that no λ reaches is shown beside the nearest one that some λ does."""
    path, fit = analysis.traced.value.path, analysis.fit
    return float(path.lams[np.abs(path.ts - (fit.t or 0)).argmin()]) if fit.lam is None else fit.lam


def along(analysis: Analysis) -> PathAxis:
    traced, t, name = analysis.traced.value, analysis.fit.t or 0.0, along_name(analysis)
    path, solver = traced.path, traced.model.solver
    if name == "t":
        return PathAxis(tr("features kept"), path.ts, t, whole=True)
    at_knots = np.isin(path.lams, solver.knots[0]) if isinstance(solver, HomotopySolver) else None
    places = path.lams if name == "lam" else path.ts / analysis.full_size
    knots = None if at_knots is None else places[at_knots]
    if name == "lam":
        return PathAxis(tr("penalty λ"), places, _nearest_lam(analysis), log=True, knots=knots)
    title = analysis.loss_words.share_axis
    if path.lams[-1] != 0:
        title = tr("share s of the largest fit’s size")
    # A budget that holds the unpenalized fit gives that fit. The path may stop short of it.
    share = min(t / analysis.full_size, 1.0 if path.lams[-1] == 0 else np.inf)
    label = tr("s = {share} at t = {t}", claim="share", share=format_number(share, 2), t=t)
    return PathAxis(title, places, share, knots=knots, label=label)


def pointed_at(analysis: Analysis, x: float) -> DataView:
    """The view after a press at this place along the path."""
    name, x = along_name(analysis), float(along(analysis).within(x))
    if name == "share":
        return _at_share(analysis, x)
    return analysis.view.changed(name, str(round(x)) if name == "t" else f"{x:.4g}")


def share_moved(analysis: Analysis, action: Action) -> DataView:
    slider = strength_sliders(analysis)["share"]
    if action.text is not None:
        return _at_share(analysis, STRENGTH.checked("s", action.text))
    if action.at is not None:
        return _at_share(analysis, slider.scale.value(action.at))
    return _at_share(analysis, slider.scale.stepped(slider.shown_value, sum(action.steps or ())))


def _at_share(analysis: Analysis, share: float) -> DataView:
    return analysis.view.changed("t", f"{share * analysis.full_size:.6g}")


def path_picture(analysis: Analysis) -> Block:
    prepared = analysis.prepared.value
    figure = path_figure(
        along(analysis),
        analysis.traced.value.curves,
        analysis.fit.coef * prepared.problem.scale,
        prepared.names,
        jumps=not analysis.view.penalty.convex,
        y=analysis.units,
        theme=analysis.context.theme,
        hold=hold_along(analysis, "path"),
        hold_with_names=hold_along(analysis, "path and names"),
    )
    alt = sentences(tr("The coefficients’ paths."), what_is_kept(analysis))
    return picture("path", figure, alt, click="path", called=tr("Paths"))


def sketch_picture(analysis: Analysis, sketch: Sketch) -> Block:
    """The path before any strength is chosen, with the marker at its empty end."""
    penalty, names = analysis.view.penalty, analysis.prepared.value.names
    axis = PathAxis(tr("features kept"), sketch.ts, 0, whole=True)
    if not penalty.is_cardinality:
        axis = PathAxis(tr("penalty λ"), sketch.lams, np.inf, log=True)
    figure = path_figure(
        axis,
        sketch.curves,
        np.zeros(len(names)),
        names,
        jumps=not penalty.convex,
        y=analysis.units,
        theme=analysis.context.theme,
    )
    return picture("path", figure, tr("The coefficients’ paths."), called=tr("Paths"))


def strength_text(analysis: Analysis) -> str:
    """Without convexity a budget's λ is a point where answers tie, so rounding it would mislead."""
    fit, view = analysis.fit, analysis.view
    budgeted = view.penalty.is_cardinality or (view.t is not None and not view.penalty.convex)
    if fit.lam is None or (budgeted and view.lam is None):
        return f"t = {format_number(fit.t or 0)}"
    return f"λ = {format_number(fit.lam)}"


def first_few(names: list[str], most: int) -> str:
    """One more name is no longer than “and 1 more”."""
    return format_list(names, most + (len(names) == most + 1))


def what_is_kept(analysis: Analysis) -> str:
    names = analysis.prepared.value.names
    kept = [truncate(names[column], 28) for column in analysis.kept]
    named = {"strength": strength_text(analysis), "target": truncate(analysis.fitted_target, 28)}
    if not kept:
        return tr("At {strength}, the fit of {target} keeps no feature.", claim="keeps", **named)
    if len(kept) == len(names):
        return ntr(
            "At {strength}, the fit of {target} keeps its one feature, {first}.",
            "At {strength}, the fit of {target} keeps all {count} features, led by {first}.",
            len(kept),
            claim="keeps",
            first=kept[0],
            **named,
        )
    return tr(
        "At {strength}, the fit of {target} keeps {kept:,} of {features:,} features: {names}.",
        claim="keeps",
        kept=len(kept),
        features=len(names),
        names=first_few(kept, 5 if sum(map(len, kept[:5])) < 50 else 3),
        **named,
    )
