import pickle

import pytest

from cardlib import BathroomWindow, Escape, Knock, RushHour, Surrender
from cardlib.bots.simple import greedy, random
from cardlib.charts.coach import chances_chart, review_chart
from cardlib.coach import check_chances, review, reviews
from cardlib.errors import BadInput
from cardlib.running.referee import play_game

TWO = BathroomWindow(players=2)


def verdicts(state, playouts=40_000, **options):
    points = review(state, playouts, **options).turning_points
    return [(point.turn, point.verdict, point.seat) for point in points]


def test_a_needless_risk_is_a_bad_decision():
    end = TWO.position(["7 Q", "7"], set_aside="2").apply(Knock("7", 1)).apply(Escape("7"))
    (point,) = review(end, 40_000).turning_points
    assert (point.verdict, point.seat, point.other) == ("bad decision", 0, Knock("Q", 1))
    assert point.before is end.previous.previous


def test_the_same_loss_is_bad_luck_when_both_knocks_looked_alike():
    start = TWO.position(["7 Q", "7"], set_aside="Q 2 2 2 2 4 4 4 4 9 9 9 9")
    assert verdicts(start.apply(Knock("7", 1)).apply(Escape("7"))) == [(1, "bad luck", 0)]


def test_a_needless_risk_is_a_bad_decision_even_when_it_comes_off():
    state = TWO.position(["7 Q Q", "2"], set_aside="7 7 7")
    state = state.apply(Knock("7", 1)).apply(Surrender())
    while not state.is_over:
        state = state.apply(greedy(state.view(state.to_move), state.bot_chance(0)))
    assert (1, "bad decision", 0) in verdicts(state, 400_000)


def test_a_swing_at_the_end_of_a_round_is_not_pinned_on_the_move_alone():
    end = play_game(RushHour(3, rounds=2, hand_size=2), [greedy] * 3, 0, 0)
    stories = {point.place: point.story for point in review(end, 40_000).turning_points}
    last_of_round = [state.round for state in end.line()].index(1) - 1
    assert "The next round is dealt" in stories.pop(last_of_round)
    assert not any("next round" in story for story in stories.values())


def test_sampling_noise_is_not_called_a_mistake():
    # Without straights, A's four knocks are exactly as good as each other.
    game = BathroomWindow(players=2, min_straight=13)
    end = game.position(["3 7 Q K", "3"], set_aside="7 Q K").apply(Knock("3", 1)).apply(Escape("3"))
    found = [each for seed in range(40) for each in verdicts(end, 600, seed=seed)]
    assert not [each for each in found if each[1] == "bad decision"]


def test_an_endgame_blunder_is_proved_and_a_sound_move_is_left_alone():
    start = TWO.position(["5 6 7 8 9 9", "5"])
    (point,) = review(start.apply(Knock("5", 1)).apply(Escape("5")), 2_000).turning_points
    assert (point.verdict, point.other, point.size) == ("bad decision", Knock("9", 1), 1)
    assert "Proved" in point.story
    won = start
    for move in (Knock("9", 1), Surrender(), Knock("5", 0), Escape("9 8 7 6 5")):
        won = won.apply(move)
    assert verdicts(won, 2_000) == []


@pytest.mark.parametrize("game", [BathroomWindow(), RushHour()], ids=repr)
@pytest.mark.slow
def test_a_whole_game(game):
    end = play_game(game, [random] * game.players, 2)
    found = review(end, 200_000, names=["<b>Al</b>", "=1+1", "李", "D"][: game.players])
    assert len(found.chances) == len(found.states) == len(end.history) + 1
    assert [seat for seat, each in enumerate(found.chances[-1]) if each.value] == list(end.winners)
    assert all(0.9 < sum(each.value for each in row) < game.players for row in found.chances)
    places = [point.place for point in found.turning_points]
    assert places == sorted(places)
    assert len(places) >= 3
    for point in found.turning_points:
        assert point.before.apply(point.played) == found.states[point.place + 1]
        assert point.other != point.played
        assert point.other is None or point.other in point.before.legal_actions()
    chart = review_chart(found)
    assert chart.data[1].name == "&lt;b&gt;Al&lt;/b&gt;"
    assert list(chart.data[1].y) == pytest.approx([r[0].value for r in found.chances], abs=1e-3)
    assert len(chart.data[-1].x) == len(places)


def test_a_small_budget_says_what_it_left_out():
    game = RushHour(players=2, rounds=1).with_rules("signal_first")
    found = review(play_game(game, [greedy] * 2, 1), 100)
    assert "only the moves at the largest swings were judged" in found.basis


def test_what_cannot_be_reviewed(monkeypatch):
    end = TWO.position(["7 Q", "7"]).apply(Knock("7", 1)).apply(Escape("7"))
    for state, options, cause in [
        (end.previous, {}, "finish the game first"),
        (end.view(0), {}, "last state of a game"),
        (pickle.loads(pickle.dumps(end)), {}, "no moves"),
        (end, {"playouts": 0}, "budget"),
    ]:
        with pytest.raises(BadInput, match=cause):
            review(state, **options)
    monkeypatch.setattr(reviews, "MOST_MOVES", 1)
    with pytest.raises(BadInput, match="2 moves: the limit is 1"):
        review(end)


@pytest.mark.parametrize("game", [BathroomWindow(players=3), RushHour(rounds=1)], ids=repr)
@pytest.mark.slow
def test_the_chances_come_true_for_the_players_that_they_assume(game):
    table = check_chances(game, games=400)
    assert len(table) >= 4
    noise = (table["forecast"] * (1 - table["forecast"]) / table["n"]) ** 0.5
    assert ((table["won"] - table["forecast"]).abs() < 3 * noise + 1 / table["n"]).all()


@pytest.mark.slow
def test_the_check_fails_for_players_who_are_not_assumed():
    table = check_chances(BathroomWindow(players=3), players="counter", games=60)
    assert "With counter players" in chances_chart(table)._finding
    assert (table["high"] < table["forecast"]).any()
    with pytest.raises(BadInput, match="games must be"):
        check_chances(TWO, games=0)
