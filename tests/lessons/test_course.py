"""The generated copies are fresh, and every box in every lesson gives an answer."""

import json
from pathlib import Path

import nbformat
import pytest

from cardlib import BathroomWindow, RushHour, cards
from cardlib.lessons import Lesson, deck_order, marking
from cardlib.lessons.script import PERCENT, Passage, number, script
from course import build, depth, printables

LESSONS = [script(each) for each in range(1, 7)]
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: str(lesson.number))
STALE = "Run python course/build.py"


def each_question(kind):
    found = [q for lesson in LESSONS for q in lesson.questions.values() if q.kind == kind]
    return pytest.mark.parametrize("question", found, ids=lambda question: question.key)


def shipped(folder, name):
    return nbformat.read(build.NOTEBOOKS / folder / name, as_version=4)


def sources(notebook):
    return [cell.source for cell in notebook.cells]


@each_lesson
def test_the_copies_are_fresh(lesson):
    name = build.file_name(lesson)
    assert shipped("lessons", name) == build.notebook(lesson, teacher=False), STALE
    assert sources(shipped("teacher", name)) == sources(build.notebook(lesson, teacher=True)), STALE


def test_the_desk_and_the_printables_are_fresh():
    assert sources(shipped("teacher", build.DESK)) == sources(build.desk()), STALE
    printed = {path.name: path.read_text("utf-8") for path in build.NOTEBOOKS.glob("print/*")}
    assert printed == printables.pages(), STALE


@pytest.mark.parametrize("match", depth.MATCHES)
def test_the_stored_depth_of_search_begins_with_the_games_played_today(match):
    stored = json.loads(depth.RESULTS.read_text("utf-8"))[match]
    for budget in depth.BUDGETS:
        assert stored[str(budget)]["sample"] == depth.sample(match, budget)
        assert sum(stored[str(budget)]["winners"].values()) == depth.MATCHES[match][2]


@each_lesson
def test_a_lesson_fills_fifty_minutes_with_guesses_and_both_routes(lesson):
    assert sum(step.minutes for step in lesson.steps if isinstance(step, Passage)) == 50
    assert {"guess", "exercise", "code"} <= {each.kind for each in lesson.questions.values()}


@each_lesson
def test_the_student_copy_and_the_worksheet_hold_no_answer(lesson):
    given = "\n".join(sources(shipped("lessons", build.file_name(lesson))))
    given += printables.pages()[f"worksheet-{lesson.number}.html"]
    secrets = [s.text for s in lesson.steps if isinstance(s, Passage) and s.kind == "note"]
    for question in lesson.questions.values():
        if question.kind == "exercise":
            secrets.append(question.judge().working.strip().splitlines()[0])
        if question.kind == "code":
            secrets.append(marking.cell(question, solved=True))
    assert len(secrets) > 2
    assert [secret for secret in secrets if secret in given] == []
    assert "Verdict" not in given


@each_question("exercise")
def test_an_exercise_knows_right_from_wrong_and_says_why(question):
    solution = question.judge()
    (right,) = marking.replies(question, [solution.answer])
    assert (right.note, bool(question.hints)) == (marking.RIGHT, True)
    for wrong in {*solution.mistakes, *question.fields[0].choices} - {solution.answer}:
        (reply,) = marking.replies(question, [wrong])
        assert reply.note == marking.WRONG
        assert len(reply.text) > 30


@each_question("code")
def test_the_model_answer_passes_and_the_blank_or_a_crash_does_not(question):
    assert marking.checked_code(question, question.work).note == marking.RIGHT
    blank = marking.cell(question, solved=False).rpartition("\n")[0]
    for code in (blank, blank.replace(f"{question.blank}  #", "1 / 0  #")):
        cell = dict(question.judge.__globals__)
        exec(code, cell)
        assert marking.checked_code(question, cell[question.work.__name__]).note == marking.WRONG


@pytest.mark.parametrize("text", ["25", " 25 %", "25,0", "1/4", "1 in 4", "２５"])
def test_a_number_is_read_as_students_type_it(text):
    assert marking.typed(PERCENT, text) == 25


def test_a_thousand_may_have_its_comma():
    assert marking.typed(number(1_000, "games"), "1,000") == 1_000


@pytest.mark.parametrize("text", ["", "lots", "120", "1/0", "nan", "1,000"])
def test_anything_else_is_asked_for_again(text):
    with pytest.raises(ValueError, match="type a number from 0 to 100"):
        marking.typed(PERCENT, text)


def test_a_second_press_of_open_keeps_the_game():
    box = Lesson(6).ask("table")
    box.submit([])
    (table,) = box._exhibit.children
    box.submit([])
    assert box._exhibit.children == (table,)


def test_nothing_is_revealed_before_a_guess():
    def experiment():
        raise AssertionError("It ran before the guess.")

    box = Lesson(3).ask("nobody_out", experiment)
    box.submit([""])
    assert (box.words.value, "type a number" in box.notice.value) == ("", True)


def stacked(game):
    piles = deck_order(game, 7).data.split("<pre")[1:]
    return [cards(pile.partition(">")[2].partition("<")[0]) for pile in piles]


def test_a_stacked_deck_deals_the_game_on_screen():
    (order,) = stacked(BathroomWindow(3))
    hands = BathroomWindow(3).deal(7).hands
    assert [set(order[seat:51:3]) for seat in range(3)] == list(map(set, hands))
    order, *later = stacked(RushHour(2))
    state = RushHour(2).deal(7)
    assert (len(later), order[2:8]) == (2, state.exits)
    assert [set(order[8 + seat : 26 : 2]) for seat in range(2)] == list(map(set, state.hands))


@each_lesson
def test_every_question_that_was_ever_asked_keeps_its_key_fields_and_choices(lesson):
    """Stored answers and copied notebooks rely on them. Add to the sample, but change nothing."""
    sample = Path(__file__).parents[1] / "formats" / "answers-1" / "questions.json"
    asked = json.loads(sample.read_text("utf-8"))[str(lesson.number)]
    assert asked == {
        key: [list(field.choices) or field.kind for field in question.fields]
        for key, question in lesson.questions.items()
    }
