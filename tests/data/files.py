"""Small files made in memory."""

import io

import openpyxl

from explorer import read_table


def read(content, **options):
    raw = content.encode() if isinstance(content, str) else content
    return read_table(io.BytesIO(raw), **options)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def said(result):
    return " ".join(result.notes)
