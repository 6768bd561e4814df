import re

import pandas as pd
import pytest

from cardlib import BathroomWindow, RushHour, charts, simulate
from cardlib.charts.theme import data_table
from cardlib.errors import BadInput
from cardlib.lab import compare, compare_many, readable, report_card, round_robin, sweep

WINDOW, RUSH = BathroomWindow(players=2), RushHour(players=2, rounds=1)


@pytest.mark.parametrize("games", [1, 12])
def test_every_chart_says_simulated_and_gives_its_axes_units(games):
    results = simulate(WINDOW, games=games)
    for chart in (
        charts.endings_chart(results),
        charts.length_chart(results),
        charts.seats_chart(results),
        charts.report_chart(report_card(RUSH, games=games)),
        charts.compare_chart(compare(RUSH, RUSH, games=games, measures="turns")),
        charts.sweep_chart(sweep(RUSH, "ties", games=games, aces=["low", "wrap"], exits=[4, 6])),
        charts.round_robin_chart(round_robin(WINDOW, games=games)),
    ):
        assert "Simulated" in chart.caption and "95%" in chart.caption
        assert chart.layout.xaxis.title.text and "nan" not in chart.finding


def test_titles_follow_the_data_and_real_games_are_not_called_simulated():
    games = pd.DataFrame({"turns": range(1, 101), "ending": ["out"] * 80 + ["stalled"] * 20})
    games = games.assign(win_0=games.turns <= 70, win_1=games.turns.between(71, 80))
    assert charts.endings_chart(games).finding == "80.0% of games end with a player out"
    assert charts.length_chart(games[:80]).finding.endswith("40 turns, nine in ten within 72")
    assert charts.length_chart(games).finding.endswith("20 of 100 stop with nobody out")
    assert charts.seats_chart(games).finding == "Seat A wins 70.0%, seat B only 10.0%"
    assert "No seat is clearly ahead" in charts.seats_chart(games[65:76]).finding
    assert "Simulated" not in charts.seats_chart(games).caption


@pytest.mark.slow
def test_a_title_claims_only_what_is_clear():
    assert "No difference" in charts.compare_chart(compare(RUSH, RUSH, games=30)).finding
    duel = compare(WINDOW, WINDOW.with_rules("duel"), games=30, measures=["ties", "out"])
    assert "with a player out" in charts.compare_chart(duel).finding
    flat = sweep(RUSH, "turns", games=30, empty_pile=["wait", "recycle"])
    assert charts.sweep_chart(flat).finding.startswith("No clear effect")
    steep = sweep(RUSH, "turns", games=30, rounds=[1, 2])
    assert charts.sweep_chart(steep).finding.endswith("(rounds: 2)")


def test_a_comparison_draws_and_judges_measures_that_are_not_shares():
    table = compare(RUSH, RUSH.with_rules("double_faces"), games=60, measures=["ties", "points"])
    chart = charts.compare_chart(table)
    assert chart.finding.startswith("More points are scored")
    assert chart.data[1].x[0] == pytest.approx(100 * (table.after / table.before - 1).points)


@pytest.mark.slow
def test_a_rule_that_does_nothing_does_not_seem_to_cure_the_deadlock():
    class Idle:
        changes = set()

        def surrender(self, table, knock):
            super().surrender(table, knock)

    measures = ["out", "deadlock", "stalled", "turns"]
    table = compare(WINDOW, WINDOW.with_rules(Idle), "greedy", games=30, measures=measures)
    assert set(table.verdict) == {"no difference"}
    assert charts.compare_chart(table).finding.startswith("No difference")
    cured = compare(WINDOW, WINDOW.with_rules("duel"), "greedy", games=30, measures="deadlock")
    assert list(cured.verdict) == ["lower"]


def test_lengths_stay_comparable_when_only_one_side_plays_a_stuck_game_on():
    class PlaysOn:
        def ending(self, table):
            return "out" if not all(table.hands) else "stalled" if table.surrenders > 99 else None

    measures = ["out", "turns", "deadlock", "stalled"]
    table = compare(WINDOW, WINDOW.with_rules(PlaysOn), games=20, measures=measures)
    assert list(table.verdict[2:]) == ["not comparable"] * 2 and table.after.stalled > 0.3
    assert table.verdict.out == "no difference" and abs(table.difference.turns) < 1
    assert "up to its last escape" in charts.compare_chart(table).caption
    assert charts.compare_chart(table[2:]).finding == "Not comparable"


def test_charts_and_tables_use_peoples_words():
    game = BathroomWindow(players=2, min_straight=4).with_rules("target_leads")
    swept = sweep(game, "long_turns", games=3, min_straight=[2, 3], aces=["low", "wrap"])
    compared = compare(WINDOW, game, games=3)
    drawn = [charts.sweep_chart(swept), charts.compare_chart(compared)]
    drawn += [
        charts.verdict_chart(compared),
        charts.rule_sets_chart(compare_many({"A": game}, games=3)),
    ]
    shown = [chart.finding + chart.caption + data_table(chart) for chart in drawn]
    for words in (*shown, readable(swept)._repr_html_(), readable(compared)._repr_html_()):
        assert not re.findall(r"\w+_\w+|BathroomWindow", words)
    assert "two players, shortest straight 4, with Target leads" in drawn[1].caption
    assert drawn[0].layout.xaxis.title.text == "Shortest straight"


def test_a_class_is_drawn_on_one_chart_whichever_games_it_chose():
    rule_sets = {
        "<b>Al</b>": WINDOW.with_rules("duel"),
        "Bo": RUSH.with_rules("double_faces"),
        "Cy": WINDOW.with_rules("reverse"),
    }
    chart = charts.rule_sets_chart(compare_many(rule_sets, games=40))
    assert chart.finding == "1 of 3 rule sets works"
    assert chart.layout.yaxis.ticktext[:2] == (
        "&lt;b&gt;Al&lt;/b&gt; (works)",
        "Cy (never happened)",
    )


def test_a_bots_name_stays_text():
    chart = charts.round_robin_chart(
        round_robin(WINDOW, {"<b>Al</b>": "counter", "B": "random"}, 30)
    )
    assert chart.finding == "<b>Al</b> clearly beats 1 of 1 rival"
    assert "<b>Al" not in chart.to_json().replace("\\u003c", "<").replace("\\u003e", ">")


def test_the_wrong_table_gets_a_sentence():
    with pytest.raises(BadInput, match="a table from compare"):
        charts.compare_chart(simulate(WINDOW, games=1))
    with pytest.raises(BadInput, match="a table from simulate"):
        charts.length_chart(simulate(WINDOW, games=1)[:0])
    with pytest.raises(BadInput, match="blanks under turns"):
        charts.length_chart(pd.DataFrame({"turns": [3, None]}))
