"""What a view says about its data, step by step from the file to the fit.

Each step is a job that is kept, and named by the steps before it. So moving the strength repeats
only the last one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from explorer.data.design_matrix import Selection
from explorer.data.examples import EXAMPLES
from explorer.solver.fitting.cross_validation import CrossValidation
from explorer.solver.fitting.model import Fit
from explorer.solver.penalties.base import Penalty
from explorer.text import InputError
from explorer.ui.kit.jobs import Keyed, compute_now, job_key
from explorer.ui.kit.page import Context
from explorer.ui.pages.data import jobs
from explorer.ui.pages.data.view import DataView

T = TypeVar("T")


class Waiting(Exception):
    """A worker is on the step that the message names."""


@dataclass(frozen=True)
class Analysis:
    view: DataView
    context: Context

    def step(
        self, doing: str, job: Callable[..., T], *arguments: Any, quick: bool = False
    ) -> Keyed[T]:
        value = compute_now(job, *arguments) if quick else self.context.compute(job, *arguments)
        if value is None:
            raise Waiting(doing)
        return Keyed(job_key(job, *arguments), value)

    @cached_property
    def loaded(self) -> Keyed[jobs.Loaded]:
        view = self.view
        if view.data != "upload":
            return self.step("Loading the data…", jobs.load, view.data, ())
        upload = self.context.host.upload(view.file)
        if not upload:
            name = f"the file “{view.file}”" if view.file else "a file"
            raise InputError(f"This view needs {name}. Open it, and the settings here will apply.")
        content = Keyed(upload.key, upload.content)
        return self.step("Reading the file…", jobs.load, content, tuple(view.options.items()))

    @cached_property
    def target(self) -> str:
        """By default, the last column that can be one and does not just count the rows."""
        choices, view = self.loaded.value.choices, self.view
        if view.target or view.data in EXAMPLES:
            return view.target or EXAMPLES[view.data].target
        if choices.suggested_target is None:
            raise InputError("No column can be a target.")
        return choices.suggested_target

    @cached_property
    def selection(self) -> Selection:
        choices = self.loaded.value.choices
        picked = set(self.view.columns) ^ set(choices.features if self.view.pick == "usual" else ())
        picked.discard(self.target)
        numeric = {*choices.numeric}
        features = (name for name in choices.targets if name in picked and name in numeric)
        indicators = (name for name in choices.indicators if name in picked)
        return Selection(self.target, tuple(features), tuple(indicators))

    @cached_property
    def prepared(self) -> Keyed[jobs.Prepared]:
        settings = (self.selection, self.view.loss, self.view.standardize == "on")
        return self.step("Summarizing the rows…", jobs.prepare, self.loaded, *settings)

    def trace(self, penalty: Penalty) -> Keyed[jobs.Traced]:
        return self.step("Fitting and cross-validating…", jobs.trace, self.prepared, penalty)

    @cached_property
    def traced(self) -> Keyed[jobs.Traced]:
        return self.trace(self.view.penalty)

    @cached_property
    def strength(self) -> tuple[float, bool]:
        """The held value, and whether it is a budget."""
        if self.view.t is not None:
            return self.view.t, True
        if self.view.lam is not None:
            return self.view.lam, False
        grid, cv = self.traced.value.grid, self.traced.value.cv
        place = cv.best_1se if isinstance(cv, CrossValidation) else len(grid.values) // 4
        return float(grid.values[place]), grid.budget

    def fit_of(self, traced: Keyed[jobs.Traced], strength: float, budget: bool) -> Fit:
        return self.step(
            "Fitting…", jobs.fit_at, traced, strength, budget, quick=traced.value.quick
        ).value

    @cached_property
    def fit(self) -> Fit:
        return self.fit_of(self.traced, *self.strength)

    @cached_property
    def full_size(self) -> float:
        """The unpenalized fit's size, or where there is no one such fit, the path's largest."""
        sizes = self.traced.value.path.ts
        return float(sizes[np.isfinite(sizes)].max(initial=0)) or 1.0

    @property
    def units(self) -> str:
        return "standardized coefficient" if self.view.standardize == "on" else "coefficient"
