"""The doubts that depend on the target: what its columns mean, and how its rows hang together."""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.data import leaks
from explorer.data.choices import MAX_LEVELS, Choices, Kind, kind_names
from explorer.data.design_matrix import DesignMatrix, Selection, design_matrix
from explorer.data.doubts import Answers, Doubts
from explorer.data.far_values import far_codes, far_note
from explorer.data.folds import Splitting
from explorer.data.names import quoted_list
from explorer.data.structure import residuals, settle_splitting, without_copies
from explorer.data.table import Categorical, codes_of, number_text, present
from explorer.solver.arrays import Array
from explorer.text import InputError, format_list, ntr, quoted, sentences, tr

# The topics that are settled here, whose answers do not change how a file is read.
TOPICS = ("gaps", "codes", "leak", "levels", "classes", "subjects", "copies", "time")
# How many rows are looked at, and how many of the likeliest columns.
_SAMPLE_ROWS, _MOST_COLUMNS = 2000, 60
_CLASS_NAME = re.compile(
    r"(?i)(\b|_)(class|klasse|type|category|label|target|species|group|cluster|code)(\b|_)|[类類]"
)


class Review:
    """The `selection` that is fitted and its `splitting`, by the readings of its `doubts`."""

    def __init__(
        self, choices: Choices, selection: Selection, splitting: Splitting, answers: Answers
    ) -> None:
        self.selection, self.splitting, self.doubts = selection, splitting, Doubts(answers)
        self.target, self.filled = str(selection.target), 0
        self._settle_codes(choices)
        # The fit will give the reason, and the readings so far must stay open to change.
        with suppress(InputError):
            self._settle_gaps(choices)
            design = design_matrix(choices, self.selection)
            if leaking := self._settle_leaks(choices, without_copies(design)):
                self.selection = self.selection.without(*leaking)
                design = design_matrix(choices, self.selection)
            self.splitting = settle_splitting(choices, self.target, design, splitting, self.doubts)
            if (group := self.splitting.group) != splitting.group:
                self.selection = replace(self.selection.without(str(group)), group=group)
                design = design_matrix(choices, self.selection)
            self._ask_about_categories(without_copies(design))

    def _settle_codes(self, choices: Choices) -> None:
        table, names = choices.table, (*self.selection.features, self.target)
        if found := far_codes(table, names, self.selection.dropped):
            cells = {
                n: table.row_numbers[np.isin(np.asarray(table.columns[n]), found[n])] for n in found
            }
            text = sentences(far_note(found), tr("Are they codes for “no value”?"))
            readings = {"missing": tr("missing values"), "real": tr("real values")}
            if self.doubts.settle("codes", text, readings, "real", True, cells) == "missing":
                self.selection = replace(self.selection, codes=(*found.items(),))

    def _settle_gaps(self, choices: Choices) -> None:
        table, reading = self.selection.decoded(choices.table), self.doubts.answer("gaps")
        used = present(table.column(self.target))
        used &= ~np.isin(table.row_numbers, self.selection.dropped)
        gaps = {n: int((used & ~present(table.columns[n])).sum()) for n in self.selection.features}
        if count := sum(gaps.values()):
            names = quoted_list(sorted(filter(gaps.get, gaps), key=lambda name: -gaps[name]), 3)
            text = ntr(
                "{count} gap is in {names}.", "{count} gaps are in {names}.", count, names=names
            )
            readings = {"fill": tr("fill with the column’s mean"), "drop": tr("drop those rows")}
            self.filled = count * (self.doubts.settle("gaps", text, readings, "fill") == "fill")
        self.selection = replace(self.selection, drops_gaps=reading == "drop")

    def _ask_about_categories(self, design: DesignMatrix) -> None:
        """The answer is the column's kind, and is listed as that from then on."""
        (X, y, _), found = design.sample(_SAMPLE_ROWS), []
        values = np.unique(np.exp(y).round(9) if design.log_target else y)
        if 2 < len(values) <= min(10, len(y) / 4) and not (values % 1).any():
            named = {"name": quoted(self.target), "values": format_list(map(number_text, values))}
            text = tr("The target {name} has only the values {values}.", **named)
            found += [("classes", self.target, text)] * bool(_CLASS_NAME.search(self.target))
        whole = (X % 1 == 0).mean(axis=0) > 0.5
        numbers = [at for at, term in enumerate(design.terms) if term.level is None and whole[at]]
        rest = residuals(X, y) if numbers and X.shape[1] <= min(len(y) / 3, 300) else None
        for at in numbers[: 5 * _MOST_COLUMNS]:
            if _gains_as_categories(
                X[:, at], y, residuals(X[:, [at]], y) if rest is None else rest
            ):
                name = design.terms[at].column
                text = tr("{name} predicts far better as categories.", name=quoted(name))
                found.append(("levels", name, text))
        for topic, name, text in found:
            if not (self.doubts.answer(topic) or self.doubts.answer(key := f"kind:{name}")):
                asked = sentences(text, tr("Is it a number, or a category?"))
                self.doubts.settle(
                    key, asked, kind_names(Kind.NUMBER, Kind.CATEGORY), "number", True
                )

    def _settle_leaks(self, choices: Choices, design: DesignMatrix) -> list[str]:
        """The features to leave out. There is no question where that would leave none."""
        (X, y, rows), columns, target = (
            design.sample(_SAMPLE_ROWS),
            choices.table.columns,
            self.target,
        )
        y = np.asarray(columns[target])[rows] if design.log_target else y
        names, out, suspects = dict.fromkeys(term.column for term in design.terms), [], []
        ranks = np.argsort(np.argsort(y)) - (len(y) - 1) / 2
        likeness = np.abs(ranks @ X) / X.std(axis=0).clip(1e-300)
        likely = {design.terms[at].column for at in np.argsort(-likeness)[:_MOST_COLUMNS]}
        readings = {"out": tr("leave out"), "keep": tr("keep as a feature")}
        # Series that both grow in every row are in step, and no more.
        grows = (np.diff(y) > 0).all() and Kind.DATE in choices.kinds.values()
        for name in filter(likely.__contains__, names):
            codes, is_text = codes_of(columns[name])[rows], isinstance(columns[name], Categorical)
            if grows or not leaks.gives_away(codes, y, is_text):
                continue
            if not is_text and leaks.leaves_signal(np.asarray(columns[name])[rows], X, y):
                continue
            count, named = len({*codes} - {-1}), {"name": quoted(name), "target": quoted(target)}
            if count != len(np.unique(y)) or not (is_text or count == 2):
                suspects.append(name)
                continue
            text = tr("{name} is {target} under other labels.", **named)
            out += [name] * (self.doubts.settle(f"leak:{name}", text, readings, "out") == "out")
        others = [
            at for at, term in enumerate(design.terms) if term.column not in (*out, *suspects)
        ]
        parts = [] if design.classes or not others else leaks.blend(X[:, others], y)
        suspects += dict.fromkeys(design.terms[others[part]].column for part in parts)
        if suspects and len(names) > 1:
            named = {"target": quoted(target), "names": quoted_list(suspects)}
            text = sentences(
                tr("An exact rule ties {target} to {names}.", **named),
                tr("Whatever was worked out from the target gives the answer away."),
            )
            ask = len(suspects) + len(out) < len(names)
            if self.doubts.settle(f"leak:{suspects[0]}", text, readings, "keep", ask) == "out":
                out += suspects
        return out


def _gains_as_categories(x: Array, y: Array, left: Array) -> bool:
    """Whether a mean for each value explains much of what a line has `left`, and wins by BIC."""
    groups, rows = codes_of(x), len(y)
    if not 3 <= (count := int(groups.max()) + 1) <= min(MAX_LEVELS, rows / 4):
        return False
    between = (np.bincount(groups, left) / np.bincount(groups))[groups].var()
    evidence = -rows * np.log(max(1 - between / (left.var() or 1), 1e-12))
    gain = between - left.var() * count / rows
    return bool(gain > 0.1 * y.var() and evidence > (count - 2) * np.log(rows) + 10)
