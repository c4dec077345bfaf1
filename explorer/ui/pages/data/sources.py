"""Where the data come from: an example, a file, or pasted cells."""

from dataclasses import replace

from explorer.data.examples import EXAMPLES
from explorer.data.names import distinct
from explorer.data.table import AmbiguousNumberError
from explorer.text import InputError, sentences, tr, truncate
from explorer.ui.kit import controls
from explorer.ui.kit.blocks import Block, aside, box, tag
from explorer.ui.kit.host import Host
from explorer.ui.pages.data.analysis import Analysis
from explorer.ui.pages.data.view import PASTED, DataView
from explorer.ui.pages.data.waiting import Waiting


def opened(view: DataView, control: str, text: str, host: Host) -> DataView:
    """The view after a file is opened. `text` is its name and, on a second line, its digest."""
    name, digest = text.rsplit("\n", 1) if "\n" in text else (text, "")
    upload = host.held(name, view.read("digest", digest))
    digest = upload.digest if upload else digest
    return view.on_file(name, digest) if control == "file" else view.predicting(name, digest)


def is_unreadable(analysis: Analysis) -> bool:
    """Whether the open file has been refused as it came, and no question would mend it."""
    view = analysis.view
    try:
        return not analysis.loaded
    except (Waiting, AmbiguousNumberError):
        return False
    except InputError:
        return bool(analysis.context.host.held(view.file, view.digest)) and not view.undo


def with_digests(view: DataView, host: Host) -> DataView:
    """A link that has only a file's name is tied to the content that it is first used with."""
    if view.file and not view.digest and (upload := host.held(view.file, "")):
        view = replace(view, digest=upload.digest)
    if view.newdata and not view.newdigest and (upload := host.held(view.newdata, "")):
        view = replace(view, newdigest=upload.digest)
    return view


def about_files(host: Host) -> str:
    formats = tr("CSV, TSV, text or Excel, of up to {limit} MB.", limit=host.most_bytes / 1e6)
    return sentences(formats, host.keeping)


def openers(label: str, name: str, host: Host) -> list[Block]:
    """A button for a file, and a box to paste cells into."""
    paste = tag(
        "input",
        "paste",
        type="text",
        value="",
        placeholder=tr("Paste cells"),
        aria_label=tr("Paste cells"),
        title=tr("Copy cells in a spreadsheet, with their column names, and paste them here."),
        inputmode="none",
        autocomplete="off",
        data_paste=name,
        data_file=PASTED,
    )
    return [controls.file_button(label, name, host.most_bytes, title=about_files(host)), paste]


def source_bar(view: DataView, host: Host) -> Block:
    """A menu of the examples and of the files that were open, and the ways to open another."""
    current = [view] if view.data == "upload" and view.file else []
    files = current + [each for each in view.earlier_views() if host.held(each.file, each.digest)]
    labels = distinct(truncate(each.file, 28) for each in files)
    items = [
        controls.chip(label, "file", f"{each.file}\n{each.digest}", each is view)
        for label, each in zip(labels, files, strict=True)
    ]
    items += [
        controls.chip(example.label, "data", name, name == view.data)
        for name, example in EXAMPLES.items()
    ]
    shown = EXAMPLES[view.data].label if view.data in EXAMPLES else truncate(view.file, 16)
    menu = controls.menu(tr("Data: {name}", name=shown), *items, aside(about_files(host)))
    return box(
        "sources",
        menu,
        *openers(tr("Open a file…"), "file", host),
        role="group",
        aria_label=tr("Data"),
    )
