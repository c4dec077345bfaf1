"""`normball export`: a link or a talk file in, one whole file out."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs
from tqdm import tqdm

from explorer.hosts.export.images import Size, image
from explorer.hosts.export.offline import offline_html
from explorer.hosts.export.shots import GIF_SIZE, stops
from explorer.text import InputError
from explorer.ui.kit.page import Context
from explorer.ui.pages.registry import full_link, parse_link
from explorer.ui.talks.talk import LARGEST_TALK, Scene, Sweep, Talk, new_talk, read_talk, write_talk

KINDS = ("svg", "png", "pdf", "gif", "html")


def export(
    source: str, output: Path, size: Size | None, scene: int | None, sweep: str | None
) -> None:
    kind = output.suffix.lower().removeprefix(".")
    if kind not in KINDS:
        raise InputError(f"The output's suffix must be one of {', '.join(KINDS)}.")
    talk = _chosen(source, scene, sweep)
    if kind in ("svg", "png") and len(talk.scenes) > 1:
        raise InputError(f"{kind.upper()} holds one scene: choose it with --scene, or write a PDF.")
    if kind == "gif" and len(talk.scenes) == 1 and not talk.scenes[0].sweep:
        raise InputError("A GIF needs something to move: add a sweep, such as --sweep p=0.5.")
    frames = sum(len(stops(each, kind)) for each in talk.scenes)
    size = size or (GIF_SIZE if kind == "gif" else (1920, 1080))
    context = Context()
    if not output.parent.is_dir():
        raise InputError(f"There is no folder {output.parent}.")
    with tqdm(total=frames, desc=output.name, unit="frame") as bar:
        if kind == "html":
            content = offline_html(talk, context, bar.update).encode()
        else:
            content = image(talk, kind, size, context, bar.update)
    # Written beside its place and then moved, so that a failure leaves the old file whole.
    with TemporaryDirectory(dir=output.parent) as folder:
        draft = Path(folder, output.name)
        draft.write_bytes(content)
        os.replace(draft, output)


def _chosen(source: str, scene: int | None, sweep: str | None) -> Talk:
    if os.path.isfile(source):
        with open(source, encoding="utf-8-sig", errors="replace") as file:
            talk = read_talk(file.read(LARGEST_TALK + 1))
    elif source.endswith(".json"):
        raise InputError(f"There is no file {source}.")
    else:
        talk = new_talk("Norm Ball Explorer", Scene(full_link(*parse_link(source))))
    if not 1 <= (1 if scene is None else scene) <= len(talk.scenes):
        raise InputError(f"--scene must be from 1 to the talk's {len(talk.scenes)} scenes.")
    scenes = talk.scenes if scene is None else talk.scenes[scene - 1 : scene]
    if sweep:
        scenes = tuple(structs.replace(each, sweep=Sweep(sweep)) for each in scenes)
    return read_talk(write_talk(new_talk(talk.title, *scenes)))
