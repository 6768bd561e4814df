"""What holds for both games, whatever their options and house rules."""

import gc
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import chain, product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cardlib
from cardlib import (
    BathroomWindow,
    Card,
    Escape,
    IllegalMove,
    Knock,
    Lay,
    Pass,
    RushHour,
    Surrender,
    house_rules,
    load,
    share_code,
)
from cardlib.deck import in_order
from cardlib.games.house import Signal
from cardlib.games.state import State
from cardlib.games.table import Table
from cardlib.saves.files import saved_text
from tests.games.playing import NAMED, finished, states

GAMES = [
    *(BathroomWindow(players=players) for players in range(2, 9)),
    *(RushHour(players=players) for players in range(2, 5)),
    *(game(players=3).with_rules(name) for game, name in NAMED),
]
every_game = pytest.mark.parametrize("game", GAMES, ids=repr)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


@st.composite
def any_deal(draw):
    def pick(*choices):
        return draw(st.sampled_from(choices))

    if draw(st.booleans()):
        game = BathroomWindow(
            players=draw(st.integers(2, 8)),
            decks=pick(1, 2),
            aces=pick("low", "high", "both", "wrap"),
            min_straight=pick(2, 3, 5),
            ranks=pick(2, 3, 5, 13),
            stall_limit=pick(1, 10, 100),
        )
        game = game.replace(hand_size=pick(game.hand_size, -(-game.hand_size // 2)))
    else:
        game = RushHour(
            players=pick(2, 3, 4),
            rounds=pick(1, 2),
            aces=pick("low", "high", "wrap"),
            must_play=pick(False, True),
            empty_pile=pick("wait", "end_round", "recycle"),
            exits=pick(1, 6, 12),
            hand_size=pick(1, 4, 9),
        )
    rules = draw(st.lists(st.sampled_from(list(house_rules(game))), unique=True))
    if {"reverse", "duel"} & set(rules):
        rules = [rule for rule in rules if rule != "target_leads"]
    return game.with_rules(*rules).deal(draw(st.integers(0, 2**64 - 1)))


def check_whole_game(start, bot):
    deck = Counter(start.game.deck())
    for moves, state in enumerate(states(start, bot)):
        assert moves < 5_000
        assert Counter(state._table.all_cards()) == deck
        assert all(hand == in_order(hand) for hand in state.hands)
        actions = state.legal_actions()
        assert len(set(actions)) == len(actions)
        assert bool(actions) == (state.to_move is not None) == (state.ending is None)
        assert state.events
    assert state.events[-1].kind == "game_over"
    assert list(state.winners) == sorted(set(state.winners))
    assert bool(state.winners) == (state.ending not in ("deadlock", "stalled"))
    for again in (load(share_code(state)), load(saved_text(state))):
        assert (again, hash(again), again.history) == (state, hash(state), state.history)
        assert again.view(0).log == state.view(0).log


@every_game
@pytest.mark.parametrize("bot", ["random", "greedy", "counter"])
def test_the_stock_bots_finish_a_game_that_keeps_its_cards_and_can_be_saved(game, bot):
    check_whole_game(game.deal(4), bot)


@seeded
@given(any_deal())
def test_every_game_ends_keeps_its_cards_and_can_be_saved(start):
    check_whole_game(start, "random")


def moves_to_try(state):
    ranks = range(1, 14)
    yield from (Surrender(), Pass(), *map(Signal.of, ranks), *map(Escape.of, ranks))
    if isinstance(state.game, RushHour):
        yield from (Lay.of(*move) for move in product(ranks, range(-1, 7)))
    else:
        yield from (Knock.of(*move) for move in product(ranks, range(-1, 5)))
        for low, length in product(range(1, 11), (2, 3, 4)):
            run = tuple(range(low, low + length))
            yield from (Escape.of(run), Escape.of(run[::-1]))


@seeded
@given(any_deal(), st.integers(0, 40))
def test_every_listed_action_applies_and_no_other_does(start, moves):
    *_, (_, state) = zip(range(moves + 1), states(start), strict=False)
    before, listed = pickle.dumps(state), state.legal_actions()
    outcomes = [state.apply(action) for action in listed]
    assert [outcome.history[-1] for outcome in outcomes] == list(listed)
    assert len(set(outcomes)) == len(listed)
    for move in moves_to_try(state):
        if any(state.game.same_move(action, move) for action in listed):
            assert state.apply(move) in outcomes
        else:
            with pytest.raises(IllegalMove):
                state.apply(move)
    assert pickle.dumps(state) == before


def reachable(root):
    """Every object that can be reached from this one, short of going through its class."""
    found, waiting = {}, [root]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return found.values()


@every_game
def test_a_view_holds_no_hidden_card_no_seed_and_no_way_back(game):
    seed, seen = 2**40 + 12_345, set()
    for moves, state in enumerate(states(game.deal(seed))):
        seen |= {event.card for event in state.events if not event.secret or event.seat == 1}
        if moves in (0, 7, 30):
            view = state.view(1)
            inside = reachable((view, view.log, view.unseen))
            assert {each for each in inside if isinstance(each, Card) and each.suit} <= seen
            assert not any(isinstance(each, State | Table) for each in inside)
            assert seed not in [each for each in inside if isinstance(each, int)]
            assert bool(view.legal_actions()) == (state.to_move == 1)


@seeded
@given(any_deal(), st.integers(0, 7))
def test_unseen_is_exactly_what_the_seat_cannot_place(start, seat):
    seat %= start.game.players
    for state in states(start):
        others = [each for each in range(start.game.players) if each != seat]
        hidden = Counter(c.rank for c in chain(state.pile, *(state.hands[o] for o in others)))
        for other in others:
            if isinstance(state.game, RushHour):
                hidden.update(card.rank for card in filter(None, [state.drivers[other]]))
            else:
                hidden.subtract(card.rank for card in state.known[other])
        assert min(hidden.values(), default=0) >= 0
        assert state.view(seat).unseen == tuple(map(Card, sorted(hidden.elements())))


def test_deals_that_differ_only_in_hidden_cards_give_views_equal_to_the_byte():
    game, by_hand = BathroomWindow(players=3, ranks=2, hand_size=1), {}
    for seed in range(40):
        state = game.deal(seed)
        by_hand.setdefault(state.hands[0], []).append(state)
    for first, *others in by_hand.values():
        assert {other.view(0) for other in others} <= {first.view(0)}
        assert {pickle.dumps(other.view(0)) for other in others} <= {pickle.dumps(first.view(0))}
    assert len({state.hands for same in by_hand.values() for state in same}) > 2 * len(by_hand)


@every_game
def test_the_log_is_every_event_as_that_seat_saw_it_whenever_it_is_asked_for(game):
    line = list(states(game.deal(5)))
    told = tuple(event for state in line for event in state.view(0).events)
    assert line[-1].view(0).log == told == load(share_code(line[-1])).view(0).log


@pytest.mark.parametrize("game", GAMES[1::2], ids=repr)
def test_stepping_through_events_shows_every_card_and_ends_on_the_state(game):
    deck = Counter(game.deck())
    for state in states(game.deal(6)):
        frames = state.frames()
        assert [frame.events[-1] for frame in frames] == list(state.events)
        assert all(Counter(frame._table.all_cards()) == deck for frame in frames)
    film = []
    dealt_slowly = game._table_at(game.deal(6)._cause, film)
    assert dealt_slowly._facts() == game.deal(6)._table._facts()


@every_game
def test_states_and_views_are_frozen_and_survive_pickling(game):
    state = finished(game, 7).previous
    for frozen in (game, state, state.view(0)):
        assert pickle.loads(pickle.dumps(frozen)) == frozen
    for frozen, name in ((game, "players"), (state, "hands"), (state.view(0), "hand")):
        with pytest.raises(AttributeError):
            setattr(frozen, name, 2)


def test_a_finished_game_takes_no_more_moves():
    with pytest.raises(IllegalMove, match="game is over"):
        finished(RushHour(), 1).apply(Pass())


def test_the_way_to_a_position_is_no_part_of_it():
    start = RushHour(players=2).position(["8 2", "2 4"], "7 K", "9 A A 5 5 J", "3 10")
    one = start.apply(Pass()).apply(Lay(2, 1))
    cut = pickle.loads(pickle.dumps(one))
    assert (cut, hash(cut), cut.previous, one.previous.previous) == (one, hash(one), None, start)


@pytest.mark.parametrize("game", [BathroomWindow(), RushHour(empty_pile="recycle")], ids=repr)
def test_games_neither_use_nor_disturb_other_generators(game):
    def play_after_seeding(seed):
        random.seed(seed)
        np.random.seed(seed)
        log = finished(game, 1).view(0).log
        assert random.random() == random.Random(seed).random()
        return log

    assert play_after_seeding(1) == play_after_seeding(2)
    assert game.deal(1) == game.deal(1, number=0) != game.deal(1, number=1)


@pytest.mark.slow
def test_a_history_of_10000_turns_needs_no_recursion():
    state = BathroomWindow(players=2, stall_limit=10_000).deal(1)
    card = state.hands[0][0]
    for turn in range(10_000):
        state = state.apply(Knock.of(card, 1 - turn % 2)).apply(Surrender.of())
    again = load(saved_text(state))
    assert again == state == load(share_code(state)) == pickle.loads(pickle.dumps(state))
    assert pickle.loads(pickle.dumps(again.view(0))) == state.view(0)
    assert (len(again.history), again.ending) == (20_000, "stalled")
    assert "10000 turns" in repr(again)
    assert "10,000 turns" in str(again)


def test_importing_and_playing_load_nothing_heavy():
    code = "import cardlib, sys; cardlib.share_code(cardlib.RushHour().deal()); print(*sys.modules)"
    root = Path(cardlib.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).split()
    assert "cardlib.games.rush" in loaded
    assert {"pandas", "numpy", "plotly", "numba", "ipywidgets", "IPython"}.isdisjoint(loaded)
