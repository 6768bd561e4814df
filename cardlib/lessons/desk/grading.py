"""What there is to mark, and the gradebook and feedback that the marks become."""

import json
import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from html import escape
from typing import Any, NamedTuple

from cardlib.errors import counted
from cardlib.lessons import marking
from cardlib.lessons.collecting import zipped
from cardlib.lessons.desk.reading import answer_html, hand_in_html, own_rules
from cardlib.lessons.glossary import as_html, plain
from cardlib.lessons.handins import HandIn
from cardlib.lessons.script import Question, Script
from cardlib.lessons.web import page_head

NO_MARKS = "Not there yet."
Stored = Mapping[str, Mapping[str, Any]]  # the browser's marks, by `mark_id`


class Mark(NamedTuple):
    question: Question
    marks: int | None  # None until the teacher has marked it
    comment: str = ""


def mark_id(hand_in: HandIn, key: str) -> str:
    """A mark belongs to these very words by this student, so it never sits on other words."""
    answer = hand_in.answer(key)
    words = json.dumps([hand_in.student, answer.values if answer else []])
    return f"{hand_in.lesson}:{key}:{sha256(words.encode()).hexdigest()[:16]}"


def to_mark(lesson: Script, hand_ins: Sequence[HandIn]) -> list[Question]:
    """A question that nobody answered was cut from the lesson, and counts for nothing."""
    asked = lesson.questions.values()
    return [q for q in asked if q.rubric and any(each.answer(q.key) for each in hand_ins)]


def marking_sheet(
    lesson: Script, hand_ins: Sequence[HandIn], names: Sequence[str]
) -> list[dict[str, Any]]:
    """Each question with its rubric and every answer, for the browser, under these `names`."""
    return [
        {
            "title": marking.title(question),
            "prompt": as_html(question.prompt),
            "model": as_html(marking.model_answer(question)),
            "rubric": [as_html(plain(words)) for words in (NO_MARKS, *question.rubric)],
            "wrong": [as_html(f"**{each.idea}** {each.say}") for each in question.wrong_ideas()],
            "answers": [
                _on_sheet(lesson, question, each) | {"name": name}
                for each, name in zip(hand_ins, names, strict=True)
                if each.answer(question.key)
            ],
        }
        for question in to_mark(lesson, hand_ins)
    ]


def _on_sheet(lesson: Script, question: Question, hand_in: HandIn) -> dict[str, str]:
    answer, rules = hand_in.answer(question.key), own_rules(lesson, hand_in, question)
    assert answer
    return {
        "id": mark_id(hand_in, question.key),
        "html": answer_html(question, answer),
        "rules": answer_html(lesson.questions[rules.key], rules) if rules else "",
    }


def marks_of(lesson: Script, hand_in: HandIn, asked: list[Question], stored: Stored) -> list[Mark]:
    """A blank in the core of the lesson earns 0. Other blanks are left out."""
    core = [step for part in lesson.parts if part.core for step in part.steps]
    on_their_page, found = [each.key for each in hand_in.answers], []
    for question in asked:
        if hand_in.answer(question.key):
            given = stored.get(mark_id(hand_in, question.key), {})
            found.append(Mark(question, given.get("mark"), given.get("comment", "")))
        elif question in core and question.key in on_their_page:
            found.append(Mark(question, 0))
    return found


def results_zip(lesson: Script, hand_ins: Sequence[HandIn], stored: Stored) -> tuple[str, bytes]:
    """The file's name and bytes: a gradebook, and a page of feedback for each student."""
    import pandas as pd

    from cardlib.playtests.spreadsheet import csv_bytes

    asked, rows, pages = to_mark(lesson, hand_ins), [], []
    for number, hand_in in enumerate(hand_ins, 1):
        marks = marks_of(lesson, hand_in, asked, stored)
        rows.append(_row(hand_in, asked, marks))
        name = re.sub(r"\W+", "-", hand_in.label).strip("-")[:60]
        page = _feedback(lesson, hand_in, marks).encode(errors="replace")
        pages.append((f"feedback/{number:02}-{name}.html", page))
    gradebook = csv_bytes(pd.DataFrame(rows, dtype=object).fillna(""))
    simulated = "simulated-" * any(each.simulated for each in hand_ins)
    name = f"{simulated}lesson-{lesson.number}-marks.zip"
    return name, zipped([("gradebook.csv", gradebook), *pages])


def _total(marks: list[Mark]) -> tuple[int | None, int]:
    """There is no total until everything is marked."""
    given = [each.marks for each in marks if each.marks is not None]
    most = sum(len(each.question.rubric) for each in marks)
    return sum(given) if len(given) == len(marks) else None, most


def _row(hand_in: HandIn, asked: list[Question], marks: list[Mark]) -> dict[str, Any]:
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
        "File": hand_in.file,
    }


def _feedback(lesson: Script, hand_in: HandIn, marks: list[Mark]) -> str:
    total, most = _total(marks)
    score = "Some answers are not marked yet." if total is None else f"{total} out of {most}"
    title, name = escape(f"Lesson {lesson.number}: {lesson.title}"), escape(hand_in.label)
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
