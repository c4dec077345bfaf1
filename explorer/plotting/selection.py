"""Choosing a model: the folds of cross-validation, all subsets, and Cp and BIC."""

import numpy as np

from explorer.plotting import marks
from explorer.plotting.axes import End, Figure, Hold, Window, figure, round_up
from explorer.plotting.theme import Style, Theme, tint
from explorer.solver.arrays import Array
from explorer.solver.studies.selection import AllSubsets, FoldFits
from explorer.text import tr


def fold_curves_figure(
    fits: FoldFits, done: int, place: int, style: Style, theme: Theme, hold: Hold, title: str
) -> Figure:
    """The error curves of the first `done` folds and their mean, with λ at `place`."""
    lams, errors, ink = fits.lams, fits.errors, theme.text_colour(style.colour)
    curves, mean = [np.column_stack([lams, row]) for row in errors], errors[:done].mean(axis=0)
    # High enough for each fold's best, and for the whole average, whose shape is the point.
    top = round_up(1.1 * max(errors.min(axis=1).max(), errors.mean(axis=0).max()))
    window = hold(Window(lams.min() / 1.2, lams.max() * 1.2, 0, top))
    # At first the average is the one fold's own curve, and lies behind it as a band.
    look = (tint(style.colour, 0.3), 11) if done == 1 else (style.colour, 5)
    # The folds' curves pose the question. Their mean and the two choices of λ answer it.
    traces = [
        *marks.given(
            marks.line(
                "earlier folds", marks.joined(curves[: done - 1]), tint(theme.muted, 0.4), 1
            ),
            marks.line(
                "now", [[lams[place], 0], [lams[place], window.top]], theme.muted, 1, "3px,3px"
            ),
        ),
        *marks.clues(*marks.of(style, marks.line("mean", np.column_stack([lams, mean]), *look))),
        *marks.given(
            marks.line(
                "fold error", curves[done - 1], theme.loss, 1.25 if done == len(errors) else 2.5
            )
        ),
        *marks.clues(
            marks.dots("answer", [lams[place], mean[place]], style.colour, 15, theme.paper)
        ),
    ]
    if done == len(errors):
        best, sparing, limit = fits.choices()
        level = [[window.left, limit], [window.right, limit]]
        least, within = ([lams[k], mean[k]] for k in (best, sparing))
        traces += [
            *marks.clues(marks.line("limit", level, theme.ink, 1, "5px,4px")),
            marks.dots("minimum", least, theme.paper, 9, style.colour, 2.5),
            marks.dots("one se", within, theme.paper, 9, style.colour, 2.5, "diamond"),
            marks.labels(least, tr("minimum"), ink, "bottom left", clearance=10, bold=True),
            marks.labels(within, tr("1 s.e."), ink, "bottom right", clearance=10, bold=True),
        ]
    last = lams.argmax()
    ends = [
        End(
            tr("fold {number}", claim="fold_label", number=done),
            errors[done - 1, last],
            theme.text_colour(theme.loss),
        ),
        End(tr("average"), mean[last], ink),
    ]
    x, y = tr("penalty λ"), tr("held-out error")
    return figure(traces, window, theme, x=x, y=y, title=title, ends=ends, log_x=True)


def split_figure(fits: FoldFits, done: int, theme: Theme) -> Figure:
    """A column of dots for each fold, one dot a row."""
    columns = [
        np.column_stack([np.full(len(rows), k), np.arange(len(rows))])
        for k, rows in enumerate(fits.folds, 1)
    ]
    training = np.vstack(columns[: done - 1] + columns[done:])
    height = len(fits.folds[0])
    traces = marks.given(
        marks.dots("training", training, tint(theme.muted, 0.55), 9),
        marks.dots("held out", columns[done - 1], theme.loss, 11),
        marks.labels(
            [done, height - 0.7],
            tr("held out"),
            theme.text_colour(theme.loss),
            "top center",
            clearance=4,
            bold=True,
        ),
    )
    window = Window(0.2, len(columns) + 0.8, -0.8, height + 1.4)
    return figure(traces, window, theme, x=tr("fold"), y=tr("observations"), bare="y", whole_x=True)


def held_out_figure(fits: FoldFits, done: int, place: int, theme: Theme) -> Figure:
    points = np.column_stack([fits.y, fits.predictions[place]])
    now = points[fits.folds[done - 1]]
    earlier = points[np.concatenate([np.empty(0, int), *fits.folds[: done - 1]])]
    low, high = np.floor(fits.y.min()), np.ceil(fits.y.max())
    traces = [
        marks.line("perfect", [[low, low], [high, high]], theme.faint, 1.5),
        marks.dots("earlier rows", earlier, tint(theme.muted, 0.4), 6),
        marks.line("residuals", marks.joined([[p, [p[0], p[0]]] for p in now]), theme.loss, 1.25),
        marks.dots("held out", now, theme.loss, 9),
    ]
    return figure(
        traces, Window(low, high, low, high), theme, x=tr("actual y"), y=tr("predicted y")
    )


def subsets_figure(subsets: AllSubsets, k: int, style: Style, theme: Theme) -> Figure:
    every, ink = np.column_stack([subsets.sizes, subsets.rss]), theme.text_colour(style.colour)
    best, route = every[subsets.best], every[subsets.stepwise]
    traces = [
        *marks.given(marks.dots("subsets", every, tint(theme.muted, 0.35), 6)),
        *marks.of(style, marks.line("best rss", best, style.colour, 6)),
        marks.line("stepwise", route, theme.ink, 1.5, "5px,4px"),
        marks.dots("answer", best[k], style.colour, 17, theme.paper),
        marks.labels(
            (0, best[-1, 1]), tr("best of each size"), ink, "bottom right", clearance=8, bold=True
        ),
        marks.labels(
            route[-3], tr("dashed: forward stepwise"), theme.ink, "bottom center", clearance=14
        ),
    ]
    window = Window(-0.4, len(best) - 0.6, 0.6 * best[-1, 1], 1.04 * best[0, 1])
    return figure(traces, window, theme, x=tr("features kept, k"), y=tr("RSS"), whole_x=True)


def criterion_figure(name: str, scores: Array, k: int, style: Style, theme: Theme) -> Figure:
    """Close up on the lowest scores. Those of the smallest models lie far above."""
    points, lowest = np.column_stack([np.arange(len(scores)), scores]), int(scores.argmin())
    span = scores[2:].max() - scores[lowest]
    traces = [
        *marks.clues(
            marks.line("criterion", points, style.colour, 2.5),
            marks.dots("criterion", points, style.colour, 7),
            marks.dots("answer", points[k], style.colour, 15, theme.paper),
        ),
        marks.dots("minimum", points[lowest], tint(theme.paper, 0), 22, theme.ink, 1.5),
        marks.labels(
            points[lowest], tr("lowest"), theme.ink, "top center", clearance=22, bold=True
        ),
    ]
    window = Window(
        -0.4, len(scores) - 0.6, scores[lowest] - 0.15 * span, scores[lowest] + 1.2 * span
    )
    return figure(traces, window, theme, x=tr("features kept, k"), y=name, whole_x=True)
