"""The slow steps that turn a file into a table. The reader loads when a file is first opened."""

import io
from dataclasses import dataclass

from explorer.data.choices import Choices, column_choices
from explorer.data.design_matrix import DesignMatrix, Selection, design_matrix
from explorer.data.examples import EXAMPLES
from explorer.data.table import Layout, Table


@dataclass(frozen=True)
class Loaded:
    table: Table
    choices: Choices

    def design(self, selection: Selection) -> DesignMatrix:
        return design_matrix(self.table, self.choices, selection)


def load_example(name: str) -> Loaded:
    table = EXAMPLES[name].load()
    return Loaded(table, column_choices(table))


def read_file(content: bytes, layout: Layout) -> Table:
    from explorer.data.reader.reading import read

    return read(io.BytesIO(content), layout)


def load_file(content: bytes, layout: Layout) -> Loaded:
    table = read_file(content, layout)
    return Loaded(table, column_choices(table))


def file_menus(content: bytes, header_row: int | None) -> tuple[tuple[str, ...], dict[str, str]]:
    """A workbook's sheets, or a text file's header in each encoding, even if it has no table."""
    from explorer.data.reader import encodings, workbook

    if workbook.is_workbook(content):
        return workbook.sheet_names(content), {}
    return (), encodings.previews(content, header_row)
