"""What cannot be read with certainty is named, and an optional cell never costs a game."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardlib import BathroomWindow, RuleCard, RushHour, read_playtests
from cardlib.charts import outcomes_chart
from cardlib.csv_text import csv_bytes
from cardlib.errors import BadInput
from cardlib.games import GAMES, named_rules
from cardlib.playtests import beside_simulation
from cardlib.playtests.grouping import rule_sets
from cardlib.saves.rule_codes import rules_code
from tests.playtests.workbooks import open_document, workbook, zipped

HEADINGS = ["game", "players", "rules", "winner"]
GAME = ["window", "3", "", "C"]


def read(*lines):
    return read_playtests("\n".join(lines))


def column(log, name):
    assert log.problems.empty, log.problems.reason.tolist()
    values = log.as_recorded()[name]
    return values.astype(object).where(values.notna(), None).tolist()


def noted(log):
    return " ".join(log.notes.reason)


@pytest.mark.parametrize(
    ("heading", "name", "value"),
    [
        *[
            (heading, "rules", "reverse")
            for heading in ("Rule", "House-rule", "variant", "Ruels", "Which rules did you use?")
        ],
        ("round", "rounds", 2),
        ("How many turns did the game take?", "turns", 2),
        ("Minutse", "minutes", 2),
        ("Fun (1-5)", "fun", 2),
        ("How did the game end?", "ending", "out"),
    ],
)
def test_a_heading_that_is_nearly_ours_is_understood_with_a_note(heading, name, value):
    log = read(f"game,players,winner,{heading}", f"window,3,C,{value}")
    assert column(log, name) == [value]
    assert f"“{heading}” as {name}" in noted(log)


def test_a_forms_questions_serve_as_headings():
    log = read(
        "Your name,Which game?,Players' names,How many players?,Who won?,"
        "Points for A,B's score (total)",
        "Kim,Rush Hour,Kim and Jo,2,B,3,4",
    )
    assert (column(log, "winner"), column(log, "score A")) == (["B"], [3])
    assert column(log, "players' names") == ["Kim and Jo"]


def test_other_columns_that_look_like_ours_are_kept_apart():
    log = read("game,Player 1,Player 2,players,Round 1,winner,game notes", "rush,Al,Bo,2,7,A,good")
    assert (column(log, "players"), column(log, "rounds")) == ([2], [None])
    assert column(log, "player 2") + column(log, "game notes") == ["Bo", "good"]


@pytest.mark.parametrize(
    ("headings", "words"),
    [("twist,table", "No column is headed rules"), ("What rule did you add?,rules", "not read as")],
)
def test_rules_under_an_unknown_heading_are_never_a_stock_game_in_silence(headings, words):
    assert words in noted(read(f"game,players,winner,{headings}", "window,2,A,reverse,"))


@pytest.mark.parametrize("again", ["{}", "{}2", "{}.1", "{} (2)"])
def test_a_form_with_a_section_for_each_game_fills_one_set_a_row(again):
    section = ["players", "rules", "turns", "winner"]
    headings = ",".join(["game", *section, *map(again.format, section)])
    log = read(headings, "window,5,reverse,61,E,,,,", "rush,,,,,3,signal first,28,A")
    assert column(log, "rules") == ["reverse", "signal_first"]
    assert (column(log, "turns"), column(log, "winner")) == ([61, 28], ["E", "A"])


def test_columns_that_disagree_add_up_or_go_blank_or_are_a_problem():
    log = read(
        "game,players,winner,winner,rules,house rule,turns,turns",
        "window,2,A,a,reverse,duel,30,31",
        "window,2,A,B,,,,",
    )
    assert log.games.rules.tolist() == ["duel, reverse"]
    assert log.games.turns.isna().all()
    assert log.problems.reason.tolist() == ["“A” and “B” disagree."]


def test_ticked_boxes_end_with_a_semicolon():
    log = read(
        "game,players,rules,ending,winner",
        "Window;,3,Usual rules;,Stalled;,Nobody;",
        "window,3,reverse;middle answer;,,B;C;",
    )
    assert column(log, "rules") == ["default", "middle_answer, reverse"]
    assert column(log, "winner") == ["nobody", "B C"]


def test_a_zip_gives_each_log_in_it_and_names_the_rest():
    files = {"1.csv": "game,players,winner\nrush,2,A", "2.xlsx": workbook([HEADINGS, GAME])}
    log = read_playtests(("all.zip", zipped(files | {"photo.jpg": b"\xff\xd8\0\0"})))
    assert log.games.game.tolist() == ["rush", "window"]
    assert log.problems.file.tolist() == ["photo.jpg in all.zip"]


MERGED = ["window", "2", "reverse", "A"]


@pytest.mark.parametrize(
    "content",
    [
        workbook([HEADINGS, MERGED, GAME, [], GAME], merged="C2:C4"),
        open_document(
            [HEADINGS, ["window", "2", ("reverse", 2), "A"], ["window", "3", None, "C"], GAME]
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_a_merged_cell_belongs_to_each_game_beside_it(content):
    assert column(read_playtests(content), "rules") == ["reverse", "reverse", "default"]


@pytest.mark.parametrize("place", [666, 1423])
def test_a_damaged_old_excel_file_costs_only_itself(place):
    """These bytes make calamine 0.6 panic."""
    data = bytearray(Path(__file__).with_name("merged-and-hidden.xls").read_bytes())
    data[place] = place % 2
    log = read_playtests(("old.xls", bytes(data)), ("good.xlsx", workbook([HEADINGS, GAME])))
    assert (len(log.games), log.problems.file.tolist()) == (1, ["old.xls"])


def test_an_old_excel_file_has_merged_cells_and_hidden_sheets_too():
    log = read_playtests(Path(__file__).with_name("merged-and-hidden.xls"))
    assert (column(log, "rules"), column(log, "turns")) == (["reverse"] * 2, [51, 64])
    assert "Left out the sheet “Old”: it is hidden" in noted(log)


@pytest.mark.parametrize(
    ("other", "hidden"),
    [([HEADINGS, GAME], [2]), ([["game", "players", "Count of winner"], ["window", "3", "1"]], [])],
)
def test_a_hidden_sheet_or_a_summary_is_left_out_with_a_note(other, hidden):
    log = read_playtests(workbook([HEADINGS, GAME], other, hidden=hidden))
    assert column(log, "winner") == ["C"]
    assert "Left out the sheet “Tab 2”" in noted(log)


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("minutes", "9:45", None),
        ("minutes", "0:09:45", 9.75),
        ("minutes", "7½ mins", 7.5),
        ("minutes", "1 hour", None),
        ("fun", "3 out of 5", 3),
        ("fun", "10/10", 5),
        ("fun", "2 (too slow)", 2),
        ("fun", "5 - Loved it", 5),
        ("fun", "7", None),
        ("fun", "03-May", None),
        ("turns", "forgot", None),
        ("turns", "30-35", None),
        ("turns", "1.234", None),
        ("rounds", "a few", None),
        ("ending", "gridlock", None),
        ("score A", "won", None),
    ],
)
def test_an_optional_cell_is_mended_or_blank_with_a_note(name, text, value):
    log = read(f"game,players,winner,{name}", f"window,3,C,{text}")
    assert column(log, name) == [value]
    assert f"“{text}”" in noted(log)


def test_a_workbooks_lengths_of_time_are_minutes():
    rows = [[*GAME, minutes / 24 / 60] for minutes in (4.5, 9 * 60 + 45)]  # 9:45 becomes hours
    assert column(read_playtests(workbook([[*HEADINGS, "minutes"], *rows])), "minutes") == [
        4.5,
        None,
    ]


def test_ditto_marks_repeat_the_row_above_and_swallow_nothing():
    log = read(
        "game,players,rules,winner,notes",
        "window,2,reverse,A,close",
        'window,2,",B,"',
        '",",",A,',
        "window,3,ditto,C,”",
        'window,3,,B,"unclosed',
        'window,3,,A,"two\nlines, quoted"',
    )
    assert column(log, "winner") == [*"ABACBA"]
    assert column(log, "rules") == ["reverse"] * 4 + ["default"] * 2
    assert column(log, "notes")[1::4] == ["close", "two\nlines, quoted"]


@pytest.mark.parametrize(
    ("headings", "rest"),
    [
        ("minutes,fun", "8,5,4"),
        ("minutes,fun,notes", "8,5,4,slow"),
        ("minutes,fun,notes", "8,5,,"),
        ("minutes,fun,notes,(log format 1)", "8,5,4,slow,"),
    ],
)
def test_a_decimal_comma_is_a_cell_too_many(headings, rest):
    good = "window,3,C" + "," * len(headings.split(","))
    log = read(f"game,players,winner,{headings}", good, f"window,3,C,{rest}")
    assert (len(log.games), log.problems.line.tolist()) == (1, [3])
    assert "a cell too many" in log.problems.reason[0]


def test_a_comma_in_the_notes_does_no_harm():
    log = read("game,players,winner,fun,notes", "window,3,C,4,slow, then fast")
    assert column(log, "fun") == [4]


@pytest.mark.parametrize(
    "row", ["Max,widnow,3,C", "Max,widnow,3,", "Count Dracula,,3,B", "Sum,,2,2", "window 3 C"]
)
def test_a_row_that_may_be_a_game_is_never_skipped(row):
    log = read("name,game,players,winner", row, "Average,,2.5,", "Period 4")
    assert set(log.problems.line) == {2}
    assert [line for _, line, _, why in log.notes.values if "Skipped" in why] == [3, 4]


def game_under(rules, key="window", players=2):
    log = read("game\tplayers\trules\twinner", f"{key}\t{players}\t{rules}\tA")
    ((name, played),) = rule_sets(log).items()
    assert "_" not in name or played.game is None
    return played.game


@pytest.mark.parametrize(
    "text", ["usual", "No changes.", "the standard rules", "no house rules", "None", "n/a", "No"]
)
def test_many_words_mean_the_rules_as_written(text):
    assert game_under(text) == BathroomWindow(2)


@pytest.mark.parametrize(
    "text",
    [
        "no duel",
        "duel: no",
        "Duel - none",
        "duel?",
        "?",
        "🃏",
        "detour",
        "usual but twos are wild",
        "ranks -5",
        "ranks=99",
        "3 players",
    ],
)
def test_unknown_rules_are_never_taken_for_known_ones(text):
    assert game_under(text) is None


def test_options_and_rules_are_understood_in_their_plain_labels():
    game = BathroomWindow(2, min_straight=4, hand_size=7).with_rules("duel")
    assert game_under("Shortest straight 4, 7 cards each and Duel") == game
    assert game_under("min_straight=4; duel; hand_size: 7") == game
    assert game_under("must play", "rush") == RushHour(2, must_play=True)


@pytest.mark.parametrize("key", GAMES)
def test_whatever_a_game_calls_itself_is_understood(key):
    stock = GAMES[key](players=2)
    games = [stock.with_rules(rule) for rule in named_rules(stock)]
    for option in stock.declared_options[1:]:
        games += [stock.replace(**{option.name: value}) for value in option.offered[:4]]
    for game in games:
        assert game_under(game.in_words(), key) == game


FIRST_TO_3 = RuleCard("score", "score_at_least 3", then="win", name="Sprint")
FINE = RuleCard("pass", then="points", amount=-1, name="Fine")


@pytest.mark.slow
def test_a_rules_code_sets_paper_games_beside_their_simulation():
    game = RushHour(2).with_rules(FIRST_TO_3, FINE)
    code = rules_code(game.replace(players=4))
    log = read(
        "game,players,rules,ending,winner,score A,score B",
        f"rush,2,{code},rule card,B,4,3",
        f"rush,2,Ours: {code.upper()},out,,-2,-5",
        f"rush,2,{code},stalled,,1,-9",
    )
    assert column(log, "rules")[:2] == [code, f"Ours: {code.upper()}"]
    assert (column(log, "winner"), column(log, "score B")) == (["B", "A", "nobody"], [3, -5, -9])
    assert read_playtests(csv_bytes(log.as_recorded())).games.equals(log.games)
    beside = beside_simulation(log, games=10)
    assert (beside.played.game, len(beside.played.games)) == (game, 3)
    assert beside.played.name == "Rush Hour (2 players, 3 rounds, “Sprint” and “Fine”)"
    assert "a rule card ends it" in outcomes_chart(beside).to_json()


def test_different_cards_of_one_name_stay_apart():
    cards = [RuleCard("knock", rank, then="skip", who="next", name="Ours") for rank in "JQ"]
    rows = [f"window,4,{rules_code(BathroomWindow().with_rules(card))},A" for card in cards]
    sets = rule_sets(read(",".join(HEADINGS), *rows))
    assert [each.game.rule_cards[0] for each in sets.values()] == cards


@pytest.mark.parametrize(
    ("key", "cut", "why"), [("rush", -2, "mistyped"), ("window", 99, "for Rush")]
)
def test_a_code_that_will_not_do_is_a_label_and_says_why(key, cut, why):
    log = read(",".join(HEADINGS), f"{key},2,{rules_code(RushHour().with_rules(FINE))[:cut]},A")
    assert why in noted(log)
    with pytest.raises(BadInput, match="does not know the rules"):
        beside_simulation(log)


CELLS = ["window", "rush", "2", "A", "B C", "", '"', "5", "duel", "Max", "time", "-1", "a;b", "½"]


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.sampled_from(CELLS), min_size=1, max_size=9), min_size=1, max_size=3))
def test_every_row_is_a_game_or_is_named(rows):
    lines = [",".join(row) for row in [*rows, ["window", "2", "", "A"]]]
    log = read("game,players,rules,winner,ending,minutes,score A", *lines)
    skipped = log.notes.reason.str.startswith("Skipped").sum()
    quoted_across_lines = sum('"' in line for line in lines) > 1
    assert (
        len(log.games) + log.problems.line.nunique() + skipped == len(lines) or quoted_across_lines
    )
    assert log.games.game.iloc[-1] == "window"


def test_the_lessons_words_for_a_game_that_stops_are_endings():
    log = read("game,players,ending,winner", "window,2,stuck,", "rush,2,Stuck,A", "rush,2,jammed,B")
    assert column(log, "ending") == ["stalled", "gridlock", "gridlock"]
    assert "“stuck” as stalled" in noted(log)
