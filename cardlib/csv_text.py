"""Writing a table as a CSV file in which text stays text."""

import re
from typing import Any

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def csv_bytes(table: Any) -> bytes:
    """A DataFrame as a CSV file. An apostrophe keeps text such as =1+1 from being run."""
    safe = table.astype(object).map(_as_text).rename(columns=_as_text)
    return str(safe.to_csv(index=False, lineterminator="\r\n")).encode("utf-8-sig")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
