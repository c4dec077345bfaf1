"""The report: one HTML file, with no script, that says what was fitted and how far to trust it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from importlib.resources import files

from explorer.data.examples import EXAMPLES
from explorer.plotting.axes import Figure
from explorer.plotting.drawing.layout import Headed, lay_out
from explorer.plotting.drawing.plot import Plot
from explorer.plotting.drawing.shapes import Drawing
from explorer.plotting.drawing.svg import svg
from explorer.plotting.theme import LIGHT
from explorer.text import (
    InputError,
    current_language,
    format_number,
    format_percent,
    ntr,
    quoted,
    sentences,
    tr,
    translate,
)
from explorer.ui.kit.blocks import Block, Child, aside, notes, table, tag
from explorer.ui.kit.layout import walk
from explorer.ui.pages.data import accuracy, stability
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.effects import effect
from explorer.ui.pages.data.fit import fit_notes
from explorer.ui.pages.data.programs import program
from explorer.ui.pages.data.strength import strength_text, what_is_kept
from explorer.ui.pages.data.waiting import if_ready

_MOST_FEATURES = 40
_FIGURE_WIDTH = 760


def report(analysis: Analysis) -> str:
    view = analysis.view
    source = EXAMPLES[view.data].label if view.data in EXAMPLES else view.file
    title = tr("What predicts {target} in {source}", target=analysis.target, source=source)
    sections: dict[str, Callable[[Analysis], list[Child]]] = {
        tr("The data"): _data,
        tr("The method"): _method,
        tr("The effects"): _effects,
        tr("How good"): _accuracy,
        tr("How sure"): _stability,
        tr("Caveats"): _caveats,
        tr("The code"): lambda analysis: [tag("pre", "", program(analysis, "python"))],
    }
    body = [tag("h1", "", title), tag("p", "lead", _summary(analysis))]
    for heading, section in sections.items():
        try:
            content = section(analysis)
        except InputError as error:
            content = [_paragraph(str(error))]
        body.append(tag("section", "", tag("h2", "", heading), *content))
    style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
    head, main = _html(tag("title", "", title)), _html(tag("main", "", *body))
    return (
        f'<!doctype html>\n<html lang="{current_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{head}<style>{style}</style>{main}</html>\n"
    )


def _html(block: Block | str) -> str:
    if isinstance(block, str):
        return escape(translate(block))
    attributes = "".join(f' {name}="{_html(str(value))}"' for name, value in block["attrs"].items())
    inside = block.get("svg") or "".join(map(_html, block["kids"]))
    return f"<{block['tag']}{attributes}>{inside}</{block['tag']}>"


def _paragraph(*parts: str | None) -> Block:
    return tag("p", "", sentences(*parts))


def _summary(analysis: Analysis) -> str:
    """A verdict that cannot be given has its reason in its own section."""
    verdicts = (if_ready(partial(tab.verdict, analysis)) for tab in (accuracy, stability))
    return sentences(what_is_kept(analysis), *verdicts)


def _data(analysis: Analysis) -> list[Child]:
    prepared, example = analysis.prepared.value, EXAMPLES.get(analysis.view.data)
    rows = ntr(
        "The fit uses {used:,} of the table’s {rows:,} rows, and chooses among {count} feature.",
        "The fit uses {used:,} of the table’s {rows:,} rows, and chooses among {count} features.",
        len(prepared.names),
        used=prepared.problem.rows,
        rows=len(prepared.kept),
    )
    said = [*(doubt.note for doubt in analysis.doubts), *analysis.table_notes]
    return [_paragraph(rows, example.credit if example else None), notes(said)]


def _method(analysis: Analysis) -> list[Child]:
    classes, target = analysis.prepared.value.classes, quoted(analysis.fitted_target)
    loss = analysis.loss_words.name
    named = {"method": analysis.style.label, "strength": strength_text(analysis), "target": target}
    fitted = tr("{method} was fitted to {target} by {loss}, at {strength}.", loss=loss, **named)
    settings = [
        tr("Its setting {name} is {value}.", name=name, value=float(value))
        for name, value in analysis.method_settings.items()
    ]
    if not analysis.is_validated:
        chosen = tr("That strength was not chosen by cross-validation.")
    elif analysis.view.rule == "best":
        chosen = tr("That strength has the least cross-validated error.")
    else:
        chosen = tr(
            "That is the strongest penalty whose cross-validated error is within one standard "
            "error of the least."
        )
    scaled = tr("The penalty applies to the features in their own units.")
    if analysis.recipe.standardize:
        scaled = tr("The penalty applies to standardized features.")
    said = [fitted, *settings, chosen, scaled, tr("λ multiplies it, with no ½ or 1/n on the loss.")]
    if classes:
        zero, one = map(quoted, classes)
        said.append(tr("{one} counts as 1, and {zero} as 0.", one=one, zero=zero))
    return [_paragraph(*said)]


def _effects(analysis: Analysis) -> list[Child]:
    fit, names, kept = analysis.fit, analysis.prepared.value.names, analysis.kept
    rows = [[tr("(intercept)"), format_number(fit.intercept, 6), ""]]
    rows += [[names[c], format_number(fit.coef[c], 6), effect(analysis, c)] for c in kept]
    about = tr(
        "The features are in order of influence, and each effect is for a row whose other features "
        "stay the same. Features that are not listed have no effect in this fit."
    )
    header = [tr("feature"), tr("coefficient"), tr("in words")]
    return [table(header, rows, tr("The effects")), aside(about)]


def _accuracy(analysis: Analysis) -> list[Child]:
    found, measures = analysis.held_out, accuracy.measures(analysis)
    on_paper = replace(analysis, context=replace(analysis.context, theme=LIGHT))
    figures = (block["figure"] for block in walk(accuracy.display(on_paper)) if "figure" in block)
    drawn = svg(
        Drawing.of(lay_out([*map(_titled, figures)], (), _FIGURE_WIDTH, LIGHT)), fonts=False
    )
    drawing = tag("figure", "", role="img", aria_label=tr("Held-out predictions")) | {"svg": drawn}
    values = (
        tag("strong", "", tr("{name} = {value}", name=n, value=v)) for n, v in measures.items()
    )
    return [
        _paragraph(accuracy.verdict(analysis)),
        tag("p", "measures", *values),
        drawing,
        aside(sentences(accuracy.procedure(analysis), *found.notes)),
    ]


def _titled(figure: Figure) -> Headed:
    plot = Plot.of(figure)
    return Headed("", plot, (plot.title,))


def _stability(analysis: Analysis) -> list[Child]:
    found, names = analysis.resampled, analysis.prepared.value.names
    rows: list[list[Child]] = [
        [
            names[c],
            tag(
                "span",
                "bar kept" if analysis.fit.coef[c] else "bar",
                format_percent(found.frequency[c]),
                style=f"--share: {found.frequency[c]:.1%}",
            ),
            tr("{low} to {high}", low=float(found.low[c]), high=float(found.high[c])),
        ]
        for c in stability.by_frequency(analysis, _MOST_FEATURES)
    ]
    header = [tr("feature"), tr("resamples that keep it"), tr("middle 90% of its coefficients")]
    return [
        _paragraph(stability.verdict(analysis)),
        table(header, rows, tr("How sure")),
        notes([*stability.stand_ins(analysis), *found.notes]),
        aside(stability.procedure(analysis)),
    ]


def _caveats(analysis: Analysis) -> list[Child]:
    prepared, splitting = analysis.prepared.value, analysis.recipe.splitting
    said = [
        *fit_notes(analysis),
        tr("The effects are associations in these rows. They do not show what causes what."),
        tr("A penalty pulls effects towards zero, and a dropped feature may still matter."),
        tr("The fit is linear in the features, and says little outside their fitted ranges."),
    ]
    if not prepared.kept.all():
        said.append(
            tr("If the rows that were left out differ from the others, the fit may not suit them.")
        )
    if not splitting.blocks and splitting.group is None:
        said.append(tr("Random folds flatter the score if rows follow in time or come in groups."))
    return [notes(said)]
