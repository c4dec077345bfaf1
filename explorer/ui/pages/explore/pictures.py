"""What Explore shows: one method beside its shrinkage function, or ridge beside the lasso."""

from dataclasses import replace

import numpy as np

from explorer.plotting import plane
from explorer.plotting.mapping import is_textbook, mapping_figure
from explorer.solver.plane.fit import PlaneFit
from explorer.text import coef_name, format_point, sentences, tr
from explorer.ui.kit import controls, formulas, layout
from explorer.ui.kit.blocks import Block, Child, aside, handle, ols_handle, picture, readout
from explorer.ui.kit.page import Context
from explorer.ui.pages.shared.plane_view import PlaneView
from explorer.ui.pages.shared.plane_words import what_happened
from explorer.ui.pages.shared.settings import has_axis_corners


def method_and_map(view: PlaneView, context: Context) -> Block:
    fit = view.solved(coarse=bool(context.moving))
    said = what_happened(fit)
    if view.grow < 1:
        said = tr(
            "The ellipse grows, giving up fit, until it first touches the ball.",
            claim="ellipse_grows",
        )
    objective = formulas.objective(fit.penalty, budgeted=fit.budgeted)
    pictures = [
        layout.panel([objective], _plane(view, fit, context)),
        layout.panel(_above_the_map(fit), _map(view, fit, context)),
    ]
    return layout.display(
        said, pictures, readout(fit.coef), _about_the_map(view, fit), arrangement="lead"
    )


def ridge_and_lasso(view: PlaneView, context: Context) -> Block:
    theme, pictures, said = context.theme, [], []
    for method in ("ridge", "lasso"):
        own = replace(view, method=method)
        fit, style = own.solved(), own.style(theme)
        title = tr(
            "{method}: {point}",
            claim="meeting_point",
            method=style.label,
            point=format_point(fit.coef),
        )
        traces = plane.meeting(fit, style, view.axes, theme)
        figure = plane.plane_figure(traces, view.axes, theme, title, posed_title=style.label)
        drawn = picture(method, figure, title, ols_handle(fit.ols))
        pictures.append(
            layout.panel([formulas.objective(fit.penalty, budgeted=fit.budgeted)], drawn)
        )
        said.append(_zeros(style.label, fit))
    return layout.display(sentences(*said), pictures, together=True)


def _zeros(method: str, fit: PlaneFit) -> str:
    if (fit.coef == fit.ols).all():
        return tr("{method} leaves OLS as it is.", claim="pair_unmoved", method=method)
    if fit.coef.all():
        return tr("{method} keeps both coefficients.", claim="pair_keeps_both", method=method)
    if not fit.coef.any():
        return tr("{method} sets both coefficients to zero.", claim="pair_both_zero", method=method)
    zero = coef_name(int(np.abs(fit.coef).argmin()))
    if has_axis_corners(fit.penalty):
        return tr(
            "{method} sets {coef} to exactly zero, at a corner of its ball.",
            claim="pair_corner",
            method=method,
            coef=zero,
        )
    return tr(
        "{method} sets {coef} to exactly zero.", claim="pair_one_zero", method=method, coef=zero
    )


def _plane(view: PlaneView, fit: PlaneFit, context: Context) -> Block:
    theme, window, style = context.theme, view.axes, view.style(context.theme)
    traces = [plane.outer_contours(fit, window, theme)] if "contours" in view.show else []
    if view.pin:
        traces += plane.ghost(view.pin.solved(), view.pin.style(theme), window, theme)
    ball = plane.ball(fit, style, window)
    traces += [ball, *plane.contours(fit, theme, view.grow)]
    if "path" in view.show or context.moving in ("t", "lam", "ball"):
        traces += plane.route(fit, theme)
    if view.grow == 1:
        traces += plane.answer(fit, style, theme)
    traces += plane.ols_point(fit.ols, fit.coef, theme)
    if view.grow == 1:
        traces += plane.contour_label(fit, window, theme)

    # The grip sits where the ball's edge crosses the second axis, on OLS's side.
    height = ball["y"].max() if view.b2 >= 0 else ball["y"].min()
    if fit.penalty.is_cardinality:
        height = np.copysign(min(fit.t, 1) * window.height / 4, view.b2)
    alt = tr(
        "The {method} ball of size {t} meets the loss ellipse round OLS {ols} at {answer}.",
        claim="meeting",
        method=style.label,
        t=float(fit.t),
        ols=format_point(fit.ols),
        answer=format_point(fit.coef),
    )
    edge = handle("ball", (0, height), tr("The ball’s edge, t = {t}", t=float(fit.t)), along="ball")
    figure = plane.plane_figure(traces, window, theme)
    edges = [edge] if fit.penalty.has_budget else []
    return picture("plane", figure, alt, *edges, ols_handle(fit.ols), called=tr("Ball"))


def _map(view: PlaneView, fit: PlaneFit, context: Context) -> Block:
    style, extra = view.style(context.theme), "textbook" in view.show
    figure = mapping_figure(
        fit, view.map - 1, style, view.axes.span, context.theme, with_textbook=extra
    )
    alt = tr(
        "The shrinkage function of {method} at λ = {lam}. It takes OLS {ols} to {answer}.",
        claim="mapped",
        lam=float(fit.nearest_lam),
        method=style.label,
        ols=format_point(fit.ols),
        answer=format_point(fit.coef),
    )
    return picture("mapping", figure, alt, called=tr("Shrinkage function"))


def _above_the_map(fit: PlaneFit) -> list[Child]:
    return [formulas.map_formula(fit.penalty) if is_textbook(fit) else None]


def _about_the_map(view: PlaneView, fit: PlaneFit) -> Block:
    said = tr("The other coefficient’s OLS value stays where it is.", claim="other_fixed")
    shortcut = None
    if is_textbook(fit):
        said = tr(
            "With ρ = 0, both coefficients follow the textbook’s one curve.", claim="uncorrelated"
        )
    elif view.rho and fit.lam != 0 and fit.penalty.coordinatewise and view.scale == 1:
        said = tr("Correlation shifts this curve.", claim="correlated")
        shortcut = controls.button(tr("Set ρ = 0 for the textbook’s curve"), "rho", "0", "link")
    return aside(
        tr("A hollow point has no λ.", claim="hollow_point") if fit.lam is None else said,
        " ",
        shortcut,
    )
