from pathlib import Path

import pandas as pd
import pytest

from cardlib import BathroomWindow, RuleCard, RushHour, read_playtests, simulate
from cardlib.charts import playtests as charts
from cardlib.csv_text import csv_bytes
from cardlib.paths import shipped
from cardlib.playtests.grouping import beside_simulation, rule_sets
from cardlib.saves.rule_codes import rules_code
from tests.playtests.workbooks import open_document, workbook, zipped

SAMPLE = Path(__file__).parents[1] / "formats" / "log-1" / "class.csv"
TEXT = SAMPLE.read_text("utf-8")
ROWS = [line.split(",") for line in TEXT.splitlines()]
HEADINGS = "game,players,turns,ending,winner,score A,score B,fun\n"


def joined(rows, separator=","):
    return "".join(separator.join(row) + "\r\n" for row in rows)


def test_a_log_in_format_1_opens_whole():
    log = read_playtests(SAMPLE)
    games = log.games.astype(object).where(log.games.notna(), None)
    assert log.problems.empty
    assert list(games.game) == ["window"] * 3 + ["rush"] * 2
    assert list(games.rules) == ["default", "duel", "default", "default", "kings are wild"]
    assert list(games.turns) == [41, 33, 60, 24, None]
    assert list(games.win_1) == [False, True, False, True, None]
    assert list(games.win_2) == [True, None, None, False, None]
    assert list(games.score_0) == [None, None, None, 2, 0]
    assert list(games.minutes) == [9, 7.5, 12, 11, None]
    assert games.notes[2] == "café"


def test_the_template_has_the_headings_of_the_sample():
    assert (shipped("data") / "playtests" / "template.csv").read_text("utf-8-sig").split("\n")[
        0
    ] == joined(ROWS[:1]).strip()


