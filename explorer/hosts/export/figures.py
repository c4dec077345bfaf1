"""A view's figures alone, cropped, as Save gives them. Only a PNG needs a browser."""

from base64 import b64decode
from dataclasses import replace

from explorer.hosts.export.shots import shot
from explorer.text import InputError, format_list, quoted, tr
from explorer.ui.kit.language import as_asked
from explorer.ui.kit.page import Context
from explorer.ui.paper import Choices, figure_file, labels_of
from explorer.ui.paper.contents import Contents
from explorer.ui.talks.talk import Scene


def is_flat(scene: Scene, context: Context) -> bool:
    """Whether it has figures, and none of them is a 3-D scene."""
    pictures = Contents.of(shot(scene, 0, context)).pictures
    return bool(pictures) and all(each.plot for each in pictures)


def figure(scene: Scene, kind: str, choices: Choices, png_width: int, context: Context) -> bytes:
    choices = replace(choices, kind="pdf" if kind == "pdf" else "tex" if kind == "tex" else "svg")
    with as_asked(scene.link):
        contents = Contents.of(shot(scene, 0, context))
        known = labels_of(contents, choices)
        if unknown := [label for label in choices.labels if label not in known]:
            raise InputError(
                tr(
                    "This figure has no label {label}. It has {known}.",
                    label=quoted(unknown[0]),
                    known=format_list(map(quoted, known), most=30),
                )
            )
        file = figure_file(contents, choices, context.theme)
    scenes = {each.name for each in contents.pictures if not each.plot}
    if scenes & set(choices.panels or scenes):
        raise InputError(
            tr("A 3-D scene takes none of a figure’s choices here. Use Save on its page.")
        )
    if kind == "png":
        from explorer.hosts.export.images import rasterized

        return rasterized(file.text, png_width)
    return b64decode(file.text) if file.base64 else file.text.encode()
