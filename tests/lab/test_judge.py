"""The call goes by what happens in the games. benchmarks/verdicts.py tries more, on ten seeds."""

import pytest

from cardlib import BathroomWindow, RuleCard, RushHour, rule_cards
from cardlib.games import as_python, times_in_effect
from cardlib.games.base import starting_point
from cardlib.lab import compare, compare_many, verdict, verdicts

pytestmark = pytest.mark.slow

W2, W4, R2 = BathroomWindow(players=2), BathroomWindow(), RushHour(players=2, rounds=1)


@pytest.fixture(autouse=True)
def a_browsers_size(monkeypatch):
    monkeypatch.setattr(verdicts, "GAMES", verdicts.GAMES_IN_A_BROWSER)


def in_python(game, *edit):
    source, cell = as_python(game), {"__name__": "student"}
    assert not edit or edit[0] in source
    exec(source.replace(*edit) if edit else source, cell)
    return cell["game"]


@pytest.mark.parametrize(
    ("game", "card", "call", "says"),
    [
        (W4, RuleCard("knock", "K", then="win"), "breaks", ""),
        (W4, RuleCard("escape", then="forbid"), "breaks", "finish"),
        (W2, RuleCard("knock", then="again"), "breaks", "Seat A"),
        (W2, RuleCard("choice", then="discard", amount=5), "breaks", "choice beats playing"),
        (R2, RuleCard("pass", then="points", amount=5), "breaks", "passing beats playing"),
        (R2, RuleCard("lay", then="wild"), "breaks", "main rule"),
        (R2, RuleCard("pass", who="next", then="win"), "hurts", "cut short"),
        (R2, RuleCard("score", then="points", amount=-1), "breaks", "a tie"),
        (W2, RuleCard("jam", who="everyone", then="win"), "mixed", "tied"),
        (RushHour(players=2), RuleCard("score", "score_at_least 8", then="win"), "safe", ""),
        (R2, RuleCard("stuck", then="draw"), "mixed", "longer"),
        (R2, RuleCard("jam", then="new_exits"), "fixes", "gridlock"),
        (W2, RuleCard("jam", who="fewest", then="win"), "fixes", "finish"),
        (W4, RuleCard("escape", then="again"), "safe", ""),
        (R2, RuleCard("round_end", then="points_per_card", amount=-1), "safe", "still end in"),
        (R2, RuleCard("lay", ("red", "score_at_least 100"), then="draw"), "unused", ""),
    ],
    ids=str,
)
@pytest.mark.parametrize("written", [lambda game: game, in_python], ids=["card", "class"])
def test_a_card_and_its_class_get_the_same_call(game, card, call, says, written):
    summary = verdict(game, written(game.with_rules(card))).summary()
    assert summary.call == call and says in f"{summary.changed} {summary.cost}"


@pytest.mark.parametrize(
    ("after", "call"),
    [
        (R2.replace(exits=12), "fixes"),
        (R2.replace(hand_size=1), "breaks"),
        (W4.replace(min_straight=6), "hurts"),
        (W4.replace(stall_limit=200), "unused"),
    ],
    ids=repr,
)
def test_an_option_is_judged_too(after, call):
    assert verdict(starting_point(after), after).summary().call == call


def test_a_new_name_for_a_game_that_nobody_wins_mends_nothing():
    class CallItADraw:
        def ending(self, table):
            ending = super().ending(table)
            return "draw" if ending in ("deadlock", "stalled") else ending

    table = verdict(W2, W2.with_rules(CallItADraw), games=50).table()
    assert table.attrs["call"] == "safe" and table.difference["finished"] == 0


def test_taking_out_a_rule_that_ends_the_game_at_once_does_not_break_it():
    broken = R2.with_rules(RuleCard("lay", then="win"))
    assert verdict(broken, R2, games=40).summary().call != "breaks"


def test_games_of_different_sizes_can_be_judged():
    for before, after in ((W2, W4), (W4, W2)):
        assert verdict(before, after).table().attrs["call"] == ("fixes" if after is W4 else "hurts")


def test_a_vanishing_signature_move_outranks_changes_of_lead():
    card = RuleCard("surrender", who="other", then="swap_hands")
    costs = verdict(W2, W2.with_rules(card), games=100).summary().costs
    assert any("windows" in each for each in costs) and "lead" not in costs[0]


def test_it_says_when_players_stop_taking_turns():
    skips = verdict(R2, R2.with_rules(RuleCard("lay", who="next", then="skip")), games=60)
    assert skips.table().after["again"] > 2 / 3 and "just played" in skips.summary().cost


def test_it_stops_when_the_call_is_plain_unless_games_were_given():
    broken = R2.with_rules(RuleCard("lay", then="win"))
    assert verdict(R2, broken).table().n["turns"] < 100
    assert verdict(R2, broken, games=120).table().n["turns"] == 120


def test_too_few_games_make_no_call():
    assert verdict(W2, W2.with_rules("duel"), games=8).summary().call == "unsure"
    assert verdict(R2, R2.with_rules("double_faces"), games=30).summary().call == "unsure"


def test_a_warning_about_other_bots_is_about_the_headline():
    answer = verdict(W2, W2.with_rules(RuleCard("knock", "hand_at_most 2", then="win"))).summary()
    (warning,) = answer.warnings
    assert "games finish" in answer.changed and "games that finish" in warning


@pytest.mark.parametrize("edit", [("return moment", "moment"), ("rank == 2", 'rank == "K"')])
def test_a_dead_rule_is_not_credited_with_the_stock_deadlocks(edit):
    dead = in_python(W2.with_rules(rule_cards(W2)["Twos answer anything"]), *edit)
    assert "NEVER" in compare(W2, dead, games=20, measures="turns").attrs["effects"][0]
    assert verdict(W2, dead, games=20).summary().call == "unused"


def test_the_typical_game_is_one_from_the_test_in_which_the_rule_acted():
    answer = verdict(R2, R2.with_rules(RuleCard("lay", "K", then="wild")), games=30, seed=5)
    end = answer.typical_game()
    assert end.is_over and times_in_effect(end)[0] and end.seed == 5 and end.number < 30


def test_a_class_chart_gives_each_rule_set_its_own_verdicts_call():
    games = {
        "wild": R2.with_rules(RuleCard("lay", then="wild")),
        "detour": R2.with_rules("detour"),
        "faces": R2.replace(exits=5).with_rules("double_faces"),
    }
    rows = compare_many(games).query("measure == 'turns'").set_index("name")
    for name, game in games.items():
        own = verdict(starting_point(game), game).table()
        assert (rows.call[name], rows.before[name]) == (own.attrs["call"], own.before["turns"])
