import numpy as np
import pytest

from cardlib import (
    BathroomWindow,
    Escape,
    Knock,
    Lay,
    Pass,
    RuleCard,
    RushHour,
    Surrender,
    simulate,
)
from cardlib.bots import greedy
from cardlib.errors import BadInput
from cardlib.lab import compare, readable, report_card, round_robin, sweep
from cardlib.lab.measures import measures_of
from cardlib.lab.rows import as_measured, turn_by_turn
from cardlib.lab.studies import Challenge, answer

WINDOW, RUSH = BathroomWindow(players=2), RushHour(players=2)
SAMPLES, SIZE = 300, 200


def samples(table):
    table.attrs = {}
    return [table[start : start + SIZE] for start in range(0, SAMPLES * SIZE, SIZE)]


@pytest.fixture(scope="module")
def two_rule_sets():
    games = RUSH, RushHour(players=2, must_play=True, aces="wrap")
    return [as_measured(simulate(game, "random", SAMPLES * SIZE * 3), game) for game in games]


@pytest.mark.parametrize("name", ["out", "turns", "ties", "first_seat_edge", "gridlocks"])
@pytest.mark.slow
def test_intervals_on_real_games_cover_about_95_times_in_100(two_rule_sets, name):
    measure, (before, after) = measures_of(RUSH)[name], two_rule_sets
    truth = measure.estimate(before).value
    assert 0.91 < np.mean([measure.estimate(each).covers(truth) for each in samples(before)]) < 0.99
    gap = measure.estimate(after).value - truth
    changes = [measure.change(*pair) for pair in zip(*map(samples, two_rule_sets), strict=True)]
    assert 0.91 < np.mean([each["low"] <= gap <= each["high"] for each in changes]) < 0.99


@pytest.mark.slow
def test_intervals_of_whole_turns_cover_at_least_as_often(two_rule_sets):
    measure, (before, after) = measures_of(RUSH)["long_turns"], two_rule_sets
    gap = measure.estimate(after).value - measure.estimate(before).value
    changes = [measure.change(*pair) for pair in zip(*map(samples, two_rule_sets), strict=True)]
    assert np.mean([each["low"] <= gap <= each["high"] for each in changes]) > 0.93


@pytest.mark.slow
def test_the_interval_of_a_match_allows_for_deals_being_reused():
    match = Challenge(RushHour(players=3), "counter", "greedy", 3 * SAMPLES * SIZE, 0, "auto")
    answer(match)
    skill, deals = measures_of(RUSH)["skill"], match.table()
    truth = skill.estimate(deals).value
    assert 0.91 < np.mean([skill.estimate(each).covers(truth) for each in samples(deals)]) < 0.99


@pytest.mark.parametrize("game", [WINDOW, RUSH])
def test_a_rule_set_compared_with_itself_shows_no_difference(game):
    table = compare(game, game, games=40)
    assert set(table.verdict) == {"no difference"}
    assert (table.difference == 0).all() and (table.low <= 0).all() and (table.high >= 0).all()


def test_compare_finds_what_a_rule_did_and_what_it_left_alone():
    table = compare(RUSH, RUSH.with_rules("double_faces"), games=40)
    assert table.verdict[["points", "turns"]].tolist() == ["higher", "no difference"]
    assert table.difference["points"] == pytest.approx(
        table.after["points"] - table.before["points"]
    )
    assert set(compare(RUSH, RushHour(players=3), games=2).verdict) == {"can't tell yet"}


@pytest.mark.slow
def test_compare_divides_each_side_by_its_own_rounds():
    table = compare(RushHour(2, rounds=1), RushHour(2, rounds=9), games=500, measures="gridlocks")
    assert abs(table.difference["gridlocks"]) < 0.1


def test_a_report_card_explains_each_figure():
    card = report_card(RUSH, ["greedy", "random"], games=60, seed=4)
    results = simulate(RUSH, ["greedy", "random"], games=60, seed=4)
    assert card.value["turns"] == pytest.approx(results.turns.mean())
    assert card.value["ties"] == pytest.approx((results.score_0 == results.score_1).mean())
    assert ((card.low <= card.value) & (card.value <= card.high)).all()
    assert set(card.bots) == {"greedy and random", "counter among random"}
    assert card.meaning.str.endswith(".").all() and card.meaning.is_unique


def test_a_rules_own_ending_is_counted_on_both_sides():
    class Bell:
        def ending(self, table):
            return "bell" if table.turns == 5 else super().ending(table)

    row = compare(WINDOW, WINDOW.with_rules(Bell), games=12).loc["bell"]
    assert (row.before, row.after, row.verdict) == (0, 1, "higher")


def test_a_window_game_turn_by_turn():
    state = WINDOW.position(hands=["3 9 K", "3 4 5 6 Q"])
    for move in (
        *(Knock("9", target=1), Surrender(), Knock("Q", target=0), Surrender()),
        *(Knock("3", target=1), Escape("6 5 4 3"), Knock("9", target=0), Surrender()),
    ):
        state = state.apply(move)
    choices = 3 + 6 + 3 + 3  # three knocks and the one response with more than a lone escape
    row = turn_by_turn(state)
    assert (row["choices"], row["lead_changes"], row["comeback"]) == (choices, 1, True)


