"""The server as a page's host: worker processes, the visitor's upload, and exports."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from explorer.hosts import workers
from explorer.hosts.export.files import rendered
from explorer.hosts.server import uploads
from explorer.plotting.theme import Theme
from explorer.ui.kit.host import Host
from explorer.ui.kit.jobs import Keyed

T = TypeVar("T")


class ServerHost(Host):
    def __init__(self, token: str) -> None:
        """`token` is the secret of this visitor's upload."""
        super().__init__(*filter(None, [uploads.held(token)]))
        # The jobs that this frame is waiting for.
        self._awaited: set[Hashable] = set()

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        return workers.result(job, *arguments, awaited=self._awaited)

    def export(self, talk: str, kind: str, theme: Theme) -> str | None:
        needed = self.uploads if "data=upload" in talk else ()
        files = Keyed(tuple(each.key for each in needed), needed)
        return self.compute(rendered, talk, kind, theme, files)
