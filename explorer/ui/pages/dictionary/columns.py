"""Column subset selection by hand: AΠ = (A₁ A₂), and what of A₂ the kept columns leave."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from string import ascii_lowercase

import numpy as np

from explorer.plotting.column_table import NAMES, choice_figure, table_figure
from explorer.solver.arrays import Array
from explorer.solver.penalties import methods
from explorer.solver.studies.column_table import COLUMNS, ColumnTable
from explorer.text import format_percent, sentences, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, handle, numbers, picture
from explorer.ui.kit.fields import Field
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page
from explorer.ui.kit.sliders import Slider
from explorer.ui.kit.view import View, setting
from explorer.ui.pages.shared.samples import SEED, next_seed

_LETTERS, _DIVIDE = ascii_lowercase[:COLUMNS], "-"
_HANDLES = {f"column-{letter}": letter for letter in _LETTERS}
_table = lru_cache(maxsize=4)(ColumnTable)


class _Order(Field):
    """The kept columns' letters, a hyphen, and the others. Those left out follow in order."""

    def refusal(self, name: str, given: str) -> str:
        return tr(
            "{name} must be the kept columns’ letters, from a to i and each once, not “{given}”.",
            name=name,
            given=given,
        )

    def read(self, text: str) -> str:
        given, signs = text.strip().lower(), _DIVIDE + _LETTERS
        if len(set(given)) < len(given) or set(given) - set(signs):
            raise ValueError(text)
        return given + "".join(sign for sign in signs if sign not in given)


@dataclass(frozen=True)
class ColumnsView(View):
    order: str = setting("ab-cdefghi", _Order())
    seed: int = setting(0, SEED)

    @property
    def table(self) -> ColumnTable:
        return _table(self.seed)

    @property
    def k(self) -> int:
        return self.order.index(_DIVIDE)

    @property
    def columns(self) -> list[int]:
        """Π, as the place in A of each column of AΠ."""
        return [_LETTERS.index(letter) for letter in self.order.replace(_DIVIDE, "")]

    @cached_property
    def left(self) -> Array:
        return self.table.left_by(self.columns[: self.k])

    @property
    def share_left(self) -> float:
        return float(np.sum(self.left**2) / np.sum(self.table.values**2))

    def least_shares(self, k: int) -> tuple[float, float]:
        """What the best k columns leave, and what k principal components leave."""
        best = self.table.best
        if not k:
            return 1.0, 1.0
        return best.subsets[k - 1].error / best.total, float(best.pca_bound[k - 1]) / best.total

    def moved(self, letter: str, place: int) -> str:
        """The order with one column at another place, where the divide takes a place too."""
        rest, place = self.order.replace(letter, ""), max(place, 0)
        return rest[:place] + letter + rest[place:]


class Columns(Page[ColumnsView]):
    title = tr("A few columns")
    view = ColumnsView

    def sliders(self, view: ColumnsView, context: Context) -> dict[str, Slider]:
        return {}

    def act(self, view: ColumnsView, action: Action, context: Context) -> ColumnsView:
        match action:
            case Action(name, point=(x, _)) if name in _HANDLES:
                place = round(min(max(x, 1), COLUMNS + 1)) - 1
                return replace(view, order=view.moved(_HANDLES[name], place))
            case Action(name, steps=(right, _)) if name in _HANDLES:
                place = view.order.index(_HANDLES[name]) + int(np.sign(right))
                return replace(view, order=view.moved(_HANDLES[name], place))
            case Action(name) if name in _HANDLES:
                return replace(view, order=view.moved(_HANDLES[name], view.k))
            case Action("best"):
                best = view.table.best.subsets[view.k - 1].columns if view.k else ()
                return view.changed("order", "".join(_LETTERS[column] for column in best))
            case Action("another"):
                return replace(view, seed=next_seed(view.seed))
        return super().act(view, action, context)

    def facts(self, view: ColumnsView) -> dict[str, float]:
        # A round goal that the best three columns meet with a little to spare.
        enough = np.ceil(100 * view.least_shares(3)[0] + 2)
        # The error counts as it is shown, to a whole percent.
        return {"k": view.k, "percent_left": round(100 * view.share_left), "enough": enough}

    def draw(self, view: ColumnsView, context: Context) -> Block:
        theme, table, k, said = context.theme, view.table, view.k, _lesson(view)
        style, names = theme.style(methods()["subset"]), view.order.replace(_DIVIDE, "")
        best, bound = map(format_percent, view.least_shares(k))
        scores = tr(
            "error: your columns {share}, the best columns {best}, and PCA {bound}",
            claim="columns_leave",
            share=format_percent(view.share_left),
            best=best,
            bound=bound,
        )
        alt = tr(
            "A table as a heat map, and under it what the kept columns cannot rebuild.",
            claim="heat_map_label",
        )
        values, left = table.values[:, view.columns], view.left[:, view.columns]
        grips = (
            handle(
                name,
                (view.order.index(letter) + 1, NAMES),
                tr("Column {name}", name=letter),
                look="pressable",
            )
            for name, letter in _HANDLES.items()
        )
        shown = [
            picture(
                "table",
                table_figure(values, left, names, k, style, theme),
                sentences(alt, said),
                *grips,
                called=tr("Table"),
            ),
            picture(
                "column-error",
                choice_figure(table.best, k, view.share_left, style, theme),
                scores,
                called=tr("Error"),
            ),
        ]
        label = tr("Columns to keep")
        # A column that crosses the divide lands just beside it.
        chips = (
            controls.chip(letter, "order", view.moved(letter, k), letter in names[:k])
            for letter in _LETTERS
        )
        note = tr(
            "Drag a letter across the dashed line. That reorders the table, as AΠ = (A₁ A₂). "
            "[Column subset selection](columns) seeks the A₁ that rebuilds A₂ best. [PCA](pca) may "
            "blend columns, so no choice can beat it."
        )
        return layout.body(
            layout.display(said, shown, numbers(scores), arrangement="lead wide"),
            layout.rail(
                controls.titled(
                    label,
                    box("toggles", *chips, role="group", aria_label=label, data_control="order"),
                ),
                box(
                    "buttons",
                    controls.button(tr("Find the best columns"), "best")
                    if 0 < k < COLUMNS
                    else None,
                    controls.button(tr("Another table"), "another"),
                ),
                note=prose(note),
            ),
            style.colour,
        )


def _lesson(view: ColumnsView) -> str:
    if view.k == 0:
        return tr("With no column kept, nothing of the table is rebuilt.", claim="none_kept")
    if view.k == COLUMNS:
        return tr("With every column kept, there is nothing left to rebuild.", claim="all_kept")
    if view.share_left <= view.least_shares(view.k)[0] + 1e-9:
        return tr(
            "No other choice of the same size rebuilds more of the table than these columns.",
            claim="best_columns",
        )
    return tr(
        "The kept columns rebuild those that are like them. Another choice of the same size would "
        "do better.",
        claim="better_columns",
    )
