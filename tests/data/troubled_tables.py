"""Made-up tables that mislead a fit, three of each kind. The target is the last column.

Each comes with the answer to give if it is asked about, and with what must then hold.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Case:
    table: pd.DataFrame
    # From the held-out R², or AUC, and from the fit's coefficients by name.
    holds: Callable[[float, dict[str, float]], bool]
    # Words of the question, and the answer's label.
    question: tuple[str, str] | None = None
    rows: int | None = None


def noise(seed, rows, columns):
    random = np.random.default_rng(seed)
    return random, pd.DataFrame(random.normal(size=(rows, columns)).round(2)).add_prefix("x")


def nothing(score, coef):
    return score < 0.2


def much(score, coef):
    return score > 0.6


def copies(form):
    random, table = noise(1, 30, 25)
    table = table.assign(y=random.normal(size=30).round(2))
    table = (
        pd.concat([table] * 3)
        if form == "thrice"
        else table.sample(120, replace=True, random_state=1)
    )
    if form == "numbered":
        table.insert(0, "Nummer", range(500, 620))
    return Case(table, nothing)


def walks(form):
    steps = np.random.default_rng(len(form)).normal(size=(120, 13))
    table = pd.DataFrame(steps.cumsum(0).round(2)).add_prefix("x").rename(columns={"x12": "y"})
    days, ask = pd.date_range("2020-01-01", periods=120), "predict later rows from earlier ones"
    if form == "undated":
        return Case(table, nothing, ("like the one above", ask))
    spelling = {"iso": "%Y-%m-%d", "newest first": "%d.%m.%Y", "compact": "%Y%m%d"}
    when = range(1900, 2020) if form == "years" else days.strftime(spelling.get(form, "%b %d, %Y"))
    table.insert(0, "wann", when)
    if form == "shuffled":
        return Case(table.sample(frac=1, random_state=0), nothing, ("drifts with “wann”", ask))
    return Case(table[:: -1 if form == "newest first" else 1], nothing)


def sorted_labels(form):
    random, table = noise(1, 60, 3)
    steps = {"PatientID": 1, "病历号": random.integers(1, 4, 60), "Lfd": -1}[form]
    table.insert((form == "Lfd" and 2) or 0, form, 1001 + np.cumsum(np.broadcast_to(steps, 60)))
    return Case(table.assign(y=np.sort(random.normal(size=60)).round(2)), nothing)


def subjects(form):
    random, who = np.random.default_rng(3), np.arange(120) // 6
    table = pd.DataFrame(random.normal(size=(20, 15))[who] + 0.1 * random.normal(size=(120, 15)))
    labels = {"Land": [f"L{each}" for each in who], "patient_id": 7 * who + 100, "Tier": who + 1}
    table = table.round(2).add_prefix("x").assign(**{form: labels[form]})
    table["y"] = (random.normal(size=20)[who] + 0.2 * random.normal(size=120)).round(2)
    table = table if form == "Tier" else table.sample(frac=1, random_state=0)
    return Case(table, nothing, (f"the same “{form}”", "new subjects"))


def codes(form):
    random, table = noise(4, 80, 1)
    answer = random.integers(1, 6, 80)
    y = (3 * answer + random.normal(size=80)).round(2)
    column, values = {"98 and 99": (answer, [98, 99] * 3), "9": (answer, [9] * 6)}.get(
        form, (y, [-999])
    )
    column[: len(values)] = values
    table = table.assign(answer=answer, y=y)
    return Case(table, lambda _, coef: abs(coef["answer"] - 3) < 0.3, (form, "missing values"))


def gaps(form):
    random, table = noise(8, 100, 30)
    y = (2 * table.x0 + random.normal(size=100)).round(2)
    lacking = random.random(table.shape) < 0.08
    lacking[:, 0] = False
    return Case(table.astype(object).mask(lacking, form).assign(y=y), much, rows=100)


def marks(form):
    random, table = noise(0, 40, 2)
    table = table.assign(y=(table.x0 + table.x1 + 0.1 * random.normal(size=40)).round(2))
    table = table.astype(object)
    table.loc[20, "x1"] = form
    return Case(table, lambda score, coef: score > 0.9 and coef["x1"] > 0.9, rows=40)


def coded_levels(form):
    random, table = noise(2, 120, 2)
    level = random.integers(0, 4, 120)
    values = {"codes": [1, 2, 3, 4], "postal": [10115, 20095, 50667, 80331], "4+": [1, 2, 3, "4+"]}
    table["area"] = np.array(values[form], object)[level]
    table["y"] = (np.array([0, 10, -10, 5])[level] + random.normal(size=120)).round(2)
    answer = "its values are categories" if form == "4+" else "category"
    return Case(table, lambda score, coef: score > 0.9, ("“area”", answer))


def leaks(form):
    random, table = noise(9, 80, 3)
    y, question = np.exp(random.normal(4, 0.5, 80)).round(2), ("“leak”", "leave out")
    if form in ("words", "flipped"):
        y, question = random.integers(0, 2, 80), None
    part = random.uniform(1, 9, 80).round(2)
    table["leak"] = {
        "words": lambda: np.where(y, "left", "stayed"),
        "flipped": lambda: 1 - y,
        "log": lambda: np.log(y).round(3),
        "bands": lambda: pd.qcut(y, 3, ["low", "mid", "high"]),
        "difference": lambda: (y - part).round(2),
        "ratio": lambda: (y / part).round(5),
    }[form]()
    table = table.assign(part=part, y=y)
    return Case(table, lambda score, coef: score < (0.2 if question else 0.65), question)


def sums(form):
    random = np.random.default_rng(1)
    table = pd.DataFrame({"region": np.repeat(["北", "东", "南"], 12)})
    table = table.assign(staff=random.integers(5, 40, 36), ads=random.integers(10, 90, 36))
    table["y"] = 3 * table.staff + table.ads + random.integers(-30, 30, 36)
    parts = []
    for name, part in table.groupby("region", sort=False):
        label = {"named": name + "之和", "first": name, "grand": name}.get(form, "")
        total = pd.DataFrame([{"region": label, **part.sum(numeric_only=True)}])
        parts += [total, part] if form == "first" else [part, total]
    if form == "grand":
        parts.append(pd.DataFrame([table.sum(numeric_only=True)]))
    whole = pd.concat(parts).drop(columns=["region"] * (form == "numbers alone"))
    return Case(whole, lambda score, coef: 0.6 < score < 0.9, rows=36)


def centre_point(form):
    runs = [[150, 30, 39.3], [150, 40, 40.0], [160, 30, 40.9], [160, 40, 41.5]]
    runs = runs * (1 + (form == "replicated")) + [[155, 35, 40.4]] * (3 if form == "thrice" else 1)
    table = pd.DataFrame(runs, columns=["heat", "time", "y"])
    if form == "named":
        table.insert(0, "run", ["a", "b", "c", "d", "centre"])
    return Case(table, much, rows=len(runs))


def weak_signal(form):
    random, table = noise({"rare": 7, "rarer": 17, "counts": 5}[form], 400, 3)
    if form == "counts":
        y = random.poisson(np.exp(1.2 * table.x0))
        return Case(table.assign(y=y), lambda score, coef: score > 0.2 and coef["x0"] > 0)
    y = random.random(400) < 1 / (1 + np.exp(4.2 - 1.2 * table.x0))
    return Case(table.assign(y=y.astype(int)), lambda score, coef: score > 0.65 and coef["x0"] > 0)


def large_effect(form):
    random, table = noise(5, 80, 8)
    y = form * table.x0 + 0.6 * (table.x1 + table.x2 + table.x3) + 0.05 * random.normal(size=80)
    return Case(table.assign(y=y.round(3)), lambda score, coef: abs(coef["x1"] - 0.6) < 0.05)


CASES = [
    (make, form)
    for make, forms in {
        copies: ("thrice", "drawn", "numbered"),
        walks: ("iso", "newest first", "compact", "years", "shuffled", "undated"),
        sorted_labels: ("PatientID", "病历号", "Lfd"),
        subjects: ("Land", "patient_id", "Tier"),
        codes: ("98 and 99", "9", "−999"),
        gaps: ("", "NA", "k.A."),
        marks: ("***", "n.d.", "未测"),
        coded_levels: ("codes", "postal", "4+"),
        leaks: ("words", "flipped", "log", "bands", "difference", "ratio"),
        sums: ("named", "blank", "first", "grand", "numbers alone"),
        centre_point: ("plain", "named", "replicated", "thrice"),
        large_effect: (60, 300, 3000),
        weak_signal: ("rare", "rarer", "counts"),
    }.items()
    for form in forms
]
