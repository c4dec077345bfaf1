"""The file that a student hands in, and the folders and zips that such files come in.

`web/course/homework.js` writes the file. Every later release must read it.
"""

import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import Annotated
from zipfile import BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from explorer.text import InputError, quoted, tr
from explorer.ui.pages.learn.course import places
from explorer.ui.pages.learn.view import LONGEST_ID, LONGEST_TITLE

try:
    from lzma import LZMAError
except ImportError:
    # Python may be built without it. zipfile then refuses such a file with a RuntimeError.
    LZMAError = RuntimeError  # type: ignore[assignment, misc]

FORMAT, VERSION = "normball-homework", 1
LARGEST_FILE, LARGEST_ZIP, MOST_FILES = 500_000, 200_000_000, 20_000
_MOST_TRIES = 50
# A file's name, and its content or why that cannot be had.
Named = tuple[str, bytes | InputError]
_Short = Annotated[str, Meta(max_length=200)]


class Assignment(Struct, frozen=True):
    exercises: Annotated[tuple[str, ...], Meta(min_length=1)]
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)] = ""


class HandedIn(Struct, frozen=True):
    """It holds no verdict, and any other field in it is ignored."""

    assignment: Assignment
    student: Annotated[str, Meta(max_length=LONGEST_ID, pattern=r"\S")]
    # By exercise, each answer that was checked, up to the first right one.
    answers: dict[str, Annotated[tuple[dict[_Short, str], ...], Meta(max_length=_MOST_TRIES)]]
    # When it was saved, in UTC, as ISO 8601 writes it. Then the release that drew its numbers.
    saved: _Short = ""
    release: _Short = ""


class _Header(Struct):
    format: object = None
    version: object = None


def read_handed_in(content: bytes) -> HandedIn:
    text = content.decode("utf-8-sig", errors="replace")
    foreign = InputError(tr("It is not a file of answers from this explorer."))
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise foreign
        if not isinstance(header.version, int):
            raise foreign
        if header.version != VERSION:
            raise InputError(tr("It comes from a newer release. Upgrade the explorer to mark it."))
        handed = msgspec.json.decode(text, type=HandedIn)
    except (msgspec.DecodeError, RecursionError) as error:
        damaged = InputError(tr("It is damaged: {cause}.", cause=str(error)))
        raise (damaged if FORMAT in text else foreign) from None
    listed = handed.assignment.exercises
    for name in listed:
        if name not in places() or listed.count(name) > 1:
            raise InputError(tr("Its exercise {name} is unknown or repeated.", name=quoted(name)))
    return handed


def files_in(path: Path) -> Iterator[Named]:
    """Every file in a folder, however deep, or one file alone."""
    paths = sorted(each for each in path.rglob("*") if each.is_file()) if path.is_dir() else [path]
    for each in paths:
        name = each.relative_to(path).as_posix() if path.is_dir() else each.name
        try:
            with each.open("rb") as file:
                yield name, file.read(min(each.stat().st_size, _limit(name)) + 1)
        except OSError as error:
            yield name, InputError(tr("It cannot be read: {cause}.", cause=error.strerror or ""))


def files_dropped(bundle: bytes) -> Iterator[Named]:
    """The browser joins dropped files, after one line of JSON that has each one's name and size."""
    stream = BytesIO(bundle)
    try:
        listed = msgspec.json.decode(stream.readline(), type=list[tuple[str, int]])
    except msgspec.DecodeError:
        raise InputError(tr("Choose the handed-in files again.")) from None
    return ((name, stream.read(max(size, 0))) for name, size in listed)


def unpacked(files: Iterable[Named]) -> Iterator[Named]:
    """With each zip replaced by its files, and without the hidden ones that systems add."""
    size = 0
    for count, (name, content) in enumerate(_unpacked(files, depth=2), 1):
        size += len(content) if isinstance(content, bytes) else LARGEST_FILE // 50
        if count > MOST_FILES or size > LARGEST_ZIP:
            raise _too_many()
        yield name, content


def _too_many() -> InputError:
    return InputError(
        tr(
            "At most {files} files, of {size} MB in all, can be marked at once.",
            files=f"{MOST_FILES:,}",
            size=LARGEST_ZIP // 10**6,
        )
    )


def _unpacked(files: Iterable[Named], depth: int) -> Iterator[Named]:
    """A platform's zip may hold a student's own, which makes a depth of two."""
    for name, content in files:
        parts = (part for part in PurePosixPath(name).parts if part != "..")
        if any(part.startswith((".", "__MACOSX")) for part in parts):
            continue
        if isinstance(content, bytes) and len(content) > _limit(name):
            yield name, InputError(tr("It is too large to be a file of answers."))
        elif isinstance(content, bytes) and depth and _is_zip(name):
            yield from _unpacked(_members(name, content), depth - 1)
        else:
            yield name, content


def _members(name: str, content: bytes) -> Iterator[Named]:
    # zipfile reports a password as a RuntimeError, and a wrong offset as a ValueError.
    faults = (BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError)
    try:
        archive = ZipFile(BytesIO(content))
    except faults as error:
        yield name, InputError(tr("It is damaged: {cause}.", cause=str(error)))
        return
    members = archive.infolist()
    size = sum(each.file_size for each in members if each.file_size <= _limit(each.filename))
    if len(members) > MOST_FILES or size > LARGEST_ZIP:
        # One student's zip must not use up the whole class's allowance.
        yield name, _too_many()
        return
    for member in members:
        if member.filename.endswith("/"):
            continue
        inside = f"{name}/{member.filename}"
        try:
            with archive.open(member) as file:
                yield inside, file.read(min(member.file_size, _limit(inside)) + 1)
        except faults as error:
            yield inside, InputError(tr("It cannot be read: {cause}.", cause=str(error)))


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _limit(name: str) -> int:
    return LARGEST_ZIP if _is_zip(name) else LARGEST_FILE
