"""Scenes as SVG, PNG, PDF and GIF. Kaleido draws their Plotly figures in a Chrome."""

import asyncio
import io
import json
from collections.abc import Callable
from importlib.util import find_spec

from PIL import Image

from explorer.hosts.export.shots import SWEEP_FRAMES, shot, stops
from explorer.plotting.axes import Figure
from explorer.plotting.slide import slide
from explorer.text import InputError, TransientError
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.page import Context
from explorer.ui.kit.wire import to_json
from explorer.ui.talks.staging import blocks, figures
from explorer.ui.talks.talk import Scene, Talk

Size = tuple[int, int]
# Figures are laid out this wide and then scaled, so that type keeps its proportion at any size.
_LAYOUT_WIDTH = 1100
_REST = 1500


def image(talk: Talk, kind: str, size: Size, context: Context, tick: Callable[[], object]) -> bytes:
    """A PDF and a GIF take any number of scenes, and the others one."""
    if not (find_spec("kaleido") and find_spec("pypdf")):
        raise TransientError(
            f"Writing {kind.upper()} needs two more packages: pip install kaleido pypdf. "
            "HTML needs nothing more, nor do the SVG and PNG buttons on each figure."
        )
    layout = (_LAYOUT_WIDTH, round(_LAYOUT_WIDTH * size[1] / size[0]))
    slides: list[Figure] = []
    pauses: list[float] = []
    for scene in talk.scenes:
        frames = [shot(scene, at, context) for at in stops(scene, kind)]
        slides += [_slide(scene, frame, layout, context) for frame in frames]
        step = 1000 * scene.sweep.seconds / SWEEP_FRAMES if scene.sweep else 0
        pauses += [_REST, *[step] * (len(frames) - 2), _REST] if len(frames) > 1 else [2 * _REST]
    options = {"width": layout[0], "height": layout[1], "scale": size[0] / layout[0]}
    drawn = asyncio.run(
        _drawn(slides, options | {"format": "png" if kind == "gif" else kind}, tick)
    )

    out = io.BytesIO()
    if kind == "pdf":
        from pypdf import PdfWriter

        writer = PdfWriter()
        for page in drawn:
            writer.append(io.BytesIO(page))
        writer.write(out)
    elif kind == "svg":
        out.write(drawn[0])
    else:
        first, *rest = (Image.open(io.BytesIO(each)).convert("RGB").resize(size) for each in drawn)
        moving = {"save_all": True, "append_images": rest, "duration": pauses, "loop": 0}
        first.save(out, kind, **(moving if kind == "gif" else {}))
    return out.getvalue()


def _slide(scene: Scene, frame: Block, size: Size, context: Context) -> Figure:
    if not figures(frame):
        raise InputError(f"“{scene.title}” has no figure. Export it as HTML.")
    values = next(each for each in blocks(frame) if each["attrs"].get("class") == "values")
    whole = slide(
        figures(frame), scene.title, values["kids"][0], scene.caption, size, context.theme
    )
    decoded: Figure = json.loads(to_json({"figure": whole}))["figure"]
    return decoded


async def _drawn(
    slides: list[Figure], options: dict[str, object], tick: Callable[[], object]
) -> list[bytes]:
    from kaleido import Kaleido
    from kaleido.errors import ChromeNotFoundError

    drawn = []
    try:
        async with Kaleido(mathjax=False) as chrome:
            for figure in slides:
                drawn.append(await chrome.calc_fig(figure, opts=options))
                tick()
    except ChromeNotFoundError:
        raise TransientError(
            "This format needs Chrome or Chromium. Install one, or run kaleido_get_chrome."
        ) from None
    return drawn
