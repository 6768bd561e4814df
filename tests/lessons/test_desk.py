"""The teacher's desk, driven by the messages that its page sends."""

import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from cardlib import RuleCard, RushHour
from cardlib.lessons import Collector, collect
from cardlib.lessons.script import script
from cardlib.saves.rule_codes import rules_code
from tests.lessons.desks import RIGHT, desk_with, downloaded, hand_in, ids

FORMATS = Path(__file__).parents[1] / "formats"
LAID_A_3 = "Lay the 3 on the 4"
ATTACK = '=1+1 <script>alert("x")</script>'


def section(desk, key):
    page = BeautifulSoup(desk.top.spec["classHtml"], "html.parser")
    found = page.find("section", attrs={"data-key": key})
    found.details.decompose()
    return " ".join(found.get_text(" ").split())


def test_guesses_are_set_against_the_answer_with_the_commonest_wrong_idea():
    guesses = ["10", "1 in 5", "30%", "100", "lots"]
    desk = desk_with(*(hand_in(f"S{n}", gridlock=[text]) for n, text in enumerate(guesses)))
    shown = section(desk, "gridlock")
    assert f"The answer: {script(7).answer('gridlock').words}" in shown
    assert "from 10% to 100%, with 25% in the middle. Under the answer: 3. Over it: 1." in shown
    assert "1 answer could not be read" in shown
    idea = script(7).questions["gridlock"].wrong[0]
    assert f"(3 of 4): {idea.idea} What to say: {idea.say}" in shown


def test_first_tries_show_beside_last_ones_and_decide_the_wrong_idea():
    firsts = [LAID_A_3, LAID_A_3, RIGHT]
    desk = desk_with(
        *(
            hand_in(f"S{n}", scoring_move=[RIGHT], first={"scoring_move": first})
            for n, first in enumerate(firsts)
        )
    )
    shown = section(desk, "scoring_move")
    assert "1 right at the first try, and 3 right in the end" in shown
    assert f"{LAID_A_3} 2 first try 0 last try" in shown
    assert f"(2 of 3): {LAID_A_3}" in shown


def test_tallies_are_pooled_and_an_unreadable_one_is_counted_out():
    tallies = [["1", "2"], ["0", "5"], ["x", "1"], ["3"]]
    desk = desk_with(*(hand_in(f"S{n}", tally=each) for n, each in enumerate(tallies)))
    shown = section(desk, "tally")
    assert "8 in all" in shown
    assert ": 7 88% (53% to 98%)" in shown
    assert "from 2 of 4 hand-ins" in shown


def test_hidden_names_are_nowhere_in_the_class_and_marks_stay_with_their_students():
    desk = desk_with(*(hand_in(f"Name{n}", the_flaw=[f"stuck {n}", ""]) for n in range(8)))
    named = ids(desk)
    desk.top.hear({"hide": True})
    shown = {part: each for part, each in desk.top.spec.items() if part != "files"}
    assert "Name" not in json.dumps(shown)
    assert sorted(ids(desk)) == sorted(named)
    assert ids(desk) != named
    rows, _ = downloaded(desk, {named[0]: {"mark": 2}})
    assert (rows[0]["Name"], rows[0]["Total"]) == ("Name0", "2")


def test_a_later_empty_hand_in_replaces_nothing_until_the_teacher_chooses():
    full = hand_in("Zo\u00eb", gridlock=["40"], file="full.html")
    desk = desk_with(full, hand_in("zoe\u0308", "2026-02-02", file="empty.html"))
    (group,) = desk.top.spec["files"]["groups"]
    assert (list(desk.collected.students.file), group["settled"]) == (["full.html"], False)
    first, second = (each["id"] for each in group["files"])
    desk.top.hear({"use": {first: False, second: True}})
    assert list(desk.collected.students.file) == ["empty.html"]
    desk.top.hear({"use": {first: True, second: True}})
    assert list(desk.collected.students["name"]) == ["zoë (1)", "Zoë (2)"]
    desk.top.hear({"remove": [first]})
    assert list(desk.collected.students.file) == ["empty.html"]


