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


def offline_html(
    talk: Talk, context: Context, tick: Callable[[], object], kind: str = "html"
) -> str:
    """Speaker notes stay out of it, since it is made to be handed round.

    It holds the places in each sweep that a file of this `kind` shows.
    """
    scenes = []
    for scene in talk.scenes:
        frames = []
        for at in stops(scene, kind):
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
