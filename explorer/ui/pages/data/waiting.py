"""What the page shows of a step that a worker is still on: how far it is, and a way to stop it."""

from collections.abc import Callable
from typing import TypeVar

from explorer.solver.progress import Progress
from explorer.text import InputError, tr
from explorer.ui.kit.blocks import Block, box, progress, waiting
from explorer.ui.kit.controls import button

T = TypeVar("T")


class Waiting(Exception):
    """The step that `doing` names is not done. If it is `stopped`, nothing is working on it."""

    def __init__(self, doing: str, how_far: Progress | None, stopped: bool) -> None:
        super().__init__(doing)
        self.doing, self.how_far, self.stopped = doing, how_far or Progress(0), stopped

    def block(self) -> Block:
        """To stand beside what is ready. Unless stopped, it keeps the browser asking for frames."""
        if self.stopped:
            go_on = button(tr("Continue"), "stopped", "no")
            return box("progress", None, tr("The work was stopped before it was done."), go_on)
        done, part = self.how_far.done, self.how_far.part
        said = tr("{doing} ({part})", doing=self.doing, part=part) if part else self.doing
        shown = progress(said, round(done, 3) or None)
        return shown | {"kids": [*shown["kids"], button(tr("Stop"), "stopped", "yes")]}

    def instead_of_results(self) -> Block:
        shown = waiting(self.doing)
        return shown | {"kids": [shown["kids"][0], self.block()]}


def unseen_progress(waited: Waiting) -> Block:
    """Keeps the browser asking for frames, for a detail that the page can be shown without."""
    return box("unseen", None if waited.stopped else progress(waited.doing, None))


def if_ready(step: Callable[[], T]) -> T | None:
    """None while a step is being worked on, or if it was refused."""
    try:
        return step()
    except (Waiting, InputError):
        return None
