"""Whatever is opened, mended and predicted, the fit is a fresh one on what the Table shows."""

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.ui.kit.layout import has_class, walk
from tests.ui.frames import _text
from tests.ui.pages.data_frames import after, downloaded, opened, page, press
from tests.ui.pages.data_frames import settings as link_of

ROWS = 20


def messy(seed):
    """The column `file` tells the tables apart. The first is the second, upside down."""
    random = np.random.default_rng(max(seed, 1))
    table = pd.DataFrame(
        {
            "site": random.permutation(["east"] * 4 + ["north"] * 10 + ["west"] * 6),
            "file": seed,
            "age": random.integers(1, 6, ROWS).astype(object),
            "dose": random.normal(50, 3, ROWS).round(1).astype(object),
            "kids": random.integers(0, 3, ROWS),
            "y": random.normal(20, 5, ROWS).round(1),
        }
    )
    table.loc[[2, 11], "dose"], table.loc[4, "age"] = 0, ["unknown", "3 b"][seed % 2]
    table.loc[15, "site"] = "east Total"
    return table[:: -1 if seed == 0 else 1].to_csv(index=False)


FILES = [messy(seed) for seed in range(3)]
NAMES = st.sampled_from(["a.csv", "b.csv"])
PRESSES = [
    *(("switch", name) for name in ("site", "age", "dose", "kids")),
    *(("line", str(row)) for row in (4, 6, 13, 17)),
    *(("pick", which) for which in ("numbers", "text")),
    *(("target", name) for name in ("y", "dose")),
    ("mark", "0"),
    ("unmark", "0"),
    ("standardize", "off"),
    ("reset", ""),
    ("undo", ""),
]
STEPS = st.one_of(
    st.tuples(st.sampled_from(["file", "newdata"]), NAMES, st.integers(0, 2)),
    st.tuples(st.just("press"), st.sampled_from(PRESSES)),
    st.tuples(st.just("offered"), st.integers(0, 11)),
)


def offered(frame):
    """The readings of doubts, and the earlier files."""
    names = ("answer", "inherit", "blank", "file")
    buttons = (b["attrs"] for b in frame.find("type", "button"))
    return [press(b["data-name"], b["data-text"]) for b in buttons if b.get("data-name") in names]


def shown(frame):
    """The rows that are not struck out, and the target and the features among the columns."""
    (table,) = frame.find("aria-label", "The table")
    head, *rows = (block for block in walk(table) if block["tag"] == "tr")
    heads = head["kids"][1:]
    names = [_text(each["kids"][0]) for each in heads]
    kinds = [
        "target" if has_class(each, "target") else each["kids"][1]["kids"][0]["attrs"]["value"]
        for each in heads
    ]
    cells = [[*map(_text, row["kids"][1:])] for row in rows if not has_class(row, "unused")]
    used = {
        n: k
        for n, k, each in zip(names, kinds, heads, strict=True)
        if not has_class(each, "unused")
    }
    return pd.DataFrame(cells, columns=names), used


def design(rows, used, fitted):
    """A text column's base is its commonest value in the `fitted` rows."""
    columns = []
    for name, kind in used.items():
        if kind == "number":
            numbers = pd.to_numeric(rows[name], errors="coerce")
            columns.append(numbers.fillna(numbers.mean()))
        elif kind != "target":
            counts = fitted[name].value_counts(sort=False)
            base = counts.drop("–", errors="ignore").idxmax()
            columns += [rows[name] == level for level in counts.index if level != base]
    return np.array(columns, float).T


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=4, max_size=12))
def test_the_fit_is_always_a_fresh_one_on_what_the_table_shows(steps):
    frame, training = opened(page("method=ridge"), "a.csv", FILES[1]), 1
    digests = {link_of(frame)["digest"]: 1}
    for what, *given_ in steps:
        if what in ("file", "newdata"):
            frame = opened(frame, given_[0], FILES[given_[1]], what)
            training = given_[1] if what == "file" else training
            digests[link_of(frame)["digest"]] = training
        else:
            action = (
                press(*given_[0])
                if what == "press"
                else offered(frame)[given_[0] % len(offered(frame))]
            )
            frame = after(frame, action)
            training = digests[action["text"][-16:]] if action["name"] == "file" else training
        frame = after(frame, press("tab", "table"))
        while frame.find("data-testid", "question"):
            frame = after(frame, next(each for each in offered(frame) if each["name"] == "answer"))
        frame = after(frame, press("method", "ridge"), press("lam", "2"))
        rows, used = shown(frame)
        rows = rows.replace({"–": np.nan}).assign(site=rows["site"])
        assert {*rows["file"]} <= {str(training), np.nan}
        if len(used) < 2:
            assert "no usable feature" in frame.sentences[0]
            continue
        (target,) = (name for name, kind in used.items() if kind == "target")
        scaler = StandardScaler(with_std=link_of(frame)["standardize"] == "on")
        X = design(rows, used, rows)
        fresh = make_pipeline(scaler, Ridge(alpha=2)).fit(X, rows[target].astype(float))
        intercept, *coef = downloaded(frame)["coefficient"]
        expected = fresh[-1].coef_ / (1 if scaler.scale_ is None else scaler.scale_)
        assert sorted(coef) == approx(sorted(expected), abs=1e-9)
        assert intercept == approx(fresh.predict(0 * X[:1])[0])
        first = int(rows[list(used)].notna().all(axis=1).argmax())
        typed = [press(f"cell:{n}", rows[n][first].replace("–", "")) for n in used if n != target]
        predicted = downloaded(after(frame, press("predict", "row"), *typed), "predictions")
        assert predicted["prediction"][0] == approx(fresh.predict(X)[first])
