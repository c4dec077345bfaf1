"""Scenes as SVG, PNG, PDF and GIF: a Chrome shows the talk's HTML file, and hands back each one."""

import asyncio
import io
from base64 import b64decode
from collections.abc import Awaitable, Callable
from importlib.util import find_spec
from typing import Any, TypeVar
from xml.etree.ElementTree import fromstring

from PIL import Image

from explorer.hosts.assets import data_url
from explorer.hosts.export.offline import offline_html
from explorer.hosts.export.shots import stops
from explorer.text import TransientError, tr
from explorer.ui.kit.page import Context
from explorer.ui.talks.talk import Talk

T = TypeVar("T")
Size = tuple[int, int]
# Scenes are laid out this wide and then scaled, so that type keeps its proportion at any size.
_LAYOUT_WIDTH = 1280
# In milliseconds, at each end of a GIF's sweep.
_REST = 1500
_PATIENCE_SECONDS = 120
_NO_FONT = tr(
    "No font on this computer has Chinese characters. Install Noto Sans CJK SC: on Debian or "
    "Ubuntu, the package fonts-noto-cjk."
)


def image(
    talk: Talk,
    kind: str,
    size: Size,
    context: Context,
    tick: Callable[[], object],
    bare: bool = False,
) -> bytes:
    """A PDF and a GIF take any number of scenes, and the others one."""
    _require_packages(kind)
    drawn = pictures(talk, kind, size, context, tick, bare)
    if kind == "svg":
        return drawn[0]

    out = io.BytesIO()
    if kind == "pdf":
        from pypdf import PdfWriter

        writer = PdfWriter()
        for each in drawn:
            writer.append(io.BytesIO(each))
        writer.write(out)
    else:
        first, *rest = (Image.open(io.BytesIO(each)).convert("RGB").resize(size) for each in drawn)
        moving = {"save_all": True, "append_images": rest, "duration": _pauses(talk), "loop": 0}
        first.save(out, kind, **(moving if kind == "gif" else {}))
    return out.getvalue()


def pictures(
    talk: Talk,
    kind: str,
    size: Size,
    context: Context,
    tick: Callable[[], object],
    bare: bool = False,
) -> list[bytes]:
    """A file for each of the `stops` of each scene. Those of a GIF are PNGs."""

    async def each_stop(tab: _Tab) -> list[bytes]:
        drawn = []
        for index, scene in enumerate(talk.scenes):
            for at in stops(scene, kind):
                await tab.call(f"pose({index}, {at})")
                # An SVG holds text, which its reader's fonts will draw.
                if kind != "svg" and await tab.call("lacksFont()"):
                    raise TransientError(_NO_FONT)
                drawn.append(await tab.picture(kind))
                tick()
        return drawn

    page = offline_html(talk, context, lambda: None, kind, bare)
    return asyncio.run(_in_chrome(page, size, each_stop))


def rasterized(svg: str, width: int) -> bytes:
    """An SVG as a PNG of this width."""
    _require_packages("png")
    sides = [float(fromstring(svg).attrib[side]) for side in ("width", "height")]
    source = data_url("image/svg+xml", svg.encode())
    page = (
        f'<img src="{source}" style="position: fixed; top: 0; left: 0; width: 100%; height: 100%">'
    )
    size = width, round(width * sides[1] / sides[0])
    return asyncio.run(_in_chrome(page, size, lambda tab: tab.cut_out()))


def _require_packages(kind: str) -> None:
    if not (find_spec("choreographer") and find_spec("pypdf")):
        missing = tr(
            "Writing {kind} needs two more packages: pip install choreographer pypdf. "
            "HTML needs nothing more, nor does the Save button on each figure.",
            kind=kind.upper(),
        )
        raise TransientError(missing)


def _pauses(talk: Talk) -> list[float]:
    pauses: list[float] = []
    for scene in talk.scenes:
        if scene.sweep:
            count = len(stops(scene, "gif"))
            pauses += [_REST, *[1000 * scene.sweep.seconds / count] * (count - 2), _REST]
        else:
            pauses.append(2 * _REST)
    return pauses


async def _in_chrome(page: str, size: Size, work: Callable[["_Tab"], Awaitable[T]]) -> T:
    from choreographer import Browser, errors

    failures = (
        errors.BrowserClosedError,
        errors.BrowserFailedError,
        errors.ChannelClosedError,
        errors.DevtoolsProtocolError,
        OSError,
    )
    try:
        async with Browser() as chrome:
            tab = _Tab(await chrome.create_tab(""), size)
            await tab.open(page)
            return await work(tab)
    except errors.ChromeNotFoundError:
        absent = tr("This format needs Chrome or Chromium. Install one, or run choreo_get_chrome.")
        raise TransientError(absent) from None
    except failures as error:
        failed = tr(
            "Chrome failed to start, or stopped while drawing ({cause}). Set BROWSER_PATH to a "
            "Chrome or Chromium that works, or run choreo_get_chrome.",
            cause=type(error).__name__,
        )
        raise TransientError(failed) from None


class _Tab:
    """The few commands of Chrome's DevTools protocol that an export needs."""

    def __init__(self, tab: Any, size: Size) -> None:
        self._tab, self._size = tab, size
        self._height = round(_LAYOUT_WIDTH * size[1] / size[0])

    async def open(self, page: str) -> None:
        screen = {"width": _LAYOUT_WIDTH, "height": self._height, "mobile": False}
        scale = self._size[0] / _LAYOUT_WIDTH
        await self._send("Emulation.setDeviceMetricsOverride", **screen, deviceScaleFactor=scale)
        await self._send("Page.enable")
        loaded = self._tab.subscribe_once("Page.loadEventFired")
        # The talk never touches the disk, where an export that is killed would leave it.
        frame = (await self._send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        await self._send("Page.setDocumentContent", frameId=frame, html=page)
        await asyncio.wait_for(loaded, _PATIENCE_SECONDS)

    async def call(self, function: str) -> Any:
        """Calls a function of offline.js."""
        code = f'import("offline.js").then((talk) => talk.{function})'
        answer = await self._send("Runtime.evaluate", expression=code, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(str(answer["result"].get("description"))[:500])
        return answer["result"].get("value")

    async def cut_out(self) -> bytes:
        """A PNG that is clear wherever the page paints nothing."""
        clear = {"r": 0, "g": 0, "b": 0, "a": 0}
        await self._send("Emulation.setDefaultBackgroundColorOverride", color=clear)
        return await self.picture("png")

    async def picture(self, kind: str) -> bytes:
        if kind == "svg":
            return str(await self.call("svg({}, {})".format(*self._size))).encode()
        if kind != "pdf":
            return b64decode((await self._send("Page.captureScreenshot"))["data"])
        await self.call("beforePrinting()")
        # In inches, of 96 pixels each.
        paper = {"paperWidth": _LAYOUT_WIDTH / 96, "paperHeight": self._height / 96}
        paper |= {f"margin{side}": 0 for side in ("Top", "Bottom", "Left", "Right")}
        printed = await self._send("Page.printToPDF", **paper, printBackground=True, pageRanges="1")
        return b64decode(printed["data"])

    async def _send(self, command: str, **parameters: object) -> Any:
        from choreographer.errors import DevtoolsProtocolError

        sent = self._tab.send_command(command, parameters)
        answer = await asyncio.wait_for(sent, _PATIENCE_SECONDS)
        if "error" in answer:
            raise DevtoolsProtocolError(answer)
        return answer["result"]
