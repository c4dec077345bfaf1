"""The slow steps that turn a file into a table. The reader loads when a file is first opened."""

import io

from explorer.data.choices import Choices
from explorer.data.doubts import Answers
from explorer.data.examples import EXAMPLES
from explorer.data.table import Layout, Table


def load_example(name: str, answers: Answers) -> Choices:
    return Choices.of(EXAMPLES[name].load(), answers)


def read_file(content: bytes, layout: Layout) -> Table:
    from explorer.data.reader.reading import read

    return read(io.BytesIO(content), layout)


def load_file(content: bytes, layout: Layout) -> Choices:
    return Choices.of(read_file(content, layout), layout.answers)


def file_menus(content: bytes, header_row: int | None) -> tuple[tuple[str, ...], dict[str, str]]:
    """A workbook's sheets, or a text file's header in each encoding, even if it has no table."""
    from explorer.data.reader import encodings, workbook

    if workbook.is_workbook(content):
        return workbook.sheet_names(content), {}
    return (), encodings.previews(content, header_row)
