"""Which rows and columns of a table a view selects, and what is still in doubt among them."""

from dataclasses import replace

from explorer.data.choices import Choices
from explorer.data.design_matrix import Selection
from explorer.data.doubts import Doubt
from explorer.data.table import Table
from explorer.solver.arrays import Mask
from explorer.ui.pages.data.loading import Loaded
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.shared import older_links


def selected(view: DataView, choices: Choices, target: str) -> Selection:
    group = view.group if view.folds == "group" and view.group else None
    picked = (_picked(view.pick, choices) | {*view.use}) - {*view.omit, target, group}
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


def with_columns_named(view: DataView, loaded: Loaded) -> DataView:
    """The selection of an older link, as `pick`, `use` and `omit` give it."""
    given = view.pick, view.columns, view.include
    meant = older_links.selected_features(*given, loaded.table, loaded.choices)
    pick = "numbers" if view.pick == "usual" else view.pick
    picked = _picked(pick, loaded.choices)
    use, omit = {*view.use} | (meant - picked), {*view.omit} | (picked - meant - {*view.use})
    return replace(
        view, pick=pick, use=(*sorted(use),), omit=(*sorted(omit),), columns=(), include=()
    )


def _picked(pick: str, choices: Choices) -> set[str]:
    if pick == "only":
        return set()
    return {*choices.features, *(choices.categories if pick == "text" else ())}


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
