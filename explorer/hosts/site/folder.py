"""Writes a site into a folder. It replaces and deletes only what an earlier run wrote there."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import msgspec

from explorer.text import InputError, tr

_RECORD = ".normball-site.json"
_NEXT = ".normball-next"


def check_folder(folder: Path) -> None:
    """What can be refused before the work of building."""
    if not folder.resolve().parent.is_dir():
        raise InputError(tr("There is no folder {path}.", path=str(folder.parent)))
    if folder.exists() and not folder.is_dir():
        raise InputError(tr("{path} is a file, and a site needs a folder.", path=str(folder)))


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    """Files appear in the order given, so a page should follow the files that it needs."""
    folder = folder.resolve()
    earlier = _written_earlier(folder)
    for path in (folder / name for name in files if name not in earlier):
        inside = (each for each in path.parents if folder in each.parents)
        blocked = next((each for each in inside if each.is_file() or each.is_symlink()), None)
        if os.path.lexists(path) or blocked:
            taken = tr(
                "The site would replace {path}, which it did not write. Move that, or choose "
                "another folder.",
                path=str(blocked or path),
            )
            raise InputError(taken)
    new = not folder.exists()
    folder.mkdir(exist_ok=True)
    try:
        # If this is cut short, the next run still knows every file as its own.
        _record(folder, earlier | set(files))
        for name, content in files.items():
            _write(folder, name, content)
    except BaseException:
        if new:
            shutil.rmtree(folder)
        raise
    for path in (folder / name for name in earlier - set(files)):
        path.unlink(missing_ok=True)
        with suppress(OSError):
            for emptied in path.parents[: len(path.relative_to(folder).parts) - 1]:
                emptied.rmdir()
    _record(folder, set(files))


def _written_earlier(folder: Path) -> set[str]:
    try:
        names = msgspec.json.decode((folder / _RECORD).read_bytes(), type=list[str])
    except FileNotFoundError:
        return set()
    except msgspec.DecodeError:
        damaged = tr(
            "{path} is damaged, so the earlier site’s files cannot be told from yours. Choose "
            "another folder.",
            path=str(folder / _RECORD),
        )
        raise InputError(damaged) from None
    return {name for name in names if folder in (folder / name).resolve().parents}


def _record(folder: Path, names: set[str]) -> None:
    _write(folder, _RECORD, json.dumps(sorted(names), indent=0).encode())


def _write(folder: Path, name: str, content: bytes) -> None:
    """The folder may be being served, so a file appears whole or not at all."""
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    try:
        (folder / _NEXT).write_bytes(content)
        (folder / _NEXT).replace(folder / name)
    finally:
        (folder / _NEXT).unlink(missing_ok=True)
