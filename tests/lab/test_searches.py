import pytest

from cardlib import BathroomWindow, RuleCard, RushHour, simulate
from cardlib.charts import finds_chart
from cardlib.errors import BadInput
from cardlib.lab import RuleSearch, find_rules, searches, verdict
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
    assert {verdict(game, find.game, seed=1).summary().call for find in finds} <= {"fixes", "mixed"}
    usual = simulate(game, "greedy", 200, seed=99)
    games = simulate(finds[0].game, "greedy", 200, seed=99)
    stuck = [
        each.ending.isin(["deadlock", "stalled", "gridlock"]).mean() for each in (games, usual)
    ]
    assert stuck[0] < 0.15 < 0.55 < stuck[1]
    assert 0.35 < games.win_0.mean() < 0.7 and 0.5 < games.turns.mean() / usual.turns.mean() < 2
    assert "in the search" in finds[0].words and "on fresh deals" in finds[0].words
    assert finds_chart(search.table()).finding.endswith("with one card")


@pytest.mark.slow
def test_cards_that_wreck_the_game_are_thrown_out(monkeypatch):
    wrecks = [
        RuleCard(when="knock", then="win"),
        RuleCard(when="knock", then="again"),
        RuleCard("surrender", who="other", then="swap_hands"),
    ]
    among(monkeypatch, *wrecks)
    search = find_rules(WINDOW, "finish")
    assert "3 that broke the game" in search.summary()
    assert "It found no card" in search.summary() and not search.finds()
    assert finds_chart(search.table()).finding == "No card has passed every test"


@pytest.mark.slow
def test_a_find_is_measured_again_on_other_deals(monkeypatch):
    among(monkeypatch, RuleCard(when="stuck", then="discard"))
    (find,) = find_rules(RushHour(players=2, rounds=1), "gridlock", seed=3).finds()
    for figure, seed in ((find.searched, 3), (find.fresh, 4)):
        assert figure.value == simulate(find.game, "greedy", figure.n, seed).gridlocks.mean()


@pytest.mark.slow
def test_a_search_shows_progress_and_can_be_left_at_any_point():
    search = RuleSearch(WINDOW, "shorter")
    step = next(step for step in search.steps() if search.games_played >= 200)
    assert 0 < step.fraction < 0.1 and step.words.endswith(f"{search.games_played} games played")
    assert "so far" in search.summary() and search.table().attrs["partial"]
    assert isinstance(next(in_steps(lambda: find_rules(WINDOW, "comebacks"))), Progress)


@pytest.mark.slow
def test_it_does_not_offer_to_repeal_the_games_own_rule(monkeypatch):
    cards = RuleCard("lay", then="wild"), RuleCard("jam", then="new_exits")
    among(monkeypatch, *cards)
    assert [find.card for find in find_rules(RUSH, "gridlock").finds()] == [cards[1]]


def test_an_aim_must_suit_the_game():
    with pytest.raises(BadInput, match="'finish', 'shorter' or 'comebacks'"):
        find_rules(WINDOW, "gridlock")
