"""The `normball` command. Heavy imports wait until the arguments have been read."""

import argparse
from collections.abc import Sequence
from importlib.metadata import version


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="normball", description="Norm Ball Explorer: see why regularization works."
    )
    parser.add_argument("--version", action="version", version=version("normball-explorer"))
    parser.add_argument(
        "--port", type=_port, metavar="N", help="the port (default: the first free one from 8501)"
    )
    parser.add_argument(
        "--host",
        metavar="H",
        help="the address to listen on (default: 127.0.0.1, this computer alone)",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args(argv)

    from explorer.ui.launch import launch

    try:
        launch(arguments.host, arguments.port, open_browser=not arguments.no_browser)
    except OSError as error:
        parser.exit(1, f"normball: cannot listen on {arguments.host or 'this computer'}: {error}\n")
    except KeyboardInterrupt:
        pass


def _port(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 65536):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 65535, not {text!r}")
    return int(text)
