"""Which terms light nothing, and where a beginner first meets each one."""

import re
from functools import cache

import pytest

from explorer.text import in_language, translate
from explorer.text.sorting import sort_key
from explorer.ui.kit.layout import has_class
from explorer.ui.kit.terms import TERMS
from explorer.ui.pages.learn.course import Step
from tests.truth import terms
from tests.truth.views import COURSE, OPENINGS, opened

shown = cache(opened)
EVERYWHERE = [
    *(link for link in OPENINGS if not link.startswith("/data")),
    *(f"{link}&hint=on" for link in COURSE),
    *(f"/proof?step={step}&p={p}" for step in (2, 3, 5) for p in (1, 0.5)),
    *("/?layout=pair&show=", "/?method=scad&show=contours,path", "/shrinkage?layout=overlaid"),
    *("/choose?fold=10", "/shrinkage?tab=directions&data=prostate"),
]
# A term whose object is in none of the figures beside it only gives its definition.
NOT_DRAWN = {
    ("penalty", "/overfit?"),
    ("penalty", "/learn?chapter=2&step=4"),
    ("penalty", "/learn?chapter=5&step=2"),
    ("validation", "/why?tab=ranking"),
    ("validation", "/why?tab=kept"),
    # Each method has another.
    ("threshold", "/shrinkage?layout=overlaid"),
    # Until the tenth fold is in.
    ("standard_error", "/learn?chapter=11&step=2"),
}
# Each term's words, and the step that first shows them anywhere, which must define them.
FIRST_USE = {
    "feature": ("feature", "1.1"),
    "coefficient": ("coefficient", "1.1"),
    "residual": ("residual", "1.1"),
    "ols": ("OLS", "1.1"),
    "rss": ("RSS|loss", "1.2"),
    "contour": ("contour", "1.3"),
    "noise": ("noise", "2.1"),
    "degree": ("degree", "2.1"),
    "training": ("training", "2.2"),
    "test": ("test error", "2.2"),
    "overfitting": ("overfit", "2.2"),
    "penalty": ("penalt", "2.4"),
    "regularization": ("regulariz", "2.4"),
    "row": ("observation", "1.1"),
    "correlation": ("correlat", "3.1"),
    "bias": ("bias", "3.2"),
    "variance": ("variance", "3.2"),
    "prediction": ("prediction error", "3.2"),
    "sparse": ("spars", "3.3"),
    "subset": ("subset selection", "4.1"),
    "orthonormal": ("orthonormal", "4.2"),
    "map": ("shrinkage function", "4.2"),
    "threshold": ("threshold", "4.2"),
    "ridge": ("ridge (?!#)", "4.3"),
    "lasso": ("the lasso", "4.3"),
    "budget": ("budget", "5.1"),
    "ball": (r"\bball", "5.1"),
    "direction": ("principal|eigenvalue", "5.4"),
    "freedom": ("freedom", "5.4"),
    "garrote": ("the garrote|negative garrote", "6.1"),
    "standardized": ("standardiz", "7.3"),
    "path": (r"\bpath", "7.4"),
    "elastic_net": ("elastic", "7.4"),
    "objective": ("objective", "8.1"),
    "subgradient": ("subgradient", "8.2"),
    "subdifferential": ("subdifferential|∂", "8.2"),
    "convex": ("convex", "9.1"),
    "prior": ("prior", "9.3"),
    "likelihood": ("likelihood", "9.3"),
    "posterior": ("posterior", "9.3"),
    "norm": ("Lp norm", "10.1"),
    "prostate": ("prostate|lcavol", "11.1"),
    "fold": (r"\bfold", "11.1"),
    "validation": ("cross-valid", "11.2"),
    "standard_error": ("standard error", "11.2"),
    "criterion": ("BIC", "11.3"),
    "stepwise": ("stepwise", "11.3"),
    "levelling": ("SCAD|MCP", "12.2"),
    "adaptive": ("adaptive", "12.5"),
    "group": ("group lasso", "12.6"),
    "gradient": ("gradient descent", "13.1"),
    "rate": ("learning rate", "13.1"),
    "decay": ("weight decay", "13.2"),
    "l2": ("L2 penalty", "13.2"),
    "l1": ("L1", "7.1"),
    "proximal": ("proximal", "13.3"),
    "coordinate": ("coordinate descent", "13.3"),
    "early": ("early stopping", "13.4"),
    "logistic": ("logistic", "14.1"),
    "boundary": ("boundary", "14.1"),
    "deviance": ("deviance", "14.2"),
    "separable": ("separable", "14.3"),
    "pursuit": ("pursuit", "15.1"),
    "double": ("double descent", "15.2"),
    "sensing": ("sensing", "15.3"),
    "wavelet": ("wavelet", "15.4"),
    "total_variation": ("total variation", "16.4"),
    "nuclear": ("nuclear", "16.5"),
    "atom": (r"\batom", "17.1"),
    "dictionary": ("dictionary|codebook", "17.1"),
    "coding": ("sparse coding", "17.1"),
    "centre": ("cluster centre", "17.2"),
    "whitening": ("whiten", "17.4"),
    "columns": ("column subset", "17.5"),
    "pca": ("PCA", "17.5"),
    "network": ("network", "18.1"),
    "validation_loss": ("validation loss", "18.1"),
    "dropout": ("dropout", "18.3"),
}
# Words and symbols that are not in the glossary, which the step that first shows them must use in
# its own text.
EXPLAINED_IN_PLACE = [
    *("bowl", "spread", "eigenvalue", "kink", "basin", "relative density", "lcavol"),
    *(
        "λ",
        "ρ",
        "σ",
        "γ",
        "η",
        "point a",
        r"slope v",
        r"sign\(|\{sign",
        r"\)₊|\)_\+",
        r"1\(…|mathbf\{1",
    ),
]


