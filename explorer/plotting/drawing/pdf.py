"""A drawing as a one-page PDF of vectors and real text, in embedded TrueType fonts.

The PDF libraries are too large for the static site, and this needs few of the format's parts.
Characters that the fonts lack are set in STSong-Light, a standard font that PDF readers supply.
"""

import re
import struct
import zlib
from base64 import b64decode
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from explorer.plotting.drawing.layout import POINTS_A_PIXEL
from explorer.plotting.drawing.plot import Paint
from explorer.plotting.drawing.shapes import Drawing, Path, Picture, Text
from explorer.plotting.drawing.words import font_file, glyph

_METRICS = "/FontBBox [-200 -300 1600 1000] /ItalicAngle 0 /Ascent 900 /Descent -250 /CapHeight 660"


def pdf(drawing: Drawing, *, paper: bool = True) -> bytes:
    """It is as large as the drawing's ink. Without `paper` its background is clear."""
    bounds, scale, file = drawing.bounds, POINTS_A_PIXEL, _File()
    steps = [f"{_numbers(scale, 0, 0, -scale, -bounds.left * scale, bounds.bottom * scale)} cm 1 j"]
    if paper:
        steps.append(f"{_colour(drawing.theme.paper)} rg {_numbers(*bounds)} re f")
    for shape in drawing.shapes:
        if isinstance(shape, Path):
            steps += ["q", *_path(shape, file), "Q"]
        else:
            steps += [
                "q",
                *(_text(shape, file) if isinstance(shape, Text) else _image(shape, file)),
                "Q",
            ]
    return file.written("\n".join(steps), bounds.width * scale, bounds.height * scale)


class _File:
    """The numbered objects, and the resources that the page's content names."""

    def __init__(self) -> None:
        self._objects: list[bytes] = []
        self._opacities: dict[str, str] = {}
        self._images: dict[str, str] = {}
        self._characters: dict[str, set[str]] = {}

    def add(self, entries: str, stream: bytes | None = None, *, deflated: bool = False) -> str:
        """A dictionary, with its stream if it has one. Returns the reference to it."""
        if stream is None:
            self._objects.append(f"<<{entries}>>".encode())
        else:
            stream = stream if deflated else zlib.compress(stream)
            head = f"<<{entries} /Filter /FlateDecode /Length {len(stream)}>>\nstream\n"
            self._objects.append(head.encode() + stream + b"\nendstream")
        return f"{len(self._objects)} 0 R"

    def opacity(self, fill: float, stroke: float) -> str:
        state = f"<</ca {_numbers(fill)} /CA {_numbers(stroke)}>>"
        return self._opacities.setdefault(state, f"/G{len(self._opacities)}")

    def image(self, entries: str, stream: bytes) -> str:
        return self._images.setdefault(
            self.add(entries, stream, deflated=True), f"/I{len(self._images)}"
        )

    def font(self, name: str, text: str) -> str:
        self._characters.setdefault(name, set()).update(text)
        return f"/{name}"

    def written(self, content: str, width: float, height: float) -> bytes:
        fonts = {self._font(name, used): f"/{name}" for name, used in self._characters.items()}
        kinds = {"ExtGState": self._opacities, "XObject": self._images, "Font": fonts}
        resources = " ".join(
            f"/{kind} <<{' '.join(f'{name} {value}' for value, name in named.items())}>>"
            for kind, named in kinds.items()
        )
        contents = self.add("", content.encode())
        page = self.add(
            f"/Type /Page /Parent {len(self._objects) + 2} 0 R /Contents {contents} "
            f"/MediaBox [0 0 {_numbers(width, height)}] /Resources <<{resources}>>"
        )
        root = self.add(
            f"/Type /Catalog /Pages {self.add(f'/Type /Pages /Kids [{page}] /Count 1')}"
        )
        body, index = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", ["0000000000 65535 f "]
        for number, each in enumerate(self._objects, 1):
            index.append(f"{len(body):010} 00000 n ")
            body += b"%d 0 obj\n%s\nendobj\n" % (number, each)
        trailer = f"trailer\n<</Size {len(index)} /Root {root}>>\nstartxref\n{len(body)}\n%%EOF\n"
        return body + "\n".join(["xref", f"0 {len(index)}", *index, trailer]).encode()

    def _font(self, name: str, characters: set[str]) -> str:
        if name == "Chinese":
            base, kind, encoding = "STSong-Light", "CIDFontType0", "/UniGB-UTF16-H"
            descriptor, glyphs, order = "", "", "(GB1) /Supplement 4"
        else:
            path = font_file(bold := name == "Bold")
            base, kind, order = path.stem, "CIDFontType2", "(Identity) /Supplement 0"
            used = sorted((*glyph(each, bold), each) for each in characters)
            program = path.read_bytes()
            descriptor = f"/FontFile2 {self.add(f'/Length1 {len(program)}', program)}"
            widths = " ".join(f"{number} [{1000 * ems:.0f}]" for number, ems, _ in used)
            glyphs = f"/CIDToGIDMap /Identity /W [{widths}]"
            meanings = self.add("", _to_unicode([(number, each) for number, _, each in used]))
            encoding = f"/Identity-H /ToUnicode {meanings}"
        described = self.add(
            f"/Type /FontDescriptor /FontName /{base} /Flags 4 {_METRICS} /StemV 80 {descriptor}"
        )
        descendant = self.add(
            f"/Type /Font /Subtype /{kind} /BaseFont /{base} /FontDescriptor {described} {glyphs} "
            f"/CIDSystemInfo <</Registry (Adobe) /Ordering {order}>>"
        )
        return self.add(
            f"/Type /Font /Subtype /Type0 /BaseFont /{base} /Encoding {encoding} "
            f"/DescendantFonts [{descendant}]"
        )


