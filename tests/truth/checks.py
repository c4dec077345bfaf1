"""All the checks of one view."""

from random import Random

import numpy as np

from tests.truth import controls, curves, figures, sentences, terms
from tests.truth.shown import Shown


@np.errstate(all="ignore")
def faults(shown, *, sweeps=True):
    """What is wrong with a view, each fault once. A refusal to draw it is no fault."""
    if shown.refusal:
        return []
    random = Random(shown.address)
    # The sentences come first, because they tell the figures' check which curves they speak of.
    found = [*sentences.faults(shown), *figures.faults(shown, random), *terms.faults(shown)]
    found += [*controls.faults(shown, random), *curves.faults(shown, random)]
    if shown.page.path == "learn":
        page, view = shown.page.lesson(shown.view)
        lesson = Shown(f"/{page.path}?{page.link(view)}")
        found += (
            [] if lesson.refusal else [*sentences.faults(lesson), *curves.faults(lesson, random)]
        )
    if sweeps:
        found += [*controls.sweep_faults(shown, random), *controls.hidden_faults(shown)]
    return list(dict.fromkeys(found))
