"""Every frame of a scene, computed ahead."""

from dataclasses import replace

import numpy as np
from msgspec import structs

from explorer.text import InputError, sentences, tr
from explorer.ui.kit.blocks import Block
from explorer.ui.kit.language import read_like
from explorer.ui.kit.layout import has_class, walk
from explorer.ui.kit.page import Context
from explorer.ui.kit.wire import to_json
from explorer.ui.pages.registry import full_link, parse_link
from explorer.ui.talks.staging import staged
from explorer.ui.talks.sweeps import check_sweep, swept
from explorer.ui.talks.talk import Scene

SWEEP_FRAMES = 41
GIF_SIZE = (960, 540)


@np.errstate(all="ignore")
def shot(
    scene: Scene, at: float, context: Context, *, hidden: bool = False, draggable: bool = False
) -> Block:
    """The scene `at` of the way through its sweep. One that cannot be drawn is refused."""
    page, view = parse_link(scene.link)
    if scene.sweep and at:
        view = swept(page, view, scene.sweep.to, at, context)
        context = replace(context, moving=next(iter(check_sweep(view, scene.sweep.to))) * (at < 1))
    block = staged(scene, page, view, context, hidden=hidden, draggable=draggable)
    for each in walk(block):
        if has_class(each, "trouble"):
            reasons = (kid for kid in each["kids"] if isinstance(kid, str))
            name = scene.title or page.heading(view)
            raise InputError(sentences(tr("“{scene}” cannot be drawn.", scene=name), *reasons))
    link = read_like(page.link(view), scene.link)
    return block | {"link": link} if draggable else block


def moves(scene: Scene, context: Context) -> bool:
    """Whether the page that a scene shows differs anywhere in its sweep."""
    pages = (shot(scene, at, context)["kids"][1] for at in (0, 0.5, 1))
    return len({to_json(page) for page in pages}) > 1


def starting_at(scene: Scene, at: float, context: Context) -> Scene:
    """The scene with its sweep begun, which is where a still shows it."""
    assert scene.sweep
    page, view = parse_link(scene.link)
    link = full_link(page, swept(page, view, scene.sweep.to, at, context))
    return structs.replace(scene, link=read_like(link, scene.link))


def stops(scene: Scene, kind: str) -> list[float]:
    """The places in a scene's sweep that a kind of file shows. A PDF has both of its ends."""
    count = {"gif": SWEEP_FRAMES, "html": SWEEP_FRAMES, "live": SWEEP_FRAMES, "pdf": 2}.get(kind, 1)
    return [step / max(count - 1, 1) for step in range(count if scene.sweep else 1)]
