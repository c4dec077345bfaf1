"""The `normball` command. Heavy imports wait until the arguments have been read."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from explorer.text import InputError, tr
from explorer.version import VERSION

_FIGURE_CHOICES = (
    *("panels", "titles", "numbers", "formula", "caption"),
    *("labels", "grey", "transparent", "width"),
)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="normball", description=tr("Norm Ball Explorer: see why regularization works.")
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=tr("the port (default: the first free one from 8501)"),
    )
    parser.add_argument(
        "--host",
        metavar="H",
        help=tr("the address to listen on (default: 127.0.0.1, this computer alone)"),
    )
    parser.add_argument("--no-browser", action="store_true", help=tr("do not open a browser"))
    commands = parser.add_subparsers(dest="command", metavar="[export | site | mark]")
    exporting = commands.add_parser(
        "export",
        help=tr("write a view or a talk to a file"),
        description=tr("Write a view or a talk to a file. It needs no running server."),
    )
    exporting.add_argument(
        "source", metavar="LINK_OR_TALK", help=tr("a page's link, or a talk file")
    )
    exporting.add_argument(
        "-o",
        dest="output",
        type=Path,
        required=True,
        metavar="FILE",
        help=tr(".pdf, .tex, .svg, .png, .gif or .html"),
    )
    exporting.add_argument(
        "--size",
        type=_size,
        metavar="WxH",
        help=tr("in pixels (default: 1920x1080; a GIF, 960x540)"),
    )
    exporting.add_argument("--scene", type=int, metavar="N", help=tr("only this scene of a talk"))
    exporting.add_argument(
        "--sweep", metavar="TO", help=tr("where settings move to, such as p=0.5")
    )
    exporting.add_argument(
        "--at",
        type=float,
        metavar="SHARE",
        help=tr("where in its sweep a PNG or an SVG is taken, from 0 to 1 (default: 0, the start)"),
    )
    exporting.add_argument(
        "--data",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=tr("the table that a scene needs; repeat it for several"),
    )
    exporting.add_argument(
        "--live", action="store_true", help=tr("put Python in the HTML, so that it can be dragged")
    )
    _add_figure_choices(exporting)
    commands.add_parser(
        "site",
        help=tr("write the explorer as a static site"),
        description=tr("Write the explorer as plain files for any static host. It needs Node.js."),
    ).add_argument("folder", type=Path, metavar="FOLDER", help=tr("where the site goes"))
    marking = commands.add_parser(
        "mark",
        help=tr("mark the homework that students have handed in"),
        description=tr("Mark handed-in homework, and write a row for each student."),
    )
    marking.add_argument(
        "folder", type=Path, metavar="FOLDER", help=tr("the handed-in files, or a zip of them")
    )
    marking.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FILE", help=tr("a .csv file")
    )
    arguments = parser.parse_args(argv)

    if arguments.command:
        try:
            {"site": _site, "export": _export, "mark": _mark}[arguments.command](arguments)
        except (InputError, OSError) as error:
            parser.exit(1, f"normball {arguments.command}: {error}\n")
        return

    from explorer.hosts.server.launch import launch

    try:
        launch(arguments.host, arguments.port, open_browser=not arguments.no_browser)
    except OSError as error:
        host = arguments.host or tr("this computer")
        reason = tr("cannot listen on {host}: {cause}", host=host, cause=str(error))
        parser.exit(1, f"normball: {reason}\n")
    except KeyboardInterrupt:
        pass


def _add_figure_choices(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(
        tr("a figure for a paper"),
        tr("Any of these writes the view’s figures alone, cropped, as .pdf and .tex do."),
        argument_default=argparse.SUPPRESS,
    ).add_argument
    panels = tr("the figures to show, by name, such as ridge,lasso (default: all)")
    add("--panels", type=lambda text: text.split(","), metavar="A,B", help=panels)
    add(
        "--no-titles",
        dest="titles",
        action="store_false",
        help=tr("leave out titles and the caption"),
    )
    add(
        "--no-numbers",
        dest="numbers",
        action="store_false",
        help=tr("leave out ticks and the readout"),
    )
    add("--no-formula", dest="formula", action="store_false", help=tr("leave out the formula"))
    add("--caption", metavar="TEXT", help=tr("the words under the figure (default: the headline)"))
    retyped = tr("retype a label; repeat it for several")
    add("--label", dest="labels", nargs=2, action="append", metavar=("OLD", "NEW"), help=retyped)
    add("--grey", action="store_true", help=tr("in greys, for print"))
    add("--transparent", action="store_true", help=tr("with no background"))
    add(
        "--width",
        type=float,
        metavar="CM",
        help=tr("from 5 to 40, with type of 8 pt (default: 11)"),
    )


def _export(arguments: argparse.Namespace) -> None:
    from explorer.hosts.export.command import export

    options = {
        name: getattr(arguments, name) for name in ("size", "scene", "sweep", "at", "data", "live")
    }
    chosen = {name: value for name, value in vars(arguments).items() if name in _FIGURE_CHOICES}
    if "labels" in chosen:
        chosen["labels"] = dict(chosen["labels"])
    export(arguments.source, arguments.output, **options, chosen=chosen)


def _site(arguments: argparse.Namespace) -> None:
    from explorer.hosts.site.build import build_site

    build_site(arguments.folder)
    done = tr(
        "The site is in {folder}. Try it with: python -m http.server --directory {folder}",
        folder=str(arguments.folder),
    )
    print(done)


def _mark(arguments: argparse.Namespace) -> None:
    from explorer.hosts.marking import mark_folder

    mark_folder(arguments.folder, arguments.output)


def _size(text: str) -> tuple[int, int]:
    width, _, height = text.lower().partition("x")
    if width.isdecimal() and height.isdecimal():
        size = int(width), int(height)
        if all(200 <= side <= 8000 for side in size) and 0.3 <= size[1] / size[0] <= 2:
            return size
    raise argparse.ArgumentTypeError(
        tr(
            "must be like 1280x720: each side from 200 to 8000, and the height from 0.3 to 2 times "
            "the width, not {given}",
            given=repr(text),
        )
    )


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(
            tr("must be a whole number from 1 to 65535, not {given}", given=repr(text))
        )
    return int(text)
