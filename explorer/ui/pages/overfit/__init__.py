"""The lesson on overfitting: a polynomial through draggable points."""

from dataclasses import replace

import numpy as np

from explorer.plotting.overfit import POINTS, bars_figure, curve_figure, error_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import make_penalty, methods
from explorer.solver.penalty import Penalty
from explorer.solver.studies import polynomial
from explorer.solver.studies.polynomial import NOISE, Polynomials
from explorer.text import format_point, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import (
    Block,
    aside,
    box,
    numbers,
    picture,
    results,
    solution,
    waiting_picture,
)
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.jobs import compute_now
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.pages.overfit.view import AXES, MOST_DEGREE, OverfitView
from explorer.ui.pages.shared.samples import dragged_point, point_handles, with_value

_LAMS = np.geomspace(100, 1e-8, 61)
_LAM_SCALE = Scale(((0, 0), (0.03, _LAMS[-1]), (1, _LAMS[0])), geometric=True)


def errors_along(
    y: tuple[float, ...], penalty: Penalty, degree: int | None, lam: float
) -> tuple[Array, Polynomials]:
    """The fits along λ at one degree, or with None for that, along the degrees at one λ."""
    if degree:
        return _LAMS, polynomial.fit_lams(np.array(y, float), degree, penalty, _LAMS)
    highest = min(MOST_DEGREE, len(y) - 1) if penalty.needs_ols else MOST_DEGREE
    return np.arange(1.0, highest + 1), polynomial.fit_degrees(
        np.array(y, float), highest, penalty, lam
    )


class Overfit(Page[OverfitView]):
    path = "overfit"
    title = tr("Overfitting")
    question = tr("Why is a perfect fit a bad one?")
    view = OverfitView

    def sliders(self, view: OverfitView, context: Context) -> dict[str, Slider]:
        fitted = Fitted((view.penalty,), len(view.y), float(np.std(view.y)), standardized=True)
        return by_name(
            Slider("degree", tr("degree"), Scale.even(1, MOST_DEGREE, decimals=0), view.degree),
            lam_slider(_LAM_SCALE, view.lam, fitted),
            *view.method_sliders(),
        )

    def act(self, view: OverfitView, action: Action, context: Context) -> OverfitView:
        if (index := dragged_point(action.name, len(view.y))) is not None:
            y = drag_target(action, (0, view.y[index]), POINTS)[1]
            return replace(view, y=with_value(view.y, index, y))
        match action:
            case Action("sample"):
                return view.resampled()
            case Action("forget"):
                return replace(view, earlier=())
            case Action("along", point=(x, _)) if view.by_degree:
                return replace(view, degree=round(min(max(x, 1), MOST_DEGREE)))
            case Action("along", point=(x, _)):
                return replace(view, lam=float(f"{min(max(x, _LAMS[-1]), _LAMS[0]):.3g}"))
        return super().act(view, action, context)

    def facts(self, view: OverfitView) -> dict[str, float]:
        fit = view.fit()
        by_degree = errors_along(view.y, view.penalty, None, view.lam)[1]
        following = min(view.degree, len(by_degree.coefs) - 1)
        return {
            "training": fit.training_error[0],
            "test": fit.test_error[0],
            "test_over_best": fit.test_error[0] - by_degree.test_error.min(),
            "next_training_change": by_degree.training_error[following] - fit.training_error[0],
        }

    def draw(self, view: OverfitView, context: Context) -> Block:
        theme, sliders = context.theme, self.slider_blocks(view, context)
        penalizes, against = view.penalty.penalizes, tr("Plot the errors against")
        rail = layout.rail(
            sliders["degree"],
            view.method_choice(theme),
            sliders["lam"] if penalizes else None,
            *(sliders[name] for name in methods()[view.method].parameters),
            box(
                "buttons",
                controls.button(tr("New sample"), "sample"),
                controls.button(tr("Clear old fits"), "forget") if view.earlier else None,
            ),
            controls.titled(against, controls.choice(against, "against", AXES, view.against))
            if penalizes
            else None,
            note=prose(
                tr(
                    "The points are a smooth curve plus [noise](noise). A high [degree](degree) "
                    "lowers the [training error](training), but [overfitting](overfitting) raises "
                    "the [test error](test). A [penalty](penalty) holds the fit back."
                )
            ),
        )
        body = layout.body(
            _display(view, context), rail, view.style(theme).colour if penalizes else None
        )
        return layout.page(self.path, self.question, body)