MESSY = {
    "semicolons from Windows": joined(ROWS, ";").encode("cp1252"),
    "Unicode text": joined(ROWS, "\t").encode("utf-16"),
    "a byte order mark": TEXT.encode("utf-8-sig"),
    "pasted": joined(ROWS, "\t"),
    "columns reversed": joined(row[::-1] for row in ROWS),
    "headings in capitals": joined([[h.upper().replace(" ", "_") for h in ROWS[0]], *ROWS[1:]]),
    "titles, blanks and totals": joined(
        [["Period 3"], [], *ROWS[:3], [""] * 16, ROWS[0], *ROWS[3:], ["Average", "", "3"]]
    ),
    "a workbook": workbook(ROWS, first_row=3),
    "an OpenDocument": open_document(ROWS),
    "zipped": zipped({"a/1.csv": TEXT, "__MACOSX/a/._1.csv": "\0", "a/.DS_Store": "\0"}),
    "all in column A": workbook([[line] for line in TEXT.splitlines()]),
    "a comma after each game": joined([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "a comma after one game": joined([*ROWS[:-1], [*ROWS[-1], ""]]),
    "two separators": joined(ROWS[:3]) + joined([ROWS[0], *ROWS[3:]], ";"),
    "two files": [joined(ROWS[:3]), ("b.xlsx", workbook([ROWS[0], *ROWS[3:]]))],
}


@pytest.mark.parametrize("kind", MESSY)
def test_a_log_as_people_save_it_gives_the_clean_games(kind):
    log = read_playtests(MESSY[kind])
    assert log.problems.empty
    pd.testing.assert_frame_equal(log.games, read_playtests(SAMPLE).games)


def test_what_is_mended_or_skipped_is_noted():
    text = f"Période 3\n{HEADINGS}Bathroom Window,4,~40,went out,2,,,4/5\nTotal,,40\n"
    log = read_playtests(text.encode("cp1252"))
    assert (log.games.turns[0], log.games.fun[0], log.games.win_1[0]) == (40, 4, True)
    notes = " ".join(log.notes.reason)
    for words in ("encoding", "a title", "“~40” as 40", "“went out” as out", "a summary row"):
        assert words in notes


@pytest.mark.parametrize(
    ("row", "column", "reason"),
    [
        ("poker,4,40,out,A,,,", "game", "not one of the games"),
        ("window,9,40,out,A,,,", "players", "from 2 to 8"),
        ("window,4,lots,out,A,,,", "turns", "not a number"),
        ("window,4,40,rule card,A,,,", "ending", "No rule card here"),
        ("rush,2,40,out,A,3,-1,", "score B", "from 0 to"),
        ("window,2,40,out,C,,,", "winner", "no seat C"),
        ("window,2,40,out,0,,,", "winner", "not a seat"),
        ("window,4,40,out,3-1,,,", "winner", "a score or a tie"),
        ("rush,3,40,out,A C,5,7,", "winner", "top score is held by B"),
        ("window,2,40,deadlock,A,,,", "winner", "has no winner"),
        ("rush,2,40,out,A,1,3,", "winner", "top score is held by B"),
        ("rush,2,40,out,A,04-May,3,", "score A", "looks like a date"),
    ],
)
def test_a_bad_row_is_reported_and_the_others_are_kept(row, column, reason):
    good = "window,3,30,out,B,,,\n"
    log = read_playtests(("class.csv", f"{HEADINGS}{good}\n{row}\n{good}".encode()))
    ((*place, why),) = log.problems.to_numpy()
    assert place == ["class.csv", 4, column]
    assert reason in why
    assert len(log.games) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"name,age\nA,3\n", "headings"),
        (b"PK\x03\x04 cut short", "damaged"),
        (zipped({"xl/workbook.xml": "<workbook"}), "not a workbook .unclosed token"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "not a workbook .Cannot detect"),
        (TEXT.replace("format 1", "format 2").encode(), "upgrade cardlib"),
        (b"x" * 2_000_001, "limit of 2 MB"),
        (HEADINGS.encode() + b"a,b\n" * 10_001, "limit of 10,000 rows"),
        (workbook(ROWS, first_row=900_000), "limit of 10,000 rows"),
        (open_document(ROWS, repeated=900_000), "limit of 10,000 rows"),
        (zipped({"a.csv": " " * 21_000_000}), "limit of 20 MB"),
        (zipped({f"{number}.csv": TEXT for number in range(2_001)}), "limit of 2,000 files"),
        (zipped({"Index/Document.iwa": "\0"}), "In Numbers, choose File, Export To"),
        (("games.numbers", b"anything"), "In Numbers, choose File, Export To"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "not a CSV"),
        (workbook([["a"]], ROWS, hidden=[2]), "hidden sheets are left out"),
        (b"game,players,score_0,score_1\nrush,2,3,4", "count seats from 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(ValueError, match=cause):
        read_playtests(content)


def test_a_column_of_game_numbers_is_not_the_game():
    games = read_playtests("Game #,Game,Players,Winner\n7,window,4,B").games
    assert (games.game[0], games["game #"][0]) == ("window", "7")


def test_one_unreadable_file_does_not_lose_the_others():
    log = read_playtests(SAMPLE, "no-such-file.csv")
    assert (len(log.games), list(log.problems.file)) == (5, ["no-such-file.csv"])


def test_downloaded_games_read_back_the_same():
    log = read_playtests(SAMPLE)
    pd.testing.assert_frame_equal(read_playtests(csv_bytes(log.as_recorded())).games, log.games)


def test_text_like_a_formula_stays_text_in_a_download():
    table = pd.DataFrame({"=name": ["=1+1", " @A1", "-2 cards", "fine"], "points": [-1, 0, 1, 2]})
    lines = csv_bytes(table).decode("utf-8-sig").split("\r\n")
    assert lines == ["'=name,points", "'=1+1,-1", "' @A1,0", "'-2 cards,1", "fine,2", ""]


def test_a_class_is_set_beside_its_own_rules_and_never_beside_others():
    log = read_playtests(SAMPLE)
    sets = rule_sets(log)
    assert sets["Rush Hour (3 players, 1 round, as written)"].game == RushHour(3, rounds=1)
    assert "duel" in repr(sets["Window (2 players, Duel)"].game)
    with pytest.raises(ValueError, match="does not know the rules “kings are wild”"):
        beside_simulation(log, "Rush Hour (2 players, 1 round, kings are wild)")


@pytest.mark.slow
def test_a_class_that_stalls_where_bots_see_a_deadlock_is_not_called_different():
    game, rules = BathroomWindow(2, ranks=5, stall_limit=10), '"ranks=5, stall_limit=10"'
    rows = [
        f"window,2,{rules},{'out' if row.ending == 'out' else 'stalled'},"
        + (" ".join("A" * row.win_0 + "B" * row.win_1) or "none")
        for row in simulate(game, "greedy", games=30).itertuples()
    ]
    beside = beside_simulation(
        read_playtests("\n".join(["game,players,rules,ending,winner", *rows]))
    )
    assert beside.played.game == game
    assert "cannot be told apart" in charts.outcomes_chart(beside).finding


@pytest.mark.slow
def test_the_example_is_never_called_a_class():
    beside = beside_simulation(read_playtests(shipped("data") / "playtests/simulated-example.csv"))
    for chart in (charts.turns_chart(beside), charts.outcomes_chart(beside)):
        assert "simulated example" in chart.to_json()
        assert "the class" not in chart.to_json().lower()


def test_fun_and_minutes_are_charted_by_rule_set_with_labels_as_text():
    log = read_playtests(TEXT + "6,rush,2,<b>wild</b>,1,9,out,A,1,0,,,5,1,,\n")
    for chart in (charts.fun_chart(log), charts.minutes_chart(log)):
        labels = " ".join(chart.layout.yaxis.ticktext)
        assert "Duel" in labels
        assert "&lt;b&gt;wild" in labels


def shares_of(*rows, rules=""):
    lines = [f"window,2,{rules},{row}" for row in rows]
    log = read_playtests("\n".join(["game,players,rules,ending,winner", *lines]))
    chart = charts.outcomes_chart(beside_simulation(log, games=5))
    return dict(zip(chart.layout.yaxis.ticktext, chart.data[0].x, strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("won", ["out,A", ",A"])
def test_a_game_that_nobody_won_is_unfinished_though_its_ending_is_blank(won):
    shares = shares_of(*[won] * 3, *[",nobody"] * 7)
    assert (shares["nobody finishes"], shares["someone goes out"]) == (0.7, 0.3)


@pytest.mark.slow
def test_a_blank_ending_is_not_guessed_where_a_rule_card_can_win():
    game = BathroomWindow(2).with_rules(RuleCard("knock", "K", then="win"))
    shares = shares_of("rule card,A", ",B", ",nobody", ",nobody", rules=rules_code(game))
    assert (shares["nobody finishes"], shares["a rule card ends it"]) == (0.5, 1)
