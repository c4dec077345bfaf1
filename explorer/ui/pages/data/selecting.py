"""Which rows and columns of a table a view selects, and what is still in doubt among them."""

from dataclasses import replace

from explorer.data.choices import Choices, Kind
from explorer.data.design_matrix import Selection
from explorer.data.doubts import Doubt
from explorer.data.table import Table
from explorer.solver.arrays import Mask
from explorer.ui.pages.data.view import DataView


def selected(view: DataView, choices: Choices, target: str) -> Selection:
    group = view.group if view.folds == "group" and view.group else None
    picked = (_switched(view, choices) | {*view.use}) - {*view.omit, target, group}
    return Selection(
        target,
        tuple(name for name in choices.numeric if name in picked),
        tuple(name for name in choices.indicators if name in picked),
        view.drop,
        view.transform == "log",
        view.base == "commonest",
        view.omit,
        group,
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


def open_doubts(table: Table, dropped: tuple[int, ...], kept: Mask | None) -> list[Doubt]:
    """`kept` marks the fit's rows, once they are known. Subtotals outside them do no harm."""
    left: list[Doubt | None] = [doubt.without(dropped) for doubt in table.doubts.values()]
    if table.subtotals:
        unused = dropped if kept is None else table.row_numbers[~kept].tolist()
        left.insert(0, table.subtotals.without(unused))
    return [doubt for doubt in left if doubt]


def reader_notes(table: Table, doubts: list[Doubt]) -> list[str]:
    """The table's notes, with these open doubts in place of those that it was read with."""
    settled = {doubt.note for doubt in (table.subtotals, *table.doubts.values()) if doubt}
    plain = [note for note in table.notes if note not in settled]
    return [*(doubt.note for doubt in doubts), *plain]
