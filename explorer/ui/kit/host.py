"""What a page may ask of the place that serves it: slow work, an upload, and exports."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from explorer.plotting.theme import Theme
from explorer.text import InputError, tr
from explorer.ui.kit.jobs import job_key, job_values
from explorer.ui.kit.store import Store

T = TypeVar("T")
_results: Store[Any] = Store(most_bytes=1024**3, most_items=400)


@dataclass(frozen=True)
class Upload:
    """A user's file. `key` tells it from any other, even one of the same name."""

    key: str
    name: str
    content: bytes


@dataclass(frozen=True)
class File:
    """A file for the browser to save."""

    name: str
    text: str
    base64: bool = False


class Host:
    """Serves one frame. This one makes the page wait for slow work, as an export or a test must."""

    def __init__(self, *uploads: Upload) -> None:
        self.uploads = uploads

    def upload(self, name: str) -> Upload | None:
        """This visitor's newest file of that name."""
        return next((each for each in reversed(self.uploads) if each.name == name), None)

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        """`job(*arguments)`. A host with workers gives None while one is still on it."""
        key = job_key(job, *arguments)
        value: T | None = _results.get(key)
        if value is None:
            _results.put(key, value := job(*job_values(arguments)), 0)
        return value

    def export(self, talk: str, kind: str, theme: Theme) -> str | None:
        """A talk file as HTML, or as an image in base64. None while it is being made."""
        raise InputError(tr("Saving this kind of file needs the installed app."))
