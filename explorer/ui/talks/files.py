"""A talk as a file to save."""

import re
from html import escape

from explorer.text import InputError
from explorer.ui.kit.host import File
from explorer.ui.kit.page import Context
from explorer.ui.talks.talk import Talk, write_talk


def talk_file(talk: Talk, kind: str, context: Context) -> File | None:
    """None while the host is making it."""
    stem = re.sub(r"\W+", "-", talk.title.lower()).strip("-") or "talk"
    if kind == "json":
        return File(f"{stem}.talk.json", write_talk(talk))
    if kind == "notes":
        return File(f"{stem}-notes.html", notes_html(talk))
    if kind not in ("html", "gif") or not talk.scenes:
        raise InputError("There is nothing of that kind to save.")
    text = context.host.export(write_talk(talk), kind, context.theme)
    return None if text is None else File(f"{stem}.{kind}", text, base64=kind == "gif")


def notes_html(talk: Talk) -> str:
    """A sheet to print. Each scene says what the next press of the clicker will do."""
    sections = []
    for number, scene in enumerate(talk.scenes, 1):
        presses = ["reveal the answer"] * scene.hide_answer
        presses += [f"sweep to {scene.sweep.to.replace('&', ', ')}"] if scene.sweep else []
        sections.append(
            f"<section><h2>{number}. {escape(scene.title)}</h2><p><em>{escape(scene.caption)}</em>"
            f"<p>{escape(scene.notes)}<p><small>Press: {escape('; '.join([*presses, 'go on']))}."
            "</small></section>"
        )
    style = (
        "body { max-width: 46em; margin: 2em auto; font: 11pt/1.4 sans-serif } "
        "section { break-inside: avoid; border-top: 1px solid #bbb } h2 { font-size: 1.15em } "
        "h2, p { margin: 0.4em 0; white-space: pre-wrap }"
    )
    title = escape(talk.title)
    head = f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    return f"{head}<style>{style}</style><h1>{title}</h1>{''.join(sections)}</html>"