def test_files_add_up_and_a_bad_one_jams_nothing():
    jam = "jam.html", b'<main data-cardlib-hand-in="1"><![ x'
    desk = desk_with(jam, hand_in("Al"))
    other_lesson = "later.html", hand_in("Di")[1].replace(b'lesson="7"', b'lesson="99"')
    desk.receive([hand_in("Al"), hand_in("Bo", unknown=["a", "b"]), other_lesson])
    desk.receive([hand_in("Cy", gridlock=["1", "2"], the_flaw=["only one"], my_card=["junk"])])
    students, problems, _ = desk.collected
    assert list(students["name"]) == ["Al", "Bo", "Cy"]
    assert (list(problems.file), desk.notice.value) == (["jam.html", "later.html"], "")
    assert "cannot be opened" in desk.top.spec["rules"][0]["html"]


def test_the_desk_comes_back_after_a_reload():
    desk = desk_with(hand_in("Zoë", file="a.html"), hand_in("Zoë", file="b.html"), ("c.pdf", b"%"))
    first, second = (each["id"] for each in desk.top.spec["files"]["groups"][0]["files"])
    desk.top.hear({"use": {first: False, second: True}})
    again = Collector()
    again.top.hear({"use": {first: False, second: True}})
    again.top.hear({"restore": desk.top.kept, "lesson": 7, "hide": False})
    assert again.top.spec == desk.top.spec


def test_the_gradebook_and_the_feedback_keep_text_as_text():
    desk = desk_with(
        hand_in(ATTACK, file="x.html", the_flaw=[ATTACK, ""], did_it_work=["Yes", "", ""]),
        hand_in("Blank", the_flaw=["Stuck", ""], did_it_work=["", "", ""]),
        hand_in("Waiting, and never asked the other", the_flaw=["Stuck", ""]),
    )
    assert "<script>" not in desk.top.spec["classHtml"] + desk.top.spec["students"][0]["html"]
    marks = {
        ids(desk)[0]: {"mark": 2, "comment": ATTACK},
        ids(desk, 1)[0]: {"mark": 3, "comment": ""},
        ids(desk)[1]: {"mark": 1, "comment": ""},
    }
    rows, pages = downloaded(desk, marks)
    totals = [(row["Name"], row["Total"], row["Out of"], row["Still to mark"]) for row in rows]
    assert totals == [
        (f"'{ATTACK}", "5", "6", "0"),
        ("Blank", "1", "6", "0"),
        ("Waiting, and never asked the other", "", "3", "1"),
    ]
    assert rows[0]["The flaw: comment"] == f"'{ATTACK}"
    assert [name.count("/") for name in pages] == [1, 1, 1]
    page = BeautifulSoup(next(iter(pages.values())), "html.parser")
    assert (page.script, page.main.text.count(ATTACK)) == (None, 3)
    assert "5 out of 6" in page.text
    assert f"For one more: {script(7).questions['the_flaw'].rubric[2]}" in page.text


def test_a_changed_answer_loses_its_mark_and_an_unchanged_one_keeps_it():
    before = desk_with(hand_in("Al", the_flaw=["a", ""], did_it_work=["b", "", ""]))
    after = desk_with(hand_in("AL", "2027", the_flaw=["a", ""], did_it_work=["c", "", ""]))
    assert ids(before) == ids(after)
    assert ids(before, 1) != ids(after, 1)


def test_a_mark_stays_when_a_name_turns_out_to_be_two_students():
    desk = desk_with(*(hand_in("Sam", file=words, the_flaw=[words, ""]) for words in "ab"))
    (marked,) = ids(desk)
    (group,) = desk.top.spec["files"]["groups"]
    desk.top.hear({"use": {each["id"]: True for each in group["files"]}})
    rows, _ = downloaded(desk, {marked: {"mark": 2}})
    assert [(row["Name"], row["Total"]) for row in rows] == [("Sam (1)", ""), ("Sam (2)", "2")]


