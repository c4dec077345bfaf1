"""The data page: from a spreadsheet to a fit, its assessment, predictions and a report."""

from dataclasses import replace
from typing import cast

from explorer.text import tr
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.host import File
from explorer.ui.kit.page import Context
from explorer.ui.kit.steps import Steps
from explorer.ui.kit.view import View
from explorer.ui.pages.data import (
    accuracy,
    columns,
    export,
    fit,
    geometry,
    methods,
    predict,
    stability,
    table,
)
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.sources import source_bar
from explorer.ui.pages.data.tab import ColumnsTab, Tab, TableTab
from explorer.ui.pages.data.view import DataView
from explorer.ui.pages.data.waiting import Waiting

_PATH = tr(
    "Each curve in the first figure is one [coefficient](coefficient)’s [path](path). "
    "[Cross-validation](validation) scores every strength on rows left out of the fit."
)
_MAP = tr(
    "Each point is a feature. With [orthonormal](orthonormal) features, all would lie on the "
    "method’s [shrinkage function](map)."
)
_PLANE = tr(
    "Two features make a problem of their own, with its [ball](ball) and its [contours](contour)."
)
_COLUMNS = tr(
    "Unlike [best subset](subset), this predicts no target: it picks the columns that rebuild "
    "the others best. [PCA](pca) sets the bound."
)
_SCORES = tr(
    "A numeric target is scored by [RMSE](rmse) and [R²](r_squared), and two classes by "
    "[AUC](auc) and [calibration](calibration)."
)
_RESAMPLES = tr(
    "A resample draws from the table at random, with repeats. A feature that comes and goes was "
    "kept partly by luck."
)


class Data(Steps):
    path = "data"
    title = tr("Your data")
    view = DataView
    # In the order of an analyst's work.
    steps = {
        tr("Table"): {"table": TableTab(tr("Table"), table.display)},
        tr("Fit"): {
            "validation": Tab(tr("Path"), fit.display, note=_PATH, has_path=True),
            "methods": Tab(tr("All methods"), methods.display, methods.rail),
            "map": Tab(tr("Map"), geometry.map_display, geometry.map_rail, _MAP, has_path=True),
            "plane": Tab(
                tr("Plane"), geometry.plane_display, geometry.plane_rail, _PLANE, has_path=True
            ),
            "columns": ColumnsTab(tr("Column subsets"), columns.display, columns.rail, _COLUMNS),
        },
        tr("Check"): {
            "accuracy": Tab(tr("How good"), accuracy.display, note=_SCORES, judges=True),
            "stability": Tab(tr("How sure"), stability.display, note=_RESAMPLES),
        },
        tr("Use"): {
            "predict": Tab(tr("Predict"), predict.display, predict.rail),
            "export": Tab(tr("Report"), export.display, export.rail),
        },
    }

    def lasting(self, view: View) -> View:
        assert isinstance(view, DataView)
        return replace(view, stopped="no", undo="")

    def openings(self) -> list[str]:
        """A link to the user's own file must not be previewed with an example."""
        first, *others = super().openings()
        return [f"{first}&data=mice", "data=upload", f"{first}&data=prostate", *others]

    def beside_tabs(self, view: View, context: Context) -> Block:
        return source_bar(cast(DataView, view), context.host)

    def file(self, view: View, which: str, context: Context) -> File | None:
        try:
            return export.file(Analysis.of(cast(DataView, view), context), which)
        except Waiting:
            return None
