"""One test a rule of Out the Bathroom Window, then its options and refusals."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

from cardlib import BathroomWindow, Escape, IllegalMove, Knock, Pass, Surrender, cards
from cardlib.deck import spelled
from cardlib.errors import BadInput


def position(*hands, to_move=0, **options):
    return BathroomWindow(players=len(hands), **options).position(hands, to_move)


def ranks(hand):
    return spelled(cards([card.rank for card in hand]))


def escapes(knock, hand, **options):
    state = position(f"{knock} {knock}", hand, **options).apply(Knock(knock, 1))
    return [ranks(action.cards) for action in state.legal_actions()[1:]]


@pytest.mark.parametrize(("players", "size"), [(2, 52), (3, 52), (5, 104), (8, 104)])
def test_w1_small_games_use_one_deck_and_large_games_two(players, size):
    state = BathroomWindow(players=players).deal(1)
    assert len(sum(state.hands, state.set_aside)) == size


def test_w2_four_players_get_one_deck_unless_they_ask():
    assert (BathroomWindow().players, BathroomWindow().decks) == (4, 1)
    assert len(BathroomWindow(decks=2).deal(1).hands[0]) == 26
    assert len(BathroomWindow(players=8, decks=1).deal(1).hands[0]) == 6


@pytest.mark.parametrize(
    ("players", "each", "aside"),
    [(2, 26, 0), (3, 17, 1), (4, 13, 0), (5, 20, 4), (6, 17, 2), (7, 14, 6), (8, 13, 0)],
)
def test_w3_hands_are_equal_and_the_rest_is_set_aside(players, each, aside):
    state = BathroomWindow(players=players).deal(1)
    assert [len(hand) for hand in state.hands] == [each] * players
    assert len(state.set_aside) == aside


def test_w4_cards_go_out_one_at_a_time_and_those_set_aside_stay_hidden():
    state = BathroomWindow(players=3).deal(1)
    assert [event.seat for event in state.events if event.kind == "deal"] == [0, 1, 2] * 17
    view = state.view(0)
    assert view.hand_sizes == (17, 17, 17)
    assert ranks(view.unseen) == ranks(sorted(state.hands[1] + state.hands[2] + state.set_aside))


def test_w5_seat_0_starts_and_the_turn_moves_left():
    state, knockers = BathroomWindow(players=3).deal(1), []
    for _ in range(4):
        knockers.append(state.to_move)
        state = state.apply(state.legal_actions()[0]).apply(Surrender())
    assert knockers == [0, 1, 2, 0]


def test_w6_any_card_may_knock_on_any_other_player_who_must_respond():
    state = position("5", "7 7 9", "2", to_move=1)
    assert state.legal_actions() == (Knock(7, 0), Knock(7, 2), Knock(9, 0), Knock(9, 2))
    state = state.apply(Knock(9, 2))
    assert (state.to_move, ranks(state.hands[1]), state.turns) == (2, "7 7", 0)


def test_w7_nobody_passes_and_the_knockers_left_goes_next():
    state = position("2 3", "4", "5", "6")
    with pytest.raises(IllegalMove, match="don't allow “Pass"):
        state.apply(Pass())
    assert state.apply(Knock(2, 2)).apply(Surrender()).to_move == 1


def test_w8_surrender_is_always_allowed_and_forced_without_the_rank():
    state = position("3 9", "3 4")
    assert state.apply(Knock(9, 1)).legal_actions() == (Surrender(),)
    assert ranks(state.apply(Knock(3, 1)).apply(Surrender()).hands[1]) == "3 3 4"


def test_w9_an_answer_card_leaves_the_game_with_the_knock():
    state = position("3 9 9", "3 4").apply(Knock(3, 1)).apply(Escape("3"))
    assert [ranks(hand) for hand in state.hands] == ["9 9", "4"]


def test_w10_the_designers_example():
    state = position("3 9 K", "3 4 5 6 Q").apply(Knock("3", target=1))
    assert state.legal_actions() == (Surrender(), Escape("3"), Escape("5 4 3"), Escape("6 5 4 3"))
    after = state.apply(Escape("6 5 4 3"))
    assert len(after.gone) - len(state.gone) == 5
    laid = [(event.kind, event.card.rank) for event in after.events[:4]]
    assert laid == [("straight", 6), ("straight", 5), ("straight", 4), ("answer", 3)]


def test_w11_the_answer_ends_the_straight_and_the_knock_fills_no_gap():
    assert escapes("3", "2 3 4") == ["3"]
    assert escapes("5", "3 4 5 6 7") == ["5", "7 6 5", "3 4 5"]
    assert escapes("5", "3 4 4 5 5") == ["5", "3 4 5"]
    assert escapes("5", "2 3 4 6 7 8") == []


def test_w12_ace_is_low():
    assert escapes("A", "Q K A 2 3") == ["A", "3 2 A"]


def test_w13_the_first_player_with_no_cards_wins():
    state = position("3 9", "3 4 5", "2").apply(Knock(3, 1)).apply(Escape("5 4 3"))
    assert (state.ending, state.winners, state.to_move) == ("out", (1,), None)


@pytest.mark.parametrize(
    ("response", "winners"), [(Surrender(), (0,)), (Escape("3"), (0,)), (Escape("5 4 3"), (0, 1))]
)
def test_w14_a_last_card_wins_after_the_response_which_may_tie(response, winners):
    state = position("3", "3 4 5").apply(Knock(3, 1))
    assert not state.is_over
    assert state.apply(response).winners == winners


def test_w15_two_players_with_no_rank_twice_are_deadlocked():
    state = position("2 3 9", "4 5 9").apply(Knock(9, 1)).apply(Escape("9"))
    assert (state.ending, state.winners) == ("deadlock", ())
    assert position("2 3", "4").ending == "deadlock"
    assert not position("2 3", "4", to_move=1).is_over
    assert not position("2 2", "4 5").is_over
    assert not position("2 3", "4 5", "6 7").is_over


@cache
def without_w15(kind):
    return type("Unproved", (kind,), {})


def can_go_out(state):
    """Search every position that can be reached."""
    seen, waiting = set(), [state]
    while waiting:
        state = waiting.pop()
        if state.ending == "out":
            return True
        key = state.hands, state.to_move, state.knock, frozenset(state.view(0).memory.items())
        if key not in seen:
            seen.add(key)
            waiting += map(state.apply, state.legal_actions())
    return False


@pytest.mark.parametrize(
    "rule", [None, "middle_answer", "target_leads", "suited_straights", "reverse", "duel"]
)
def test_w15_is_declared_exactly_where_nobody_can_go_out(rule):
    game = BathroomWindow(players=2, stall_limit=10_000).with_rules(*[rule] * bool(rule))
    free = without_w15(type(game))(players=2, stall_limit=10_000)
    verdicts = Counter()
    for owners in product((0, 1), repeat=4):
        hands = [[f"{rank}S" for rank, o in enumerate(owners, 1) if o == seat] for seat in (0, 1)]
        deadlock = game.position(hands).ending == "deadlock"
        assert deadlock != can_go_out(free.position(hands))
        verdicts[deadlock] += 1
    assert bool(verdicts[True]) == (rule != "duel")


def test_w16_surrenders_in_a_row_stall_the_game_and_an_escape_starts_the_count_again():
    state = position("2 3 9 9", "2 4 5", stall_limit=2).apply(Knock(3, 1)).apply(Surrender())
    stalled = state.apply(Knock(4, 0)).apply(Surrender())
    assert (stalled.ending, stalled.winners) == ("stalled", ())
    assert state.apply(Knock(2, 0)).apply(Escape("2")).surrenders == 0
    assert BathroomWindow().stall_limit == 100


def test_going_out_is_checked_before_a_stall():
    assert position("2", "4", stall_limit=1).apply(Knock(2, 1)).apply(Surrender()).ending == "out"


@pytest.mark.parametrize(
    ("aces", "on_ace", "on_king"),
    [
        ("low", ["3 2 A"], []),
        ("high", ["Q K A"], []),
        ("both", ["3 2 A", "Q K A"], []),
        ("wrap", ["3 2 A", "Q K A"], ["2 A K", "3 2 A K"]),
    ],
)
def test_aces(aces, on_ace, on_king):
    assert escapes("A", "Q K A 2 3", aces=aces)[1:] == on_ace
    assert escapes("K", "Q K A 2 3", aces=aces)[1:] == on_king


def test_min_straight_counts_the_answer_card():
    assert escapes("3", "3 4 5 6", min_straight=2) == ["3", "4 3", "5 4 3", "6 5 4 3"]
    assert escapes("3", "3 4 5 6", min_straight=4) == ["3", "6 5 4 3"]


def test_a_short_decks_top_rank_plays_the_king():
    assert len(BathroomWindow(ranks=6).deck()) == 24
    assert escapes("A", "5 6 A", ranks=6, aces="high") == ["A", "5 6 A"]


def test_a_smaller_hand_size_sets_more_aside():
    state = BathroomWindow(hand_size=5).deal(1)
    assert (len(state.hands[3]), len(state.set_aside)) == (5, 32)


@pytest.mark.parametrize("aces", ["both", "wrap"])
def test_a_straight_of_every_rank_is_one_action_that_takes_either_order(aces):
    state = position("A A", "A 2 3 4 4", ranks=4, aces=aces).apply(Knock("A", 1))
    assert [len(action.cards) for action in state.legal_actions()[1:]].count(4) == 1
    assert state.apply(Escape("4 3 2 A")) == state.apply(Escape("2 3 4 A"))
    with pytest.raises(IllegalMove, match="not a straight"):
        state.apply(Escape("3 2 4 A"))


@pytest.mark.parametrize("suit", "SH")
def test_either_of_two_sevens_can_be_played(suit):
    state = position("7S 7H 9", "2").apply(Knock(f"7{suit}", 1))
    assert (state.knock,) == cards(f"7{suit}")


def test_a_surrendered_card_is_known_until_that_rank_is_played():
    state = position("7S 2 2", "7H 9").apply(Knock(7, 1)).apply(Surrender())
    assert state.view(0).known == ((), cards("7"))
    assert state.view(0).unseen == cards("7 9")
    assert state.apply(Knock("7H", 0)).view(0).known == ((), ())


def test_a_view_cannot_tell_another_hand_from_the_cards_set_aside():
    game = BathroomWindow(players=2)
    one, other = game.position(["3 3", "4"], set_aside="5"), game.position(["3 3", "5"], 0, "4")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([Knock(5, 1)], "You hold no 5"),
        ([Knock("3H", 1)], "You hold no 3♥"),
        ([Knock(3, 0)], "knock on yourself"),
        ([Knock(3, 2)], "no seat 2"),
        ([Surrender()], "Nobody has knocked"),
        (["3"], "not a move"),
        ([Knock(3, 1), Knock(4, 0)], "needs a response first"),
        ([Knock(3, 1), Escape("2 3 4")], "doesn't finish on the knocked 3. You can answer with 3,"),
        ([Knock(3, 1), Escape("4 3")], "too short"),
        ([Knock(3, 1), Escape("2 4 3")], "not a straight"),
        ([Knock(3, 1), Escape("5 4 3")], "You hold no 5"),
        ([Knock(9, 1), Escape("2")], "You can only surrender"),
    ],
)
def test_an_illegal_move_says_why(moves, cause):
    state = position("3S 9", "2 3 4")
    for move in moves[:-1]:
        state = state.apply(move)
    with pytest.raises(IllegalMove, match=cause):
        state.apply(moves[-1])


@pytest.mark.parametrize(
    "option",
    [
        {"players": 1},
        {"players": 9},
        {"players": "4"},
        {"decks": 3},
        {"decks": True},
        {"aces": "up"},
        {"min_straight": 1},
        {"ranks": 14},
        {"hand_size": 14},
        {"stall_limit": 10_001},
        {"jokers": 2},
    ],
    ids=str,
)
def test_a_wrong_option_is_named(option):
    with pytest.raises(BadInput, match=next(iter(option))):
        BathroomWindow(**option)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"hands": ["7 7 7", "7 7"]}, "5 cards of rank 7, but the game has only 4"),
        ({"hands": ["7H", "2"], "set_aside": "7H"}, "7♥ 2 times"),
        ({"hands": ["7", "K"]}, "rank K, but the game has none"),
        ({"hands": ["7"]}, "needs 2 hands"),
        ({"hands": "7 8"}, "must be a list"),
        ({"hands": ["7", "8"], "to_move": 2}, "to_move"),
    ],
)
def test_an_impossible_position_says_why(typed, cause):
    with pytest.raises(BadInput, match=cause):
        BathroomWindow(players=2, ranks=10).position(**typed)
