"""Whose a file is, by the path that a learning platform gave it. See docs/desk.md."""

import re
from typing import NamedTuple

MOODLE, CANVAS, TEAMS = "Moodle", "Canvas", "Teams"

_MOODLE = re.compile(r"(?:^|/)(([^/\\_]*)_(\d+)_assignsubmission_(?:file|onlinetext))[_/]")
# Canvas writes names in lower case. "lesson_7_2026_Sam.html" is a name that a student chose.
_CANVAS = re.compile(
    r"(?:^|/)((?!lesson)([^\W\dA-Z][^/\\A-Z .-]*?)_(?:LATE_)?(\d+)_([1-9]\d{2,}_|text\.)[^/\\]+)$"
)
_TEAMS = re.compile(
    r"(?:^|/)Submitted files/([^/]+)/[^/]+/|(?:^|/)([^/]+)/[^/]+/Version \d+/[^/]+$"
)


class Account(NamedTuple):
    """A student as a platform knows them."""

    platform: str
    name: str
    number: str = ""  # Teams gives none
    feedback: str = ""  # the path under which the platform takes a file back, if it does

    @property
    def key(self) -> str:
        return f"{self.platform} {self.number or self.name}"


def account_in(path: str) -> Account | None:
    """The account that a file was handed in from, if its path says.

    >>> account_in("Sam Lee_101_assignsubmission_file/lesson-7-Sam.html").key
    'Moodle 101'
    """
    if found := _MOODLE.search(path):
        folder, name, number = found.groups()
        return Account(MOODLE, name, number, f"{folder}/feedback.html")
    if found := _CANVAS.search(path):
        file, name, number, attachment = found.groups()
        return Account(CANVAS, name, number, "" if attachment == "text." else file)
    if found := _TEAMS.search(path):
        return Account(TEAMS, found[1] or found[2])
    return None
