"""Students' stored answers, and their copies of the released notebooks, go on working."""

import json
import re
from pathlib import Path

import pytest

from cardlib.lessons import marking
from cardlib.lessons.script import CONTENTS, script

FORMATS = Path(__file__).parents[1] / "formats"
QUESTIONS = json.loads((FORMATS / "answers-1" / "questions.json").read_text("utf-8"))
CELLS = json.loads((FORMATS / "lesson-cells-1" / "cells.json").read_text("utf-8"))


@pytest.mark.parametrize("number", sorted(entry.number for entry in CONTENTS))
def test_every_question_that_was_ever_asked_keeps_its_key_fields_and_choices(number):
    """Add to the sample when a lesson gains a question, but change nothing in it."""
    assert QUESTIONS[str(number)] == {
        key: [list(field.choices) or field.kind for field in question.fields]
        for key, question in script(number).questions.items()
    }


@pytest.mark.parametrize("name", CELLS)
def test_an_old_copy_keeps_its_name_and_its_blank_code_is_not_taken_for_a_try(name):
    lesson = script(int(name[0]))
    (question,) = [each for each in lesson.questions.values() if each.kind == "code"]
    assert lesson.entry.notebook == name
    assert marking.cell(question, solved=False) in CELLS[name]


@pytest.mark.slow
@pytest.mark.parametrize("name", CELLS)
def test_every_cell_of_an_old_copy_runs_and_its_experiments_are_answered(name):
    lesson, names, revealed = script(int(name[0])), {}, 0
    for cell in CELLS[name]:
        exec(cell, names)
        if not (call := re.search(r'lesson\.ask\("(\w+)"(?:, (\w+))?\)', cell)):
            continue
        question, work = lesson.questions[call[1]], names.get(call[2])
        if question.retired:
            assert "no longer" in names["lesson"].ask(call[1], work).data
        elif question.kind == "guess":
            *_, reply = marking.replies(question, [], work)
            answer = lesson.answer(question.key)
            assert "The answer: " in reply.text
            assert not question.fields[0].choices or answer.words in reply.text
            revealed += 1
    assert revealed >= 1