def test_the_lead_is_looked_at_after_every_turn():
    state = WINDOW.position(hands=["2 3 K K", "6 7 8"])
    for move in (Knock("2", 1), Surrender(), Knock("6", 0), Surrender()):
        state = state.apply(move)
    assert turn_by_turn(state)["lead_changes"] == 2


@pytest.mark.slow
def test_whether_w15_or_the_stall_limit_stops_a_game_changes_only_those_endings():
    called, played_on = (report_card(game, games=30) for game in (WINDOW, WINDOW.playing_on))
    assert called.value.deadlock == played_on.value.stalled > 0.3
    endings = ["deadlock", "stalled"]
    assert called.drop(endings).equals(played_on.drop(endings))
    assert sweep(WINDOW, "turns", games=30, stall_limit=[100]).value[0] == called.value.turns
    games = simulate(WINDOW.playing_on, "greedy", 30, engine="python")
    assert games.turns.mean() > called.value.turns + 30
    assert games.columns.equals(simulate(WINDOW, "greedy", 1).columns)


def test_suits_add_nothing_to_the_choices():
    never = RuleCard("lay", ("red", "score_at_least 100"), then="draw")
    table = compare(RUSH, RUSH.with_rules(never), games=12, measures=["choices", "turns"])
    assert set(table.verdict) == {"no difference"}


def test_no_bot_clearly_beats_another_in_four_games():
    table = round_robin(BathroomWindow(players=4), ["counter", "random"], games=4)
    assert set(table.verdict) == {"can't tell yet"}


def test_a_rush_hour_game_turn_by_turn():
    game = RushHour(players=2, rounds=1)
    state = game.position(["8 7", "K"], "8 K", "9 A A 5 5 J", pile="3")
    row = turn_by_turn(state.apply(Lay("8", exit=0)).apply(Pass()).apply(Pass()))
    assert (row["passes"], row["dry_piles"], row["comeback"], row["choices"]) == (2, 1, False, 0)


def test_a_sweep_is_the_report_card_at_each_setting():
    table = sweep(WINDOW, "turns", games=20, players=[2, 5], rules=[None, ("reverse", "duel")])
    assert table.rules.tolist() == ["none", "reverse + duel"] * 2
    alone = report_card(BathroomWindow(players=5), games=20, measures="turns")  # two decks, by W2
    assert table.value[2] == alone.value["turns"] != table.value[3]
    assert sweep(RUSH, "passes", games=5, bot=["random", greedy]).bots.tolist() == [
        "random",
        "greedy",
    ]


def test_in_a_round_robin_equals_get_exactly_a_fair_share_and_stalls_are_counted():
    table = round_robin(BathroomWindow(players=3), ["greedy", "greedy"], games=60)
    assert table.bot.tolist() == ["greedy", "greedy (2)"]
    assert table.value.tolist() == pytest.approx([1 / 3] * 2)
    assert set(table.verdict) == {"can't tell yet"}
    duel = round_robin(WINDOW, {"Al": "random", "Bo": greedy}, games=60)
    assert duel.value.sum() == pytest.approx(1) and duel.undecided[0] > 10


def test_readable_gives_units_and_keeps_names_as_text():
    words = readable(compare(RUSH, RushHour(2, must_play=True), "random", 30, measures="passes"))
    assert "percentage points (-" in words.iloc[0, 2]
    html = readable(round_robin(RUSH, {"<b>Al</b>": greedy, "李": "random"}, games=4))._repr_html_()
    assert "&lt;b&gt;Al" in html and "<b>Al" not in html and "Simulated" in html


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: report_card(WINDOW, measures=["fun"]), "no measure 'fun'"),
        (lambda: compare(WINDOW, RUSH), "no deals in common"),
        (lambda: compare(WINDOW, "duel"), "not a game"),
        (lambda: sweep(WINDOW, "ties"), "one or two options"),
        (lambda: sweep(WINDOW, "ties", players=3), "must be a list"),
        (lambda: sweep(WINDOW, "ties", players=[2, 9]), "players must be"),
        (lambda: sweep(WINDOW, "ties", colour=[1]), "no option 'colour'"),
        (lambda: sweep(WINDOW, "ties", stall_limit=range(1, 10**9)), "at most 200"),
        (lambda: sweep(WINDOW, "ties", games=10**7, players=range(2, 9)), "MB of memory"),
        (lambda: round_robin(WINDOW, ["greedy"]), "two bots or more"),
        (lambda: readable(simulate(WINDOW, games=1)), "a table from report_card"),
    ],
)
def test_bad_input_gets_a_sentence(ask, words):
    with pytest.raises(BadInput, match=words):
        ask()
