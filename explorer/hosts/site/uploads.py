"""A user's files on the static site. They stay in the memory of the browser's own Python."""

import secrets

from explorer.data import limits
from explorer.text import tr
from explorer.ui.kit.host import Host, Upload
from explorer.ui.kit.store import Store


class SiteHost(Host):
    most_bytes = limits.MAX_BYTES_IN_BROWSER
    keeping = tr("It is read in this browser, and never leaves your computer.")

    def __init__(self) -> None:
        super().__init__()
        self._held: Store[Upload] = Store(10 * self.most_bytes, 100)

    def hold(self, name: str, content: bytes) -> str:
        """The file's secret and its digest, with a space between them."""
        upload = Upload(secrets.token_urlsafe(12), name, content)
        self._held.put(upload.key, upload, len(content))
        return f"{upload.key} {upload.digest}"

    def visited(self, tokens: str) -> Host:
        """This host, for a request that has these secrets."""
        self.uploads = tuple(filter(None, map(self._held.get, tokens.split())))
        return self
