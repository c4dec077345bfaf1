"""The files that a page's Save buttons ask its host for."""

from base64 import b64encode

from explorer.hosts.export.offline import offline_html
from explorer.hosts.export.shots import GIF_SIZE
from explorer.plotting.theme import Theme
from explorer.text import in_language
from explorer.ui.kit.host import Host, Upload
from explorer.ui.kit.page import Context
from explorer.ui.talks.talk import read_talk


def rendered(talk: str, kind: str, theme: Theme, language: str, uploads: tuple[Upload, ...]) -> str:
    """A talk file as HTML, or as an image in base64."""
    context = Context(theme, host=Host(*uploads))
    with in_language(language):
        if kind in ("html", "live"):
            return offline_html(read_talk(talk), context, lambda: None, kind)
        from explorer.hosts.export.images import image

        return b64encode(image(read_talk(talk), kind, GIF_SIZE, context, lambda: None)).decode()
