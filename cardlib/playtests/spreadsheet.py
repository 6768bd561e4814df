"""Spreadsheets in and out: a file as numbered rows of text, and a table as a safe CSV file."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from cardlib.errors import BadInput

MOST_ROWS, MOST_COLUMNS = 10_000, 200
MOST_UNPACKED_BYTES = 20_000_000

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_TOO_BIG = f"it is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns"


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[tuple[int, list[str]]]  # the line that each begins on, from 1, and its cells
    encoding: str = "utf-8"


def csv_bytes(table: pd.DataFrame) -> bytes:
    """For any spreadsheet program. An apostrophe keeps text such as =1+1 from being run."""
    safe = table.astype(object).map(_as_text).rename(columns=_as_text)
    return str(safe.to_csv(index=False, lineterminator="\r\n")).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def sheets(data: bytes) -> list[Sheet]:
    """Refusals are worded to follow "Cannot read class.csv:"."""
    return _workbook(data) if data.startswith(_WORKBOOK_MARKS) else [_text(data)]


def _text(data: bytes) -> Sheet:
    from bs4 import UnicodeDammit

    try:
        from clevercsv import Sniffer
    except ImportError:  # start.py carries on without it on a Python that it is not built for
        raise BadInput("clevercsv is not installed, so save it as an XLSX workbook") from None

    if not data.strip():
        raise BadInput("it is empty")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise BadInput("it is not CSV, TSV or XLSX")
    lines = io.StringIO(text.rstrip(), newline=None).readlines()
    if len(lines) > MOST_ROWS:
        raise BadInput(_TOO_BIG)
    dialect = Sniffer().sniff("".join(lines[:60])[:20_000], delimiters=[",", ";", "\t", "|"])
    if not dialect or not dialect.delimiter:
        raise BadInput("it has no columns that commas, semicolons or tabs keep apart")
    return Sheet("", list(_records(lines, dialect.delimiter)), str(decoded.original_encoding))


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    start = 0
    while start < len(lines):
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:  # a stray quote mark must not swallow the rows after it
            cells, used = lines[start].rstrip("\n").split(separator), 1
        if any(cells[MOST_COLUMNS:]):
            raise BadInput(_TOO_BIG)
        yield start + 1, cells[:MOST_COLUMNS]
        start += used


def _workbook(data: bytes) -> list[Sheet]:
    try:
        _check_unpacked_size(data)
        tables = pd.read_excel(
            io.BytesIO(data), None, engine="calamine", header=None, dtype=object, na_filter=False
        )
    except BadInput:
        raise
    except Exception:  # each layer of a workbook has its own kinds of error
        raise BadInput("it is damaged, locked, or not an XLSX workbook") from None
    if sum(map(len, tables.values())) > MOST_ROWS:
        raise BadInput(_TOO_BIG)
    return [
        Sheet(name, list(enumerate(table.map(str).to_numpy().tolist(), 1)))
        for name, table in tables.items()
    ]


def _check_unpacked_size(data: bytes) -> None:
    """A small workbook can unpack to gigabytes, or hold one stray cell a million rows down."""
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        if sum(part.file_size for part in book.infolist()) > MOST_UNPACKED_BYTES:
            raise BadInput(f"it unpacks to over the limit of {MOST_UNPACKED_BYTES // 10**6} MB")
        book.getinfo("xl/workbook.xml")
        for name in book.namelist():
            filled = re.findall(rb'[<:]c r="([A-Z]+)(\d+)"[^<>/]*>', book.read(name))
            for column, row in filled:
                if int(row) > MOST_ROWS or (len(column), column) > (2, b"GR"):  # the 200th
                    raise BadInput(f"{_TOO_BIG}, at cell {column.decode()}{row.decode()}")
