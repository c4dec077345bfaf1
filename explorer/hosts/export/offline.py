"""A talk as one HTML file: the live component's own code, and frames in place of a server."""

import gzip
import json
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from html import escape
from typing import Any

from msgspec import structs

from explorer.hosts.assets import PLOTLY, data_url, font_face, guard, modules, script, stylesheet
from explorer.hosts.export.shots import shot, stops
from explorer.hosts.site.notices import notices
from explorer.hosts.site.runtime import runtime
from explorer.plotting.drawing.words import font_file
from explorer.text import InputError
from explorer.ui.kit.host import Host
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context
from explorer.ui.kit.wire import to_json
from explorer.ui.talks.talk import Scene, Talk, talk_language, with_languages

# Chrome prints outlined text in Type 3 fonts too, so shadows make a label's halo instead. A faint
# frame is lost on paper.
_HALO = ", ".join(f"{x}px {y}px var(--paper)" for x in (-1.2, 1.2) for y in (-1.2, 1.2))
_PRINTED = (
    f".nb .overlay text {{ stroke: none; text-shadow: {_HALO} }}"
    ".nb .axes path { stroke: color-mix(in srgb, var(--muted) 60%, var(--faint)) }"
)
# As in an embed, only the figures and the readout are left.
_BARE = ".presenter :is(.sentence, .side, .footer > :not(.readout)) { display: none !important }"


def offline_html(
    talk: Talk, context: Context, tick: Callable[[], object], kind: str = "html", bare: bool = False
) -> str:
    """Speaker notes stay out of it, since it is made to be handed round.

    It holds the places in each sweep that a file of this `kind` shows. A "live" one holds Python
    too, which comes last, so that the first scene is up before the browser has read that far.
    """
    python = _python() if kind == "live" else ""
    scenes = [_scene(scene, context, kind, tick) for scene in with_languages(talk).scenes]
    # Single precision is finer than any screen, and halves the file. Readouts keep every digit.
    packed = to_json({"scenes": scenes, "theme": context.theme.name}, dtype="f4")
    imports = {
        name: data_url("text/javascript", code.encode())
        for name, code in modules("offline.js").items()
    }
    fonts, printed = (_fixed_weights(), _PRINTED) if kind == "pdf" else (font_face(), "")
    return f"""<!doctype html>
<html lang="{talk_language(talk)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(talk.title)}</title>
<style>
{fonts}{stylesheet()}{printed}{_BARE * bare}
</style>
<script type="importmap">{json.dumps({"imports": imports})}</script>
<body>
<script>{guard()}normballGuard.watch();</script>
<script type="text/plain" id="plotly">{_plotly() if _has_space(scenes) else ""}</script>
<script type="text/plain" id="talk">{_zipped(packed.encode())}</script>
<script type="module" async>import "offline.js";</script>
{python}
</html>
"""


def _fixed_weights() -> str:
    """Chrome would print the page's variable font as Type 3, which publishers refuse."""
    return "".join(
        f'@font-face {{ font-family: "Source Sans"; font-weight: {weights}; '
        f"src: url({data_url('font/ttf', font_file(bold).read_bytes())}) }}"
        for bold, weights in ((False, "200 500"), (True, "501 900"))
    )


def _scene(scene: Scene, context: Context, kind: str, tick: Callable[[], object]) -> dict[str, Any]:
    live = kind == "live" and _needs_no_file(scene, context)
    frames = []
    for at in stops(scene, kind):
        frames.append(shot(scene, at, context, draggable=live))
        tick()
    posed = shot(scene, 0, context, hidden=True, draggable=live) if scene.hide_answer else None
    fields = structs.asdict(scene) | {"notes": ""}
    return {"scene": fields, "live": live, "frames": frames, "posed": posed}


def _needs_no_file(scene: Scene, context: Context) -> bool:
    """The browser's Python cannot read a table, so a scene on one stays as it was drawn."""
    try:
        shot(scene, 0, replace(context, host=Host()))
    except InputError:
        return False
    return True


def _has_space(scenes: list[dict[str, Any]]) -> bool:
    """Only a 3-D figure needs plotly.js."""
    blocks = (block for scene in scenes for frame in scene["frames"] for block in walk(frame))
    return any("scene" in block["figure"]["layout"] for block in blocks if "figure" in block)


@cache
def _plotly() -> str:
    return _zipped((PLOTLY / "plotly.min.js").read_bytes())


def _python() -> str:
    parts = {name: b64encode(content).decode() for name, content in runtime().items()}
    worker = b64encode(script("python/python-worker.js").encode()).decode()
    return "\n".join(
        [
            *(f'<script type="text/plain" data-part="{k}">{v}</script>' for k, v in parts.items()),
            f'<script type="text/plain" id="python">{worker}</script>',
            f'<template id="third-party-notices">{escape(notices(), quote=False)}</template>',
        ]
    )


def _zipped(content: bytes) -> str:
    return b64encode(gzip.compress(content, 6, mtime=0)).decode()
