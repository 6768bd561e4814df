"""Small files that would fill the memory are refused. Each is read by a Python with a cap on it."""

import io
import subprocess
import sys
import zipfile

import pytest

from tests.playtests.workbooks import open_document, workbook, zipped

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap"),
]

READ = """
import resource, sys
from cardlib import read_playtests
from cardlib.lessons import collect

resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
read = collect if sys.argv[1].endswith("html") else read_playtests
try:
    print(*read(sys.argv[1]).problems.reason)
except ValueError as refusal:
    print(refusal)
"""
LONG = "x" * 32_000


def with_sheet(rows):
    with zipfile.ZipFile(io.BytesIO(workbook([["game"]]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/worksheets/1.xml"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(parts | {"xl/sharedStrings.xml": f"<sst><si><t>{LONG}</t></si></sst>"})


def nested(opening, closing):
    inside = f"{opening * 2_400}{'x' * 800_000}{closing * 2_400}"
    page = f'<main data-cardlib-hand-in="2" data-lesson="7"><section data-key="a">{inside}'
    return f"{page}</section></main>".encode()


NEAR = '<row r="1"><c r="A1"><v>1</v></c></row>'
FILES = {
    "one-long-text.xlsx": lambda: with_sheet(
        f"""<row>{'<c t="s"><v>0</v></c>' * 10}</row>""" * 5_000
    ),
    "far-cell.xlsx": lambda: with_sheet(f'{NEAR}<row><c t="n" r="XFD1048576"><v>1</v></c></row>'),
    "far-row.xlsx": lambda: with_sheet(f'{NEAR}<row r="1048576">{"<c><v>1</v></c>" * 99}</row>'),
    "one-long-text.ods": lambda: open_document([[LONG] * 10], repeated=9_000),
    "one-long-value.ods": lambda: open_document([[""] * 10], repeated=9_000, stored=LONG),
    "nested-answers.html": lambda: nested('<span class="answer">', "</span>"),
    "nested-questions.html": lambda: nested('<section data-key="b">', "</section>"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_that_would_fill_the_memory_is_refused(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name]())
    said = subprocess.check_output([sys.executable, "-c", READ, tmp_path / name], text=True)
    assert ("damaged" if name.endswith("html") else "over the limit") in said
