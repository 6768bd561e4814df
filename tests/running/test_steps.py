from functools import cache

from pandas.testing import assert_frame_equal

from cardlib import BathroomWindow, RushHour, simulate
from cardlib.bots import greedy
from cardlib.lab import compare
from cardlib.running import Progress, budget, budgets, finish, in_steps
from cardlib.running.referee import play_games

RUSH = RushHour(players=2, rounds=1)


def test_a_plain_function_gives_the_same_result_in_steps_and_plays_each_game_once():
    moves = []

    def experiment():
        def bot(view, rng):
            moves.append(view.turns)
            return greedy(view, rng)

        twice = [simulate(RUSH, bot, games=5) for _ in "12"]
        return *twice, compare(RUSH, RUSH.with_rules("detour"), games=5, measures="turns")

    *progress, tables = in_steps(experiment)
    assert len(moves) == 2 * tables[0].turns.sum()
    assert len(progress) >= 3 and all(isinstance(step, Progress) for step in progress)
    for stepped, plain in zip(tables, experiment(), strict=True):
        assert_frame_equal(stepped, plain)


def test_work_that_the_function_remembers_for_itself_is_not_mistaken_for_other_work():
    @cache
    def seats(players):
        return len(simulate(BathroomWindow(players), games=2).filter(like="win_").columns)

    *_, result = in_steps(lambda: [seats(players) for players in (2, 3, 4)])
    assert result == [2, 3, 4]


def test_whole_games_are_long_work_too():
    *_, ends = in_steps(lambda: finish(play_games(RUSH, [greedy] * 2, 0, 3), "three games"))
    assert [end.turns for end in ends] == simulate(RUSH, greedy, games=3).turns.tolist()


def test_only_a_browser_has_its_budget_cut(monkeypatch):
    assert budget(2_000) == 2_000
    monkeypatch.setattr(budgets, "in_browser", True)
    assert (budget(2_000), budget(50), budget(2_000, browser=100)) == (400, 50, 100)
