"""What the data page's tabs have in common: their actions, their waiting, and their rail."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.text import InputError, tr
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, Child, box, results
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.data import (
    columns,
    mending,
    predict,
    rail,
    reading,
    sources,
    strength,
    table,
)
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.data.waiting import Waiting, if_ready


@dataclass(frozen=True)
class Tab(Page[DataView]):
    """A `display`, beside a rail that has its `own` controls and then those of the fit."""

    view = DataView

    label: str
    display: Callable[[Analysis], Block]
    own: Callable[[Analysis], list[Child]] = lambda _: []
    note: str = ""
    # Whether it draws the path, and whether the folds are what it is about.
    has_path: bool = False
    judges: bool = False

    def heading(self, view: DataView) -> str:
        return self.label

    def sliders(self, view: DataView, context: Context) -> dict[str, Slider]:
        along = strength.strength_sliders(Analysis.of(view, context))
        return by_name(*view.method_sliders()) | along

    def act(self, view: DataView, action: Action, context: Context) -> DataView:
        view = replace(view, stopped="no")
        if action.name == "stopped":
            return view.changed(action.name, action.text or "")
        analysis = Analysis.of(sources.with_digests(view, context.host), context)
        view = analysis.view
        try:
            if action.name in ("file", "data") and sources.is_unreadable(analysis):
                # It must not take a good file's place among the earlier ones.
                view = replace(view, file="", digest="")
            match action:
                case Action("file" | "newdata" as control, str(text)):
                    return sources.opened(view, control, text, context.host)
                case Action("path", point=(x, _)):
                    return strength.pointed_at(analysis, x)
                case Action("share"):
                    return strength.share_moved(analysis, action)
                case Action("size", point=(x, _)):
                    return view.changed("k", str(min(max(round(x), 1), MAX_CURVE_SIZE)))
                case Action(name, str(text)) if name.startswith(predict.CELL):
                    return predict.typed(analysis, name.removeprefix(predict.CELL), text)
                case Action("reset"):
                    return view.reset()
                case Action("undo"):
                    return view.undone()
                case Action("t" | "lam", None):
                    # A slider has no range until the path is there.
                    analysis.traced  # noqa: B018
            return mending.mended(analysis, action) or super().act(view, action, context)
        except Waiting:
            return view

    def draw(self, view: DataView, context: Context) -> Block:
        analysis = Analysis.of(view, context)
        body = layout.body(self._shown(analysis), self.rail(analysis), analysis.style.colour)
        # The last results stay up during slow work, but never under the name of another table.
        body["attrs"]["key"] = f"{view.data} {sources.with_digests(view, context.host).digest}"
        return body

    def rail(self, analysis: Analysis) -> Block:
        view, own = analysis.view, self.own(analysis)
        each_at_its_best = view.tab == "methods" and view.compare == "best"
        judging = [rail.transform_choice(analysis), *rail.fold_controls(analysis)]
        in_sight = self.judges or each_at_its_best
        axis = rail.axis_choice(analysis) if self.has_path else None
        # The way out of a long wait stays in sight.
        grid, slow = if_ready(lambda: rail.grid_choice(analysis)), view.grid == "full"
        return layout.rail(
            box("own", *own) if any(own) else None,
            *([] if each_at_its_best else rail.fit_controls(analysis)),
            *(judging if in_sight else []),
            grid if slow else None,
            more=[
                axis,
                *([] if in_sight else judging),
                rail.scale_choice(analysis),
                None if slow else grid,
            ],
            note=prose(self.note) if self.note else None,
        )

    def _shown(self, analysis: Analysis) -> Block:
        try:
            return self.display(analysis)
        except Waiting as waited:
            return waited.instead_of_results()
        except InputError as error:
            remedy = controls.button(tr("See the table"), "tab", "table")
            if not analysis.takes_loss(analysis.view.method):
                remedy = controls.button(tr("Use squared loss"), "loss", "squared")
            return results(reading.trouble(error, None if analysis.view.tab == "table" else remedy))


class TableTab(Tab):
    def rail(self, analysis: Analysis) -> Block:
        return table.rail(analysis)


class ColumnsTab(Tab):
    """It fits no target, and so has no strength."""

    def sliders(self, view: DataView, context: Context) -> dict[str, Slider]:
        return by_name(columns.size_slider(Analysis.of(view, context)))

    def rail(self, analysis: Analysis) -> Block:
        return layout.rail(*self.own(analysis), note=prose(self.note))
