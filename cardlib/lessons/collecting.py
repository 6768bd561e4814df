"""A class's hand-ins as tables, with a row for each student."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from cardlib.lessons.handins import HandIn
from cardlib.lessons.marking import RIGHT
from cardlib.lessons.opening import File, open_files
from cardlib.lessons.pile import Pile
from cardlib.lessons.script import script

if TYPE_CHECKING:
    import pandas as pd


class Collected(NamedTuple):
    students: "pd.DataFrame"  # a row for each student and lesson, a column a question
    problems: "pd.DataFrame"  # a row for each file that was refused or needs a look
    hand_ins: list[HandIn]


def collect(files: File | Iterable[File]) -> Collected:
    """Read hand-ins: a folder, a ZIP, paths, or (name, bytes) pairs.

    A bad file never stops the rest. Of a student's hand-ins, the fullest is used, as on the desk.

    >>> from cardlib.paths import shipped
    >>> found = collect(shipped("data") / "hand-ins" / "simulated-lesson-7.zip")
    >>> len(found.students), len(found.problems)
    (30, 0)
    """
    pile = Pile()
    for opened in open_files(files):
        pile.add(opened.read())
    return as_tables(pile)


def as_tables(pile: Pile) -> Collected:
    import pandas as pd

    hand_ins, problems = pile.hand_ins(), [*pile.refused(), *pile.passed_over(), *pile.strays()]
    students = pd.DataFrame(map(_row, hand_ins)).fillna("")
    return Collected(students, pd.DataFrame(problems, columns=["file", "reason"]), hand_ins)


def _row(hand_in: HandIn) -> dict[str, Any]:
    row: dict[str, Any] = {"name": hand_in.label, "lesson": hand_in.lesson}
    # The first count is the one at the top of the student's page.
    core = {question.key for question in script(hand_in.lesson).core_questions() if question.fields}
    for column, asked in (
        ("no-code", [each for each in hand_in.answers if each.key in core]),
        ("code", [each for each in hand_in.answers if each.kind == "code"]),
    ):
        row[f"{column} answered"] = f"{sum(any(each.values) for each in asked)} of {len(asked)}"
    row["checks right"] = sum(answer.note == RIGHT for answer in hand_in.answers)
    for key, kind, _, values, note, _ in hand_in.answers:
        row[key] = " | ".join(values) if any(values) else ""
        if kind != "guess" and note:
            row[key] += f"\n({note})"
    return row | hand_in.origin()
