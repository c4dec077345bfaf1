"""The host of the installed app, on a server or in a notebook: worker processes and exports."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from explorer.hosts import workers
from explorer.hosts.export.files import rendered
from explorer.plotting.theme import Theme
from explorer.solver.progress import Progress
from explorer.ui.kit.host import Host, Upload
from explorer.ui.kit.jobs import Keyed
from explorer.ui.talks.files import uploads_named
from explorer.ui.talks.talk import read_talk, talk_language

T = TypeVar("T")


class InstalledHost(Host):
    def __init__(self, *uploads: Upload) -> None:
        super().__init__(*uploads)
        # The jobs that this frame is waiting for.
        self._awaited: set[Hashable] = set()

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        return workers.result(job, *arguments, awaited=self._awaited)

    def progress(self, job: Callable[..., object], *arguments: Any) -> Progress | None:
        return workers.progress(job, *arguments)

    def stop(self, job: Callable[..., T], *arguments: Any) -> T | None:
        return workers.cancel(job, *arguments)

    def export(self, talk: str, kind: str, theme: Theme) -> str | None:
        needed = uploads_named(read_talk(talk).scenes, self.uploads)
        files = Keyed(tuple(each.key for each in needed), needed)
        return self.compute(rendered, talk, kind, theme, talk_language(read_talk(talk)), files)
