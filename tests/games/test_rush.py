"""One test a rule of Rush Hour, then its options and refusals."""

import pytest

from cardlib import IllegalMove, Knock, Lay, Pass, RushHour
from cardlib.errors import BadInput


def position(*hands, drivers="7 K", exits="9 A A 5 5 J", pile="3 10", to_move=0, **options):
    game = RushHour(**{"players": len(hands), "rounds": 1} | options)
    return game.position(hands, drivers, exits, pile, to_move)


def ranks(hand):
    return [card and card.rank for card in hand]


def declared(state):
    return [(event.seat, event.card.rank) for event in state.events if event.kind == "declare"]


def all_pass(state):
    for _ in range(state.game.players):
        state = state.apply(Pass())
    return state


@pytest.mark.parametrize(("players", "pile"), [(2, 26), (3, 16), (4, 6)])
def test_r1_drivers_then_six_exits_then_nine_cards_each(players, pile):
    deals = (RushHour(players=players).deal(seed) for seed in range(99))
    state = next(deal for deal in deals if not any(deal.scores))
    kinds = [event.kind for event in state.events]
    assert kinds == ["shuffle", *["driver"] * players, *["exit"] * 6, *["deal"] * 9 * players]
    assert (len(state.pile), len(state.exits), len(state.hands[-1])) == (pile, 6, 9)


def test_r2_exits_are_numbered_and_rows_do_not_matter():
    state = position("2 4", "Q")
    assert state.legal_actions() == (Lay(2, 1), Lay(2, 2), Lay(4, 3), Lay(4, 4), Pass())


def test_r3_a_card_one_rank_away_becomes_the_exit():
    state = position("7 8 8 9 10", "2")
    assert state.legal_actions() == (Lay(8, 0), Lay(10, 0), Lay(10, 5), Pass())
    state = state.apply(Lay("8", exit=0))
    assert (ranks(state.exits), ranks(state.hands[0])) == ([8, 1, 1, 5, 5, 11], [7, 8, 9, 10])


def test_r4_a_card_may_lead_away_from_the_driver_and_ace_is_low():
    assert position("10 K", "2").legal_actions() == (Lay(10, 0), Lay(10, 5), Pass())


def test_r5_the_designers_example_scores_on_another_players_turn():
    state = position("8 2", "7 4").apply(Lay(8, 0)).apply(Lay(7, 0))
    assert (state.scores, ranks(state.drivers)) == ((1, 0), [3, 13])


def test_r6_declaring_is_automatic_and_chains_while_the_exit_stays():
    state = position("8", "2", drivers="9 K", pile="9 J 3 10")
    assert declared(state) == [(0, 9), (0, 9), (0, 11)]
    assert (ranks(state.exits)[0], ranks(state.drivers)) == (9, [3, 13])
    deals = [RushHour().deal(seed) for seed in range(20)]
    assert any(any(deal.scores) for deal in deals)
    assert all(set(ranks(deal.drivers)).isdisjoint(ranks(deal.exits)) for deal in deals)


def test_r7_matches_go_leftward_from_the_player_each_finishing_a_chain():
    state = position("2", "8 2", "2", drivers="8 8 8", pile="5 3 4 6", to_move=1).apply(Lay(8, 0))
    assert declared(state) == [(1, 8), (1, 5), (2, 8), (0, 8)]
    assert ranks(state.drivers) == [6, 3, 4]


def test_r8_with_the_pile_empty_a_scorer_plays_on_without_a_driver():
    state = position("8 2 4", "2", drivers="8 K", pile="").apply(Lay(8, 0)).apply(Pass())
    assert (state.drivers[0], state.scores) == (None, (1, 0))
    assert Lay(2, 1) in state.legal_actions()


def test_r9_a_player_may_always_pass():
    state = position("8", "2").apply(Pass())
    assert (state.to_move, state.turns, state.passes) == (1, 1, 1)


def test_r10_the_round_ends_when_a_player_has_no_cards():
    assert position("8", "2").apply(Lay(8, 0)).ending == "out"


def test_r11_the_last_card_still_scores():
    assert position("8", "2", drivers="7 8").apply(Lay(8, 0)).winners == (1,)


def test_r11_everyone_passing_in_a_row_is_gridlock():
    state = position("8 2", "2 4").apply(Pass()).apply(Lay(2, 1)).apply(Pass())
    assert not state.is_over
    assert state.apply(Pass()).ending == "gridlock"


def test_r12_each_round_is_dealt_afresh_and_the_points_add_up():
    first = position("8", "2", drivers="8 K", rounds=2)
    second = first.apply(Lay(8, 0))
    assert (second.round, [len(hand) for hand in second.hands]) == (1, [9, 9])
    assert sum(second.scores) == len(declared(second))
    end = all_pass(second)
    assert end.round_endings == ("out", "gridlock")
    assert end.scores[end.winners[0]] == max(end.scores)
    assert RushHour().rounds == 3