def _display(view: OverfitView, context: Context) -> Block:
    if view.is_undefined:
        reason = tr(
            "The weights of {method} come from OLS, which is not unique unless the degree is below "
            "the number of points, {points}. Lower the degree, or choose another method.",
            method=view.penalty.noun or view.penalty.label,
            points=len(view.y),
        )
        return results(box("trouble", reason))
    theme, fit, style = context.theme, view.fit(), view.style(context.theme)
    said, (coef,) = _lesson(view, fit), fit.coefs
    largest = tr("largest coefficient {size}", claim="largest", size=float(np.abs(coef).max()))
    kept = tr(
        "{kept} of {degree} powers kept",
        claim="kept",
        kept=np.count_nonzero(coef),
        degree=view.degree,
    )
    handles = point_handles(
        polynomial.positions(len(view.y)).tolist(), view.y, len(view.y) * 2 // 3
    )
    pictures = [
        picture(
            "curve",
            curve_figure(fit, view.earlier_fits(), style, theme),
            said,
            *handles,
            called=tr("Curve"),
        ),
        picture(
            "bars",
            bars_figure(coef, MOST_DEGREE, style, theme, context.hold("bars")),
            tr("The coefficients: {values}.", claim="coefficients", values=format_point(coef)),
            called=tr("Coefficients"),
        ),
        _errors(view, fit, context),
    ]
    errors = numbers(
        tr("training error {error}", claim="training_error", error=fit.training_error[0]),
        tr("test error {error}", claim="test_error", error=fit.test_error[0]),
    )
    sizes = solution(coef, largest, None if coef.all() else kept)
    note = None
    if view.degree >= len(view.y) and not (view.penalty.penalizes and view.lam):
        note = tr(
            "Many curves of this degree pass through every point. This is the one with the "
            "smallest standardized coefficients.",
            claim="many_curves",
        )
    elif view.penalty.needs_ols and view.lam >= _LAMS[0] and fit.training_error[0] < NOISE:
        note = tr(
            "Even this λ does little: the weights come from OLS, and its large coefficients get "
            "almost no penalty.",
            claim="weak_lam",
        )
    elif not (view.penalty.convex or view.penalty.is_cardinality):
        note = tr(
            "This penalty is not convex: the fit is the best found, not proved best.",
            claim="not_convex",
        )
    return layout.display(said, pictures, errors, sizes, aside(note), arrangement="beside-two")


def _errors(view: OverfitView, fit: Polynomials, context: Context) -> Block:
    """Paths in closed form follow a drag. The others are slow work, redone when it ends."""
    penalty, weights = view.penalty, view.penalty.elastic_net_weights
    along = (None, view.lam) if view.by_degree else (view.degree, 0.0)
    if penalty.needs_ols or (weights and not all(weights)):
        found = compute_now(errors_along, view.y, penalty, *along)
    elif context.moving not in ("", "along", "degree" if view.by_degree else "lam"):
        return waiting_picture(polling=False)
    elif (computed := context.compute(errors_along, view.y, penalty, *along)) is None:
        return waiting_picture()
    else:
        found = computed
    now = view.degree if view.by_degree else view.lam
    figure = error_figure(
        *found, now, fit, by_degree=view.by_degree, theme=context.theme, hold=context.hold("errors")
    )
    alt = tr(
        "Training error {training}, and test error {test}.",
        claim="errors_label",
        training=fit.training_error[0],
        test=fit.test_error[0],
    )
    return picture("errors", figure, alt, click="along", called=tr("Errors"))


def _best_below(view: OverfitView) -> float:
    """The least test error of OLS at a lower degree. A fit overfits if a simpler one beats it."""
    errors = compute_now(errors_along, view.y, make_penalty("ols"), None, 0.0)[1].test_error
    return float(errors[: min(view.degree, len(view.y)) - 1].min(initial=np.inf))


def _without_noise(view: OverfitView) -> Polynomials:
    """The fit to points on the true curve. If it misses them too, stiffness is to blame."""
    exact = polynomial.truth(polynomial.positions(len(view.y)))
    return replace(view, y=tuple(exact.tolist())).fit()


def _lesson(view: OverfitView, fit: Polynomials) -> str:
    training, test = float(fit.training_error[0]), float(fit.test_error[0])
    if test < 1.25 * NOISE:
        penalized = view.penalty.penalizes and view.lam
        if penalized and replace(view, method="ols").fit().test_error[0] > 1.25 * test:
            return tr(
                "The penalty keeps the curve from following the noise, so it predicts new points "
                "well.",
                claim="penalty_helps",
            )
        return tr(
            "The curve follows the signal more than the noise, so it predicts new points well.",
            claim="near_noise",
        )
    if training < NOISE and test > max(2 * training, 1.25 * _best_below(view)):
        return tr(
            "The curve overfits: it follows the noise, so it fits these points far better than "
            "new ones.",
            claim="overfits",
        )
    if training > 1.5 * NOISE and _without_noise(view).distance[0] > 0.75 * NOISE:
        return tr("The curve underfits: it is too stiff to follow the signal.", claim="underfits")
    return tr(
        "What counts is the test error, on new points, and not the training error, on these.",
        claim="test_counts",
    )
