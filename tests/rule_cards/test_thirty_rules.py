"""Of thirty rules that students might invent (a model-made list), these need no Python."""

from cardlib import BathroomWindow, Escape, Knock, Lay, Pass, RushHour, Surrender, rule_cards
from cardlib.games import Choose, Give


def window(*rules, hands=("2 J Q", "3 4 5 Q", "6 7 9"), **options):
    game = BathroomWindow(players=3, **options)
    game = game.with_rules(*[rule_cards(game).get(rule, rule) for rule in rules])
    return game.position(hands, set_aside="10")


def rush(*rules, hands=("2 7 J K", "9 9"), drivers="7 A", pile="8 8", **options):
    game = RushHour(players=2, exits=3, rounds=1, **options)
    game = game.with_rules(*[rule_cards(game).get(rule, rule) for rule in rules])
    return game.position(hands, drivers, "3 6 Q", pile)


def after(state, *moves):
    for move in moves:
        state = state.apply(move)
    return state


def escapes(state, card):
    return state.apply(Knock(card, 1)).legal_actions()[1:]


def test_a_queen_reverses_direction():
    assert after(window("About turn"), Knock("Q", 1), Surrender()).to_move == 2


def test_if_you_escape_the_knocker_draws():
    assert len(after(window("Caught out"), Knock("Q", 1), Escape("Q")).hands[0]) == 3


def test_a_jack_skips_a_go():
    assert after(window("Jack skips"), Knock("J", 2), Surrender()).to_move == 2


def test_you_cannot_knock_the_same_person_twice_running():
    state = after(window("No picking on people", "duel"), Knock("J", 2), Surrender())
    assert {knock.target for knock in state.legal_actions()} == {1}


def test_only_seven_cards_each():
    assert {len(hand) for hand in BathroomWindow(hand_size=7).deal(1).hands} == {7}


def test_straights_must_be_in_one_suit():
    assert escapes(window("suited_straights", hands=["3 9", "3H 4H 5S", "6"]), "3") == (
        Escape("3"),
    )


def test_aces_go_round_the_corner():
    assert Escape("K A 2") in escapes(window(hands=["2 9", "K A 2", "6"], aces="wrap"), "2")


def test_a_window_gives_you_another_go():
    state = window("Another go", hands=["3 9", "6", "3 4 5 K"])
    assert after(state, Knock("3", 2), Escape("5 4 3")).to_move == 2
    assert after(state, Knock("3", 2), Escape("3")).to_move == 1


def test_twos_answer_anything_and_a_wild_rank_stands_in_for_jokers():
    for name, wild in ("Twos answer anything", "2"), ("Aces as jokers", "A"):
        assert escapes(window(name, hands=["9 K", "A 2", "6"]), "9") == (Escape(wild),)


def test_if_you_surrender_give_one_back():
    state = after(window("Give one back"), Knock("J", 2), Surrender(), Give("6"))
    assert [card.rank for card in state.hands[0]] == [2, 6, 12]


def test_face_cards_score_2():
    for rule in "Face cards score 2", "double_faces":
        assert rush(rule, drivers="K A").apply(Lay("K", 2)).scores == (2, 0)
        assert rush(rule).apply(Lay("7", 1)).scores == (1, 0)


def test_if_you_cannot_go_draw():
    assert len(after(rush("Can't go? Draw"), Lay("2", 0), Pass()).hands[1]) == 3


def test_a_king_blocks_an_exit():
    assert rush("Roadblock", hands=["2 K", "Q"]).apply(Lay("K", 2)).legal_actions() == (Pass(),)


def test_the_same_number_goes_on_top():
    assert rush("Same number on top", hands=["6 9", "9"]).legal_actions() == (Lay("6", 1), Pass())


def test_first_to_5_wins():
    assert not rush("First to 5", drivers="3 A", pile="3 3 6 8").is_over
    end = rush("First to 5", drivers="3 A", pile="3 3 6 6 8")
    assert (end.ending, end.winners) == ("rule_card", (0,))


def test_a_bonus_for_a_matching_colour():
    assert (
        rush("Colour bonus", hands=["7H 2", "9"], drivers="7D A").apply(Lay("7", 1)).scores[0] == 2
    )


def test_only_four_exits():
    assert len(RushHour(exits=4).deal(1).exits) == 4


def test_you_may_swap_your_driver_in_place_of_a_turn():
    state = rush("Change of driver").apply(Choose(0))
    assert (state.drivers[0].rank, state.to_move) == (8, 1)


def test_a_jack_swaps_hands():
    state = rush("Jack swaps hands").apply(Lay("J", 2))
    assert [[card.rank for card in hand] for hand in state.hands] == [[9, 9], [2, 7, 13]]


def test_leftover_cards_lose_points():
    assert after(rush("Leftovers"), Pass(), Pass()).scores == (-4, -2)


def test_used_exits_close():
    assert rush("Used exits close", hands=["2 7", "6 8"]).apply(Lay("7", 1)).legal_actions() == (
        Pass(),
    )


def test_a_wild_rank_goes_anywhere_like_a_joker():
    state = rush("Aces as jokers", hands=["A 9", "9"], drivers="7 10")
    assert state.legal_actions() == (Lay("A", 0), Lay("A", 1), Lay("A", 2), Pass())
