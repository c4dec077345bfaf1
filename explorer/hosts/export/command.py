"""`normball export`: a link or a talk file in, one whole file out."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import structs
from tqdm import tqdm

from explorer.data import limits
from explorer.hosts.export.figures import figure, is_flat
from explorer.hosts.export.images import Size, image
from explorer.hosts.export.offline import offline_html
from explorer.hosts.export.shots import GIF_SIZE, moves, starting_at, stops
from explorer.text import InputError, format_list, tr
from explorer.ui.kit.embed import split_embed
from explorer.ui.kit.host import Host, Upload
from explorer.ui.kit.page import Context
from explorer.ui.kit.view import settings_in
from explorer.ui.pages.registry import normalized
from explorer.ui.paper import Choices
from explorer.ui.talks.talk import (
    LARGEST_TALK,
    Scene,
    Sweep,
    Talk,
    new_talk,
    read_talk,
    write_talk,
)

KINDS = ("svg", "png", "pdf", "tex", "gif", "html")


def export(
    source: str,
    output: Path,
    *,
    size: Size | None = None,
    scene: int | None = None,
    sweep: str | None = None,
    at: float | None = None,
    data: Sequence[Path] = (),
    live: bool = False,
    chosen: Mapping[str, object] | None = None,
) -> None:
    """`chosen` holds any of a figure's `Choices` that the user gave."""
    kind = output.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError(tr("The output’s suffix must be one of {kinds}.", kinds=", ".join(KINDS)))
    if live and kind != "html":
        raise InputError(tr("--live writes HTML, so the output’s suffix must be .html."))
    talk = _chosen(source, scene, sweep)
    if chosen and kind in ("gif", "html"):
        raise InputError(tr("A figure’s choices need a PDF, TikZ, SVG or PNG file."))
    if chosen and len(talk.scenes) > 1:
        raise InputError(tr("A figure is of one scene: choose it with --scene."))
    if kind in ("svg", "png", "tex") and len(talk.scenes) > 1:
        raise InputError(
            tr("{kind} holds one scene: choose it with --scene, or write a PDF.", kind=kind.upper())
        )
    if kind == "gif" and len(talk.scenes) == 1 and not talk.scenes[0].sweep:
        raise InputError(tr("A GIF needs something to move: add a sweep, such as --sweep p=0.5."))
    if not output.parent.is_dir():
        raise InputError(tr("There is no folder {path}.", path=str(output.parent)))
    frames = sum(len(stops(each, kind)) for each in talk.scenes)
    size = size or (GIF_SIZE if kind == "gif" else (1920, 1080))
    context = Context(host=_CommandHost(*map(_upload, data)))
    if sweep and not any(moves(each, context) for each in talk.scenes):
        names = format_list(name for name, _ in settings_in(sweep))
        raise InputError(
            tr(
                "This view has no use for {settings}, so the sweep would change nothing.",
                settings=names,
            )
        )
    if at is not None:
        if kind not in ("svg", "png", "tex") or not talk.scenes[0].sweep:
            raise InputError(tr("--at needs a PNG or an SVG of a scene with a sweep."))
        if not 0 <= at <= 1:
            raise InputError(tr("--at must be from 0 to 1."))
        talk = new_talk(talk.title, starting_at(talk.scenes[0], at, context))
    is_link = not os.path.isfile(source)
    bare = is_link and split_embed(source.partition("?")[2])[1] is not None
    # A link's PDF is for a paper, and a talk's is its slides.
    cropped = is_link and not sweep and (kind == "pdf" or (bare and kind in ("svg", "png")))
    if chosen or kind == "tex" or (cropped and is_flat(talk.scenes[0], context)):
        content = figure(talk.scenes[0], kind, _choices(chosen or {}, bare), size[0], context)
    else:
        with tqdm(total=frames, desc=output.name, unit="frame") as bar:
            if kind == "html":
                page = offline_html(talk, context, bar.update, "live" if live else kind, bare)
                content = page.encode()
            else:
                content = image(talk, kind, size, context, bar.update, bare)
    # Written beside its place and then moved, so that a failure leaves the old file whole. A file
    # made in a temporary folder would keep that folder's owner-only permissions on Windows.
    draft = output.with_name(f".{output.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def _choices(chosen: Mapping[str, object], bare: bool) -> Choices:
    """The headline is the caption, unless the link is `bare` or titles are switched off."""
    usual = {"caption": ""} if bare or chosen.get("titles") is False else {}
    try:
        return msgspec.convert({**usual, **chosen}, Choices)
    except msgspec.ValidationError as error:
        raise InputError(
            tr("A figure’s choice cannot be used: {cause}.", cause=str(error))
        ) from None


class _CommandHost(Host):
    """A lone file stands in for the one file that the scenes name, whatever it is called now."""

    _stands_for: str | None = None

    def upload(self, name: str, digest: str = "") -> Upload:
        found = super().upload(name, digest)
        if digest and found is None and self.uploads:
            other = tr(
                "It needs the file “{name}” as it was when the link was made, and no file given "
                "with --data has that content.",
                name=name,
            )
            raise InputError(other)
        if not digest and len(self.uploads) == 1 and self._stands_for in (None, name):
            self._stands_for, found = name, replace(self.uploads[0], name=name)
        if found is None:
            raise InputError(tr("It needs the file “{name}”: give it with --data.", name=name))
        return found


def _upload(path: Path) -> Upload:
    if not path.is_file():
        raise InputError(tr("There is no file {path}.", path=str(path)))
    limits.check_bytes(path.stat().st_size)
    content = path.read_bytes()
    return Upload(sha256(content).hexdigest(), path.name, content)


def _chosen(source: str, scene: int | None, sweep: str | None) -> Talk:
    if os.path.isfile(source):
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            talk = read_talk(file.read(LARGEST_TALK + 1))
    elif source.endswith(".json"):
        raise InputError(tr("There is no file {path}.", path=source))
    else:
        talk = new_talk("Norm Ball Explorer", Scene(normalized(source)))
    if not 1 <= (1 if scene is None else scene) <= len(talk.scenes):
        raise InputError(tr("--scene must be from 1 to {last}.", last=len(talk.scenes)))
    scenes = talk.scenes if scene is None else talk.scenes[scene - 1 : scene]
    if sweep:
        scenes = tuple(structs.replace(each, sweep=Sweep(sweep)) for each in scenes)
    return read_talk(write_talk(new_talk(talk.title, *scenes)))