def test_a_term_lights_nothing_only_where_its_object_is_not_drawn():
    unlit = {
        (key, link.removesuffix("&hint=on"))
        for link in EVERYWHERE
        for key, found in terms.used(shown(link))
        if TERMS[key].traces and not found
    }
    assert unlit == NOT_DRAWN


def test_every_name_that_a_term_lights_is_drawn_somewhere():
    links = [*EVERYWHERE, *(link for link in OPENINGS if link.startswith("/data"))]
    links.append("/data?data=cancer&tab=accuracy")
    figures = [each for link in links for each in shown(link).figures.items()]
    drawn = {n for name, f in figures for trace in f["data"] for n in terms.names_of(name, trace)}
    assert {name for term in TERMS.values() for name in term.traces} - drawn == set()


def in_sight(block):
    """Without the conversions of λ, which are a press away, for readers who know a library."""
    if isinstance(block, str):
        return block
    return "" if has_class(block, "conventions") else "".join(map(in_sight, block["kids"]))


@cache
def on_screen(link):
    """A step's words, formulas and figures' words, without the course's contents."""
    frame = shown(f"{link}&hint=on")
    figures = frame.figures.values()
    layouts = [part for each in figures for part in (each["layout"], *each["layout"].values())]
    titled = [part for part in layouts if isinstance(part, dict) and "title" in part]
    return " #".join(
        [
            *map(in_sight, (*frame.find("results"), *frame.find("rail")[0]["kids"][:-1])),
            *(block["latex"].source for block in frame.blocks if "latex" in block),
            *(text for each in figures for trace in each["data"] for text in trace.get("text", ())),
            *(part["title"]["text"] for part in titled),
        ]
    )


def first_use(words):
    return next(link for link in COURSE if re.search(words, on_screen(link), re.I))


def test_each_term_is_defined_where_it_is_first_used():
    found = {}
    for key, (words, _) in FIRST_USE.items():
        link = first_use(words)
        defined = key in dict(terms.used(shown(f"{link}&hint=on")))
        found[key] = ".".join(re.findall(r"\d+", link)) + ("" if defined else ", undefined")
    assert found == {key: step for key, (_, step) in FIRST_USE.items()}
    assert {key for link in COURSE for key, _ in terms.used(shown(f"{link}&hint=on"))} == set(found)


@pytest.mark.parametrize("words", EXPLAINED_IN_PLACE)
def test_a_word_or_a_symbol_is_explained_where_it_is_first_used(words):
    step = COURSE[link := first_use(words)]
    assert isinstance(step, Step), link
    assert re.search(words, step.text + step.task, re.I), link


def test_the_chinese_glossary_is_in_the_order_of_pinyin():
    with in_language("zh"):
        names = sorted((translate(term.name) for term in TERMS.values()), key=sort_key)
    assert all(sort_key(name)[0].isascii() for name in names)
    chosen = ["标准化", "残差", "惩罚项", "观测", "校准", "Lasso", "岭回归", "似然", "凸", "自由度"]
    assert [name for name in names if name in chosen] == chosen
