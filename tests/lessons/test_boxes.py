"""What a box says back, and what a lesson's page and its projector view send to a browser."""

import asyncio
import json
import subprocess
import sys
import threading

import pytest

from cardlib import BathroomWindow, RushHour, cards, simulate
from cardlib.errors import BadInput
from cardlib.lessons import DeckOrder, Lesson, LessonPage, Projector, deck_order, marking
from cardlib.lessons.script import CONTENTS, PERCENT, Question, number, script

each_lesson = pytest.mark.parametrize("number", [entry.number for entry in CONTENTS])
RIGHT_CHOICE = "Nobody can ever go out, whatever they do"


def sent(widget):
    """Everything that a browser is given for a widget and those inside it, but for scripts."""
    state = {name: part for name, part in widget.get_state().items() if name[0] != "_"}
    return json.dumps(state, ensure_ascii=False) + "".join(
        map(sent, getattr(widget, "children", []))
    )


def a_few_games():
    return simulate(BathroomWindow(players=2, ranks=5), bots="greedy", games=20, engine="python")


@pytest.mark.parametrize(
    ("field", "text", "read"),
    [
        *[(PERCENT, text, "25%") for text in ("25", " 25 %", "25,0", "1/4", "1 in 4", "２５")],
        *[(PERCENT, text, "83.3%") for text in ("83⅓", "83 1/3", "83,333")],
        (PERCENT, "about 70", "70%"),
        (PERCENT, "0.04%", "0.04%"),
        (number(13, "cards"), "1½", "1.5 cards"),
        (number(1_000, "games"), "1,000", "1,000 games"),
        (number(1_000, "games"), "5%", "50 games"),
    ],
)
def test_a_number_is_read_as_students_type_it(field, text, read):
    assert marking.with_unit(field, marking.typed(field, text)) == read


@pytest.mark.parametrize("text", ["", "lots", "120", "1/0", "nan", "1,000", "0.7"])
def test_anything_else_is_asked_for_again_and_nothing_is_revealed(text):
    box = Lesson(3).ask("nobody_out", lambda: pytest.fail("It ran before the guess."))
    box.submit([text])
    assert "My answer: " in box.notice.value
    assert box.form.reply == {"values": [text]}


def test_a_reveal_says_how_the_guess_was_read():
    box = Lesson(3).ask("nobody_out", a_few_games)
    box.submit(["1 in 4"])
    assert "You guessed 25%." in box.form.reply["html"]
    assert box.exhibit.children


def test_a_double_click_runs_one_experiment_on_no_thread_and_ends():
    runs = []

    def experiment():
        games = a_few_games()
        runs.append(threading.current_thread())
        return games

    async def click_twice_in_three_boxes():
        boxes = [Lesson(3).ask("nobody_out", experiment) for _ in range(3)]
        for box in boxes:
            box.submit(["10"])
            await asyncio.sleep(0)
            box.submit(["10"])
        async with asyncio.timeout(120):
            while any(box.background.running for box in boxes):
                await asyncio.sleep(0.01)
        return boxes

    boxes = asyncio.run(click_twice_in_three_boxes())
    assert runs == [threading.current_thread()] * 3
    assert all("The answer" in box.form.reply["html"] and not box.form.working for box in boxes)


def test_a_reply_goes_when_its_answer_changes_but_a_newer_one_stays():
    box = Lesson(3).ask("two_and_two")
    box.submit([RIGHT_CHOICE])
    box.form.hear({"dismiss": ["A can force a win"]})
    assert box.form.reply["note"] == marking.RIGHT
    box.form.hear({"dismiss": [RIGHT_CHOICE]})
    assert box.form.reply == {}


def test_a_second_press_of_open_keeps_the_game_until_the_answers_are_cleared():
    lesson = Lesson(6)
    box = lesson.ask("table")
    box.submit([])
    (table,) = box.exhibit.children
    box.submit([])
    assert box.exhibit.children == (table,)
    box.form.hear({"wipe": True})
    assert box.exhibit.children == ()


def test_a_students_endless_loop_is_reported(monkeypatch):
    def is_deadlock(knocker, other):
        while True:
            pass

    monkeypatch.setattr(marking, "CODE_SECONDS", 0.05)
    reply = marking.checked_code(script(3).questions["spot_a_deadlock"], is_deadlock)
    assert (reply.note, "endless loop" in reply.text) == (marking.WRONG, True)


@pytest.mark.slow
@each_lesson
def test_no_part_of_a_lessons_page_holds_an_answer_or_any_code(number):
    lesson, page, seen = script(number), LessonPage(number), ""
    for part in ["start", *range(1, len(lesson.parts) + 1), "hand-in"]:
        page.go(part)
        assert page.place == {"number": str(number), "part": str(part)}
        seen += sent(page)
    asked = [step for step in lesson.steps if isinstance(step, Question) and step.kind != "code"]
    assert list(page.boxes) == [question.key for question in asked]
    told = " ".join(seen.replace("\\n", " ").split())
    secrets = [text for question in asked for text in (*question.model, *question.rubric)]
    secrets += [found.meaning for question in asked if (found := lesson.answer(question.key))]
    secrets += [step.text for step in lesson.steps if step.kind == "note"]
    endings = [" ".join(text.split())[-45:] for text in secrets]
    assert len(endings) > 3
    assert [words for words in endings if words in told] == []
    assert "lesson.ask" not in told


@pytest.mark.parametrize("place", [{"number": "99"}, {"number": "x"}, {"part": "40"}])
def test_a_link_to_no_such_place_is_refused(place):
    with pytest.raises(BadInput, match=r"from 1 to|parts 1 to"):
        LessonPage.at(place)


@pytest.mark.slow
def test_a_lessons_page_opens_without_pandas_or_plotly():
    code = (
        "import sys; from cardlib.lessons import LessonPage; LessonPage(7).go(1); "
        "print(sorted({'pandas', 'plotly', 'bs4'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_projector_holds_each_answer_until_it_is_revealed():
    projector = Projector(7)
    asked = [slide.question and slide.question.key for slide in projector.slides]
    at = asked.index("too_good")
    projector.go(at + 1)
    assert "Have they fixed the game?" in sent(projector)
    projector.bar.hear({"action": "reveal", "slide": at - 1})  # pressed just before it came up
    assert "The answer" not in sent(projector)
    projector.bar.hear({"action": "reveal", "slide": at})
    assert "The answer: “No" in sent(projector)
    projector.bar.hear({"action": "next", "slide": at})
    assert projector.answer.value == ""
    projector.bar.hear({"action": "back", "slide": at + 1})
    assert "The answer: “No" in sent(projector)
    assert "The answer" not in sent(Projector.at(projector.place))


@each_lesson
def test_the_projector_has_a_slide_for_every_question_that_needs_no_code(number):
    asked = [s.key for s in script(number).steps if isinstance(s, Question) and s.kind != "code"]
    assert [each.question.key for each in Projector(number).slides if each.question] == asked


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


def test_a_bad_seed_leaves_no_deck_order_up():
    page = DeckOrder()
    page.form.enter("seed", "seventy-x")
    assert (page.sheet.value, "Seed" in page.notice.value) == ("", True)
    page.form.enter("seed", "1,000")
    assert ("seed 1000" in page.sheet.value, page.notice.value) == (True, "")
