"""The data sets that come with the explorer. They are plain CSV files, read without pandas."""

import csv
from dataclasses import dataclass
from importlib.resources import files

import numpy as np

from explorer.data.table import Table
from explorer.text import tr


@dataclass(frozen=True)
class Example:
    file: str
    label: str
    target: str
    credit: str
    note: str
    # What the target's 0 and 1 stand for.
    classes: tuple[str, str] | None = None

    def load(self) -> Table:
        text = files("explorer.data").joinpath(self.file).read_text(encoding="utf-8")
        names, *rows = csv.reader(text.splitlines())
        columns = dict(zip(names, np.array(rows, float).T.copy(), strict=True))
        class_names = {self.target: self.classes} if self.classes else {}
        return Table(columns, np.arange(len(rows)) + 2, (self.note,), class_names=class_names)


EXAMPLES = {
    "mice": Example(
        "mice.csv",
        tr("Mice"),
        "C20.2n.6",
        tr("Martin et al. (2007), from the Python package mvlearn (MIT licence)."),
        tr(
            "The features are the activity of 120 genes in 40 mice, so there are more features "
            "than rows. The target is the concentration of one fatty acid in the liver."
        ),
    ),
    "prostate": Example(
        "prostate.csv",
        tr("Prostate"),
        "lpsa",
        tr("Stamey et al. (1989), from Julian Faraway’s Python package faraway (MIT licence)."),
        tr(
            "The 32nd patient’s lweight is a known typo: 6.1076 (449 g) should be 3.8044 (44.9 g). "
            "It is left in, because Tibshirani’s 1996 results were computed with it."
        ),
    ),
    "diabetes": Example(
        "diabetes.csv",
        tr("Diabetes"),
        "progression",
        tr("Efron, Hastie, Johnstone and Tibshirani (2004), from scikit-learn (BSD licence)."),
        tr(
            "The target measures how far the disease had progressed one year later. bp is blood "
            "pressure, and s1 to s6 are blood tests: total cholesterol, LDL, HDL, total "
            "cholesterol over HDL, log triglycerides and glucose."
        ),
    ),
    "cancer": Example(
        "cancer.csv",
        tr("Breast cancer"),
        "diagnosis",
        tr(
            "Wolberg, Street and Mangasarian (1995), UCI Breast Cancer Wisconsin (Diagnostic), "
            "from scikit-learn (BSD licence)."
        ),
        tr("These are the ten mean measurements. The diagnosis is 0 if malignant and 1 if benign."),
        classes=("malignant", "benign"),
    ),
}