def test_marks_of_version_1_come_back():
    stored = json.loads((FORMATS / "marks-1" / "storage.json").read_text("utf-8"))
    marks = {key.removeprefix("cardlib-marks-1:"): json.loads(each) for key, each in stored.items()}
    desk = desk_with(("a.html", (FORMATS / "hand-in-2" / "lesson-7.html").read_bytes()))
    (row,), _ = downloaded(desk, marks)
    assert (row["The flaw (of 3)"], row["The flaw: comment"]) == ("2", "'=Say why, 2 times.")


def test_a_students_code_in_version_1_is_shown_beside_its_question_and_never_run(tmp_path):
    page = (FORMATS / "hand-in-1" / "lesson-3.html").read_text("utf-8")
    code = f"open({(tmp_path / 'ran').as_posix()!r}, 'w')"
    desk = desk_with(("a.html", page.replace("def is_d", f"{code}\ndef is_d").encode()))
    shown = BeautifulSoup(desk.top.spec["students"][0]["html"], "html.parser")
    assert (code in shown.text, shown.script, list(tmp_path.iterdir())) == (True, None, [])
    answered = [each for each in desk.collected.hand_ins[0].answers if any(each.values)]
    assert [each.p.text for each in shown("section")] == [each.prompt for each in answered]


def test_two_lessons_that_share_a_key_are_kept_apart():
    desk = desk_with(hand_in("Al", tally=["1", "1"]), hand_in("Al", lesson=3, tally=["4", "5"]))
    for lesson, total in ((7, 2), (3, 9)):
        desk.top.hear({"lesson": lesson})
        assert f"tallied {total} in all" in section(desk, "tally")


@pytest.mark.slow
def test_the_classes_rules_open_on_the_table_and_share_one_chart():
    cards = RuleCard("lay", then="same_rank"), RuleCard("stuck", then="draw")
    codes = [rules_code(RushHour(players=2, rounds=1).with_rules(card)) for card in cards]
    desk = desk_with(*(hand_in(f"S{n}", my_card=[code]) for n, code in enumerate([*codes, "junk"])))
    assert [each["code"] for each in desk.top.spec["rules"]] == [*codes, ""]
    desk.top.hear({"open": codes[1], "title": "S1"})
    (table,) = desk.exhibit.children[0].children
    assert table.state.game.rule_cards == cards[1:]
    desk.top.hear({"contest": "rules", "title": "All"})
    chart = desk.exhibit.children[0].figure.to_json()
    assert ("S0" in chart, "S1" in chart, "S2" in chart) == (True, True, False)
    assert "cannot be opened: S2" in desk.notice.value


@pytest.mark.slow
def test_the_classes_bots_play_each_other():
    sliders = {"Al": "0 3 1 0 0", "Bo": "0 -3 0 0 0", "Cy": "9 9 9 9 9"}
    desk = desk_with(*(hand_in(n, lesson=4, slider_bot=s.split()) for n, s in sliders.items()))
    desk.top.hear({"contest": "bots", "title": "Bots"})
    assert "Al leads" in desk.exhibit.children[0].figure.finding
    assert "cannot be read: Cy" in desk.notice.value


def test_the_examples_fit_the_lesson_are_labelled_and_make_way_for_a_real_class():
    desk = Collector()
    desk.open_examples()
    hand_ins = desk.collected.hand_ins
    assert [each.name for each in hand_ins] == [f"Student {n:02}" for n in range(1, 31)]
    asked = {key: len(q.fields) for key, q in script(7).questions.items() if q.fields}
    assert {each.key: len(each.values) for each in hand_ins[0].answers} == asked, "Run make.py"
    assert desk.top.spec["simulated"]
    assert "could not be read" not in desk.top.spec["classHtml"]
    assert all(each["code"] for each in desk.top.spec["rules"])
    desk.receive([hand_in("Al")])
    assert desk.collected.students.equals(collect(hand_in("Al")).students)
