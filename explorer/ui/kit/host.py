"""What a page may ask of the place that serves it: slow work, an upload, and exports."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from explorer.data import limits
from explorer.plotting.theme import Theme
from explorer.solver.progress import Progress
from explorer.text import InputError, tr
from explorer.ui.kit.jobs import job_key, job_values
from explorer.ui.kit.store import Store

T = TypeVar("T")
DIGEST_LENGTH = 16
_results: Store[Any] = Store(most_bytes=1024**3, most_items=400)


@dataclass(frozen=True)
class Upload:
    """A user's file. `key` is the secret by which its visitor reaches it."""

    key: str
    name: str
    content: bytes

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def digest(self) -> str:
        """What a link knows the file by. Two files may share a name, but not this."""
        return self.sha256[:DIGEST_LENGTH]

    def is_meant(self, name: str, digest: str) -> bool:
        """A link without a digest knows its file only by name."""
        return self.digest == digest if digest else self.name == name


@dataclass(frozen=True)
class File:
    """A file for the browser to save."""

    name: str
    text: str
    base64: bool = False


class Host:
    """Serves one frame. This one makes the page wait for slow work, as an export or a test must."""

    # The size of the largest file that it reads, and where a file stays.
    most_bytes = limits.MAX_BYTES
    keeping = tr("It stays in the server’s memory, never on its disk.")

    def __init__(self, *uploads: Upload) -> None:
        self.uploads = uploads

    def held(self, name: str, digest: str) -> Upload | None:
        """The first of this visitor's files that is meant."""
        return next((each for each in self.uploads if each.is_meant(name, digest)), None)

    def upload(self, name: str, digest: str = "") -> Upload | None:
        """`held`, for a file that the view needs. A host may say how to supply it."""
        return self.held(name, digest)

    def compute(self, job: Callable[..., T], *arguments: Any) -> T | None:
        """`job(*arguments)`. A host with workers gives None while one is still on it."""
        key = job_key(job, *arguments)
        value: T | None = _results.get(key)
        if value is None:
            _results.put(key, value := job(*job_values(arguments)), 0)
        return value

    def progress(self, job: Callable[..., object], *arguments: Any) -> Progress | None:
        """How far a worker is with that job, if one is on it. This starts nothing."""
        return None

    def stop(self, job: Callable[..., T], *arguments: Any) -> T | None:
        """As `compute`, but a host with workers ends the job where it would start it."""
        return self.compute(job, *arguments)

    def export(self, talk: str, kind: str, theme: Theme) -> str | None:
        """A talk file as HTML, or as an image in base64. None while it is being made."""
        raise InputError(tr("Saving this kind of file needs the installed app."))
