"""The axes of a scene that sweeps: wide enough for the whole sweep, so that they hold still."""

from dataclasses import replace

from explorer.plotting.axes import Window
from explorer.text import InputError
from explorer.ui.kit.layout import walk
from explorer.ui.kit.page import Context
from explorer.ui.kit.store import Store
from explorer.ui.pages.registry import parse_link
from explorer.ui.talks.sweeps import swept

_found: Store[dict[str, Window]] = Store(most_bytes=1024**2, most_items=200)


def sweep_axes(link: str, to: str, context: Context) -> dict[str, Window] | None:
    """By name, the axes that hold the sweep's two ends. None while slow work on them goes on."""
    key = (link, to, *(upload.key for upload in context.host.uploads))
    if (axes := _found.get(key)) is not None:
        return axes
    (page, view), axes, waiting = parse_link(link), {}, False
    for at in (0, 1):
        own = replace(context, moving="", held={}, drawn={})
        try:
            tree = page.draw(swept(page, view, to, at, own), own)
        except InputError:
            # The sweep says why when it gets there.
            continue
        waiting |= any(block.get("keep") for block in walk(tree))
        axes |= {name: _round_both(each, axes.get(name, each)) for name, each in own.drawn.items()}
    if waiting:
        return None
    _found.put(key, axes, 0)
    return axes


def _round_both(first: Window, second: Window) -> Window:
    across, up = sorted((*first[:2], *second[:2])), sorted((*first[2:], *second[2:]))
    return Window(*across[:: 3 if first.width > 0 else -3], *up[::3])