def test_r12_how_people_play_never_changes_a_later_deal():
    start = RushHour(empty_pile="recycle").deal(3)
    busy = start
    while busy.round == 0:
        busy = busy.apply(busy.legal_actions()[0])
    assert busy.hands == all_pass(start).hands != start.hands


def test_r13_each_round_starts_one_seat_further_left():
    state, starters = RushHour(players=3, rounds=4).deal(1), []
    while not state.is_over:
        starters.append(state.to_move)
        state = all_pass(state)
    assert starters == [0, 1, 2, 0]


def test_r13_equal_top_scores_share_the_win():
    assert position("8", "2", "2", drivers="8 K 8").apply(Lay(8, 0)).winners == (0, 2)


@pytest.mark.parametrize(("aces", "on_ace"), [("low", [2]), ("high", [13]), ("wrap", [2, 13])])
def test_aces(aces, on_ace):
    lays = position("2 K", "3", aces=aces).legal_actions()[:-1]
    assert [lay.card.rank for lay in lays if lay.exit == 1] == on_ace


def test_must_play_allows_a_pass_only_with_nothing_to_lay():
    state = position("8 K", "K", must_play=True)
    with pytest.raises(IllegalMove, match="only when you have no card"):
        state.apply(Pass())
    assert state.apply(Lay(8, 0)).legal_actions() == (Pass(),)


def test_end_round_waits_for_the_plays_other_declarations():
    state = position("8 2", "2", drivers="8 8", pile="", empty_pile="end_round").apply(Lay(8, 0))
    assert (state.ending, state.scores) == ("no_drivers", (1, 1))


def test_end_round_needs_a_failed_draw_not_just_an_empty_pile():
    state = position("8 2", "2", drivers="8 K", pile="3", empty_pile="end_round").apply(Lay(8, 0))
    assert not state.is_over


def test_out_beats_no_drivers():
    state = position("8", "2", drivers="8 K", pile="", empty_pile="end_round").apply(Lay(8, 0))
    assert state.ending == "out"


def test_no_drivers_can_end_every_round_at_its_deal():
    state = RushHour(players=2, exits=48, hand_size=1, empty_pile="end_round").deal(1)
    assert (state.is_over, state.round_endings) == (True, ("no_drivers",) * 3)


def test_recycle_makes_a_pile_of_the_covered_cards():
    state = position("8 2", "2", drivers="8 K", pile="", empty_pile="recycle").apply(Lay(8, 0))
    assert (ranks(state.drivers), state.covered) == ([9, 13], ())


def test_under_recycle_a_player_left_without_a_driver_stays_so():
    state = position("8 2", "2", drivers="9 K", pile="", empty_pile="recycle").apply(Lay(8, 0))
    assert (state.drivers[0], ranks(state.covered)) == (None, [9])


def test_exits_and_hand_size():
    state = RushHour(players=2, exits=2, hand_size=24).deal(1)
    assert (len(state.exits), len(state.hands[0]), state.pile) == (2, 24, ())


def test_a_position_without_a_pile_shuffles_the_unused_cards_by_its_seed():
    def pile(seed):
        return RushHour(players=2).position(["8", "2"], "7 K", "9 A A 5 5 J", seed=seed).pile

    assert len(pile(1)) == 42
    assert pile(1) == pile(1) != pile(2)


def test_a_view_cannot_tell_anothers_driver_from_the_pile():
    one, other = position("8", "2", pile="3"), position("8", "2", drivers="7 3", pile="K")
    assert one.view(0) == other.view(0)
    assert one.view(1) != other.view(1)
    assert ranks(one.view(0).unseen) == [2, 3, 13]


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Lay(7, 0), "7 can't go on 9., which takes only 8 or 10"),
        (Lay(10, 0), "You hold no 10"),
        (Lay(8, 6), "no exit 6"),
        (Lay(8, -1), "no exit -1"),
        (Knock(8, 1), "don't allow “Knock"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(IllegalMove, match=cause):
        position("7 8", "2").apply(move)


@pytest.mark.parametrize(
    "option",
    [
        {"players": 5},
        {"rounds": 0},
        {"rounds": 101},
        {"aces": "both"},
        {"must_play": "yes"},
        {"empty_pile": "stop"},
        {"exits": 23},
        {"hand_size": 15},
        {"decks": 2},
    ],
    ids=str,
)
def test_a_wrong_option_is_named(option):
    with pytest.raises(BadInput, match=next(iter(option))):
        RushHour(**option)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"exits": "9 9"}, "6 exits, not 2"),
        ({"drivers": "7"}, "needs 2 drivers"),
        ({"drivers": ["7 8", "K"]}, "one driver"),
        ({"pile": "A A A"}, "5 cards of rank A"),
    ],
)
def test_an_impossible_position_says_why(typed, cause):
    with pytest.raises(BadInput, match=cause):
        position("8", "2", **typed)
