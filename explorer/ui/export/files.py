"""What the Save buttons give."""

import re
from base64 import b64encode
from dataclasses import replace

from explorer.ui import uploads
from explorer.ui.export.offline import notes_html, offline_html
from explorer.ui.fields import BadInput
from explorer.ui.page import Context, File
from explorer.ui.talks.talk import Talk, write_talk
from explorer.ui.work import Named

_GIF_SIZE = (960, 540)


def talk_file(talk: Talk, kind: str, context: Context) -> File | None:
    """None while a worker is making it."""
    stem = re.sub(r"\W+", "-", talk.title.lower()).strip("-") or "talk"
    if kind == "json":
        return File(f"{stem}.talk.json", write_talk(talk))
    if kind == "notes":
        return File(f"{stem}-notes.html", notes_html(talk))
    if kind not in ("html", "gif") or not talk.scenes:
        raise BadInput("There is nothing of that kind to save.")
    upload = uploads.held(context.upload)
    named = Named(upload and context.upload, upload)
    text = context.compute(_rendered, talk, kind, Context(context.theme), named)
    return None if text is None else File(f"{stem}.{kind}", text, base64=kind == "gif")


def _rendered(talk: Talk, kind: str, context: Context, upload: uploads.Upload | None) -> str:
    token = uploads.hold(upload.name, upload.content) if upload else ""
    context = replace(context, patient=True, upload=token)
    if kind == "html":
        return offline_html(talk, context, lambda: None)
    from explorer.ui.export.images import image

    return b64encode(image(talk, kind, _GIF_SIZE, context, lambda: None)).decode()
