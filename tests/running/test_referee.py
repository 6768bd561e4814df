import statistics
import subprocess
import sys
import threading
import time

import pytest

from cardlib import BathroomWindow, IllegalMove, Knock, RuleCard, RushHour, load, simulate
from cardlib.running import guard, referee
from cardlib.running.referee import BrokenGame, bot_move, checked_apply


@pytest.fixture(autouse=True)
def short_patience(request, monkeypatch):
    if "loop" in request.node.name:
        monkeypatch.setattr(referee, "RULE_SECONDS", 0.4)
        monkeypatch.setattr(referee, "BOT_SECONDS", 0.4)


def broken(game, bots="random", **more):
    with pytest.raises(BrokenGame) as caught:
        simulate(game, bots, games=20, seed=5, **more)
    assert "seed" in str(caught.value)
    return caught.value


def window(rule):
    return BathroomWindow(players=2).with_rules(rule)


class LosesTheKnock:
    def surrender(self, table, knock):
        table.knock = None


def test_a_lost_card_is_traced_to_the_move_that_lost_it():
    error = broken(window(LosesTheKnock))
    state = load(error.code, game=window(LosesTheKnock))
    assert f"lost {state.previous.knock} on the move Surrender()" in str(error)
    assert error.code in str(error)
    assert len(state.previous.all_cards()) == 52


def test_a_card_made_from_nothing_is_caught():
    class Copies:
        def surrender(self, table, knock):
            super().surrender(table, knock)
            table.discard(knock)

    assert "made an extra" in str(broken(window(Copies)))


def test_a_card_lost_in_an_early_round_is_not_hidden_by_the_next_deal():
    class Burns:
        def lay(self, table, action):
            super().lay(table, action)
            if table.turns == 0:
                table.draw()

    assert "lost" in str(broken(RushHour().with_rules(Burns), "greedy"))


def test_a_rule_that_leaves_no_move():
    class NoSurrender:
        def responses(self, table, knock):
            return self.escapes(table.hands[table.to_move], knock)

    error = broken(window(NoSurrender))
    state = load(error.code, game=window(NoSurrender))
    assert not state.is_over and not state.legal_actions()
    assert f"leave seat {state.to_move}" in str(error)


@pytest.mark.parametrize("seat", [None, 2, -1])
def test_a_rule_that_gives_the_turn_to_nobody(seat):
    class Nobody:
        def next_knocker(self, table, knocker, target):
            return seat

    assert "not a seat" in str(broken(BathroomWindow(2).with_rules(Nobody, Stops)))


class Stops:
    def ending(self, table):
        return None if all(table.hands) else "out"


def test_a_game_that_never_ends():
    class Forever:
        def round_ending(self, table):
            return None

    game = RushHour().with_rules(Forever)
    error = broken(game)
    assert "never end" in str(error)
    assert not load(error.code, game=game).is_over


def test_an_endless_loop_inside_a_rule_is_stopped_even_if_it_catches_exceptions():
    class Spins:
        def surrender(self, table, knock):
            while True:
                try:
                    table.knock = None
                except Exception:
                    continue

    error = broken(window(Spins))
    assert "endless loop" in str(error) and "in Spins.surrender" in str(error)
    assert load(error.code, game=window(Spins)).knock


def test_an_endless_loop_in_the_deal_or_the_list_of_moves():
    class Lists:
        def knocks(self, table):
            while True:
                yield from ()

    assert "game.deal(seed=5, number=0)" in str(broken(window(Lists)))


def test_an_endless_loop_in_a_bot_is_stopped_in_any_thread():
    def dithers(view, rng):
        while True:
            time.sleep(0.01)

    errors = []
    thread = threading.Thread(
        target=lambda: errors.append(broken(RushHour(), dithers)), daemon=True
    )
    thread.start()
    thread.join(60)
    assert "The bot dithers in seat 0 (A) was stopped" in str(errors[0])


