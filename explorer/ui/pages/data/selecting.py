"""Which rows and columns of a table a view selects, and what is still in doubt among them."""

from dataclasses import replace

from explorer.data.choices import Choices, Kind
from explorer.data.design_matrix import Selection
from explorer.data.doubts import Doubt
from explorer.data.table import Table
from explorer.ui.pages.data.view import DataView


def selected(view: DataView, choices: Choices, target: str) -> Selection:
    group = [view.group] if view.folds == "group" and view.group else []
    picked = (_switched(view, choices) | {*view.use}) - {*view.omit, target, *group}
    return Selection(
        target,
        tuple(name for name in choices.numeric if name in picked),
        tuple(name for name in choices.indicators if name in picked),
        view.drop,
        view.transform == "log",
        view.base == "commonest",
        (*view.omit, *group),
    )


def with_columns_named(view: DataView, choices: Choices) -> DataView:
    """The same selection, by `use` and `omit` alone.

    `columns` says only that a column is switched, which turns round when mending changes its kind.
    """
    if not (view.columns or view.include):
        return view
    picked, usual = _switched(view, choices) & {*choices.kinds}, _usual(view, choices)
    use, omit = {*view.use} | (picked - usual), {*view.omit} | (usual - picked - {*view.use})
    return replace(view, use=(*sorted(use),), omit=(*sorted(omit),), columns=(), include=())


def _usual(view: DataView, choices: Choices) -> set[str]:
    if view.pick == "only":
        return set()
    return {*choices.features, *(choices.categories if view.pick == "text" else choices.disguised)}


def _switched(view: DataView, choices: Choices) -> set[str]:
    if view.pick == "only":
        return {*view.columns}
    sparse = {name for name, kind in choices.kinds.items() if kind is Kind.SPARSE}
    return ({*view.columns} ^ (_usual(view, choices) | sparse)) - (sparse - {*view.include})


def open_doubts(table: Table, dropped: tuple[int, ...]) -> list[Doubt]:
    return [left for doubt in _doubts(table) if (left := doubt.without(dropped))]


def reader_notes(table: Table, dropped: tuple[int, ...]) -> list[str]:
    """The table's notes, in which a doubt names only the rows that are still in use."""
    settled = {doubt.note for doubt in _doubts(table)}
    plain = [note for note in table.notes if note not in settled]
    return [*(doubt.note for doubt in open_doubts(table, dropped)), *plain]


def _doubts(table: Table) -> list[Doubt]:
    return [*([table.subtotals] if table.subtotals else []), *table.doubts.values()]
