"""What a view says about its data, step by step from the file to the fit.

Each step is a job that is kept, and named by the steps before it. So moving the strength repeats
only the last one.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from explorer.data.choices import Choices
from explorer.data.design_matrix import Selection
from explorer.data.doubts import Doubt, OpenQuestionError
from explorer.data.downloads import Provenance
from explorer.data.examples import EXAMPLES
from explorer.data.folds import Splitting
from explorer.data.review import Review
from explorer.plotting.theme import Style
from explorer.solver.fitting.losses.base import Loss
from explorer.solver.fitting.model import Dataset, Fit
from explorer.solver.penalty import Grouped, Penalty
from explorer.solver.validation.cross_validation import CrossValidation
from explorer.text import InputError, sentences, tr
from explorer.ui.kit.jobs import Keyed, compute_now, job_key
from explorer.ui.kit.page import Context
from explorer.ui.pages.data import jobs, loading, resampling
from explorer.ui.pages.data.loss_words import LOSS_WORDS, LossWords
from explorer.ui.pages.data.view import DataView, pairs
from explorer.ui.pages.data.waiting import Waiting, if_ready
from explorer.ui.pages.shared.older_links import is_older_selection, with_features_named

T = TypeVar("T")
# Up to this many cells, a table's doubts are found between two frames.
_QUICK_CELLS = 20_000
# What is being done, the job, and its arguments.
_Step = tuple[str, Callable[..., object], tuple[object, ...]]


@dataclass(frozen=True)
class Analysis:
    view: DataView
    context: Context
    # Each job is asked for once a frame, because a host reports a passing failure only once.
    _outcomes: dict[Hashable, object] = field(default_factory=dict)

    @classmethod
    def of(cls, view: DataView, context: Context) -> "Analysis":
        """A file that lacks the link's target starts without one.

        A method that the loss does not take has no λ to compare at, so the first method stands in.
        """
        analysis = cls(view, context)
        older = is_older_selection(view)
        loaded = if_ready(lambda: analysis.loaded) if older or (view.target and view.file) else None
        if loaded and older:
            view = replace(view, **with_features_named(view, loaded.value))
            analysis = replace(analysis, view=view)
        if loaded and view.target and view.file and view.target not in loaded.value.table.columns:
            return replace(analysis, view=replace(view.changed("target", ""), tab="table"))
        if (view.tab, view.compare) == ("methods", "lam") and not analysis.takes_loss(view.method):
            return replace(analysis, view=replace(view, method=DataView().method))
        return analysis

    @property
    def is_stopped(self) -> bool:
        return self.view.stopped == "yes"

    def step(
        self, doing: str, job: Callable[..., T], *arguments: Any, quick: bool = False
    ) -> Keyed[T]:
        key, host = job_key(job, *arguments), self.context.host
        if key not in self._outcomes:
            ask = compute_now if quick else host.stop if self.is_stopped else host.compute
            try:
                self._outcomes[key] = ask(job, *arguments)
            except InputError as error:
                self._outcomes[key] = error
        outcome = self._outcomes[key]
        if isinstance(outcome, InputError):
            raise outcome
        if outcome is None:
            raise Waiting(doing, host.progress(job, *arguments), self.is_stopped)
        return Keyed(key, cast(T, outcome))

    def upload(self, name: str, digest: str) -> Keyed[bytes]:
        if upload := self.context.host.upload(name, digest):
            return Keyed(upload.sha256, upload.content)
        if not name:
            raise InputError(tr("This view needs a file. Open one."))
        cause = tr("This view needs the file “{name}”.", name=name)
        raise InputError(sentences(cause, tr("Open it, and the settings here will apply.")))

    @cached_property
    def loaded(self) -> Keyed[Choices]:
        view = self.view
        if view.data != "upload":
            return self.step("", loading.load_example, view.data, view.layout.answers, quick=True)
        inputs = (self.upload(view.file, view.digest), view.layout)
        return self.step(tr("Reading the file…"), loading.load_file, *inputs)

    @cached_property
    def target(self) -> str:
        choices, view = self.loaded.value, self.view
        if view.target or view.data in EXAMPLES:
            return view.target or EXAMPLES[view.data].target
        if (suggested := choices.suggested_target) is None:
            reasons = map(choices.as_target, list(choices.kinds)[:5])
            raise InputError(sentences(tr("No column can be a target."), *reasons))
        return suggested

    @cached_property
    def chosen(self) -> Selection:
        """The rows and columns as the user has them, before any doubt about the fit is settled."""
        view, choices = self.view, self.loaded.value
        group = view.group if view.folds == "group" and view.group else None
        picked = (choices.picked(view.pick) | {*view.use}) - {*view.omit, self.target, group}
        features = tuple(name for name in choices.numeric if name in picked)
        text = tuple(name for name in choices.indicators if name in picked)
        log, commonest = view.transform == "log", view.base == "commonest"
        return Selection(self.target, features, text, view.drop, log, commonest, view.omit, group)

    @cached_property
    def reviewed(self) -> Review:
        view, table = self.view, self.loaded.value.table
        splitting = Splitting(
            view.seed, view.folds == "blocks", self.chosen.group, view.folds == "auto"
        )
        inputs = (self.loaded, self.chosen, splitting, pairs(view.answers))
        quick = len(table) * len(table.columns) <= _QUICK_CELLS
        return self.step(tr("Checking the table…"), Review, *inputs, quick=quick).value

    @cached_property
    def doubts(self) -> list[Doubt]:
        """Those that bear on the fit, as far as they are known yet."""
        chosen, reviewed = if_ready(lambda: self.chosen), if_ready(lambda: self.reviewed)
        used = {chosen.target, *chosen.features, *chosen.indicators} if chosen else set()

        def bears(doubt: Doubt) -> bool:
            # A column that a safe reading has left out is listed, so that it can be taken back.
            return not doubt.cells or any(
                (name in used or not (doubt.is_open or name in self.view.omit))
                and not (rows.size and np.isin(rows, self.view.drop).all())
                for name, rows in doubt.cells.items()
            )

        found = (*self.loaded.value.table.doubts, *(reviewed.doubts if reviewed else ()))
        # Whoever chooses a target has said that it is a measurement.
        return [d for d in found if bears(d) and d.key != f"label:{chosen and chosen.target}"]

    @cached_property
    def recipe(self) -> jobs.Recipe:
        """Everything that is fitted or scored starts here, and so waits for any question."""
        if question := next((doubt for doubt in self.doubts if doubt.is_open), None):
            raise OpenQuestionError(question)
        view, reviewed = self.view, self.reviewed
        standardize = view.standardize == "on"
        return jobs.Recipe(reviewed.selection, view.loss, standardize, reviewed.splitting)

    @cached_property
    def prepared(self) -> Keyed[jobs.Prepared]:
        return self.step(tr("Summarizing the rows…"), jobs.prepare, self.loaded, self.recipe)

    @property
    def problem(self) -> Keyed[Dataset]:
        return Keyed(self.prepared.name, self.prepared.value.problem)

    @property
    def loss(self) -> Loss:
        return self.prepared.value.problem.loss

    def takes_loss(self, method: str) -> bool:
        loss = if_ready(lambda: self.loss)
        return loss is None or loss.takes(self.view.penalty_of(method))

    @property
    def loss_words(self) -> LossWords:
        return LOSS_WORDS[self.loss.name]

    @cached_property
    def groups(self) -> tuple[int, ...]:
        """Each feature's group. A text column's indicators share one, as do joined columns."""
        labels = dict(pairs(self.view.together))
        columns = (term.column for term in self.prepared.value.terms)
        keys = [(labels.get(name), None if name in labels else name) for name in columns]
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        return tuple(numbers[key] for key in keys)

    @property
    def lacks_groups(self) -> bool:
        """Whether the method is for groups, and every feature stands alone."""
        return isinstance(self.view.penalty, Grouped) and len({*self.groups}) == len(self.groups)

    def is_short(self, penalty: Penalty) -> bool:
        """Whether this method's strengths come from the short grid."""
        return self.view.grid == "auto" and self.problem.value.needs_short_grid(penalty)

    def _grouped(self, penalty: Penalty) -> Penalty:
        return replace(penalty, groups=self.groups) if isinstance(penalty, Grouped) else penalty

    def sketch(self, penalty: Penalty) -> Keyed[jobs.Sketch] | None:
        """The path ahead of its cross-validation, unless both together are quick."""
        if jobs.is_quick(self.problem.value, penalty):
            return None
        inputs = (self.problem, self._grouped(penalty), self.is_short(penalty))
        return self.step(tr("Fitting the path…"), jobs.sketch, *inputs)

    def trace(self, penalty: Penalty) -> Keyed[jobs.Traced]:
        inputs = (self.prepared, self._grouped(penalty), self.is_short(penalty))
        return self.step(tr("Cross-validating…"), jobs.trace, *inputs, self.sketch(penalty))

    @cached_property
    def traced(self) -> Keyed[jobs.Traced]:
        return self.trace(self.view.penalty)

    @property
    def is_validated(self) -> bool:
        """Whether cross-validation chose the strength."""
        by_hand = self.view.lam is not None or self.view.t is not None
        return not by_hand and isinstance(self.traced.value.cv, CrossValidation)

    @cached_property
    def strength(self) -> tuple[float, bool]:
        """The value, and whether it is a budget."""
        if self.view.t is not None:
            return self.view.t, True
        if self.view.lam is not None:
            return self.view.lam, False
        grid, cv = self.traced.value.grid, self.traced.value.cv
        place = len(grid.values) // 4
        if isinstance(cv, CrossValidation):
            place = cv.best if self.view.rule == "best" else cv.best_1se
        return float(grid.values[place]), grid.budget

    def fit_of(self, traced: Keyed[jobs.Traced], strength: float, budget: bool) -> Keyed[Fit]:
        quick = jobs.is_quick(self.problem.value, traced.value.model.penalty)
        return self.step(tr("Fitting…"), jobs.fit_at, traced, strength, budget, quick=quick)

    @cached_property
    def keyed_fit(self) -> Keyed[Fit]:
        return self.fit_of(self.traced, *self.strength)

    @property
    def fit(self) -> Fit:
        return self.keyed_fit.value

    @property
    def _holding_out(self) -> _Step:
        choice = self.view.rule if self.is_validated else self.strength
        penalty = self.traced.value.model.penalty
        inputs = (self.loaded, self.recipe, penalty, choice, self.is_short(penalty))
        return tr("Predicting held-out rows…"), resampling.held_out, inputs

    @property
    def _resampling(self) -> _Step:
        penalty = self.traced.value.model.penalty
        inputs = (self.loaded, self.recipe, penalty, self.strength, self.keyed_fit)
        return tr("Refitting on resampled rows…"), resampling.resampled, inputs

    @cached_property
    def held_out(self) -> resampling.HeldOut:
        doing, job, inputs = self._holding_out
        return cast(resampling.HeldOut, self.step(doing, job, *inputs).value)

    @cached_property
    def resampled(self) -> resampling.Resampled:
        doing, job, inputs = self._resampling
        return cast(resampling.Resampled, self.step(doing, job, *inputs).value)

    def check_under_way(self) -> Waiting | None:
        """A check of the fit that something else has started, as the report's download does."""
        waits = []
        for doing, job, inputs in (self._holding_out, self._resampling):
            if self.context.host.progress(job, *inputs):
                try:
                    self.step(doing, job, *inputs)
                except Waiting as waited:
                    waits.append(waited)
        return waits[0] if waits else None

    @cached_property
    def kept(self) -> list[int]:
        """The features that the fit keeps, the most influential first."""
        coef = self.fit.coef
        order = np.argsort(-np.abs(coef * self.prepared.value.spreads), kind="stable")
        return cast(list[int], order[coef[order] != 0].tolist())

    @cached_property
    def full_size(self) -> float:
        """The unpenalized fit's size, or where there is no one such fit, the path's largest."""
        sizes = self.traced.value.path.ts
        return float(sizes[np.isfinite(sizes)].max(initial=0)) or 1.0

    @property
    def table_notes(self) -> tuple[str, ...]:
        """What was skipped, converted or left out, beyond doubt."""
        own = if_ready(lambda: self.prepared.value.notes) or ()
        return (*self.loaded.value.table.remarks, *own)

    @property
    def fitted_target(self) -> str:
        return f"log({self.target})" if self.prepared.value.log_target else self.target

    @property
    def method_settings(self) -> dict[str, float]:
        return self.view.parameters_of(self.view.method)

    @property
    def provenance(self) -> Provenance:
        prepared = self.prepared.value
        settings = [f"{name}={value:g}" for name, value in self.method_settings.items()]
        settings += [f"loss={self.loss.name}"] * (not self.loss.quadratic)
        settings += ["standardize=False"] * (not self.recipe.standardize)
        method = ", ".join([self.view.method, *settings])
        return Provenance(method, self.fitted_target, prepared.classes)

    @property
    def style(self) -> Style:
        return self.view.style(self.context.theme)

    @property
    def units(self) -> str:
        return tr("standardized coefficient") if self.recipe.standardize else tr("coefficient")
