"""The cloud of OLS estimates over many data sets, beside the regularized cloud."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from explorer.plotting.axes import Window, round_up
from explorer.plotting.simulation import cloud_figure
from explorer.solver.arrays import Array
from explorer.solver.fitting.core.grid import Grid
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.studies.simulation import ErrorParts, error_parts
from explorer.text import format_number, format_percent, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import (
    Block,
    aside,
    box,
    numbers,
    picture,
    waiting,
)
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.fields import Choice, Number
from explorer.ui.kit.jobs import compute_now
from explorer.ui.kit.page import Context, by_name
from explorer.ui.kit.sliders import Slider, lam_scale, lam_slider
from explorer.ui.kit.view import setting
from explorer.ui.pages.shared.parameters import method_chips
from explorer.ui.pages.why.design import COMPARED, DesignTab, DesignView, Simulation, others


@dataclass(frozen=True)
class CloudsView(DesignView):
    method: str = setting("ridge", Choice(lambda: (*COMPARED, *others())))
    lam: float = setting(8.0, Number(0, 10_000))


def estimates(simulation: Simulation, method: str, lam: float) -> Array:
    """One row for each data set."""
    return simulation.study().path(make_penalty(method), Grid(np.array([lam])))[:, 0]


class Clouds(DesignTab[CloudsView]):
    title = tr("Scattered estimates")
    leading = ("rho", "lam")
    note = tr(
        "Each dot is the fit to one simulated data set. The cloud’s size is [variance](variance), "
        "and its distance from the truth is [bias](bias). Together they make the [prediction "
        "error](prediction)."
    )
    view = CloudsView

    def sliders(self, view: CloudsView, context: Context) -> dict[str, Slider]:
        fitted = Fitted((make_penalty(view.method),), view.rows, standardized=True)
        strength = lam_slider(lam_scale(10), view.lam, fitted)
        left_out = not view.usable((view.method,), tuned=False)[0]
        return super().sliders(view, context) | ({} if left_out else by_name(strength))

    def facts(self, view: CloudsView) -> dict[str, float]:
        truth, covariance = np.array(view.coef), view.design.covariance
        ols, own = (
            compute_now(estimates, view.simulation, method, lam)
            for method, lam in (("ols", 0.0), (view.method, view.lam))
        )
        before, after = (float(error_parts(each, truth, covariance).total) for each in (ols, own))
        return {"spread": _spread(ols), "error_ratio": after / before}

    def extras(self, view: CloudsView, context: Context) -> list[Block]:
        return [
            method_chips((*COMPARED, *others()), view.method, context.theme),
            box("buttons", controls.play(tr("Sweep towards collinearity"), "rho")),
        ]

    def results(self, view: CloudsView, context: Context) -> Block:
        theme, design = context.theme, view.design
        names, notes = view.usable(("ols", view.method), tuned=False)
        # The usual sizes take a few milliseconds, and so can follow a slider.
        quick = view.sets * design.features**2 <= 13_000 and view.rows > design.features
        compute = compute_now if quick and view.method in COMPARED else context.compute
        lams = {"ols": 0.0, view.method: view.lam}
        found = {n: compute(estimates, view.simulation, n, lams[n]) for n in names}
        clouds = {name: cloud for name, cloud in found.items() if cloud is not None}
        if len(clouds) < len(names):
            return waiting(tr("Simulating…"), len(clouds) / len(names))

        truth = np.array(design.coef)
        errors = {n: error_parts(cloud, truth, design.covariance) for n, cloud in clouds.items()}
        (x, y), half, pictures = truth[:2], _reach(view, clouds.values()), []
        window = context.window("clouds", Window(x - half, x + half, y - half, y + half))
        for index, (name, cloud) in reversed([*enumerate(clouds.items())]):
            style = theme.style(methods()[name])
            title = tr(
                "{method}: spread {spread}, error {error}",
                claim="cloud_title",
                method=style.label,
                spread=_spread(cloud),
                error=format_number(float(errors[name].total), 2),
            )
            behind = clouds["ols"] if index else None
            figure = cloud_figure(cloud, behind, truth, window, style, title, theme)
            pictures.append(picture(f"cloud-{index}", figure, title))
        note = tr(
            "Correlation scatters OLS mostly in directions that hardly affect its predictions.",
            claim="correlation_scatters",
        )
        return layout.display(
            _lesson(view, errors), pictures, _numbers(view, errors), aside(notes or note)
        )


def _spread(cloud: Array) -> float:
    """The dots' root mean square distance from their mean, to two digits."""
    return float(f"{np.sqrt(cloud[:, :2].var(axis=0).sum()):.2g}")


def _reach(view: CloudsView, clouds: Iterable[Array]) -> float:
    """How far the axes reach round the truth: past every dot but a stray.

    They leave room for OLS at ρ = 0.9, so that as ρ rises the cloud grows and the axes hold still.
    """
    truth, spare = np.array(view.coef[:2]), max(view.rows - len(view.coef) - 2, 1)
    roomy = min(7 * view.noise / np.sqrt(spare * view.variance), 6)
    away = [np.abs(cloud[:, :2] - truth).max(axis=1) for cloud in clouds]
    farthest = max(float(min(each.max(), 2.5 * np.quantile(each, 0.9))) for each in away)
    return float(roomy) if farthest < roomy else round_up(1.02 * farthest)


def _lesson(view: CloudsView, errors: dict[str, ErrorParts]) -> str:
    if view.method not in errors:
        return tr(
            "OLS’s fit changes from one data set to the next: that scatter is its variance.",
            claim="ols_scatters",
        )
    ols, own, name = errors["ols"], errors[view.method], methods()[view.method].label
    if abs(own.total / ols.total - 1) < 1e-9:
        return tr("At this λ, {method} gives the same fits as OLS.", claim="no_change", method=name)
    if own.variance >= ols.variance:
        return tr(
            "At this λ, {method} has even more variance than OLS.",
            claim="more_variance",
            method=name,
        )
    if own.total < ols.total:
        return tr(
            "{method} accepts some bias in return for less variance, and so predicts better than "
            "OLS.",
            claim="good_trade",
            method=name,
        )
    return tr(
        "At this λ, {method} adds more bias than it removes variance, so it predicts worse than "
        "OLS.",
        claim="bad_trade",
        method=name,
    )


def _numbers(view: CloudsView, errors: dict[str, ErrorParts]) -> Block:
    ols, own = errors["ols"], errors.get(view.method)
    if own is None or abs((ratio := float(own.total / ols.total)) - 1) < 1e-9:
        return numbers(tr("OLS’s error: {ols}", claim="ols_error", ols=float(ols.total)))
    share = format_percent(min(abs(ratio - 1), 0.999))
    if ratio >= 2:
        error = tr("prediction error {times} times OLS’s", claim="error_times", times=ratio)
    elif ratio > 1:
        error = tr("prediction error {share} above OLS’s", claim="error_above", share=share)
    else:
        error = tr("prediction error {share} below OLS’s", claim="error_below", share=share)
    return numbers(
        tr(
            "variance {after}, from OLS’s {before}",
            claim="variance",
            before=float(ols.variance),
            after=float(own.variance),
        ),
        tr("bias² {bias}", claim="bias", bias=float(own.bias2)),
        error,
    )
