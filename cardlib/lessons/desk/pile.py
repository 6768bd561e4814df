"""The files on the desk, and which of a student's hand-ins is used."""

import json
from collections import Counter, defaultdict
from hashlib import sha256

from cardlib.lessons.collecting import Opened
from cardlib.lessons.handins import HandIn
from cardlib.lessons.script import LESSONS

MOST_KEPT = 4_000_000  # characters; a browser stores little more

Group = dict[str, HandIn]  # one name's hand-ins for one lesson, by their files' ids


class Pile:
    """Until the teacher chooses, a student's fullest hand-in is used, or the latest of those."""

    def __init__(self) -> None:
        self.files: dict[str, Opened] = {}
        self._chosen: dict[str, bool] = {}

    def add(self, opened: Opened) -> None:
        """The same file given twice counts once."""
        if opened.hand_in and not 1 <= opened.hand_in.lesson <= LESSONS:
            why = f"It is from lesson {opened.hand_in.lesson}, which this cardlib does not have."
            opened = Opened(opened.file, problem=why)
        self.files[sha256(ascii(opened.file).encode() + opened.data).hexdigest()[:16]] = opened

    def remove(self, ids: list[str]) -> None:
        for file in ids:
            self.files.pop(file, None)
            self._chosen.pop(file, None)

    def choose(self, used: dict[str, bool]) -> None:
        self._chosen |= used

    def groups(self) -> list[Group]:
        found: defaultdict[tuple[int, str], Group] = defaultdict(dict)
        for file, opened in self.files.items():
            if opened.hand_in:
                found[opened.hand_in.lesson, opened.hand_in.student][file] = opened.hand_in
        return [found[student] for student in sorted(found)]

    def used(self, group: Group) -> list[str]:
        fullest = max(group, key=lambda file: (group[file].answered, group[file].time))
        return [file for file in group if self._chosen.get(file)] or [fullest]

    def is_settled(self, group: Group) -> bool:
        return len(group) == 1 or all(file in self._chosen for file in group)

    def hand_ins(self) -> list[HandIn]:
        """Those in use. Two with one name are two students, and are told apart by a number."""
        found = []
        for group in self.groups():
            used = [group[file] for file in self.used(group)]
            if len(used) > 1:
                used = [each._replace(namesake=n) for n, each in enumerate(used, 1)]
            found += used
        return found

    def lessons(self) -> Counter[int]:
        return Counter(hand_in.lesson for hand_in in self.hand_ins())

    def problems(self) -> list[tuple[str, str]]:
        return [(each.file, each.problem) for each in self.files.values() if each.problem]

    def as_text(self) -> str:
        """For the browser to keep over a reload; empty if there is nothing, or too much."""
        files = [(e.file, e.data.decode("latin-1"), e.problem) for e in self.files.values()]
        text = json.dumps({"files": files, "chosen": self._chosen})
        return text if files and len(text) <= MOST_KEPT else ""

    def restore(self, text: str) -> list[Opened]:
        """Take back the choices, and give the files to read again."""
        kept = json.loads(text)
        self.choose(kept["chosen"])
        return [Opened(f, data.encode("latin-1"), problem=why) for f, data, why in kept["files"]]
