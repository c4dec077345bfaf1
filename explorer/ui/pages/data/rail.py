"""The controls that the tabs share: the method, its strength, the problem and the folds."""

from string import ascii_uppercase

from explorer.data.choices import Kind, Reason
from explorer.solver.penalty import Grouped
from explorer.text import tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, Child, box
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.loss_words import LOSS_WORDS
from explorer.ui.pages.data.settings import penalized
from explorer.ui.pages.data.strength import along_name, strength_sliders
from explorer.ui.pages.data.view import pairs
from explorer.ui.pages.data.waiting import if_ready
from explorer.ui.pages.shared.parameters import method_chips

_MOST_GROUP_COLUMNS = 200
_MOST_GROUPED = 60
_RULES = {"best": tr("Least error"), "1se": tr("Within 1 s.e.")}
_FOLDS = {
    "auto": tr("Automatic"),
    "random": tr("Random"),
    "blocks": tr("Blocks"),
    "group": tr("By group"),
}
_AXES = {"lam": tr("Penalty λ"), "fraction": tr("Share of full size")}


def titled_choice(title: str, name: str, options: dict[str, str], current: str | None) -> Block:
    return controls.titled(title, controls.choice(title, name, options, current))


def fit_controls(analysis: Analysis) -> list[Child]:
    view = analysis.view
    names = [name for name in penalized() if name == view.method or analysis.takes_loss(name)]
    rule = view.rule if view.lam is None and view.t is None else None
    return [
        method_chips(tuple(names), view.method, analysis.context.theme),
        *(view.shape_blocks() if analysis.method_settings else ()),
        if_ready(lambda: _grouping(analysis)) if isinstance(view.penalty, Grouped) else None,
        strength_sliders(analysis)[along_name(analysis)].block(),
        titled_choice(tr("Choose by cross-validation"), "rule", _RULES, rule),
    ]


def _grouping(analysis: Analysis) -> Block:
    """A row of labels for each column. Those with the same label are kept or dropped as one."""
    labels = dict(pairs(analysis.view.together))
    columns = list(dict.fromkeys(term.column for term in analysis.prepared.value.terms))
    offered = sorted(
        {*labels.values(), *[c for c in ascii_uppercase if c not in labels.values()][:1]}
    )

    def link(column: str, label: str) -> str:
        return "\n".join(f"{c}\t{each}" for c, each in (labels | {column: label}).items() if each)

    rows = (
        titled_choice(
            truncate(column, 28),
            "together",
            {link(column, label): truncate(label) or tr("alone") for label in ("", *offered)},
            link(column, labels.get(column, "")),
        )
        for column in columns[:_MOST_GROUPED]
    )
    return controls.fold(tr("Group the columns"), box("grouping", *rows))


def axis_choice(analysis: Analysis) -> Child:
    view = analysis.view
    return (
        None
        if view.penalty.is_cardinality or not view.penalty.has_budget
        else titled_choice(tr("Axis"), "axis", _AXES, view.axis)
    )


def transform_choice(analysis: Analysis) -> Child:
    if if_ready(lambda: analysis.prepared.value.classes):
        losses = {name: words.label for name, words in LOSS_WORDS.items()}
        return titled_choice(tr("Loss"), "loss", losses, analysis.view.loss)
    forms = {"none": tr("Own units"), "log": tr("Log target")}
    return titled_choice(tr("Scale of the fit"), "transform", forms, analysis.view.transform)


def scale_choice(analysis: Analysis) -> Block:
    scales = {"on": tr("Standardized"), "off": tr("In raw units")}
    return titled_choice(
        tr("Penalize the features"), "standardize", scales, analysis.view.standardize
    )


def grid_choice(analysis: Analysis) -> Child:
    if not analysis.problem.value.needs_short_grid(analysis.view.penalty):
        return None
    grids = {"auto": tr("Short and quick"), "full": tr("Full and slow")}
    return titled_choice(tr("Grid of strengths"), "grid", grids, analysis.view.grid)


def problem_controls(analysis: Analysis) -> list[Child]:
    return [transform_choice(analysis), scale_choice(analysis)]


def group_columns(analysis: Analysis) -> list[str]:
    """Text first, because that is how groups are usually named."""
    choices, useless = analysis.loaded.value, (Reason.CONSTANT, Reason.EMPTY)
    names = (n for n in choices.kinds if choices.reasons.get(n) not in useless)
    ranked = sorted(names, key=lambda name: choices.kinds[name] is Kind.NUMBER)
    return [name for name in ranked if name != analysis.target][:_MOST_GROUP_COLUMNS]


def fold_controls(analysis: Analysis) -> list[Child]:
    view, group = analysis.view, None
    if view.folds == "group":
        names = if_ready(lambda: group_columns(analysis)) or []
        options = {"": tr("choose one")} | {n: truncate(n, 40) for n in (*names, view.group) if n}
        group = controls.select(tr("Group column"), "group", options, view.group)
    again = controls.button(tr("Reshuffle the folds"), "seed", str((view.seed + 1) % 10**6))
    return [
        titled_choice(tr("Folds"), "folds", _FOLDS, view.folds),
        group,
        None if if_ready(lambda: analysis.reviewed.splitting.blocks) else again,
    ]
