import pytest

from cardlib import BathroomWindow, RuleCard, RushHour, simulate
from cardlib.charts import finds_chart
from cardlib.errors import BadInput
from cardlib.lab import RuleSearch, find_rules, goals, searches
from cardlib.running import Progress, in_steps

WINDOW, RUSH = BathroomWindow(players=2), RushHour(players=2)


def among(monkeypatch, *cards):
    monkeypatch.setattr(searches, "cards_to_try", lambda game: cards)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "aim"), [(WINDOW, "finish"), (RUSH, "gridlock")])
def test_it_finds_three_sound_fixes_in_under_ten_thousand_games(game, aim):
    search = find_rules(game, aim, seed=1)
    finds = search.finds()
    assert len({find.card.then for find in finds}) == 3 and search.games_played < 10_000
    assert len(search.tried()) > 250 and search.tried().games.median() == 4
    usual = simulate(game, "greedy", 200, seed=99)
    games = simulate(finds[0].game, "greedy", 200, seed=99)
    assert (games.ending == "out").mean() > 0.85 > 0.45 > (usual.ending == "out").mean()
    assert 0.35 < games.win_0.mean() < 0.7 and 0.5 < games.turns.mean() / usual.turns.mean() < 2
    assert "in the search" in finds[0].words and "on fresh deals" in finds[0].words
    assert finds_chart(search.table()).finding.endswith("with one card")


def test_no_search_can_take_ten_thousand_games():
    total, games, contests = 0, 0, 0
    for heat in searches.HEATS:
        total += heat.cards * (heat.games - games + heat.contests - contests)
        _, games, contests = heat
    final = searches.FINAL
    assert total + games + contests + (final.cards + 1) * (final.games + final.contests) < 10_000


@pytest.mark.slow
def test_cards_that_wreck_the_game_are_thrown_out(monkeypatch):
    wrecks = {
        RuleCard(when="knock", then="win"): goals.OVER_AT_ONCE,
        RuleCard(when="escape", then="draw", amount=5): goals.DRAGS,
        RuleCard(when="knock", then="again"): goals.UNFAIR,
        RuleCard("knock", "hand_at_most 3", "other", "swap_hands"): goals.NO_SKILL,
    }
    among(monkeypatch, *wrecks)
    search = find_rules(WINDOW, "finish")
    assert dict(search.tried()[["card", "fate"]].values) == wrecks
    assert "1 that ended games too soon" in search.summary()
    assert "It found no card" in search.summary() and not search.finds()
    assert finds_chart(search.table()).finding == "No card has passed every test"


@pytest.mark.slow
def test_a_find_is_measured_again_on_other_deals(monkeypatch):
    among(monkeypatch, RuleCard(when="stuck", then="discard", amount=2))
    (find,) = find_rules(RushHour(players=2, rounds=1), "gridlock", seed=3).finds()
    for figure, seed in ((find.searched, 3), (find.fresh, 4)):
        assert figure.value == simulate(find.game, "greedy", figure.n, seed).gridlocks.mean()


@pytest.mark.slow
def test_a_search_shows_progress_and_can_be_left_at_any_point():
    search = RuleSearch(WINDOW, "shorter")
    step = next(step for step in search.steps() if search.games_played == 200)
    assert 0 < step.fraction < 0.1 and step.words.endswith("cards: 200 games played")
    assert "so far" in search.summary() and search.table().attrs["partial"]
    assert isinstance(next(in_steps(lambda: find_rules(WINDOW, "comebacks"))), Progress)


def test_an_aim_must_suit_the_game():
    with pytest.raises(BadInput, match="'finish', 'shorter' or 'comebacks'"):
        find_rules(WINDOW, "gridlock")
