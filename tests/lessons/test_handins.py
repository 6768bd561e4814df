import quopri
from html import escape
from pathlib import Path

import pytest

from cardlib import load
from cardlib.lessons import collect
from cardlib.saves.rule_codes import game_from_code
from cardlib.zips import zipped

# The samples were downloaded from lessons in Chromium. Their names and answers are made up.
FORMATS = Path(__file__).parents[1] / "formats"
SAMPLE = FORMATS / "hand-in-1" / "lesson-3.html"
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
        "upgrade cardlib": PAGE.replace('hand-in="1"', 'hand-in="3"').encode(),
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


def test_a_hand_in_of_version_2_has_first_tries_and_rules():
    ((_, name, lesson, _, answers, simulated, *_),) = collect(FORMATS / "hand-in-2").hand_ins
    given = {answer.key: answer for answer in answers}
    assert (name, lesson, simulated) == ("Zoë <b>", 7, False)
    assert given["scoring_move"][3:] == (
        ["Lay the 7 on the 8"],
        "Right.",
        (["Lay the 3 on the 4"], "Not yet."),
    )
    assert given["the_flaw"].values[0] == "fun 4\n2nd game\n=1+1"
    assert len(game_from_code(given["my_card"].values[0]).rule_cards) == 1


def test_every_file_in_a_folder_is_read_or_named(tmp_path):
    files = {"a.html": by("A")[1], "b.HTML": by("B")[1], "in/c.pdf": b"%PDF", ".DS_Store": b"0"}
    (tmp_path / "in").mkdir()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    students, problems, _ = collect(tmp_path)
    assert (list(students["name"]), list(problems.file)) == (["A", "B"], ["in/c.pdf"])


def test_one_name_in_two_unicode_forms_is_one_student():
    students, problems, _ = collect([by("Zo\u00eb"), by("ZOE\u0308")])
    assert (len(students), len(problems)) == (1, 1)


def test_a_zip_with_a_folder_for_each_student():
    files = {
        "Al_101_assignsubmission_file_/lesson-3.html": by("Al")[1],
        "Bo_102_assignsubmission_file_/lesson-3.html": by("Bo")[1],
        "__MACOSX/Bo_102/._lesson-3.html": b"\0",
        "Cy/jam.html": PAGE.replace("<h1>", "<![ x<h1>").replace("</main>", "").encode(),
        "Di/photo.jpg": bytes(6_000_000),
        "Ed/work.zip": zipped([by("Ed")]),
    }
    students, problems, _ = collect(("class.ZIP", zipped(files.items())))
    assert list(students["platform number"]) == ["101", "102"]
    assert list(problems.file) == list(files)[3:]
    for reason, cause in zip(problems.reason, ("damaged", "too big", "inside a ZIP"), strict=True):
        assert cause in reason


def test_a_damaged_file_in_a_zip_costs_only_itself():
    packed = bytearray(zipped([by("Al"), by("Bo")]))
    packed[60:90] = bytes(30)
    students, problems, _ = collect(("class.zip", bytes(packed)))
    assert (list(students["name"]), list(problems.file)) == (["Bo"], ["Al.html"])


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("zips.MOST_FILES", "holds over"),
        ("lessons.opening.MOST_UNPACKED_BYTES", "unpacks to over"),
        ("lessons.opening.MOST_ZIP_BYTES", "is over"),
    ],
)
def test_a_zip_past_a_limit_is_refused_and_the_rest_is_read(monkeypatch, limit, cause):
    monkeypatch.setattr(f"cardlib.{limit}", 1)
    students, problems, _ = collect([("class.zip", zipped([by("Al"), by("Bo")])), by("Cy")])
    assert (list(students["name"]), list(problems.file)) == (["Cy"], ["class.zip"])
    assert cause in problems.reason[0]


@pytest.mark.parametrize("data", [b"", b"PK\3\4 cut short", zipped([])])
def test_a_zip_with_nothing_to_read_is_named(data):
    assert list(collect(("class.zip", data)).problems.file) == ["class.zip"]


def test_answers_are_found_in_a_page_that_an_editor_has_wrapped():
    wrapped = PAGE.replace("<section", "<div><section", 1).replace("</main>", "</div></main>")
    assert collect(by("X", wrapped)).students.equals(collect(by("X")).students)


def test_a_hand_in_pasted_into_a_platforms_text_box_is_read():
    name, data = by("X")
    page = f"<html><body><p>{escape(data.decode()).replace(chr(10), '<br>')}</p></body></html>"
    assert collect((name, page.encode())).students.equals(collect(by("X")).students)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"MIME-Version: 1.0\n\n" + quopri.encodestring(PAGE.encode()), "ask for the .html file"),
        (PAGE.replace("data-key", "id").encode(), "damaged"),
    ],
    ids=["saved as mhtml", "questions stripped"],
)
def test_a_page_that_has_lost_its_answers_is_a_problem(data, cause):
    students, problems, _ = collect(("a.html", data))
    assert students.empty
    assert cause in problems.reason[0]
