"""What the Save buttons give."""

import re
from base64 import b64encode

from explorer.hosts.export.offline import notes_html, offline_html
from explorer.hosts.export.shots import GIF_SIZE
from explorer.hosts.server import uploads
from explorer.hosts.server.workers import Keyed
from explorer.plotting.theme import Theme
from explorer.ui.kit.fields import InputError
from explorer.ui.kit.page import Context, File
from explorer.ui.talks.talk import Talk, write_talk


def talk_file(talk: Talk, kind: str, context: Context) -> File | None:
    """None while a worker is making it."""
    stem = re.sub(r"\W+", "-", talk.title.lower()).strip("-") or "talk"
    if kind == "json":
        return File(f"{stem}.talk.json", write_talk(talk))
    if kind == "notes":
        return File(f"{stem}-notes.html", notes_html(talk))
    if kind not in ("html", "gif") or not talk.scenes:
        raise InputError("There is nothing of that kind to save.")
    needed = any("data=upload" in scene.link for scene in talk.scenes)
    upload = uploads.held(context.upload) if needed else None
    named = Keyed(upload and context.upload, upload)
    text = context.compute(_rendered, talk, kind, context.theme, named)
    return None if text is None else File(f"{stem}.{kind}", text, base64=kind == "gif")


def _rendered(talk: Talk, kind: str, theme: Theme, upload: uploads.Upload | None) -> str:
    token = uploads.hold(upload.name, upload.content) if upload else ""
    context = Context(theme, blocking=True, upload=token)
    try:
        if kind == "html":
            return offline_html(talk, context, lambda: None)
        from explorer.hosts.export.images import image

        return b64encode(image(talk, kind, GIF_SIZE, context, lambda: None)).decode()
    finally:
        uploads.release(token)
