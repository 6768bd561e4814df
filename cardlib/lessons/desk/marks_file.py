"""The marks file, which carries a teacher's marks and choices to another day or browser."""

import json
from typing import Any

from cardlib.errors import BadInput

FORMAT, VERSION = "cardlib-marks", 1
NAME = "marks.json"

_DAMAGED = "This marks file is damaged, so nothing was taken from it."


def is_marks_file(data: bytes) -> bool:
    return b"{" in data[:10] and f'"{FORMAT}"'.encode() in data


def marks_bytes(marks: dict[str, Any], choices: dict[str, bool]) -> bytes:
    content = {"format": FORMAT, "version": VERSION, "marks": marks, "choices": choices}
    return json.dumps(content, indent=1).encode()


def read_marks(data: bytes) -> dict[str, Any]:
    """Its `marks` and `choices`, each by id."""
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        raise BadInput(_DAMAGED) from None
    match content:
        case {"version": int(version)} if version > VERSION:
            raise BadInput("This marks file is in a newer format: upgrade cardlib to read it.")
        case {"marks": dict(marks), "choices": dict(choices)}:
            are_ticks = all(isinstance(each, bool) for each in choices.values())
            if are_ticks and all(map(_is_mark, marks.values())):
                return {"marks": marks, "choices": choices}
    raise BadInput(_DAMAGED)


def _is_mark(given: object) -> bool:
    match given:
        case {"mark": None | int(0 | 1 | 2 | 3), "comment": str()}:
            return True
    return False
