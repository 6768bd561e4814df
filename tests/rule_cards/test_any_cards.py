"""Random hands of rule cards, on top of random options and named rules."""

import contextlib
import pickle
import random
from collections import Counter

import pytest

from cardlib import BathroomWindow, RushHour, bots, house_rules, load, share_code
from cardlib.errors import BadInput
from cardlib.games import Change, Choose, as_python, times_in_effect
from cardlib.games.house.rule_cards import asked, card_from_menus, menus
from cardlib.saves.rule_codes import game_from_code, rules_code
from tests.games.playing import finished, states

ENDINGS = {"out", "deadlock", "stalled", "gridlock", "no_drivers", "rule_card"}
NAMES = ["", "", "Reverse", "Draw", 'Zoë\'s "best" {seat} 🂡', "2 for 1", "class", "Clause"]


def any_card(game, luck, **chosen):
    for part in ("when", "only_if", "and_if", "then", "who", "amount"):
        values = list(menus(game, **chosen)[part])
        if part in ("only_if", "and_if"):  # a single rank would seldom come up
            common = [value for value in values if value and len(value) > 2]
            values = luck.choice([[None], common or [None], common or [None], values])
        if values and part not in chosen:
            chosen[part] = luck.choice(values)
    return card_from_menus(game, name=luck.choice(NAMES), **chosen)


def any_game(luck):
    if luck.random() < 0.5:
        game = BathroomWindow(
            players=luck.choice([2, 2, 3, 4, 6]),
            ranks=luck.choice([5, 8, 13]),
            aces=luck.choice(["low", "wrap"]),
            decks=luck.choice([1, 1, 2]),
            stall_limit=20,
        )
        game = game.replace(hand_size=luck.randint(1, min(9, game.hand_size)))
    else:
        game = RushHour(
            players=luck.randint(2, 4),
            rounds=luck.randint(1, 2),
            must_play=luck.random() < 0.3,
            empty_pile=luck.choice(["wait", "end_round", "recycle"]),
            exits=luck.choice([2, 6]),
            hand_size=luck.choice([3, 9]),
        )
    for name in house_rules(game):
        if luck.random() < 0.25:
            with contextlib.suppress(BadInput):  # some named rules clash
                game = game.with_rules(name)
    return game


def any_game_with_cards(seed):
    luck = random.Random(seed)
    game = any_game(luck)
    return game.with_rules(*[any_card(game, luck) for _ in range(luck.choice([1, 2, 4, 8]))])


def played(game, seed):
    state, players = game.deal(seed), [bots.random, bots.greedy, bots.counter, bots.spoiler]
    while (seat := state.to_move) is not None:
        state = state.apply(players[(seat + seed) % 4](state.view(seat), state.bot_chance(seat)))
    return state


def check_secrets(state):
    table = state.table_copy()
    for seat, hand in enumerate(state.hands):
        view = state.view(seat)
        assert not [e for e in view.events if e.secret and e.seat != seat and e.card]
        elsewhere = Counter(card.rank for card in table.pile)
        for other, held in enumerate(state.hands):
            known = Counter(card.rank for card in getattr(state, "known", [()] * 8)[other])
            assert known <= Counter(card.rank for card in held)
            driver = filter(None, getattr(state, "drivers", [])[other : other + 1])
            if other != seat:
                elsewhere += Counter(card.rank for card in (*held, *driver)) - known
        assert view.hand == hand
        assert Counter(card.rank for card in view.unseen) == elsewhere
    for event in state.events:
        assert event.secret == (event.kind in ("deal", "driver", "draw"))


def check_same_game_in_python(end):
    scope = {"__name__": "student"}
    exec(as_python(end.game), scope)
    assert not scope["game"].rule_cards
    assert scope["game"].warnings() == []
    twin = scope["game"].deal(end.seed)
    for state in end.line():
        twin = twin.apply(state.action) if state.action else twin
        assert facts(twin) == facts(state)
        assert set(twin.legal_actions()) == set(state.legal_actions())


def facts(state):
    names = "hands pile gone to_move turns ending winners known scores drivers exits round_endings"
    return [getattr(state, name, None) for name in names.split()]


def check_game(game, seed):
    end = played(game, seed)
    assert end.ending in ENDINGS
    assert (end.ending in ("stalled", "deadlock")) == (not end.winners)
    for state in end.line()[:150]:
        assert Counter(state.all_cards()) == Counter(game.deck())
        check_secrets(state)
        assert len(state.frames()) == len(state.events)
    assert Counter(end.all_cards()) == Counter(game.deck())
    assert len(times_in_effect(end)) == len(game.rule_cards)
    assert load(share_code(end)) == end == pickle.loads(pickle.dumps(end))
    assert game_from_code(rules_code(game)) == game
    check_same_game_in_python(end)


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 100))]
)
def test_any_hand_of_cards_makes_a_sound_game(seed):
    check_game(any_game_with_cards(seed), seed)


@pytest.mark.slow
@pytest.mark.parametrize("game", [BathroomWindow(players=3, ranks=7), RushHour(rounds=1)], ids=repr)
def test_every_kind_of_card_takes_effect_and_plays_the_same_in_python(game):
    luck = random.Random(0)
    for when in menus(game)["when"]:
        for then in menus(game, when=when, only_if="red")["then"]:
            for who in menus(game, when=when, only_if="red", then=then)["who"] or [None]:
                card = card_from_menus(game, when=when, only_if="red", then=then, who=who)
                ends = (finished(game.with_rules(card), seed) for seed in range(60))
                end = next((each for each in ends if times_in_effect(each)[0]), None)
                assert end, f"{card!r} never took effect"
                check_same_game_in_python(end)
        for only_if in list(menus(game, when=when)["only_if"])[12:]:
            card = any_card(game, luck, when=when, only_if=only_if, and_if=None)
            check_same_game_in_python(played(game.with_rules(card), 1))


def seen_to_change(state):
    """What one move did that the stock game would not have."""
    before, stock = state.previous, state.game.without_rules()
    table = before.table_copy()
    if asked(before.view(0)):
        return {Change.CARDS}
    found = {Change.MOVES} if set(stock.actions(table)) != set(before.legal_actions()) else set()
    if isinstance(state.action, Choose):
        return found
    stock.perform(table, state.action)
    if state.ending == "rule_card":
        return found | {Change.ENDING, Change.WINNERS}
    if asked(state.view(0)) or (table.hands, table.pile) != (state.hands, state.pile):
        return found | {Change.CARDS}
    if getattr(table, "scores", None) != getattr(state, "scores", None):
        found.add(Change.SCORING)
    if not state.is_over and table.to_move != state.to_move:
        found |= (
            {Change.TURN_ORDER, Change.ALTERNATION} if stock.players == 2 else {Change.TURN_ORDER}
        )
    return found


@pytest.mark.slow
def test_a_card_says_all_that_it_changes():
    luck, seen = random.Random(1), set()
    for number in range(300):
        players = luck.randint(2, 3)
        stock = luck.choice(
            [BathroomWindow(players, ranks=6, stall_limit=10), RushHour(players, 1)]
        )
        game = stock.with_rules(any_card(stock, luck))
        for state in finished(game, number).line()[1:80]:
            seen |= (found := seen_to_change(state))
            assert found <= game.changes, repr(game)
        if getattr(game, "stops_at_deadlock", False):
            stuck = game.playing_on.position(["A 2 3", "4 5"], set_aside="6 6")
            assert [*states(stuck)][-1].ending == "stalled", repr(game)
    assert len(seen) == 7
