"""The one strength that drives every picture: its sliders, and its place along the path."""

import numpy as np

from explorer.plotting.axes import log_window
from explorer.plotting.paths import PathAxis, path_figure
from explorer.solver.fitting.homotopy.solver import HomotopySolver
from explorer.text import InputError, format_list, format_number
from explorer.ui.kit.blocks import Block, picture
from explorer.ui.kit.sliders import Scale, Slider
from explorer.ui.pages.data.analysis import Analysis, Waiting
from explorer.ui.pages.data.view import DataView


def strength_sliders(analysis: Analysis) -> tuple[Slider, Slider]:
    """Their ranges come from the path. While it is being computed, they wait."""
    ts = lams = Scale.even(0, 1)
    t, lam, budget = analysis.view.t, analysis.view.lam, analysis.view.t is not None
    try:
        weakest, strongest, *_ = log_window(analysis.traced.value.path.lams, 0, 0)
        lams = Scale(((0, 0), (0.04, weakest), (1, 1.1 * strongest)), geometric=True)
        full = analysis.full_size
        ts = Scale(((0, 0), (1, 1.01 * full)))
        if analysis.view.penalty.is_cardinality:
            ts = Scale.even(0, full, decimals=0)
        budget = analysis.strength[1]
        t, lam = analysis.fit.t, analysis.fit.lam
    except (Waiting, InputError):
        pass
    return (
        Slider("t", "budget t", ts, t, held=budget),
        Slider("lam", "penalty λ", lams, lam, held=not budget),
    )


def along(analysis: Analysis) -> PathAxis:
    traced, fit, view = analysis.traced.value, analysis.fit, analysis.view
    path, solver = traced.path, traced.model.solver
    if view.penalty.is_cardinality:
        return PathAxis("features kept", path.ts, fit.t or 0)
    at_knots = np.isin(path.lams, solver.knots[0]) if isinstance(solver, HomotopySolver) else None
    if view.axis == "fraction":
        whole = "the OLS size" if path.lams[-1] == 0 else "the largest size"
        places, now = path.ts / analysis.full_size, (fit.t or 0) / analysis.full_size
        title, log = f"t, as a fraction of {whole}", False
    else:
        # A budget that no λ reaches is shown beside the nearest one that some λ does.
        nearest = path.lams[np.abs(path.ts - (fit.t or 0)).argmin()]
        places, now = path.lams, nearest if fit.lam is None else fit.lam
        title, log = "penalty λ, falling to the right", True
    return PathAxis(title, places, now, log, None if at_knots is None else places[at_knots])


def pointed_at(analysis: Analysis, x: float) -> DataView:
    """The view after a press at this place along the path."""
    view, axis = analysis.view, along(analysis)
    x = float(axis.within(x))
    if view.penalty.is_cardinality:
        return view.changed("t", str(round(x)))
    return view.changed(
        *(("lam", f"{x:.4g}") if axis.log else ("t", f"{x * analysis.full_size:.4g}"))
    )


def path_picture(analysis: Analysis) -> Block:
    prepared, path = analysis.prepared.value, analysis.traced.value.path
    scale = prepared.problem.scale
    figure = path_figure(
        along(analysis),
        path.coefs * scale,
        analysis.fit.coef * scale,
        prepared.names,
        jumps=not analysis.view.penalty.convex,
        y=analysis.units,
        theme=analysis.context.theme,
    )
    return picture(
        "path", figure, f"The coefficients’ paths. {what_is_kept(analysis)}", click="path"
    )


def what_is_kept(analysis: Analysis) -> str:
    fit, prepared = analysis.fit, analysis.prepared.value
    order = np.argsort(-np.abs(fit.coef * prepared.problem.scale), kind="stable")
    kept = [prepared.names[column] for column in order if fit.coef[column]]
    where = (
        f"λ = {format_number(fit.lam)}"
        if fit.lam is not None
        else f"t = {format_number(fit.t or 0)}"
    )
    start = f"At {where}, the fit of {analysis.target} keeps"
    if not kept:
        return f"{start} no feature."
    if len(order) == 1:
        return f"{start} its one feature, {kept[0]}."
    if len(kept) == len(order):
        return f"{start} all {len(kept):,} features, led by {kept[0]}."
    return f"{start} {len(kept):,} of {len(order):,} features: {format_list(kept, 5)}."
