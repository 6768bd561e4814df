"""What marks become: a gradebook, a file for the platform to import, and pages of feedback."""

import unicodedata
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from cardlib.csv_text import csv_bytes
from cardlib.errors import counted
from cardlib.lessons import marking
from cardlib.lessons.desk.answers import hand_in_html
from cardlib.lessons.desk.grading import NO_MARKS, Mark, Stored, marks_of
from cardlib.lessons.glossary import as_html, plain
from cardlib.lessons.handins import HandIn
from cardlib.lessons.opening import Opened
from cardlib.lessons.platforms import CANVAS, MOODLE, Account
from cardlib.lessons.script import Question, Script
from cardlib.lessons.web import page_head

Row = dict[str, Any]


def results(
    lesson: Script, hand_ins: Sequence[HandIn], asked: list[Question], stored: Stored
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and bytes."""
    title, rows = f"Lesson {lesson.number}: {lesson.title}", []
    imports: dict[str, list[Row]] = {MOODLE: [], CANVAS: []}
    for number, hand_in in enumerate(hand_ins, 1):
        marks, account = marks_of(lesson, hand_in, asked, stored), hand_in.account
        rows.append(_row(hand_in, asked, marks))
        if account and account.platform in imports:
            imports[account.platform].append(_platform_row(account, title, marks))
        path = account.feedback if account else ""
        page = _feedback(lesson, title, hand_in, marks).encode(errors="replace")
        yield path or f"feedback/{number:02}-{_file_name(hand_in.label)}.html", page
    yield "gradebook.csv", _csv(rows)
    if imports[MOODLE]:
        yield "moodle-grades.csv", _csv(imports[MOODLE])
    if imports[CANVAS]:
        points = dict.fromkeys(imports[CANVAS][0]) | {"Student": "Points Possible", title: 100}
        yield "canvas-grades.csv", _csv([points, *imports[CANVAS]])


def is_result(opened: Opened) -> bool:
    """Is this one of the files that `results` makes?"""
    is_feedback = b"<title>Feedback for " in opened.data
    return is_feedback or opened.file.endswith(("gradebook.csv", "-grades.csv"))


def _csv(rows: list[Row]) -> bytes:
    import pandas as pd

    return csv_bytes(pd.DataFrame(rows, dtype=object).fillna(""))


def _file_name(name: str) -> str:
    """Letters with their combining marks, and digits. Many scripts write vowels as such marks."""
    kept = [each if unicodedata.category(each)[0] in "LMN" else " " for each in name[:60]]
    return "-".join("".join(kept).split())


def _platform_row(account: Account, title: str, marks: list[Mark]) -> Row:
    """The grade is a percentage: a platform has one maximum, and extra questions vary ours."""
    total, most = _total(marks)
    percent = f"{100 * total / most:.4g}" if total is not None and most else ""
    if account.platform == MOODLE:
        return {
            "Identifier": f"Participant {account.number}",
            "Full name": account.name,
            "Grade": percent,
            "Maximum Grade": 100,
            "Last modified (grade)": "",
        }
    blanks = dict.fromkeys(["SIS User ID", "SIS Login ID", "Section"], "")
    return {
        "Student": account.name,
        "ID": account.number,
        **blanks,
        title: percent and f"{percent}%",
    }


def _total(marks: list[Mark]) -> tuple[int | None, int]:
    """There is no total until everything is marked."""
    given = [each.marks for each in marks if each.marks is not None]
    most = sum(len(each.question.rubric) for each in marks)
    return sum(given) if len(given) == len(marks) else None, most


def _row(hand_in: HandIn, asked: list[Question], marks: list[Mark]) -> Row:
    total, most = _total(marks)
    by_key = {each.question.key: each for each in marks}
    row = {"Name": hand_in.label, "Lesson": hand_in.lesson, "Total": total, "Out of": most}
    for question in asked:
        _, given, comment = by_key.get(question.key, Mark(question, None))
        title = marking.title(question)
        row |= {f"{title} (of {len(question.rubric)})": given, f"{title}: comment": comment}
    checks = [each for each in hand_in.answers if each.kind in ("exercise", "code")]
    return row | {
        "Still to mark": sum(each.marks is None for each in marks),
        "Checks right": sum(each.note == marking.RIGHT for each in checks),
        **{name.capitalize(): text for name, text in hand_in.origin().items()},
        "Files not used": "; ".join(hand_in.unused),
    }


def _feedback(lesson: Script, title: str, hand_in: HandIn, marks: list[Mark]) -> str:
    total, most = _total(marks)
    score = "Some answers are not marked yet." if total is None else f"{total} out of {most}"
    title, name = escape(title), escape(hand_in.label)
    simulated = "<p>A simulated example: no student wrote this.</p>" * hand_in.simulated
    answers = hand_in_html(lesson, hand_in, {each.question.key: _said(each) for each in marks})
    return (
        f"{page_head()}<title>Feedback for {name}</title>\n<main><h1>{title}</h1>{simulated}"
        f'<p class="mark">Feedback for <b>{name}</b>. <b>{score * bool(most)}</b></p>'
        f"{answers}</main>\n</html>\n"
    )


def _said(mark: Mark) -> str:
    rubric, given = mark.question.rubric, mark.marks
    lines = ["Not marked yet."]
    if given is not None:
        lines = [f"**{given} of {counted(len(rubric), 'mark')}.** {(NO_MARKS, *rubric)[given]}"]
        lines += [f"For one more: {words}" for words in rubric[given : given + 1]]
    comment = mark.comment and f'<p class="comment"><b>Your teacher:</b> {escape(mark.comment)}</p>'
    words = "".join(as_html(plain(line)) for line in lines)
    return f'<div class="mark">{words}{comment}</div>'
