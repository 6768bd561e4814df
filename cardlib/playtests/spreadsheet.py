"""Spreadsheets in and out: a file as numbered rows of text, and a table as a safe CSV file.

Refusals are worded to follow "Cannot read class.csv:".
"""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree import ElementTree

import pandas as pd

from cardlib.errors import BadInput
from cardlib.playtests.cells import game_key
from cardlib.playtests.headings import headings

MOST_ROWS, MOST_COLUMNS, MOST_FILES = 10_000, 200, 200
MOST_UNPACKED_BYTES = 20_000_000
SEPARATORS = ",;\t|"
HOW_TO_EXPORT = (
    "In Numbers, choose File, Export To, CSV. In Google Sheets, choose File, Download, CSV"
)

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_TOO_BIG = f"it is over the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns"
_NOT_OURS = f"it is not a CSV, TSV, XLSX, XLS or ODS file. {HOW_TO_EXPORT}"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Merge = tuple[tuple[int, int], tuple[int, int]]  # the first and last cell, as (row, column)


class Sheet(NamedTuple):
    name: str  # empty for a text file
    rows: list[tuple[int, list[str]]]  # the line that each begins on, from 1, and its cells
    encoding: str = "utf-8"
    is_hidden: bool = False


def csv_bytes(table: pd.DataFrame) -> bytes:
    """For any spreadsheet program. An apostrophe keeps text such as =1+1 from being run."""
    safe = table.astype(object).map(_as_text).rename(columns=_as_text)
    return str(safe.to_csv(index=False, lineterminator="\r\n")).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unzipped(data: bytes) -> dict[str, bytes]:
    """The parts of a ZIP file or a workbook, which is one too. Any other file has none."""
    if not data.startswith(_ZIP):
        return {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if not part.is_dir()]
            if sum(part.file_size for part in parts) <= MOST_UNPACKED_BYTES:
                return {part.filename: archive.read(part) for part in parts}
    except Exception:  # each kind of packing has its own kinds of error
        raise BadInput("it is damaged or locked") from None
    raise BadInput(f"it unpacks to over the limit of {MOST_UNPACKED_BYTES // 10**6} MB")


def files_in(data: bytes) -> dict[str, bytes]:
    """The files that somebody, or a form, has zipped. A workbook's parts are not such files."""
    parts = unzipped(data)
    if any(re.search(r"^xl/|^content\.xml$|\.iwa$|^\[Content_Types", name) for name in parts):
        return {}
    if len(parts) > MOST_FILES:
        raise BadInput(f"it holds over the limit of {MOST_FILES} files")
    return {name: part for name, part in parts.items() if not re.search(r"(^|/)\.", name)}


def sheets(data: bytes) -> list[Sheet]:
    return _workbook(data) if data.startswith((_ZIP, _XLS)) else [_text(data)]


def _text(data: bytes) -> Sheet:
    from bs4 import UnicodeDammit

    if not data.strip():
        raise BadInput("it is empty")
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text or text.startswith("%PDF"):
        raise BadInput(_NOT_OURS)
    lines = io.StringIO(text.rstrip(), newline=None).readlines()
    if len(lines) > MOST_ROWS:
        raise BadInput(_TOO_BIG)
    fitting = (mark for mark in SEPARATORS if any(headings(r) for _, r in records(lines, mark)))
    return Sheet("", list(records(lines, next(fitting, ","))), str(decoded.original_encoding))


def records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """A stray quote mark, or one that means "ditto", must not swallow what comes after it."""
    start = width = 0
    while start < len(lines):
        rest = lines[start : start + 50]
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = [], 1
        unquoted = [line.rstrip("\n").split(separator) for line in rest[:used]]
        took_rows = used > 1 and sum(len(r) == width or any(map(game_key, r)) for r in unquoted) > 1
        took_cells = '"' in unquoted[0] and len(cells) < width == len(unquoted[0])
        if not cells or took_rows or took_cells:
            cells, used = unquoted[0], 1
        if any(cells[MOST_COLUMNS:]):
            raise BadInput(_TOO_BIG)
        width = width or len(headings(cells[:MOST_COLUMNS]))
        yield start + 1, cells[:MOST_COLUMNS]
        start += used


def _workbook(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts, found = unzipped(data), []
    if parts and not any(name.startswith(("xl/", "content.xml")) for name in parts):
        raise BadInput(_NOT_OURS)
    try:
        # calamine makes room for every cell up to the last, which may be a million rows down.
        for part in parts.values():
            for column, row in re.findall(rb'[<:]c r="([A-Z]+)(\d+)"[^<>/]*>', part):
                if int(row) > MOST_ROWS or (len(column), column) > (2, b"GR"):  # the 200th
                    raise BadInput(f"{_TOO_BIG}, at cell {column.decode()}{row.decode()}")
        in_ods = _ods_merges(parts.get("content.xml", b"<none/>"))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                found.append(Sheet(about.name, [], is_hidden=True))
            elif about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name)
                down, across = sheet.end or (0, 0)
                if down + sum(len(s.rows) for s in found) >= MOST_ROWS or across >= MOST_COLUMNS:
                    raise BadInput(_TOO_BIG)
                merges = sheet.merged_cell_ranges or in_ods.get(about.name, [])
                found.append(Sheet(about.name, _unmerged(sheet.to_python(False), merges)))
    except BadInput:
        raise
    except Exception:  # each layer of a workbook has its own kinds of error
        raise BadInput("it is damaged, locked, or not a workbook") from None
    return found


def _unmerged(values: list[list[Any]], merges: list[Merge]) -> list[tuple[int, list[str]]]:
    """A cell merged down a column belongs to each row that has anything of its own."""
    rows = [[re.sub(r"^(-?\d+)\.0$", r"\1", str(value)) for value in row] for row in values]
    for (top, column), (bottom, _) in merges:
        for row in rows[top + 1 : bottom + 1]:
            if any(row) and column < len(row):
                row[column] = rows[top][column]
    return list(enumerate(rows, 1))


def _ods_merges(content: bytes) -> dict[str, list[Merge]]:
    """calamine reports no merged cells in an ODS file, nor its size until it is in memory."""
    merges: dict[str, list[Merge]] = {}
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table"):
        top, found = 0, merges.setdefault(table.get(f"{_ODS}name", ""), [])
        for row in table.iter(f"{_ODS}table-row"):
            left, below = 0, top + int(row.get(f"{_ODS}number-rows-repeated", 1))
            for cell in row:
                if span := int(cell.get(f"{_ODS}number-rows-spanned", 0)):
                    found.append(((top, left), (top + span - 1, left)))
                left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
                is_filled = any(name.endswith("value-type") for name in cell.attrib)
                if is_filled and (below > MOST_ROWS or left > MOST_COLUMNS):
                    raise BadInput(_TOO_BIG)
            top = below
    return merges
