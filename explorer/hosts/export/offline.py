"""A talk as one HTML file: the live component's own code, and frames in place of a server."""

import gzip
import json
import re
from base64 import b64encode
from collections.abc import Callable
from html import escape

from explorer.hosts.assets import PLOTLY, WEB, package_folder, stylesheet
from explorer.hosts.export.shots import shot, stops
from explorer.ui.kit.page import Context
from explorer.ui.kit.wire import to_json
from explorer.ui.talks.talk import Talk

_IMPORT = re.compile(r'from "\./(\w+\.js)"')


def offline_html(talk: Talk, context: Context, tick: Callable[[], object]) -> str:
    """Speaker notes stay out of it, since it is made to be handed round."""
    scenes = []
    for scene in talk.scenes:
        frames = []
        for at in stops(scene, "html"):
            frames.append(shot(scene, at, context))
            tick()
        hidden = shot(scene, 0, context, hidden=True) if scene.hide_answer else None
        shown = {"sweep": scene.sweep, "hide_answer": scene.hide_answer}
        scenes.append(shown | {"frames": frames, "hidden": hidden})
    # Single precision is finer than any screen, and halves the file. Readouts keep every digit.
    packed = to_json({"scenes": scenes, "theme": context.theme.name}, dtype="f4")
    modules = {
        name: _data_url("text/javascript", code.encode())
        for name, code in _modules("offline.js").items()
    }
    font = next(package_folder("streamlit").rglob("SourceSansVF-Upright*.woff2"))
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(talk.title)}</title>
<style>
/* Source Sans is © Adobe, under the SIL Open Font License 1.1. */
@font-face {{
  font-family: "Source Sans"; font-weight: 200 900;
  src: url({_data_url("font/woff2", font.read_bytes())});
}}
{stylesheet()}
</style>
<script type="importmap">{json.dumps({"imports": modules})}</script>
<script type="text/plain" id="plotly">{_zipped((PLOTLY / "plotly.min.js").read_bytes())}</script>
<script type="text/plain" id="talk">{_zipped(packed.encode())}</script>
<script type="module">import "offline.js";</script>
<body>
</html>
"""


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


def _modules(name: str) -> dict[str, str]:
    """A module and all that it imports, with their imports renamed for an import map."""
    code = (WEB / name).read_text(encoding="utf-8")
    found = {name: _IMPORT.sub(r'from "\1"', code)}
    for imported in _IMPORT.findall(code):
        found |= _modules(imported)
    return found


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _zipped(content: bytes) -> str:
    return b64encode(gzip.compress(content, 6, mtime=0)).decode()
