"""A polynomial through noisy points, its coefficients, and its training and test error."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure, round_up
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.studies.polynomial import Polynomials, positions, truth
from explorer.text import tr

POINTS = Window(-1.06, 1.06, -3, 3)
_X = np.sin(np.linspace(-np.pi / 2, np.pi / 2, 141))


def curve_figure(
    fit: Polynomials, earlier: Polynomials | None, style: Style, theme: Theme
) -> Figure:
    """`fit` holds one polynomial, and `earlier` those of other samples."""
    y = fit.y.ravel()
    faint = [np.column_stack([_X, row]) for row in earlier.at(_X)] if earlier else []
    traces = [
        marks.line("earlier", marks.joined(faint), tint(style.colour, 0.35), 1.5),
        *marks.given(
            marks.line("truth", np.column_stack([_X, truth(_X)]), theme.muted, 1.5, "5px,4px")
        ),
        *marks.of(
            style, marks.line("fit", np.column_stack([_X, fit.at(_X)[0]]), style.colour, 3.5)
        ),
        *marks.given(
            marks.dots(
                "points", np.column_stack([positions(len(y)), y]), theme.ink, 11, theme.paper
            ),
            marks.labels([0.08, -2.75], tr("dashed: the true curve"), theme.muted, size=14),
        ),
    ]
    return figure(traces, POINTS, theme, x=tr("feature x"), y=tr("target y"))


def bars_figure(coef: Array, most: int, style: Style, theme: Theme, hold: Hold) -> Figure:
    """With room for `most` coefficients."""
    powers = np.arange(1, len(coef) + 1)
    bars = [marks.box(k - 0.36, k + 0.36, 0, b) for k, b in zip(powers, coef, strict=True) if b]
    zeros = np.column_stack([powers, 0 * coef])[coef == 0]
    # The scale moves in big steps, so that the bars are seen to grow and shrink.
    top = 4 * 5.0 ** np.ceil(np.log(max(1.03 * np.abs(coef).max() / 4, 1)) / np.log(5))
    window = hold(Window(0.4, most + 0.6, -top, top))
    traces = marks.of(
        style,
        marks.region("bars", marks.joined(bars), style.colour),
        marks.dots("zeros", zeros, theme.paper, 8, style.colour, 1.5),
    )
    tops = np.column_stack([powers, coef])
    traces.append(marks.dots("tops", tops[~window.holds(tops)], theme.ink, 9))
    return figure(traces, window, theme, x=tr("power of x"), y=tr("coefficient"), whole_x=True)


def error_figure(
    places: Array,
    along: Polynomials,
    now: float,
    fit: Polynomials,
    *,
    by_degree: bool,
    theme: Theme,
    hold: Hold,
) -> Figure:
    """Both errors at `places`, which are degrees or values of λ, and those of `fit` at `now`.

    A λ that has no place on the axis is named, and stands at that end, joined to the curves.
    """
    top = max(1.5, round_up(1.05 * max(fit.test_error[0], fit.training_error[0])))
    low, high = (1, places[-1]) if by_degree else (places.min() / 3, places.max())
    left, right = (0.6, high + 0.4) if by_degree else (low / 1.6, high * 1.6)
    window, here = hold(Window(left, right, -top / 25, top)), min(max(now, low), high)
    upright = [[here, window.bottom], [here, window.top]]
    traces, ends = [marks.line("now", upright, theme.muted, 1, "3px,3px")], []
    for name, label, colour, errors, own in (
        ("training error", tr("training"), theme.ink, along.training_error, fit.training_error),
        ("test error", tr("test"), theme.loss, along.test_error, fit.test_error),
    ):
        curve = np.column_stack([places, errors])
        if not by_degree:
            # A fit can jump between two places, so the curve takes this one in.
            curve = np.insert(curve, (places >= now).sum(), (here, own[0]), axis=0)
        traces.append(marks.line(name, curve, colour, 2.5))
        traces.append(marks.dots(name, [here, own[0]], colour, 12, theme.paper))
        ends.append(End(label, errors[places.argmax()], theme.text_colour(colour)))
    if here != now:
        text, side = (
            tr("λ = {lam}", claim="lam_label", lam=float(now)),
            "bottom right" if now < low else "bottom left",
        )
        traces.append(marks.labels(upright[1], text, theme.muted, side, size=14, clearance=6))
    x = tr("degree") if by_degree else tr("penalty λ")
    return figure(
        traces, window, theme, x=x, y=tr("error"), ends=ends, log_x=not by_degree, whole_x=by_degree
    )
