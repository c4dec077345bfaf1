"""The data page: from a spreadsheet to a fit, its assessment, predictions and a report."""

from explorer.data import limits
from explorer.data.examples import EXAMPLES
from explorer.solver.columns import MAX_CURVE_SIZE
from explorer.text import InputError, tr, truncate
from explorer.ui.kit import controls, layout
from explorer.ui.kit.blocks import Block, box, results, waiting
from explorer.ui.kit.glossary import prose
from explorer.ui.kit.host import File
from explorer.ui.kit.page import Action, Context, Page, by_name
from explorer.ui.kit.sliders import Slider
from explorer.ui.pages.data import (
    accuracy,
    columns,
    export,
    fit,
    geometry,
    methods,
    predict,
    rail,
    reading,
    stability,
    strength,
    table,
)
from explorer.ui.pages.data.analysis import Analysis, Waiting
from explorer.ui.pages.data.view import GEOMETRY, STEPS, TABS, DataView

_DISPLAYS = {
    "table": table.display,
    "validation": fit.display,
    "accuracy": accuracy.display,
    "stability": stability.display,
    "predict": predict.display,
    "export": export.display,
    "methods": methods.display,
    "map": geometry.map_display,
    "plane": geometry.plane_display,
    "columns": columns.display,
}
_OWN_CONTROLS = {
    "predict": predict.rail,
    "export": export.rail,
    "methods": methods.rail,
    "map": geometry.map_rail,
    "plane": geometry.plane_rail,
}
_NOTES = {
    "validation": tr(
        "Each curve on the left is one [coefficient](coefficient)’s [path](path). "
        "[Cross-validation](validation) scores every strength on rows left out of the fit."
    ),
    "accuracy": tr(
        "A numeric target is scored by [RMSE](rmse) and [R²](r_squared), and two classes by "
        "[AUC](auc) and [calibration](calibration)."
    ),
    "stability": tr(
        "A resample draws as many rows as the table has, with repeats. A feature that comes and "
        "goes was kept partly by luck."
    ),
    "map": tr(
        "Each point is a feature. With [orthonormal](orthonormal) features, all would lie on the "
        "method’s [map](map)."
    ),
    "plane": tr(
        "Two features make a problem of their own, with its [ball](ball) and its "
        "[contours](contour)."
    ),
    "columns": tr(
        "Unlike [best subset](subset), this predicts no target: it picks the columns that rebuild "
        "the others best. [PCA](pca) sets the bound."
    ),
}


class Data(Page[DataView]):
    path = "data"
    title = tr("Your data")
    view = DataView
    tabs = TABS

    def sliders(self, view: DataView, context: Context) -> dict[str, Slider]:
        analysis = Analysis.of(view, context)
        if view.tab == "columns":
            return by_name(columns.size_slider(analysis))
        return by_name(*view.method_sliders()) | strength.strength_sliders(analysis)

    def act(self, view: DataView, action: Action, context: Context) -> DataView:
        analysis = Analysis.of(view, context)
        view = analysis.view
        try:
            match action:
                case Action("path", point=(x, _)):
                    return strength.pointed_at(analysis, x)
                case Action("share"):
                    return strength.share_moved(analysis, action)
                case Action("size", point=(x, _)):
                    return view.changed("k", str(min(max(round(x), 1), MAX_CURVE_SIZE)))
                case Action("switch", str(name)):
                    return table.switched(analysis, name)
                case Action("pick", str(which)):
                    return table.picked(analysis, which)
                case Action("line", str(number)):
                    return table.row_switched(analysis, number)
                case Action("mark", str(values)):
                    marked = (value.strip() for value in (*view.missing, *values.split("\n")))
                    return view.with_entries("missing", dict.fromkeys(marked))
                case Action("unmark", str(value)):
                    return view.with_entries("missing", (v for v in view.missing if v != value))
                case Action(name, str(text)) if name.startswith(predict.CELL):
                    return predict.typed(analysis, name.removeprefix(predict.CELL), text)
                case Action("reset"):
                    return view.reset()
                case Action("t" | "lam", None):
                    # A slider has no range until the path is there.
                    analysis.traced  # noqa: B018
        except Waiting:
            return view
        return super().act(view, action, context)

    def file(self, view: DataView, which: str, context: Context) -> File | None:
        try:
            return export.file(Analysis.of(view, context), which)
        except Waiting:
            return None

    def draw(self, view: DataView, context: Context) -> Block:
        analysis = Analysis.of(view, context)
        view = analysis.view
        in_geometry = view.tab if view.tab in GEOMETRY else "map"
        tabs = layout.tabs(tr("Step"), "tab", STEPS | {in_geometry: tr("Geometry")}, view.tab)
        body = layout.body(_display(analysis), _rail(analysis), analysis.style.colour)
        return layout.page("data", self.title, body, tabs, _sources(analysis))


def _sources(analysis: Analysis) -> Block:
    """The examples, the files that were open before, and the one that is."""
    view, host = analysis.view, analysis.context.host
    files = [name for name in view.earlier_views() if host.upload(name)][::-1]
    files += [view.file] if view.data == "upload" and view.file else []
    chips = [
        controls.chip(e.label, "data", name, name == view.data) for name, e in EXAMPLES.items()
    ]
    chips += [controls.chip(truncate(name, 16), "file", name, name == view.file) for name in files]
    about = tr("CSV, TSV, text or Excel. It stays in the server’s memory, never on its disk.")
    opener = controls.file_button(tr("Open a file…"), "file", limits.MAX_BYTES, title=about)
    return box("choice sources", *chips, opener, role="group", aria_label=tr("Data"))


def _display(analysis: Analysis) -> Block:
    try:
        return _DISPLAYS[analysis.view.tab](analysis)
    except Waiting as doing:
        return waiting(str(doing))
    except InputError as error:
        remedy = controls.button(tr("See the table"), "tab", "table")
        if not rail.takes_loss(analysis, analysis.view.method):
            remedy = controls.button(tr("Use squared loss"), "loss", "squared")
        return results(reading.trouble(error, None if analysis.view.tab == "table" else remedy))


def _rail(analysis: Analysis) -> Block:
    view = analysis.view
    if view.tab == "table":
        return table.rail(analysis)
    note = prose(_NOTES[view.tab]) if view.tab in _NOTES else None
    group = (
        controls.choice(tr("Geometry"), "tab", GEOMETRY, view.tab) if view.tab in GEOMETRY else None
    )
    if view.tab == "columns":
        return layout.rail(group, *columns.rail(analysis), note=note)
    own = _OWN_CONTROLS[view.tab](analysis) if view.tab in _OWN_CONTROLS else []
    each_at_its_best = view.tab == "methods" and view.compare == "best"
    judging = [rail.transform_choice(analysis), *rail.fold_controls(analysis)]
    in_sight = view.tab == "accuracy" or each_at_its_best
    axis = rail.axis_choice(analysis) if view.tab in ("validation", "map", "plane") else None
    return layout.rail(
        group,
        box("own", *own) if any(own) else None,
        *([] if each_at_its_best else rail.fit_controls(analysis)),
        *(judging if in_sight else []),
        more=[axis, *([] if in_sight else judging), rail.scale_choice(analysis)],
        note=note,
    )
