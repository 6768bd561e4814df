"""Figures that the course states in words are true, and a browser reaches the same answers."""

import json
import re

import pytest

from cardlib import simulate
from cardlib.lab import verdict
from cardlib.lessons.script import CONTENTS, script
from cardlib.running import budgets
from course import build, depth

pytestmark = pytest.mark.slow


def percent(game, ending, games=1_000):
    return 100 * (simulate(game, bots="greedy", games=games).ending == ending).mean()


def answer(number, key):
    return script(number).answer(key).value


def with_the_model_card(number, ending, games):
    (game,) = script(number).questions["my_card"].example
    return percent(game, ending, games)


def test_every_percentage_in_a_model_answer_is_what_the_experiment_gives():
    stuck = answer(3, "nobody_out")
    true = {
        (2, "advice"): [answer(2, "backfire")],
        (3, "my_fix"): [100 - stuck, with_the_model_card(3, "out", 100)],
        (4, "the_mix"): [answer(4, "skill"), 25],
        (6, "diary_before"): [stuck],
        (6, "diary_after"): [100 - stuck, with_the_model_card(6, "out", 100)],
        (7, "the_flaw"): [answer(7, "gridlock")],
        (7, "did_it_work"): [answer(7, "gridlock"), with_the_model_card(7, "gridlock", 5_000)],
    }
    quoted = {
        (entry.number, key): list(map(int, figures))
        for entry in CONTENTS
        for key, question in script(entry.number).questions.items()
        if (figures := re.findall(r"(\d+)%", " ".join(question.model)))
    }
    assert quoted == {key: pytest.approx(figures, abs=1.5) for key, figures in true.items()}


def test_lesson_7s_key_says_what_the_rules_often_tried_do():
    question = script(7).questions["gridlock"]
    for card, (jams, call) in question.judge.__globals__["OFTEN_TRIED"].items():
        game = script(7).questions["my_card"].game.with_rules(card)
        jammed = 100 * simulate(game, "greedy", 5_000).gridlocks.mean()
        assert jammed == pytest.approx(jams, abs=1.5), str(card)
        assert verdict(game.without_rules(), game).summary().call == call, str(card)


def test_the_stored_games_of_more_rounds_are_those_played_today():
    assert json.loads(depth.ROUNDS.read_text("utf-8")) == depth.more_rounds()


@pytest.mark.parametrize("number", [entry.number for entry in CONTENTS])
def test_a_browsers_fewer_games_give_the_keys_answers(number, monkeypatch):
    monkeypatch.setattr(budgets, "in_browser", True)
    lesson = script(number)
    for key, found in build.answers(lesson).items():
        (field,), stored = lesson.questions[key].fields, lesson.answer(key).value
        near = stored if field.choices else pytest.approx(stored, abs=0.06 * field.high)
        assert found["value"] == near, key