def _to_unicode(used: list[tuple[int, str]]) -> bytes:
    """The CMap by which a reader can search and copy the text."""
    pairs = "\n".join(
        f"1 beginbfchar <{number:04x}> <{character.encode('utf-16-be').hex()}> endbfchar"
        for number, character in used
    )
    return (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Unicode def "
        f"/CMapType 2 def 1 begincodespacerange <0000> <ffff> endcodespacerange\n{pairs}\n"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    ).encode()


def _numbers(*values: float) -> str:
    """PDF has no exponents."""
    return " ".join(f"{value:.4f}".rstrip("0").rstrip(".") for value in values)


def _colour(colour: str) -> str:
    return _numbers(*(channel / 255 for channel in bytes.fromhex(colour[1:])))


def _paints(fill: Paint, stroke: Paint, file: _File) -> str:
    opacity = file.opacity(fill.opacity, stroke.opacity)
    return f"{_colour(fill.colour)} rg {_colour(stroke.colour)} RG {opacity} gs"


def _path(path: Path, file: _File) -> Iterator[str]:
    if path.clip:
        yield f"{_numbers(*path.clip)} re W n"
    if path.matrix:
        yield f"{_numbers(*path.matrix)} cm"
    yield f"{_paints(path.fill, path.stroke, file)} {_numbers(path.width)} w"
    yield f"[{_numbers(*path.dash)}] 0 d"
    outline = "\n".join(_segments(path.data))
    # Readers disagree on one operator that both fills and strokes in see-through colours.
    if path.fill.opacity:
        yield f"{outline} f"
    if path.width and path.stroke.opacity:
        yield f"{outline} S"


def _segments(data: str) -> Iterator[str]:
    """SVG's path data as PDF's operators."""
    pen = np.zeros(2)
    for command, given in re.findall(r"([MLCQZmlc])([^MLCQZmlc]*)", data):
        if command == "Z":
            yield "h"
            continue
        count = {"C": 3, "Q": 2}.get(command.upper(), 1)
        for points in np.array(given.split(), dtype=float).reshape(-1, count, 2):
            points = points + pen if command.islower() else points
            if command == "Q":
                handles = (np.array([pen, points[1]]) + 2 * points[0]) / 3
                points = np.vstack([handles, points[1]])
            pen = points[-1]
            yield f"{_numbers(*points.flat)} {'c' if count > 1 else command.lower()}"


def _text(text: Text, file: _File) -> Iterator[str]:
    runs = []
    for known, characters in groupby(text.text, lambda each: glyph(each, text.bold)[0] > 0):
        run = "".join(characters)
        font = file.font(("Bold" if text.bold else "Regular") if known else "Chinese", run)
        numbers = "".join(f"{glyph(each, text.bold)[0]:04x}" for each in run)
        codes = numbers if known else run.encode("utf-16-be").hex()
        runs.append(f"{font} {_numbers(text.size)} Tf <{codes}> Tj")
    written = f"1 0 0 -1 0 0 Tm {' '.join(runs)}"
    yield f"{_numbers(*text.matrix)} cm"
    yield _paints(Paint(text.colour), Paint(text.halo or text.colour, 0.7), file)
    if text.halo:
        # An empty ActualText keeps the outline from being copied as the same words again.
        yield f"/Span <</ActualText ()>> BDC 4 w BT 1 Tr {written} ET EMC"
    yield f"BT 0 Tr {written} ET"


def _image(picture: Picture, file: _File) -> Iterator[str]:
    """A PNG of 8-bit grey or RGB. PDF reads its compressed rows as they are."""
    png, chunks = b64decode(picture.source.partition(",")[2])[8:], dict[bytes, bytes]()
    while png:
        length, name = struct.unpack(">I4s", png[:8])
        chunks[name], png = chunks.get(name, b"") + png[8 : 8 + length], png[12 + length :]
    columns, rows, _, kind = struct.unpack(">2I2B", chunks[b"IHDR"][:10])
    space, colours = {0: ("Gray", 1), 2: ("RGB", 3)}[kind]
    entries = (
        f"/Subtype /Image /Width {columns} /Height {rows} /ColorSpace /Device{space} "
        f"/BitsPerComponent 8 /DecodeParms <</Predictor 15 /Colors {colours} /Columns {columns}>>"
    )
    box = picture.box
    matrix = _numbers(box.width, 0, 0, -box.height, box.left, box.bottom)
    yield f"{matrix} cm {file.image(entries, chunks[b'IDAT'])} Do"
