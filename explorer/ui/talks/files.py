"""A talk as a file to save."""

import re
from collections.abc import Iterable
from html import escape
from urllib.parse import urlsplit

from explorer.text import InputError, current_language, format_list, sentences, tr, translate
from explorer.text.symbols import USUAL_SYMBOL, current_symbol
from explorer.ui.kit.host import File, Upload
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import settings_in
from explorer.ui.talks.captions import note_html
from explorer.ui.talks.talk import Scene, Talk, talk_with_symbol, write_talk


def talk_file(talk: Talk, kind: str, context: Context) -> File | None:
    """None while the host is making it."""
    if current_symbol() != USUAL_SYMBOL:
        talk = talk_with_symbol(talk, current_symbol())
    stem = re.sub(r"\W+", "-", translate(talk.title).lower()).strip("-") or "talk"
    if kind == "json":
        return File(f"{stem}.talk.json", write_talk(talk))
    if kind == "notes":
        return File(f"{stem}-notes.html", notes_html(talk))
    if kind not in ("html", "live", "gif") or not talk.scenes:
        raise InputError(tr("There is nothing of that kind to save."))
    text = context.host.export(write_talk(talk), kind, context.theme)
    name = f"{stem}-live.html" if kind == "live" else f"{stem}.{kind}"
    return None if text is None else File(name, text, base64=kind == "gif")


def uploads_named(scenes: Iterable[Scene], uploads: Iterable[Upload]) -> tuple[Upload, ...]:
    """Those of the files that a scene's link names."""
    values = {value for scene in scenes for _, value in settings_in(urlsplit(scene.link).query)}
    return tuple(each for each in uploads if values & {each.name, each.digest})


def notes_html(talk: Talk) -> str:
    """A sheet to print. Each scene says what the next press of the clicker will do."""
    sections = []
    for number, scene in enumerate(talk.scenes, 1):
        ends = format_list(scene.sweep.to.split("&")) if scene.sweep else ""
        presses = sentences(
            tr("A press reveals the answer.") if scene.hide_answer else None,
            tr("A press sweeps to {ends}.", ends=ends) if ends else None,
            tr("A press goes on."),
        )
        sections.append(
            f"<section><h2>{number}. {note_html(scene.title)}</h2>"
            f'<p><em>{note_html(scene.caption)}</em><p class="notes">{note_html(scene.notes)}'
            f"<p><small>{escape(translate(presses))}</small></section>"
        )
    style = (
        "body { max-width: 46em; margin: 2em auto; font: 11pt/1.4 sans-serif } "
        "section { break-inside: avoid; border-top: 1px solid #bbb } h2 { font-size: 1.15em } "
        "h2, p { margin: 0.4em 0; white-space: pre-wrap }"
    )
    title = escape(translate(talk.title))
    head = f'<!doctype html><html lang="{current_language()}"><meta charset="utf-8">'
    head += f"<title>{title}</title><style>{style}</style>"
    return f"{head}<h1>{note_html(translate(talk.title))}</h1>{''.join(sections)}</html>"