def test_a_rule_that_raises_is_shown_its_own_line():
    class Typo:
        def points(self, driver):
            return driver.rnak

    assert "AttributeError" in (words := str(broken(RushHour().with_rules(Typo))))
    assert "`return driver.rnak`" in words


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (lambda view, rng: 1 / 0, "raised ZeroDivisionError"),
        (lambda view, rng: sys.exit(), "raised SystemExit"),
        (lambda view: None, "raised TypeError"),
        (lambda view, rng: None, "`return`"),
        (lambda view, rng: "pass", "not a move"),
        (lambda view, rng: Knock("3", target=1), "illegal move"),
    ],
)
def test_a_broken_bot_is_reported_with_its_seat_the_seed_and_the_position(bot, words):
    error = broken(BathroomWindow(players=2), ["greedy", bot])
    assert words in str(error) and "seat 1 (B)" in str(error) and "seed 5" in str(error)
    assert load(error.code).to_move == 1


def test_a_bot_may_type_its_move():
    state = BathroomWindow(players=2).position(hands=["3 9", "3 4"])
    assert bot_move(state, lambda view, rng: Knock("9", target=1)).card == state.hands[0][1]


def test_the_table_hears_of_a_lost_card_at_once_and_of_an_illegal_move_as_usual():
    state = window(LosesTheKnock).position(hands=["3 9", "3 4"]).apply(Knock("9", target=1))
    with pytest.raises(BrokenGame, match="lost 9"):
        checked_apply(state, state.legal_actions()[0])
    with pytest.raises(IllegalMove, match="needs a response"):
        checked_apply(state, Knock("3", target=0))


def test_an_endless_loop_is_stopped_even_if_it_catches_everything():
    def stubborn(view, rng):
        while True:
            try:
                while True:
                    view.legal_actions()
            except:  # noqa: E722
                pass

    earlier = sys.gettrace()
    assert "stubborn" in str(broken(RushHour(), stubborn))
    assert sys.gettrace() is earlier


def test_an_endless_loop_on_one_line_is_stopped():
    cell = {}
    exec("def idle(view, rng):\n    while True: pass", cell)
    assert "was stopped" in str(broken(RushHour(), cell["idle"]))


def test_a_bot_that_overslept_is_told_how_long_it_really_took(monkeypatch):
    now = [0]
    monkeypatch.setattr(guard, "perf_counter", lambda: now[0])

    def sleepy(view, rng):
        now[0] += 25
        return view.legal_actions()[0]

    def compiles(view, rng):
        with guard.off_the_clock():
            now[0] += 25
        return view.legal_actions()[0]

    assert "stopped after 25 seconds" in str(broken(RushHour(), sleepy))
    assert len(simulate(RushHour(rounds=1), compiles, games=1)) == 1


def test_no_thread_is_started_and_only_a_students_code_is_traced(monkeypatch):
    traced = []
    monkeypatch.setattr(threading.Thread, "start", None)
    monkeypatch.setattr(sys, "settrace", traced.append)
    simulate(RushHour().with_rules("detour"), "counter", games=2)
    assert not traced
    simulate(RushHour(rounds=1), lambda view, rng: view.legal_actions()[0], games=1)
    assert traced


class NeverMovesOn:
    def end_turn(self, table):
        table.to_move = table.to_move


@pytest.mark.parametrize("game", [BathroomWindow(2), RushHour(rounds=1)])
def test_a_skipped_super_is_named(game):
    words = str(broken(game.with_rules(NeverMovesOn)))
    assert "NeverMovesOn.end_turn never calls super().end_turn" in words


def test_an_error_inside_pythons_library_is_blamed_on_the_students_line():
    class Averages:
        def points(self, driver):
            return statistics.mean([])

    words = str(broken(RushHour().with_rules(Averages)))
    assert "in Averages.points, at `return statistics.mean([])`" in words


def test_the_referee_loads_neither_numpy_nor_pandas():
    script = "import sys, cardlib.running.referee; print({'numpy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("card_first", [True, False])
def test_an_endless_loop_is_stopped_beside_a_rule_card(card_first):
    class Stuck:
        def surrender(self, table, knock):
            while table.turns > 2:
                pass
            super().surrender(table, knock)

    rules = [RuleCard(when="window", then="reverse"), Stuck][:: 1 if card_first else -1]
    assert "in Stuck.surrender" in str(broken(BathroomWindow().with_rules(*rules)))
