"""The data sets that come with the explorer."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

from explorer.data.table import Table, read_table


@dataclass(frozen=True)
class Example:
    label: str
    target: str
    credit: str
    load: Callable[[], Table]
    # Python that sets `frame` to the same table, for the snippet that reproduces a fit.
    code: str


def _prostate() -> Table:
    with files("explorer.data").joinpath("prostate.csv").open("rb") as file:
        frame = read_table(file).frame
    typo = (
        "The 32nd patient's lweight is a known typo: 6.1076 (449 g) should be 3.8044 (44.9 g). "
        "It is left in, because Tibshirani's 1996 results were computed with it."
    )
    return Table(frame, (typo,))


def _diabetes() -> Table:
    from sklearn.datasets import load_diabetes

    return Table(load_diabetes(as_frame=True, scaled=False).frame.astype(float))


def _cancer() -> Table:
    from sklearn.datasets import load_breast_cancer

    frame = load_breast_cancer(as_frame=True).frame.astype(float)
    note = "These are the ten mean measurements. The target is 0 for malignant and 1 for benign."
    return Table(frame[[*frame.columns[:10], "target"]], (note,))


EXAMPLES = {
    "prostate": Example(
        "Prostate",
        "lpsa",
        "Stamey et al. (1989), as packaged by Julian Faraway in faraway (MIT licence).",
        _prostate,
        "from explorer import read_table\nfrom importlib.resources import files\n\n"
        'frame = read_table(files("explorer") / "data/prostate.csv").frame',
    ),
    "diabetes": Example(
        "Diabetes",
        "target",
        "Efron, Hastie, Johnstone and Tibshirani (2004), from scikit-learn (BSD licence).",
        _diabetes,
        "from sklearn.datasets import load_diabetes\n\n"
        "frame = load_diabetes(as_frame=True, scaled=False).frame",
    ),
    "cancer": Example(
        "Breast cancer",
        "target",
        "Wolberg, Street and Mangasarian (1995), UCI Breast Cancer Wisconsin (Diagnostic), "
        "from scikit-learn (BSD licence).",
        _cancer,
        "from sklearn.datasets import load_breast_cancer\n\n"
        "frame = load_breast_cancer(as_frame=True).frame",
    ),
}
