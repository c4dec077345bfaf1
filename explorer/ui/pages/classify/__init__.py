"""The lesson on two classes: the same ball meets the contours of another loss."""

from dataclasses import replace

import numpy as np

from explorer.plotting.classes import deviance_figure, points_figure
from explorer.text import coef_name, ntr, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, aside, box, numbers, picture, readout
from explorer.ui.kit.conventions import Fitted
from explorer.ui.kit.dragging import drag_target
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Scale, Slider, lam_slider
from explorer.ui.pages.classify.view import LABEL, ClassesView
from explorer.ui.pages.shared.points import COORDINATE, points_box, read_points
from explorer.ui.pages.shared.samples import dragged_point, point_handles, with_value
from explorer.ui.pages.shared.settings import has_axis_corners

_LAMS = ((0, 0), (0.04, 0.01), (0.4, 0.5), (1, 30))
_UNITS = tr(
    "The features’ units differ greatly, so each axis has its own scale, and the penalty falls "
    "unequally on the two. In practice, standardize the features first.",
    claim="units_differ",
)


class Classify(Page[ClassesView]):
    path = "classify"
    title = tr("Two classes")
    portable = True
    question = tr("What does a penalty do to a classifier?")
    view = ClassesView

    def sliders(self, view: ClassesView, context: Context) -> dict[str, Slider]:
        unit = float(view.units.min()) * len(view.y) / len(ClassesView.y)
        lams = Scale(tuple((at, min(lam * unit, 1e12)) for at, lam in _LAMS), geometric=True)
        return view.parameter_sliders() | by_name(
            lam_slider(lams, view.lam, Fitted((view.penalty,), len(view.y), logistic=True))
        )

    def act(self, view: ClassesView, action: Action, context: Context) -> ClassesView:
        if (index := dragged_point(action.name, len(view.classes.y))) is not None:
            window = context.window("points", view.data_window)
            moved = drag_target(action, (view.x1[index], view.x2[index]), window)
            a, b = np.clip(moved, COORDINATE.low, COORDINATE.high).tolist()
            return replace(view, x1=with_value(view.x1, index, a), x2=with_value(view.x2, index, b))
        if action.name == "points":
            x1, x2, y = read_points(action.text or "", COORDINATE, COORDINATE, LABEL)
            view = replace(view, x1=x1, x2=x2, y=y)
            # Points of only one class are refused here, so that the last ones stay.
            assert view.classes
            return view
        return super().act(view, action, context)

    def facts(self, view: ClassesView) -> dict[str, float]:
        sizes = np.abs(view.line[1]) if view.line else np.full(2, np.inf)
        return {"size1": sizes[0], "size2": sizes[1], "separable": view.classes.separable}

    def draw(self, view: ClassesView, context: Context) -> Block:
        theme, classes, style = context.theme, view.classes, view.style(context.theme)
        coef = view.line[1] if view.line else None
        said = _lesson(view)
        marked = style if view.lam else replace(style, label=tr("no penalty"))
        window = context.window("points", view.data_window)
        contours = deviance_figure(
            classes,
            view.penalty,
            coef,
            marked,
            context.window("deviance", view.coef_window),
            theme,
            coarse=bool(context.moving),
        )
        pictures = [
            picture(
                "classes",
                points_figure(classes, view.line, style, window, theme),
                said,
                *point_handles(view.x1, view.x2, len(view.y) // 2),
                called=tr("Points"),
            ),
            picture("plane", contours, said, called=tr("Contours")),
        ]
        note = tr(
            "The shading is each class’s probability, and the [boundary](boundary) is where the "
            "two are equal. The loss is now the [deviance](deviance), and the answer is still "
            "where its contour touches the [ball](ball)."
        )
        label = tr("One point a line: x₁, x₂ and its class, 0 or 1")
        body = layout.body(
            layout.display(
                said,
                pictures,
                None if coef is None else readout(coef),
                _numbers(view),
                None if view.like_units else aside(_UNITS),
            ),
            layout.rail(
                view.method_choice(theme),
                *self.slider_blocks(view, context).values(),
                box("buttons", controls.play(tr("Take the penalty away"), "lam", 0.8, 0.04)),
                points_box(label, view.x1, view.x2, view.y),
                note=prose(note),
            ),
            style.colour,
        )
        return layout.page(self.path, self.question, body)


def _lesson(view: ClassesView) -> str:
    separation = (
        tr("A line separates the classes.", claim="separable")
        if view.classes.strictly_separable
        else tr("A line separates the classes, apart from points on it.", claim="barely_separable")
    )
    if not view.line:
        runaway = tr(
            "Larger coefficients always fit better, so with λ = 0 there is no best fit.",
            claim="runs_away",
        )
        return sentences(separation, runaway)
    coef, classes = view.line[1], view.classes
    if not coef.any():
        return tr(
            "Both coefficients are exactly 0, so every point gets the same probability.",
            claim="both_zero",
        )
    if not coef.all():
        zero = int(coef[0] != 0)
        words = {"coef": coef_name(zero), "feature": f"x{'₁₂'[zero]}"}
        if view.lam and has_axis_corners(view.penalty):
            return tr(
                "The contour touches the ball at a corner, so {coef} is exactly 0, and the "
                "boundary ignores {feature}.",
                claim="corner_ignores",
                **words,
            )
        return tr(
            "{coef} is exactly 0, so the boundary ignores {feature}.",
            claim="ignores_feature",
            **words,
        )
    if classes.separable:
        return sentences(separation, tr("Only the penalty keeps β finite.", claim="penalty_holds"))
    if classes.collinear:
        return tr(
            "The points lie on one line, so the contours form a valley, along which all "
            "coefficients fit equally well.",
            claim="collinear",
        )
    return tr(
        "No line separates the classes, so the contours close round a best fit.",
        claim="inseparable",
    )


def _numbers(view: ClassesView) -> Block | None:
    if not view.line:
        return None
    (intercept, coef), classes = view.line, view.classes
    margins = (intercept + classes.points @ coef) * (2 * classes.y - 1)
    wrong = ntr(
        "{count} point on the wrong side",
        "{count} points on the wrong side",
        int((margins < 0).sum()),
        claim="count_wrong",
    )
    # The solver stops within rounding of the intercept, which for symmetric points is 0.
    rounded = round(intercept, 7) + 0.0
    return numbers(
        tr("intercept β₀ = {intercept}", claim="intercept", intercept=rounded),
        wrong if coef.any() else None,
    )
