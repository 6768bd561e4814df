from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from cardlib import load
from cardlib.lessons import Collector, collect

# Downloaded from lesson 3 in Chromium. The name and the answers are made up.
SAMPLE = Path(__file__).parents[1] / "formats" / "hand-in-1" / "lesson-3.html"
PAGE = SAMPLE.read_text("utf-8")


def by(name, page=PAGE):
    return f"{name}.html", page.replace("=李 &lt;b&gt;", name).encode()


def test_a_hand_in_of_version_1_opens_whole():
    students, problems, _ = collect(SAMPLE.parent)
    ((_, row),) = students.iterrows()
    assert problems.empty
    assert (row["name"], row.lesson, row.nobody_out, row.ties) == ("=李 <b>", 3, "10 %", "")
    assert row.my_fix == "<script>alert(1)</script>\nKings burn. | "
    assert row.two_and_two.endswith("(Right.)")
    assert "    return True" in row.spot_a_deadlock
    assert load(row.my_game.split()[0]).turns >= 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_in_that_notepad_has_saved_reads_the_same(encoding):
    again = collect([(SAMPLE.name, PAGE.replace("\n", "\r\n").encode(encoding))])
    assert again.students.equals(collect(SAMPLE).students)


def test_thirty_hand_ins_give_thirty_rows_and_a_bad_file_stops_nothing():
    bad = {
        "not a hand-in": b"%PDF-1.7",
        "cut short": PAGE[: PAGE.index("</main>")].encode(),
        "upgrade cardlib": PAGE.replace('hand-in="1"', 'hand-in="2"').encode(),
        "too big": b"<i>" * 6_000,
    }
    students, problems, _ = collect([*bad.items(), *(by(f"Student {n}") for n in range(30))])
    assert students["name"].nunique() == 30
    assert list(problems.file) == list(bad)
    assert all(cause in reason for cause, reason in problems.to_numpy())


def test_one_file_or_an_empty_folder(tmp_path):
    assert list(collect(by("X")).students["name"]) == ["X"]
    with pytest.raises(ValueError, match=r"no \.html file"):
        collect(tmp_path)


def test_of_two_with_one_name_the_later_is_used_and_the_other_is_reported():
    later = PAGE.replace('datetime="2', 'datetime="3').replace("10 %", "20 %")
    students, problems, _ = collect([by("X", later), by("x")])
    assert (list(students.nobody_out), list(problems.file)) == (["20 %"], ["x.html"])


def test_a_students_code_is_shown_as_text_and_never_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    collector = Collector()
    collector.receive([by("X", PAGE.replace("def is_deadlock", f"{code}\ndef is_deadlock"))])
    assert str(tmp_path) in collector.reading.value
    assert "<script>" not in collector.reading.value + collector.table.value
    assert list(tmp_path.iterdir()) == []


def test_the_desk_says_once_what_each_column_asked():
    collector = Collector()
    collector.receive([by("X"), by("Y")])
    legend = BeautifulSoup(collector.table.value, "html.parser").details
    answers = collector.collected.hand_ins[0].answers
    assert [p.text for p in legend("p")] == [f"{a.key} (lesson 3) {a.prompt}" for a in answers]
    assert all(answer.prompt for answer in answers)


def test_a_column_that_two_lessons_share_has_the_question_of_each():
    other = PAGE.replace('data-lesson="3"', 'data-lesson="2"').replace("your games", "your knocks")
    collector = Collector()
    collector.receive([by("X"), by("Y", other)])
    legend = BeautifulSoup(collector.table.value, "html.parser").details.text
    assert "tally (lesson 2) Tally how your knocks ended." in legend
    assert "tally (lesson 3) Tally how your games ended." in legend
