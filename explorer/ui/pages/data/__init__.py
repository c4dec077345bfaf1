"""The data page: from a spreadsheet to paths, cross-validation and the same geometry."""

from dataclasses import replace

from explorer.data import limits
from explorer.data.examples import EXAMPLES
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.text import InputError, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, results, sentence, waiting
from explorer.ui.kit.host import File
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.data import export, pictures
from explorer.ui.pages.data.analysis import Analysis, Waiting
from explorer.ui.pages.data.columns import column_subsets, size_slider
from explorer.ui.pages.data.methods import all_methods
from explorer.ui.pages.data.strength import path_picture, pointed_at, strength_sliders
from explorer.ui.pages.data.table import table_tab, trouble
from explorer.ui.pages.data.view import TABS, DataView

_BESIDE_THE_PATH = {
    "validation": pictures.validation,
    "map": pictures.mapping,
    "plane": pictures.pair,
}
_ALONE = {"methods": all_methods, "columns": column_subsets, "export": export.results_and_code}


class Data(Page[DataView]):
    path = "data"
    title = "Your data"
    view = DataView
    tabs = TABS

    def sliders(self, view: DataView, context: Context) -> dict[str, Slider]:
        analysis = Analysis(view, context)
        if view.tab == "columns":
            return by_name(size_slider(analysis))
        own = view.mix_slider() if view.applies("l1_ratio") else view.norm_slider()
        return by_name(own, *strength_sliders(analysis))

    def act(self, view: DataView, action: Action, context: Context) -> DataView:
        analysis = Analysis(view, context)
        try:
            match action:
                case Action("path", point=(x, _)):
                    return pointed_at(analysis, x)
                case Action("size", point=(x, _)):
                    return view.changed("k", str(min(max(round(x), 1), MAX_CURVE_SIZE)))
                case Action("switch", str(name)):
                    if name not in analysis.loaded.value.table.frame.columns:
                        raise InputError(f"There is no column named “{truncate(name)}”.")
                    return replace(view, columns=tuple(sorted({*view.columns} ^ {name})))
                case Action("pick", str(which)):
                    return replace(view.changed("pick", which), columns=())
                case Action("hold", "t" | "lam" as name):
                    value = getattr(analysis.fit, name)
                    if value is None:
                        raise InputError("No λ gives this fit. Move λ’s slider to hold another.")
                    return view.changed(name, repr(value))
                case Action("t" | "lam", None):
                    # A slider has no range until the path is there.
                    analysis.traced  # noqa: B018
        except Waiting:
            return view
        return super().act(view, action, context)

    def file(self, view: DataView, which: str, context: Context) -> File | None:
        try:
            return export.file(Analysis(view, context), which)
        except Waiting:
            return None

    def draw(self, view: DataView, context: Context) -> Block:
        sources = {name: example.label for name, example in EXAMPLES.items()}
        upload = controls.file_button(
            f"{truncate(view.file, 16)} (change)"
            if view.data == "upload" and view.file
            else "Open a file…",
            "file",
            limits.MAX_BYTES,
            chosen=view.data == "upload",
            title="CSV, TSV, text or Excel. It stays in this server’s memory, never on its disk.",
        )
        return box(
            "page lesson data",
            box(
                "bar",
                box("buttons", controls.choice("Data", "data", sources, view.data), upload),
                controls.choice("View", "tab", TABS, view.tab),
            ),
            table_tab(Analysis(view, context)) if view.tab == "table" else self._fit(view, context),
            style=f"--accent: {view.style(context.theme).colour}",
        )

    def _fit(self, view: DataView, context: Context) -> Block:
        analysis = Analysis(view, context)
        try:
            body = _ALONE.get(view.tab, _beside_the_path)(analysis)
        except Waiting as doing:
            body = waiting(str(doing))
        except InputError as error:
            body = results(
                trouble(error), box("buttons", controls.button("See the table", "tab", "table"))
            )
        sliders = (slider.block() for slider in self.sliders(view, context).values())
        method = view.method_choice(context.theme)
        if view.tab == "columns":
            among = {"features": "The features", "all": "With the target too"}
            method = controls.choice("Columns", "among", among, view.among)
        return box(
            "body one-screen",
            box("strength", method, box("sliders", *sliders)),
            body,
        )


def _beside_the_path(analysis: Analysis) -> Block:
    view, panel = analysis.view, _BESIDE_THE_PATH[analysis.view.tab](analysis)
    axes = {"lam": "Against λ", "fraction": "Against the fraction of OLS"}
    axis = None if view.penalty.is_cardinality else controls.choice("Axis", "axis", axes, view.axis)
    omitted = (*analysis.loaded.value.table.notes, *analysis.prepared.value.notes)
    count = f"{len(omitted)} note{'s' * (len(omitted) > 1)} on the table"
    return results(
        box(
            "stage",
            box("panel", path_picture(analysis), box("buttons", axis)),
            box("panel", panel.picture, box("buttons", *panel.controls)),
        ),
        box(
            "caption",
            sentence(panel.said),
            aside(
                " ".join(analysis.fit.notes) or "Press or drag on the paths to set the strength.",
                " ",
                controls.button(count, "tab", "table", "link") if omitted else None,
            ),
        ),
    )
